"""A domain's own terms: the phrases and words that its documents use far more than general English does."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kbuild.attributes.alphabet import plain_character, plain_word
from kbuild.attributes.data import listed
from kbuild.attributes.mining.english import TAGS
from kbuild.attributes.mining.lexicon import base_form
from kbuild.attributes.mining.patterns import read_patterns
from kbuild.attributes.mining.reading import Passage, read_passages
from kbuild.english.frequency import commonness
from kbuild.english.tagging import usual_tag
from kbuild.model import Pos
from kbuild.sources.corpora.discovery import CorpusPath
from kbuild.wordnet import WordNet

Terms = Mapping[str, tuple[str, ...]]
"""Each term as the counts spell it, with its abbreviations."""

MAX_WORDS = 4
MAX_TOKENS = 10**7
"""Of a longer corpus, the terms are taken from this much."""
MIN_TERMHOOD = 2.1
# With fewer words than this, little is said more than twice.
_SMALL_CORPUS = 50_000
_MIN_KEYNESS_OF_A_WORD = 1.5
_INTRODUCED = 1.2

# A letter for each tag lets a regular expression find the noun phrases.
_LETTER_OF_TAG = {"noun": "N", "modifier": "N", "plural": "S", "adjective": "A", "name": "X", "stop": "."}
_LETTER_OF_TAG |= {"participle": "P", "gerund": "P"}
_LETTERS = "".join(_LETTER_OF_TAG.get(tag, "-") for tag in TAGS).ljust(256).encode()
_PHRASE = re.compile("[NSAXP]{0,12}[NS]")
_SPELLING = re.compile("(?:[a-z][a-z0-9-]* )*[a-z][a-z-]{2,}")
_ABBREVIATION = re.compile(r"\(([A-Za-z]?[A-Z][A-Za-z]{0,4}[A-Z])s?\)")


def find_terms(files: Sequence[CorpusPath], wordnet: WordNet) -> Terms:
    survey = _Survey()
    for passage in read_passages(files, replace(read_patterns("frequency"), compounds=False)):
        survey.add(passage)
        if survey.tokens > MAX_TOKENS:
            break
    abbreviations = survey.abbreviations()
    shorts = {short.lower() for some in abbreviations.values() for short in some}
    found = [phrase for phrase in survey.usages if phrase not in shorts and survey.is_term(phrase, wordnet)]
    return {term: tuple(abbreviations.get(term, ())) for term in sorted({*found, *abbreviations})}


def for_the_miner(terms: Terms, wordnet: WordNet) -> tuple[str, ...]:
    """The terms with their abbreviations in capitals, less the words that it knows already."""
    shorts = (short.upper() for some in terms.values() for short in some if not usual_tag(short.lower()))
    return tuple(
        sorted(term for term in {*terms, *shorts} if " " in term or not wordnet.lemmas(term.lower()))
    )


def as_term(text: str) -> str:
    """A term as the counts spell it: "collecting duct" for "Collecting Ducts".

    Empty if it has no letters, or any of another script: the counts would have zeros for those.
    """
    text = re.sub(r"\(.*?\)", "", text).replace("_", " ")
    letters = {plain_character(each) for each in text if each.isalpha()}
    if not letters or "0" in letters:
        return ""
    words = re.findall("[a-z0-9]+(?:[-'][a-z0-9]+)*", plain_word(text))
    return " ".join([*words[:-1], *map(base_form, words[-1:])])


@dataclass(slots=True)
class _Usage:
    times: int = 0
    whole: int = 0
    """How often it is the whole of its noun phrase, as "convoluted tubule" seldom is."""
    singular: int = 0
    introduced: int = 0
    """How often it has a line to itself, as in a glossary, or follows "called"."""


class _Survey:
    """How a text uses its noun phrases."""

    def __init__(self) -> None:
        self.usages: dict[str, _Usage] = defaultdict(_Usage)
        self.tokens = 0
        self._words: Counter[str] = Counter()
        self._long_forms: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, passage: Passage) -> None:
        words = [token.lower() for token in passage.tokens()]
        letters = passage.tags.astype("u1").tobytes().translate(_LETTERS).decode()
        self.tokens += len(words)
        self._words.update(map(base_form, words))
        for phrase in _PHRASE.finditer(letters):
            start, end = phrase.span()
            alone = (
                letters[start - 1 : start] in "."
                and letters[end : end + 1] in "."
                and words[start - 1] != ";"
            )
            introduced = alone or not listed("terms", "introducers").isdisjoint(
                words[max(start - 2, 0) : start + 1]
            )
            core = next(
                (at for at in range(start, end) if letters[at] != "P" and not _is_general(words[at])), end
            )
            for last in (at for at in range(start, end) if letters[at] in "NS"):
                for first in range(max(start, last - MAX_WORDS + 1), last + 1):
                    usage = self.usages[" ".join([*words[first:last], base_form(words[last])])]
                    usage.times += 1
                    usage.singular += letters[last] == "N"
                    usage.whole += first <= core and last == end - 1 and (letters[first] != "P" or alone)
                    usage.introduced += introduced and last == end - 1 and first == (start if alone else core)
        for sentence in passage.sentences:
            for short, long in _abbreviated(sentence):
                self._long_forms[short][long] += 1

    def is_term(self, phrase: str, wordnet: WordNet) -> bool:
        usage, (*modifiers, head) = self.usages[phrase], phrase.split(" ")
        needed = 2 if self.tokens < _SMALL_CORPUS else 3
        if usage.times < needed or not _SPELLING.fullmatch(phrase):
            return False
        if not modifiers:
            is_new = not wordnet.lemmas(head) and "-" not in head and usage.whole >= needed
            return is_new and self._keyness(head) >= _MIN_KEYNESS_OF_A_WORD
        if phrase in wordnet.words(Pos.NOUN):
            return True
        # In "the muscle contracts" and "to lower blood pressure", a verb has passed for a noun.
        if not usage.singular and not usage.introduced and wordnet.lemmas(head, Pos.VERB):
            return False
        is_general = _is_general(modifiers[0]) or head in listed("terms", "general_heads")
        if (
            usage.whole < 2
            or usual_tag(modifiers[0]) in ("VB", "VBP", "VBZ")
            or (is_general and not usage.introduced)
        ):
            return False
        return self.termhood(phrase) - is_general >= MIN_TERMHOOD

    def termhood(self, phrase: str) -> float:
        """In powers of ten: for being frequent, having words of the domain, and keeping them together."""
        usage, words = self.usages[phrase], [base_form(word) for word in phrase.split()]
        keyness = [min(self._keyness(word), 2.5) for word in words]
        cohesion = usage.times / min(self._words[word] or usage.times for word in words)
        return (
            math.log10(usage.whole)
            + (min(keyness) + sum(keyness) / len(keyness)) / 2
            + math.log10(cohesion) / 2
            + _INTRODUCED * bool(usage.introduced)
        )

    def abbreviations(self) -> dict[str, list[str]]:
        """By long form. An abbreviation belongs to the phrase that it follows most often."""
        found = defaultdict(list)
        for short, long_forms in sorted(self._long_forms.items()):
            if (long := long_forms.most_common(1)[0][0]) in self.usages and _SPELLING.fullmatch(long):
                found[long].append(short)
        return found

    def _keyness(self, word: str) -> float:
        """By how many powers of ten the word is commoner here than in general English."""
        return math.log10(1e9 * (self._words[word] or 1) / self.tokens) - commonness(word.rpartition("-")[2])


def _is_general(modifier: str) -> bool:
    return modifier in listed("terms", "general_modifiers") or usual_tag(modifier) in ("JJR", "JJS")


def _abbreviated(sentence: str) -> Iterator[tuple[str, str]]:
    """After Schwartz and Hearst: the fewest words before "(ABC)" that start with A and have B and C."""
    for found in _ABBREVIATION.finditer(sentence):
        short = found[1]
        words = plain_word(sentence[max(found.start() - 120, 0) : found.start()]).split()
        spelled_out = re.compile(".*?".join(short.lower()))
        runs = (" ".join(words[-length:]) for length in range(1, len(short) + 2))
        if long := next((run for run in runs if spelled_out.match(run) and len(run) > len(short) + 2), None):
            yield short, as_term(long)
