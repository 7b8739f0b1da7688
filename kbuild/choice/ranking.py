"""Running ``pick/rank.rq``, which scores and orders the words."""

from collections.abc import Sequence
from typing import NamedTuple

from kbuild.choice.wishes import Wishes
from kbuild.store.queries import Parameter, ask
from kbuild.store.results import About, Store


class Candidate(NamedTuple):
    """A sense to be ranked with the others of its group. A closeness of 100 is a word that was asked for."""

    sense: str
    closeness: int = 100
    group: int = 0
    points: int = 0
    """For its nuances, which also give the basis and the reason."""
    basis: str = "unknown"
    reason: str = ""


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
    """The members of the clusters of the words that it is ``about``, or else the senses ``among``.

    Nuances count only among senses.
    """
    if among and (wishes.implies or wishes.avoids):
        from kbuild.choice.nuances import with_nuances

        among = with_nuances(store, wishes, among)
    parameters: dict[str, Parameter] = {
        "word": "" if among else list(about.keys),
        "wish": wishes.names,
        "weakestBasis": wishes.basis,
        "offensive": int(wishes.offensive),
    }
    if among:
        parameters["among"] = among
    return list(map(Ranked._make, ask(store, "pick/rank", about, **parameters)))
