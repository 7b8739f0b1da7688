"""Which word or phrase stands at each place in a sentence, and how likely each of its senses is there.

No model is loaded. The evidence is how common each sense is, the neighbours' parts of speech, the pairs
in which a word is known to be plain, and the words that the sentence shares with the sense's cluster.
"""

import math
import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kbuild.choice.review.glossary import Glossary, Sense, key, longest_phrases
from kbuild.english.inflection import regular_bases
from kbuild.english.spelling import without_accents
from kbuild.english.tagging import usual_tag, usual_tags
from kbuild.model import Precedence

PLAIN_PAIRS = Path(__file__).with_name("plain-pairs.tsv")
LOADED = 40
LEANING = 15
"""From this attitude on, up or down, a sense is not quite neutral."""

_ARTICLES = ("a", "an", "the")
_POS_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_USUAL_POS = 0.75
"""The chance that goes to the form's commonest part of speech. The senses' likelihoods share the rest."""
_GRAMMAR_TAGS = frozenset(["MD", "DT", "IN", "CC", "TO", "PRP", "PRP$", "CD"])
_PLAIN_PAIR, _CUE_BESIDE, _CUE_IN_SENTENCE = 3.0, 2.0, 0.5
_BESIDE = 2
_VETO = -2
_ENDINGS = {("s",): "nv", ("men",): "n", ("ed", "ing"): "v", ("er", "est"): "a"}
_STEM_LETTERS = 6
_COMMONEST = 300
_USERS_LIKELIHOOD = 1500
_SMOOTHING = 5
_WORDS_KEPT = 100_000


class Span(NamedTuple):
    """A word or phrase, from its first token up to the one after its last."""

    start: int
    end: int
    form: str
    senses: list[Sense]
    priors: list[float]
    """How likely each sense is, before the sentence is read."""

    def neighbours(self, words: list[str]) -> tuple[str, str]:
        """The token before and the one after. A full stop stands for the sentence's edge."""
        return words[self.start - 1] if self.start else ".", words[self.end] if self.end < len(words) else "."


class Reader:
    def __init__(self, glossary: Glossary) -> None:
        self._entry = lru_cache(_WORDS_KEPT)(glossary.entry)
        self._senses = lru_cache(_WORDS_KEPT)(self._senses_of)
        self._verbs = lru_cache(_WORDS_KEPT)(self._verbs_of)
        self._phrases = lru_cache(_WORDS_KEPT)(self._phrases_of)

    def spans(self, words: list[str]) -> Iterator[Span]:
        """The longest phrase wins, so "killer whale" holds no killer. ``words`` are in lower case."""
        start = 0
        while start < len(words):
            longest = self._longest(*words[start : start + 2])
            for end in range(min(start + longest, len(words)), start, -1):
                if reading := self._senses(*words[start:end]):
                    yield Span(start, end, *reading)
                    break
            start = end

    def _longest(self, word: str, following: str = "") -> int:
        """How many tokens a phrase that opens with these two may have."""
        if "-" in word:
            word, following, *_ = word.split("-")
        phrases = self._phrases(word)
        seconds = phrases.keys() & _as_listed(following)
        return max(map(phrases.__getitem__, seconds)) if seconds else 1

    def _phrases_of(self, word: str) -> dict[str, int]:
        phrases: dict[str, int] = {}
        for entry in filter(None, map(self._entry, [word, *self._verbs(word)])):
            phrases = longest_phrases(phrases, entry.phrases)
        return phrases

    def _verbs_of(self, word: str) -> list[str]:
        """What the word may be a form of, if it is a verb."""
        entry = self._entry(word)
        return [*(entry.bases if entry else ()), *(base for base, pos in _regular_bases(word) if pos == "v")]

    def _senses_of(self, *words: str) -> tuple[str, list[Sense], list[float]] | None:
        written = " ".join(words).replace(" 's", "'s")
        if written.startswith("-"):  # An option, such as --dumb.
            return None
        form = key(written)
        if (not form.isascii() or "-" in written) and not self._entry(form):
            # "Naïve" is naive, and "ground-breaking" is groundbreaking.
            spellings = (without_accents(form), key(written.replace("-", "")))
            form = next(filter(self._entry, spellings), form)
        entry = self._entry(form)
        guesses = [(form, "nvar"), *((base, "nvar") for base in (entry.bases if entry else ()))]
        guesses += _regular_bases(form)
        if " " in form:  # A phrasal verb inflects its first word.
            first, _, rest = form.partition(" ")
            guesses += [(f"{base} {rest}", "v") for base in self._verbs(first)]
        # "Hoping" is hope, not hop: in each part of speech only the nearest guess counts.
        by_pos: dict[str, list[Sense]] = {}
        for base, parts_of_speech in guesses:
            if found := self._entry(base):
                still_open = set(parts_of_speech).difference(by_pos)
                for sense in found.senses:
                    # What a guide says of "whitelist" holds for "whitelisted" too.
                    may_be = "nv" if sense.advice and sense.pos == "n" else sense.pos
                    if still_open.intersection(may_be) and _may_be_meant(sense, written):
                        by_pos.setdefault(sense.pos, []).append(sense)
        senses = [sense for each in by_pos.values() for sense in each]
        # An old book's list spans several senses, so it speaks only where nothing else does.
        senses = [each for each in senses if each.precedence != Precedence.BOOK] or senses
        return (written, senses, _priors(written, senses)) if senses else None


@lru_cache(_WORDS_KEPT)
def _regular_bases(form: str) -> list[tuple[str, str]]:
    parts_of_speech = next((pos for ending, pos in _ENDINGS.items() if form.endswith(ending)), "")
    return [(base, pos) for pos in parts_of_speech for base in regular_bases(form, pos)]


