"""The place in a sentence for which a word is wanted."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kbuild.choice.context.weights import all_weights, log_shares
from kbuild.choice.lookup import WordSense, base_forms
from kbuild.english.forms import TAGS, inflect, verbs_with_form, with_capitals_of
from kbuild.english.inflection import regular_forms
from kbuild.english.tagging import usual_tag
from kbuild.errors import KbuildError

MAX_CONTEXT_LENGTH = 10_000

_CUES = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
# How many words on each side may be a word's collocates.
_COLLOCATES = 3
_BLANK = re.compile("_{3,}")
_WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(r"\w+(?:['-]\w+)*|\S")
_SENTENCE_START = re.compile(r"""(?:^|[.!?]\W*\s)["“‘(]*$""")
_ENDINGS = {"ing": ["VBG"], "est": ["JJS"], "er": ["JJR"], "d": ["VBD", "VBN"], "s": ["NNS", "VBZ"]}


@dataclass(frozen=True)
class Slot:
    before: str
    form: str
    """Empty for a blank."""
    after: str
    is_a_name: bool = False
    """Whether its capitals are the word's own, as in "TV"."""

    @cached_property
    def words_before(self) -> list[str]:
        """The nearest first."""
        return _TOKEN.findall(self.before[-200:].lower().replace("’", "'"))[::-1]

    @cached_property
    def words_after(self) -> list[str]:
        return _TOKEN.findall(self.after[:200].lower().replace("’", "'"))

    @cached_property
    def bases_before(self) -> dict[str, int]:
        """What the nearest words may be forms of, each with its distance."""
        return _bases(self.words_before)

    @cached_property
    def bases_after(self) -> dict[str, int]:
        return _bases(self.words_after)

    @cached_property
    def bases(self) -> set[str]:
        """What any word of the sentence may be a form of."""
        return {base for word in (*self.words_before, *self.words_after) for base in base_forms(word)}

    def tags(self, word: str, pos: str) -> list[str]:
        """The forms that the word can have here, likeliest first. Empty if something else stands here."""
        tags = _tags_of(self.form.lower(), word, pos) if self.form else list(TAGS[pos])
        cue = next((each for each in self.words_before if not re.fullmatch(_CUES["adverbs"], each)), "")
        called: list[str] = next(
            (each["tags"] for each in _CUES["before"] if re.fullmatch(each["pattern"], cue)), []
        )
        if "VBN" in tags and self.words_after[:1] == ["by"]:
            called = [*called, "VBN"]
        return [tag for tag in called if tag in tags] or tags

    def written(self, spelling: str, tag: str) -> str:
        """A word as it would stand here."""
        needed = "X" if _SENTENCE_START.search(self.before[-20:]) else ""
        return with_capitals_of(
            self.form if self.form and not self.is_a_name else needed, inflect(spelling, tag)
        )


def find_slot(sentence: str, senses: Sequence[WordSense], typed: str = "") -> Slot | None:
    """The first blank, or else a place where a word with one of the senses stands."""
    if len(sentence) > MAX_CONTEXT_LENGTH:
        raise KbuildError(
            f"A context may have {MAX_CONTEXT_LENGTH:,} characters at most. Give just the sentence."
        )
    if blank := _BLANK.search(sentence):
        return Slot(sentence[: blank.start()], "", sentence[blank.end() :])
    words = {(sense.word, sense.pos) for sense in senses}
    spans = sorted({span for word, pos in words for span in _spans(sentence, word, pos)})

    def merit(slot: Slot) -> tuple[bool, bool, bool]:
        likely = parts_of_speech(slot)
        is_whole = "-" not in slot.before[-1:] + slot.after[:1]
        suits = max(likely, key=likely.__getitem__) in {pos for _, pos in words}
        return is_whole, suits, slot.form.lower() == typed.lower()

    is_a_name = not any(sense.spelling.islower() for sense in senses)
    slots = (Slot(sentence[:start], sentence[start:end], sentence[end:], is_a_name) for start, end in spans)
    return max(slots, key=merit, default=None)


def parts_of_speech(slot: Slot) -> dict[str, float]:
    """The logarithm of each one's probability."""
    rows = [all_weights()["part of speech"].get(fact, [0] * len(TAGS)) for fact in surroundings(slot)]
    return dict(zip(TAGS, log_shares(map(sum, zip(*rows, strict=True))), strict=True))


def _bases(words: Sequence[str]) -> dict[str, int]:
    near = list(enumerate(words[:_COLLOCATES], 1))[::-1]
    return {base: distance for distance, word in near for base in (*base_forms(word), *verbs_with_form(word))}


def _spans(sentence: str, word: str, pos: str) -> Iterator[tuple[int, int]]:
    tokens, length = list(_WORD.finditer(sentence)), len(_WORD.findall(word)) or 1
    forms = {inflect(word, tag) for tag in TAGS[pos]}
    for first, last in zip(tokens, tokens[length - 1 :], strict=False):
        text = " ".join(sentence[first.start() : last.end()].lower().replace("’", "'").split())
        if text in forms or _variant_tags(text, word, pos):
            yield first.start(), last.end()


def _tags_of(form: str, word: str, pos: str) -> list[str]:
    form = " ".join(form.replace("’", "'").split())
    tags = [tag for tag in TAGS[pos] if inflect(word, tag) == form]
    # "People" and "troops" are words of their own, and yet plural.
    return ["NNS"] if "NNS" in tags and usual_tag(form) == "NNS" else tags or _variant_tags(form, word, pos)


def _variant_tags(form: str, word: str, pos: str) -> list[str]:
    """Of a form that is not the one that we would write: "learnt", "travelled", "colours"."""
    if pos == "v" and (tags := _CUES["variants"].get(word, {}).get(form)):
        return list(tags)
    if form[:1] != word[:1] or not (form in regular_forms(word) or word in base_forms(form, pos)):
        return []
    head = form.split()[0 if pos == "v" else -1]
    ending = next((each for each in _ENDINGS if head.endswith(each) and not word.endswith(each)), "")
    return [tag for tag in _ENDINGS.get(ending, TAGS[pos][:1]) if tag in TAGS[pos]]


def surroundings(slot: Slot) -> list[str]:
    """The facts that tell which part of speech stands in a place."""
    previous, earlier = (*slot.words_before, "^", "^")[:2]
    following, later = (*slot.words_after, "$", "$")[:2]
    facts = [f"-1 {previous}", f"+1 {following}", f"-2 {earlier}"]
    before, before_that, after, after_that = map(_kind, (previous, earlier, following, later))
    facts += [f"-1 {before}", f"+1 {after}", f"-2 {before_that}", f"+2 {after_that}"]
    facts += [f"-2-1 {before_that} {before}", f"-1+1 {before} {after}"]
    if not slot.form:
        return facts
    own = _kind(slot.form.lower())
    return [*facts, f"0 {own}", f"-1 0 {before} {own}", f"0 +1 {own} {after}"]


def _kind(token: str) -> str:
    return usual_tag(token) or ("NN" if token[0].isalpha() else "CD" if token[0].isdigit() else token)
