"""Other spellings of one word."""

import re
import unicodedata
from functools import cache

_BRITISH_ENDINGS = (
    (r"(?<=\w\w)our(?=s?$|able|ably|ite|ful|less|ed$|ing$|hood|al$)", "or"),
    (r"(?<=\w\w[iy])s(?=e[dsr]?$|ing$|ations?$|able$)", "z"),
    (r"(?<=[bgt])re(?=s?$)", "er"),
    (r"(?<=\w\w[ea]l)l(?=ed$|ing$|[eo]rs?$|ous$)", ""),
    (r"ence(?=s?$)", "ense"),
    (r"(?<=\w)[ao]e(?=\w\w)", "e"),
    (r"ogue$", "og"),
    (r"mme$", "m"),
    (r"grey", "gray"),
    (r"(?<=m)oul", "ol"),
)
# Differences that are no rule of either side, and that only the key removes.
_WAVERINGS = (
    (r"[-. ']", ""),
    (r"(?:ey|ie)$", "y"),
    (r"e(?=ment|able|ing$)", ""),
    (r"wards$", "ward"),
    (r"ph", "f"),
    (r"que$|c(?![eiyh])", "k"),
    (r"ough$", "ow"),
    (r"(?<=.)y(?=.)", "i"),
    (r"^[ei](?=[nm][^aeiou].{3})", "i"),
    (r"(?<=...)[eo]r$", "er"),
    (r"([^aeiou])\1", r"\1"),
    (r"(?<=..[xt])e$", ""),
)


def without_accents(text: str) -> str:
    """Text as WordNet spells it: "cafe", "facade"."""
    return "".join(
        letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter)
    )


def american_spellings(word: str) -> list[str]:
    """What a word would be if it were a British spelling. Most of the guesses are not words."""
    guesses = (re.sub(british, american, word) for british, american in _BRITISH_ENDINGS)
    return [guess for guess in guesses if guess != word]


@cache
def spelling_key(word: str) -> str:
    """What the spellings of a word share. Unrelated words can share it too, so compare only synonyms."""
    key = without_accents(word)
    for pattern, replacement in (*_BRITISH_ENDINGS, *_WAVERINGS):
        key = re.sub(pattern, replacement, key)
    return key
