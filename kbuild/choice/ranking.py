"""Running ``pick/rank.rq``, which scores and orders the words."""

from collections.abc import Sequence
from typing import NamedTuple

from kbuild.choice.lookup import about_words, base_forms, normalise
from kbuild.choice.wishes import Wishes
from kbuild.english.inflection import content_words, plainer_forms
from kbuild.store.queries import Parameter, ask
from kbuild.store.results import About, Reach, Store


class Candidate(NamedTuple):
    """A sense to be ranked with the others of its group. A closeness of 100 is a word that was asked for."""

    sense: str
    closeness: int = 100
    group: int = 0
    points: int = 0
    """For a nuance that its definition names."""


class Ranked(NamedTuple):
    """A row of the query."""

    cluster: str
    pos: str
    word: str
    score: int
    basis: str
    evidence: str
    closeness: int
    source: str
    nuance: int
    """The points that the nuances gave."""
    load: int
    """The points that its blame or praise cost."""
    precedence: int
    likelihood: int
    cluster_iri: str
    sense: str

    @property
    def reasons(self) -> str:
        # Stores concatenate in any order.
        return "; ".join(sorted({part.strip() for part in (self.evidence or "").split("|")} - {""}))


def rank(store: Store, wishes: Wishes, about: About, among: Sequence[Candidate] = ()) -> list[Ranked]:
    """The members of the clusters of the words that it is ``about``, or else the senses ``among``."""
    parameters: dict[str, Parameter] = {
        "word": "" if among else list(about.keys),
        "wish": wishes.names,
        "weakestBasis": wishes.basis,
        "offensive": int(wishes.offensive),
    }
    if among:
        parameters["among"] = among
    for name, nuances in (("implies", wishes.implies), ("avoids", wishes.avoids)):
        if nuances:
            parameters[name], parameters[f"also{name.title()}"] = keywords(store, nuances)
    return list(map(Ranked._make, ask(store, "pick/rank", about, **parameters)))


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
