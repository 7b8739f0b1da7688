"""A style guide's "Avoid X; prefer Y": the words on each side, and what that says of them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kbuild.model import Distinction, DistinctionClass, Frequency, Strength
from kbuild.sources.entries import MARK_END, MARK_START, clean_words, mark, plain, straightened

_CLAUSE_START = r"(?:^|(?<=[.;:!?,—–-] )|(?<=[(—])|(?<=\bso )|(?<=\band )|(?<=\bbut ))"
_SOFTENERS = (
    r"(?:(?:please|instead(?! of)|always|generally|just|try to|(?:we|you)(?! say| write)|should) ){0,2}"
)
_LIST = r"<term>(?:(?: \([^()]{1,60}\))?(?:,? or |,? and |, | ?/ ?)<term>){0,12}"
_ASIDE = re.compile(r" \([^()]*\)")
_BETWEEN_TERMS = re.compile(r",? or |,? and |,|/")
_QUOTED = re.compile(r""""([^"]{1,60}?)([,.]?)"|(?<!\w)'([\w -]{1,60}?)([,.]?)'(?!\w)""")
_MARKED_LABEL = re.compile(f"^{MARK_START}([^{MARK_END}:]*)(?::{MARK_END}|{MARK_END}:)")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")


class Advice(NamedTuple):
    avoid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return self.avoid + self.prefer


def combined(pieces: Iterable[Advice]) -> Advice:
    """Of two views of one word, the earlier stands."""
    is_avoided: dict[str, bool] = {}
    for piece in pieces:
        for word in piece.words:
            is_avoided.setdefault(word, word in piece.avoid)
    return Advice(
        tuple(word for word in is_avoided if is_avoided[word]),
        tuple(word for word in is_avoided if not is_avoided[word]),
    )


class _Rules(NamedTuple):
    opening: re.Pattern[str]
    patterns: list[list[re.Pattern[str]]]
    """Each in parts that follow one another, so that the long pattern of a list is compiled only once."""
    warning: re.Pattern[str]
    offer: re.Pattern[str]
    other_reason: re.Pattern[str]
    plain_heading: re.Pattern[str]


@lru_cache(maxsize=256)
def read_advice(paragraph: str) -> Advice:
    """The words that a paragraph tells its reader to avoid, and those that it offers instead."""
    text = _QUOTED.sub(_as_marked, _MARKED_LABEL.sub(r"\1:", straightened(paragraph)))
    pieces, end = [], 0
    for opening in _rules().opening.finditer(text):
        fits = (_match(parts, text, opening.end()) for parts in _rules().patterns)
        if opening.end() >= end and (found := next(filter(None, fits), None)):
            piece, end = found
            pieces.append(piece)
    return combined(pieces)


def offers_heading(text: str) -> bool:
    """Like "Use instead of handicapped.", under the heading "disabled"."""
    return _rules().offer.search(text) is not None


def with_heading(advice: Advice, heading: tuple[str, ...], text: str) -> Advice:
    """Under "crippled", the word that "Avoid. Use disabled." leaves unnamed is the heading."""
    others = tuple(word for word in heading if word not in advice.words)
    if advice.avoid and not advice.prefer and offers_heading(text):
        return advice._replace(prefer=others)
    if advice.prefer and not advice.avoid:
        # "Dates: Use figures." is about no word: it has no mark, quote, or headword in small letters.
        is_about_words = re.search(f'[{MARK_START}"“]', text) or text.startswith(heading)
        return advice._replace(avoid=others) if is_about_words or _rules().warning.search(text) else advice
    return advice


def implied_distinctions(advice: Advice, text: str, topic: str) -> Iterator[Distinction]:
    """What the advice alone says. Anything that the prose says of the same words takes its place."""
    sentences = [part for line in text.split("\n") for part in _SENTENCE_END.split(line)]

    def quote(word: str) -> str:
        return next((sentence for sentence in sentences if word in sentence.lower()), "")

    if _rules().plain_heading.search(topic):
        for word in advice.words:
            level = Strength.HIGH if word in advice.avoid else Strength.MEDIUM
            yield Distinction(word, DistinctionClass.FORMALITY, None, level, sentence=quote(word))
        return
    for word in () if _rules().other_reason.search(text) else advice.avoid:
        yield Distinction(
            word, DistinctionClass.PEJORATIVE, Frequency.USUALLY, Strength.LOW, sentence=quote(word)
        )
    for word in advice.prefer:
        yield Distinction(word, DistinctionClass.NEUTRAL, Frequency.USUALLY, sentence=quote(word))


def _as_marked(quoted: re.Match[str]) -> str:
    words, punctuation = (quoted[1], quoted[2]) if quoted[1] else (quoted[3], quoted[4])
    return mark(plain(words)) + punctuation


def _match(parts: list[re.Pattern[str]], text: str, position: int) -> tuple[Advice, int] | None:
    """The advice that starts at a position, and where it ends."""
    sides: dict[str, tuple[str, ...]] = {}
    for part in parts:
        if not (found := part.match(text, position)):
            return None
        sides |= {side: _terms(listed) for side, listed in found.groupdict().items()}
        position = found.end()
    return Advice(**sides), position


def _terms(listed: str) -> tuple[str, ...]:
    return clean_words(_BETWEEN_TERMS.split(_ASIDE.sub("", listed.replace(MARK_END, ""))))


@cache
def _rules() -> _Rules:
    rules = tomllib.loads(Path(__file__).with_name("advice.toml").read_text("utf-8"))
    pieces = rules["pieces"] | {
        side: f"<opening>(?P<{side}>{_LIST})<after_{side}>" for side in ("avoid", "prefer")
    }

    def expanded(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: expanded(pieces[name[1]]), pattern.replace("\n", ""))

    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(expanded(pattern), re.IGNORECASE)

    return _Rules(
        compiled(_CLAUSE_START + _SOFTENERS),
        [
            [compiled(part) for part in re.split("(<avoid>|<prefer>)", each) if part]
            for each in rules["patterns"]
        ],
        *(compiled(rules[name]) for name in ("warning", "offer", "other_reason", "plain_heading")),
    )
