"""The tags and kinds of words, and the tables that ``data/english.toml`` makes of them."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kbuild.attributes.alphabet import plain_character
from kbuild.attributes.mining.loops.matches import TAG_ROOM

DATA = Path(__file__).with_name("data")
ENGLISH = tomllib.loads((DATA / "english.toml").read_text("utf-8"))

OPEN_TAGS = ("noun", "plural", "modifier", "adjective", "verb", "participle", "gerund", "name")
TAGS = (*ENGLISH["words"], *OPEN_TAGS)
# Each tag is also the kind of the words that have no other reading.
KINDS = (*TAGS, *ENGLISH["kinds"])
KIND = {name: number for number, name in enumerate(KINDS)}

CLAUSES = ("open", "has-verb", "needs-verb")

_PLURAL_KINDS = ("plural-verb", "verb-plural")


def tag_table() -> NDArray[np.uint8]:
    """The state after a word, by its kind, the kind of the next word and the state before it.

    A state is the last tag, plus ``TAG_ROOM`` times the place in ``CLAUSES`` of how far the clause has come.
    """
    tags = np.empty((len(KINDS), len(KINDS), len(CLAUSES), TAG_ROOM), np.uint8)
    tags.T[:] = [KIND[ENGLISH["kinds"].get(kind, kind)] for kind in KINDS]
    for rule in reversed(ENGLISH["rule"]):
        after = _numbers(rule["after"]) if "after" in rule else range(len(TAGS))
        before = _numbers(rule["before"]) if "before" in rule else range(len(KINDS))
        clauses = [CLAUSES.index(name) for name in rule.get("clause", " ".join(CLAUSES)).split()]
        for kind in _numbers(rule["kind"]):
            plural = rule["tag"] == "noun" and KINDS[kind] in _PLURAL_KINDS
            tags[np.ix_([kind], before, clauses, after)] = KIND["plural" if plural else rule["tag"]]
    clause = np.where(np.isin(tags, _numbers("clause-start")), 0, np.arange(len(CLAUSES))[:, None])
    clause[np.isin(tags, _numbers("clause-verb"))] = CLAUSES.index("has-verb")
    clause[KIND["subordinator"]] = clause[KIND["as"], :, :, KIND["stop"]] = CLAUSES.index("needs-verb")
    return np.asarray(tags + TAG_ROOM * clause, np.uint8).reshape(len(KINDS), len(KINDS), -1)


def _numbers(names: str) -> list[int]:
    return [KIND[each] for name in names.split() for each in ENGLISH["groups"].get(name, name).split()]


def capital_table() -> NDArray[np.uint8]:
    """A word's kind as listed, when it has a capital inside a sentence, and when it has one at the start."""
    kept = {*ENGLISH["words"], *ENGLISH["openers"], "acronym", "acronyms"} - {"modal", "adverb"}
    singular = dict.fromkeys(["noun", "noun-verb", "verb-noun"], "capitalised")
    inside = [kind if kind in kept else singular.get(kind, "name") for kind in KINDS]
    at_start = dict.fromkeys(["noun", "proper", "noun-verb"], "opening") | {"unknown": "name"}
    opening = [at_start.get(kind, kind) for kind in KINDS]
    return np.array([[KIND[kind] for kind in row] for row in (KINDS, inside, opening)], np.uint8)


@cache
def alphabet() -> NDArray[np.uint8]:
    """``plain_character`` as a table of two bytes a row. The last row serves every later character."""
    east_asian = range(0x3400, 0xFB00)
    spelled = ["0" if code in east_asian else plain_character(chr(code)) for code in range(2**16)]
    return np.array(spelled, "S2").view(np.uint8).reshape(-1, 2)
