"""The company that a word keeps, beside that of its near-synonyms."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    PREFERRED = "preferred"
    SHUNNED = "shunned"


@dataclass(frozen=True, slots=True)
class Collocation:
    """A word that another goes with more than its near-synonyms do, or that it shuns."""

    word: str
    pos: str
    construction: str
    """Where the collocate stands, with ``~`` for the word: "~ noun", "verb ~"."""
    collocate: str
    """Its base form."""
    phrase: str
    """The two as they are most often written: "make a mistake"."""
    count: int
    strength: int
    """The log-likelihood ratio G². From 15 up, chance gives it about once in 10,000 times."""
    verdict: Verdict = Verdict.PREFERRED
    rival: str = ""
    """For a shunned pair, the near-synonym that is used instead."""
