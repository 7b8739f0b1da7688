"""A concept's typical attributes."""

from dataclasses import dataclass

from kbuild.choice.lookup import base_forms, normalise
from kbuild.errors import KbuildError, UnknownWordError
from kbuild.store.queries import ask
from kbuild.store.results import Store

ATTRIBUTE_MODULES = ("attributes",)


@dataclass(frozen=True, slots=True)
class Attribute:
    concept: str
    attribute: str
    kind: str
    weight: float
    count: int


def typical_attributes(store: Store, word: str, *, context: str | None, limit: int | None) -> list[Attribute]:
    if limit is not None and limit < 1:
        raise KbuildError(f"The limit is {limit}. Give 1 or more.")
    forms = list(base_forms(normalise(word), "n"))
    forms[1:1] = [base for (base,) in ask(store, "explore/base-forms", ATTRIBUTE_MODULES, form=forms[0])]
    links = [Attribute(*row) for row in ask(store, "explore/attributes", ATTRIBUTE_MODULES, concept=forms)]
    if not links:
        raise UnknownWordError(
            f"No attributes are known for {word!r}. Give a noun, or build with a corpus that uses it."
        )
    concept = min({link.concept for link in links}, key=forms.index)
    return [link for link in links if link.concept == concept][:limit]
