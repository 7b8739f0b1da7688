"""The words of a phrase that a concept's label may use, with their tags, denials and degrees."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from kbuild.model import Pos, Strength
from kbuild.nuances.tokens import Tag, Tagger
from kbuild.wordnet.database import WordNet

POS_OF_TAG = {
    Tag.NOUN: Pos.NOUN,
    Tag.ADJECTIVE: Pos.ADJECTIVE,
    Tag.COMPARATIVE: Pos.ADJECTIVE,
    Tag.ADVERB: Pos.ADVERB,
    **dict.fromkeys((Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING), Pos.VERB),
}

_TOKEN = re.compile(r"\w+(?:[-']\w+)*(?:(?<=s)'(?= \w))?|[,;:]")
_ASIDE = re.compile(r"\([^()]*\)")
# A label has room for two of a list: "rank, wealth, or fame" is read as "rank or wealth".
_LIST = re.compile(r"(?<![\w-])([\w-]+), ([\w-]+)(?:, [\w-]+){0,5},? (or|and) [\w-]+")
_DROPPED_TAGS = (Tag.DETERMINER, Tag.PRONOUN, Tag.MODAL)
_MAX_WORDS = 40


class Word(NamedTuple):
    text: str
    """A phrasal verb is one word."""
    tag: Tag
    denies: bool = False
    degree: Strength | None = None

    @property
    def pos(self) -> Pos | None:
        return POS_OF_TAG.get(self.tag)

    def base_forms(self, wordnet: WordNet, pos: Pos) -> list[str]:
        first, space, particle = self.text.partition(" ")
        forms = (base + space + particle for base in wordnet.base_forms(first, pos))
        return [form for form in forms if wordnet.lemmas(form, pos)]


class PhraseReader:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._usual_tag = Tagger(wordnet).usual_tag
        lists = tomllib.loads(Path(__file__).with_name("concepts.toml").read_text("utf-8"))
        self.light = frozenset(lists["light"].split())
        self.placeholders = frozenset(lists["placeholders"].split())
        self.reversers = frozenset(lists["reversers"].split())
        self._skipped, self._ends, self._particles, self._lacks = (
            frozenset(lists[name].split()) for name in ("skipped", "ends", "particles", "lacks")
        )
        self._idioms = {phrase: word for word, phrases in lists["idioms"].items() for phrase in phrases}
        self._idiom = re.compile(rf"\b(?:{'|'.join(self._idioms)})\b")
        self._denials = {word: name for name, words in lists["denials"].items() for word in words.split()}
        self._degrees = {
            word: Strength(name) for name, words in lists["degrees"].items() for word in words.split()
        }

    def words(self, phrase: str) -> list[Word]:
        text = self._idiom.sub(lambda idiom: self._idioms[idiom[0]], _ASIDE.sub("", phrase.lower()))
        text = _LIST.sub(self._shortened, text)
        texts = self._with_phrasal_verbs(_TOKEN.findall(text)[:_MAX_WORDS])
        words: list[Word] = []
        degree = None
        for before, text, after in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
            tag = self._tag(before, text, after, is_first=not words or words[-1].text == "to" == texts[0])
            if text in self._denials:
                words.append(Word(self._denials[text], Tag.PREPOSITION, denies=True))
            elif text in self._lacks and after in ("of", "in", "from"):
                words.append(Word("lack", Tag.PREPOSITION, denies=True))
            elif before in self._lacks and text in ("of", "in", "from"):
                words.append(Word("of", Tag.PREPOSITION, denies=True))
            elif text in self._degrees and after and self._usual_tag(after) in POS_OF_TAG:
                degree = self._degrees[text]
            elif text not in self._skipped and tag not in _DROPPED_TAGS:
                words.append(Word(text, tag, degree=degree))
                # "A slight degree of haste" passes its degree on to "haste".
                degree = degree if text in self.light or text == "of" else None
        return words

    def _shortened(self, listed: re.Match[str]) -> str:
        """Unless it only looks like a list, as "a specimen, good or bad" does."""
        first, second, joiner = listed.groups()
        describes = (self._usual_tag(first), self._usual_tag(second)) == (Tag.NOUN, Tag.ADJECTIVE)
        return listed[0] if describes else f"{first} {joiner} {second}"

    def _with_phrasal_verbs(self, texts: list[str]) -> list[str]:
        joined: list[str] = []
        for text in texts:
            phrasal = Word(f"{joined[-1]} {text}", Tag.VERB) if joined and text in self._particles else None
            if (
                phrasal
                and self._usual_tag(joined[-1]) is not Tag.BE
                and phrasal.base_forms(self._wordnet, Pos.VERB)
            ):
                joined[-1] = phrasal.text
            else:
                joined.append(text)
        return joined

    def _tag(self, before: str, text: str, after: str, *, is_first: bool) -> Tag:
        if text in self._ends:
            return Tag.SUBORDINATOR
        if text in self._particles:
            return Tag.OTHER
        tag = self._own_tag(text)
        if tag not in POS_OF_TAG or " " in text:
            return tag
        left, right = (self._own_tag(each) if each else Tag.OTHER for each in (before, after))
        follows_subject = before in ("who", "which", "we") or left is Tag.MODAL
        opens_verb = is_first and (before == "to" or (text.endswith("s") and right is Tag.DETERMINER))
        if (
            (opens_verb or follows_subject)
            and tag is not Tag.ADVERB
            and self._wordnet.base_forms(text, Pos.VERB)
        ):
            return Tag.VERB
        if POS_OF_TAG[tag] is not Pos.VERB:
            is_nominal = (
                tag is Tag.ADJECTIVE and left is Tag.DETERMINER and right in (Tag.OTHER, Tag.PREPOSITION)
            )
            return Tag.NOUN if is_nominal and self._wordnet.lemmas(text, Pos.NOUN) else tag
        # The lexicon's verbs are nouns or adjectives inside a noun phrase: "a decided assent", "any writing".
        is_inside = left in (Tag.DETERMINER, Tag.ADJECTIVE) or before == "of"
        may_modify = right in (Tag.NOUN, Tag.ADJECTIVE, Tag.CONJUNCTION) and (
            is_inside or tag is Tag.VERB_ING
        )
        if (may_modify or (tag is Tag.VERB_ED and right is not Tag.PREPOSITION)) and self._wordnet.lemmas(
            text, Pos.ADJECTIVE
        ):
            return Tag.ADJECTIVE
        return Tag.NOUN if is_inside and self._wordnet.base_forms(text, Pos.NOUN) else tag

    def _own_tag(self, text: str) -> Tag:
        return (
            Tag.DETERMINER
            if text.endswith(("'s", "s'"))
            else Tag.VERB
            if " " in text
            else self._usual_tag(text)
        )
