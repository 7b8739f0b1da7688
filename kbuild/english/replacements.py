"""What Wikipedia's editors put in a word's place to make a sentence neutral.

``scripts/replacements.py`` makes the table from the ``dev`` edits of Pryzant et al. (2020).
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_suffix(".tsv")


@cache
def replacements() -> Mapping[tuple[str, str], Mapping[str, int]]:
    """By word and part of speech, the number of sentences in which each other word replaced it."""
    found: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for line in TABLE.read_text("utf-8").splitlines()[1:]:
        word, pos, replacement, count = line.split("\t")
        found[word, pos][replacement] = int(count)
    return dict(found)


def times_chosen(word: str, pos: str) -> int:
    """In place of any word."""
    return _times_chosen()[word, pos]


@cache
def _times_chosen() -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    for (_, pos), counts in replacements().items():
        found.update({(word, pos): count for word, count in counts.items()})
    return found