@lru_cache(_WORDS_KEPT)
def _as_listed(token: str) -> set[str]:
    """What a token may be as the second word of a listed phrase."""
    word = token.partition("-")[0]
    return {word, *(base for base, _ in _regular_bases(word))}


def stands_out(sense: Sense) -> bool:
    return bool(abs(sense.score("attitude")) >= LEANING or sense.offensive or sense.usage or sense.advice)


def _may_be_meant(sense: Sense, written: str) -> bool:
    if sense.precedence == Precedence.USER:  # A guide may tell "set-up" from "set up".
        return ("-" in sense.word) == ("-" in written)
    if written.startswith(("the ", "a ", "to ")) and not stands_out(sense):  # "The mob" is seldom the Mafia.
        return False
    # "It has been" holds no has-been, but "so called" is so-called.
    lacks_hyphen = "-" in sense.word and " " in written and "-" not in written
    if lacks_hyphen and not (
        sense.usage or (sense.pos == "a" and tag_of(written.split()[-1]) in ("VBN", "VBD"))
    ):
        return False
    return bool(sense.likelihood or sense.precedence) and usual_tag(written) not in _GRAMMAR_TAGS


def chances(span: Span, words: list[str]) -> list[float]:
    """How likely each of the span's senses is. They add up to 1."""
    if len(span.senses) == 1:
        return [1.0]
    fits = _fits(span, words)
    before, after = span.neighbours(words)
    beside = words[max(span.start - _BESIDE, 0) : span.end + _BESIDE]
    own = {"", *map(_stem, words[span.start : span.end])}
    close, anywhere = set(map(_stem, beside)) - own, set(map(_stem, words)) - own
    weights = []
    for sense, prior in zip(span.senses, span.priors, strict=True):
        is_a_cue = f" {sense.cues} ".__contains__
        cue = _CUE_BESIDE if any(map(is_a_cue, close)) else _CUE_IN_SENTENCE * any(map(is_a_cue, anywhere))
        if is_in_a_plain_pair(sense, before, after) and abs(sense.score("attitude")) < LOADED:
            cue += _PLAIN_PAIR
        weights.append(prior * math.exp(fits[sense.pos] + cue))
    total = sum(weights)
    return [weight / total for weight in weights]


def is_in_a_plain_pair(sense: Sense, before: str, after: str) -> bool:
    return f" {after if sense.pos == 'a' else before} " in _plain_pairs().get((sense.word, sense.pos), "")


def is_used_as(pos: str, span: Span, words: list[str]) -> bool:
    """The neighbours have a veto, since a guide on its own may know the word in one use only."""
    shares = zip(span.senses, chances(span, words), strict=True)
    return (
        sum(share for sense, share in shares if sense.pos == pos) > 1 / 2 and _fits(span, words)[pos] > _VETO
    )


def _fits(span: Span, words: list[str]) -> dict[str, float]:
    before, after = span.neighbours(words)
    left, right = _hints("before", before), _hints("after", after)
    fits = {pos: left.get(pos, 0) + right.get(pos, 0) for pos in "nvar"}
    if before in _ARTICLES and (tag_of(after) in ("IN", "VBD", "VBZ") or after == "."):
        fits["a"] += _VETO  # It has no noun to go with.
    return fits


def _priors(form: str, senses: list[Sense]) -> list[float]:
    usual = _POS_OF_TAG.get(usual_tag(form)[:2])
    weighed = [(_likelihood(sense) + _SMOOTHING, sense.pos == usual) for sense in senses]
    total, of_usual = sum(each for each, _ in weighed), sum(each for each, is_usual in weighed if is_usual)
    return [
        (1 - _USUAL_POS) * each / total + (is_usual and _USUAL_POS * each / of_usual)
        for each, is_usual in weighed
    ]


def _likelihood(sense: Sense) -> int:
    """A user's guide outweighs the release where it says something of the word."""
    if sense.precedence != Precedence.USER:
        return sense.likelihood
    return _USERS_LIKELIHOOD if sense.is_stated else 0


@lru_cache(_WORDS_KEPT)
def _stem(word: str) -> str:
    """How a cue of its family starts, after a space. Empty for a word that says little of the topic."""
    if (
        len(word) < 3
        or usual_tag(word)[:2] not in ("NN", "VB", "JJ", "")
        or is_very_common(word.removesuffix("s"))
    ):
        return ""
    stem = re.sub(r"(?<=....)(?:ing|ed|es|e)$|(?<=...)s$", "", word)[:_STEM_LETTERS]
    return f" {stem}" if len(stem) > 3 else f" {stem} "


def is_very_common(word: str) -> bool:
    return word in _commonest()


@cache
def _commonest() -> set[str]:
    return set(islice(usual_tags(), _COMMONEST))


def tag_of(token: str) -> str:
    """Its commonest tag. An unknown word is taken for a name, and all punctuation is a full stop."""
    return (usual_tag(token) or "NNP") if token[0].isalnum() else "."


def _hints(side: str, neighbour: str) -> dict[str, float]:
    table = _grammar()[side]
    return table.get(neighbour, table.get(tag_of(neighbour), {}))


@cache
def _plain_pairs() -> dict[tuple[str, str], str]:
    """The nouns after an adjective, or the modifiers before a noun, with which it is seldom loaded."""
    rows = (line.split("\t") for line in PLAIN_PAIRS.read_text("utf-8").splitlines()[1:])
    return {(word, pos): f" {partners} " for word, pos, partners in rows}


@cache
def _grammar() -> dict[str, dict[str, dict[str, float]]]:
    sides = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))
    return {
        side: {name: hints for names, hints in rows.items() for name in names.split()}
        for side, rows in sides.items()
    }
