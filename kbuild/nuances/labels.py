"""From a dictionary's phrase to a concept's label: a noun phrase that can stand after "X implies"."""

import re
import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nltk import RegexpParser, Tree

from kbuild.english.tagging import tag_words, usual_tag
from kbuild.model import Pos, Strength
from kbuild.wordnet.database import Lemma, Relation, WordNet

MAX_LABEL_WORDS = 4
"""Besides articles."""
ARTICLES = ("a", "an", "the")

_TOKEN = re.compile(r"\w+(?:[-']\w+)*'?|[,;:]")
_ASIDE = re.compile(r"\([^()]*\)")
# A label has room for two of a list: "rank, wealth, or fame" is read as "rank or wealth".
_LIST = re.compile(r"(?<![\w-])([\w-]+), ([\w-]+)(?:, [\w-]+){0,5},? (or|and) (?!with|not? |of |in )[\w-]+")
_QUALITY = re.compile(r".*(?:ness|ty|[ae]nc[ey]|acy|th|tude)")
_MAX_WORDS = 40
_LACK = "lack of"
_MODIFIED = ("JJ", "VB", "VBN", "NP", "X")
_BREAKS = ("", ",", ";", ":", "and", "or", "but", "than")


class Label(NamedTuple):
    text: str
    head: str
    """The noun that carries the idea."""
    degree: Strength | None = None
    is_denied: bool = False


class _Part(NamedTuple):
    """A noun phrase, which has a ``head``, or any other word."""

    words: list[str]
    tag: str = ""
    head: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def content(self) -> list[str]:
        return [word for word in self.words if word not in ARTICLES]

    @property
    def wordings(self) -> list[list[str]]:
        """In full, and without the second of two nouns or adjectives."""
        return [self.words, re.sub(r" (?:,|and|or) \S+", "", self.text).split()]


