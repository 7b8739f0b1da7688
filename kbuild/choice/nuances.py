"""The words by which a nuance is looked for."""

from collections.abc import Sequence

from kbuild.choice.lookup import about_words, base_forms, normalise
from kbuild.english.inflection import content_words, plainer_forms
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store


def keywords(store: Store, nuances: Sequence[str]) -> tuple[list[str], list[str]]:
    """The keywords that name the nuances, and those of nearly the same ideas."""
    forms = plain_forms([normalise(nuance) for nuance in nuances])
    concepts = ask(store, "pick/akin", about_words(forms, Reach.SENSES), nuance=forms)
    return [*forms, *(name for name, _ in concepts)], [akin for _, akin in concepts] or [""]


def plain_forms(phrases: Sequence[str]) -> list[str]:
    """The phrases, their words, and what each may be a form of."""
    words = [*phrases, *(word for phrase in phrases for word in content_words(phrase))]
    for _ in range(2):  # "Forcefully" is two steps from force.
        words += [plainer for word in words for plainer in plainer_forms(word) if len(plainer) > 3]
    return list(dict.fromkeys(base for word in words for base in base_forms(word)))
