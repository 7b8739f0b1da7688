"""The alphabet of the counts: lower-case ASCII."""

import unicodedata

from kbuild.english.spelling import without_accents

_UNDECOMPOSED = dict(
    zip("øØłŁđĐæÆœŒß", ["o", "O", "l", "L", "d", "D", "ae", "Ae", "oe", "Oe", "ss"], strict=True)
)
_MARKS = {
    ".": ".!?:…\u2029",
    ",": ",",
    "'": "'’‘ʼ´",
    "-": "-‐‑",
    "_": "_",
    "\n": "\n\r\x85\u2028",
    " ": '"“”„«»*`\t\f\v\u200b\ufeff',
    "": "\xad\u200c\u200d\u2060",
}
_PLAIN_MARK = {mark: plain for plain, marks in _MARKS.items() for mark in marks} | _UNDECOMPOSED


def plain_character(character: str) -> str:
    """At most two ASCII characters: accents go, other scripts read as digits and other marks as ``;``."""
    if character in _PLAIN_MARK:
        return _PLAIN_MARK[character]
    category = unicodedata.category(character)[0]
    if category in "LN":
        letters = without_accents(unicodedata.normalize("NFKC", character)).encode("ascii", "ignore").decode()
        return letters[:2] if letters.isalnum() else "0"
    return {"M": "", "Z": " "}.get(category, ";")


def plain_word(word: str) -> str:
    """A word as the counts spell it."""
    return "".join(map(plain_character, word)).lower()