class Labeller:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        rules = tomllib.loads(Path(__file__).with_name("concepts.toml").read_text("utf-8"))
        self._lists = {name: set(words.split()) for name, words in rules.items() if isinstance(words, str)}
        self._idioms = {phrase: word for word, phrases in rules["idioms"].items() for phrase in phrases}
        self._idiom = re.compile(rf"\b(?:{'|'.join(self._idioms)})\b")
        self._degrees = {
            word: Strength(name) for name, words in rules["degrees"].items() for word in words.split()
        }
        self._parser = RegexpParser(rules["chunks"])
        self.senses = cache(self._senses)

    def label(self, phrase: str, near_synonyms: Collection[str] = ()) -> Label | None:
        """None if the phrase has no such noun phrase. A cluster's own words tell nothing apart."""
        text = self._idiom.sub(lambda idiom: self._idioms[idiom[0]], _ASIDE.sub("", phrase.lower()))
        words = _TOKEN.findall(_LIST.sub(r"\1 \3 \2", text.replace("’", "'")))[:_MAX_WORDS]
        words = [word for word in words if word not in self._lists["skipped"]]
        ideas = self._ideas(self._parts([word for word in words if word not in self._degrees]), near_synonyms)
        label = next((each for each in ideas if each and each.text not in near_synonyms), None)
        if not label:
            return None
        # A degree counts where it stands before the idea, as in "a slight degree of scorn".
        before = " ".join(words).partition(label.head[:4])[0].split()[-3:]
        return label._replace(degree=next(filter(None, map(self._degrees.get, before)), None))

    def _parts(self, words: list[str]) -> list[_Part]:
        tagged: list[tuple[str, str]] = []
        tags = tag_words(["it", "implies", *words, ","])[2:]
        for before, word, after, tag in zip(["", *words], words, [*words[1:], ""], tags, strict=False):
            usual = usual_tag(word)
            if word in self._lists["ends"] | self._lists["lacks"] or word == "that":
                tag = "X"
            elif not before and after != "of" and self._is_third_person(word):
                tag = "VBZ"
            # The tagger has little to go by at the start of a phrase, and takes "the lighter" for a noun.
            elif usual[:2] == "JJ" or (usual and not before and after != "of"):
                tag = usual
            elif before in ("who", "which") or (before == "to" and len(tagged) == 1 and tag[:2] == "NN"):
                tag = "VB"
            tagged.append((word, tag))
        return [
            _Part([word for word, _ in each], "NP", _head(each.leaves()))
            if isinstance(each, Tree)
            else _Part([each[0]], each[1])
            for each in (self._parser.parse(tagged) if tagged else ())
        ]

    def _ideas(self, parts: list[_Part], near_synonyms: Collection[str]) -> Iterator[Label | None]:
        """What the phrase opens with, and then each manner or cause that it goes on to give."""
        leads, denied = True, False
        lists, padded = self._lists, [_Part([]), *parts, *[_Part([])] * 3]
        for at, part in enumerate(parts, 1):
            before, rest = padded[at - 1].text, padded[at + 1 :]
            is_over = part.text in lists["ends"] or (not leads and part.text in lists["later_ends"])
            if is_over or (denied and part.tag not in ("NP", "IN", "DT")):
                return
            if part.head in lists["light"]:
                if len(part.content) == 2 and part.head in lists["kinds"] and rest[0].text in _BREAKS:
                    yield None if denied else self._quality(part.content[0])
                # "A state of haste" is haste, but "a vitiated state of mind" is not mind.
                is_bare = self._lists["vague"].issuperset(part.content[:-1])
                leads = leads and is_bare and rest[0].text in ("of", "that", "which", "who")
            elif part.head and denied:
                is_plain = rest[0].text != "of" and self._is_plain([_LACK, *part.content])
                yield Label(f"{_LACK} {' '.join(part.content)}", part.head, None, True) if is_plain else None
                return
            elif part.head:
                is_manner = before in lists["manner"] and padded[at - 2].tag != "JJ"
                is_manner = is_manner and self._is_among(part.head, "abstract")
                if (leads or is_manner) and self.senses(part.head):
                    yield self._noun_phrase(part, rest, near_synonyms)
                leads = False
            elif part.text in lists["lacks"]:
                denied = True
            elif part.tag == "RB" and part.text.endswith("ly") and not leads and rest[0].tag not in _MODIFIED:
                yield self._quality(re.sub("ily$", "y", part.text).removesuffix("ly"))
            elif leads and part.tag == "JJ" and before not in ARTICLES and rest[0].text in _BREAKS:
                yield self._quality(part.text)
            elif part.text not in lists["openers"] and part.tag != "DT":
                leads = leads and part.text == "to" and rest[0].tag == "NP"

    def _noun_phrase(self, part: _Part, rest: list[_Part], near_synonyms: Collection[str]) -> Label | None:
        """With its complement, unless it says enough without: "a talent" does not, but "haste" does."""
        link, complement, after = rest[:3]
        wordings = []
        is_complete = after.text in _BREAKS or _is_aside(after)
        is_noun = complement.head != part.head and self.senses(complement.head)
        if link.tag in ("IN", "TO") and is_noun and is_complete:
            wordings = [[*one, link.text, *other] for one in part.wordings for other in complement.wordings]
        is_described = usual_tag(part.content[0])[:2] in ("JJ", "VB") and len(part.content) > 1
        stands_alone = _is_aside(link) and (is_described or part.words[0] not in ARTICLES)
        if (link.text in _BREAKS or stands_alone) and (is_described or part.head not in near_synonyms):
            wordings += part.wordings
        return next((Label(_joined(words), part.head) for words in wordings if self._is_plain(words)), None)

    def _is_plain(self, words: list[str]) -> bool:
        """Short, and leaning on nothing outside itself."""
        size = len([word for word in " ".join(words).split() if word not in ARTICLES])
        leans = words[-1] in self._lists["light"] or any("'" in word for word in words)
        return size <= MAX_LABEL_WORDS and not leans and self._lists["vague"].isdisjoint(words)

    def _is_third_person(self, word: str) -> bool:
        """Like "guides", which is about as often a verb as a noun."""
        bases = self._wordnet.base_forms(word, Pos.VERB) if word.endswith("s") else []
        verbs = [lemma for base in bases if base != word for lemma in self._wordnet.lemmas(base, Pos.VERB)]
        return sum(lemma.count for lemma in verbs) > sum(lemma.count for lemma in self.senses(word)) / 2

    def _is_among(self, noun: str, files: str, senses_tried: int = 1) -> bool:
        senses = [self._wordnet.synset(lemma.synset) for lemma in self.senses(noun)[:senses_tried]]
        return any(sense.lexicographer_file in self._lists[files] for sense in senses)

    def _quality(self, adjective: str) -> Label | None:
        """The noun for an adjective: "suddenness" for "sudden", "ferocity" for "ferocious"."""
        if not self._wordnet.lemmas(adjective, Pos.ADJECTIVE) or adjective in self._lists["vague"]:
            return None
        derived = self._wordnet.linked_words(adjective, Pos.ADJECTIVE, Relation.DERIVATION, senses=1)
        guesses = [*filter(_QUALITY.fullmatch, derived), re.sub("y$", "i", adjective) + "ness"]
        nouns = [
            noun
            for noun in guesses
            if self._is_among(noun, "qualities", 2) and noun not in self._lists["light"]
        ]
        if not nouns:
            return None
        noun = max(nouns, key=lambda noun: (bool(usual_tag(noun)), not noun.endswith(("ness", "ncy"))))
        return Label(noun, noun)

    def _senses(self, noun: str) -> list[Lemma]:
        """Those of the noun's commonest base form, without the names among them."""
        bases = [self._wordnet.lemmas(base, Pos.NOUN) for base in self._wordnet.base_forms(noun, Pos.NOUN)]
        lemmas = max(bases, key=lambda lemmas: sum(lemma.count for lemma in lemmas), default=())
        return [lemma for lemma in lemmas if lemma.word in self._wordnet.synset(lemma.synset).names]


def _is_aside(part: _Part) -> bool:
    """Whether it opens something that the noun phrase before it can do without."""
    return part.text not in ("of", "to", "without") and part.tag not in ("NP", "JJ", "DT", "PRP$")


def _head(tagged: list[tuple[str, str]]) -> str:
    """The last noun, or the first of two alternatives."""
    tags = [tag for _, tag in tagged]
    return tagged[-3 if tags[-2:-1] == ["CC"] else -1][0]


def _joined(words: list[str]) -> str:
    """A word that was left out may have changed the article."""
    text = " ".join(words).replace(" ,", ",")
    return re.sub(
        r"\ban? (?=(\w+))", lambda a: "an " if re.match("[aeio]|u(?!ni|s|ti)|hon", a[1]) else "a ", text
    )
