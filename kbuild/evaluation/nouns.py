"""Lists of classed nouns: reading one, and drawing a new one as Almuhareb and Poesio drew theirs."""

import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.attributes.counts import FREQUENCY
from kbuild.attributes.features import Features
from kbuild.errors import InputError, KbuildError
from kbuild.model import Pos
from kbuild.sources.tables import parse_table
from kbuild.support.files import read_text
from kbuild.wordnet import Relation, WordNet

LEVELS = ("low", "medium", "high")
MIN_FREQUENCY = 5
_CLASS_COLUMNS = ("class", "category")
# A class with more nouns than this many times those wanted is too broad to be a natural cluster.
_BREADTH = 5
_MIN_CLASS_FIT = 0.6


class ClassedNoun(NamedTuple):
    word: str
    classes: tuple[str, ...]
    """The first is the one that plain purity counts."""


def read_nouns(path: Path) -> list[ClassedNoun]:
    """A table of words and their classes. A word of several classes has a row for each."""
    text = read_text(path)
    for column in _CLASS_COLUMNS:
        if (rows := parse_table(path, text, ["word", column])) is not None:
            break
    else:
        raise InputError(path, "has no header row", "Add a row that names the columns word and class")
    classes: dict[str, dict[str, None]] = defaultdict(dict)
    for row in rows:
        word, label = row.text("word").lower(), row.text(column).lower().replace("_", " ").strip(" .")
        if word and not label:
            raise InputError(
                path, f"{word} has no class", "Give it one, or delete the row", f"line {row.line}"
            )
        if word:
            classes[word][label] = None
    nouns = [ClassedNoun(word, tuple(labels)) for word, labels in classes.items()]
    if not 2 <= len({noun.classes[0] for noun in nouns}) < len(nouns):
        raise InputError(
            path, "has nothing to cluster", "List at least two classes, with several nouns in each"
        )
    return nouns


def with_other_classes(nouns: Sequence[ClassedNoun], wordnet: WordNet) -> list[ClassedNoun]:
    """Add the classes of the list that a noun has in another sense: *bull* is a legal document too.

    A class is taken to be the synset that best covers its nouns, and few others.
    """
    above = {
        noun.word: {
            each for lemma in wordnet.lemmas(noun.word, Pos.NOUN) for each in wordnet.ancestors(lemma.synset)
        }
        for noun in nouns
    }
    everywhere = Counter(synset for synsets in above.values() for synset in synsets)
    roots = {}
    for label, size in Counter(noun.classes[0] for noun in nouns).items():
        own = Counter(synset for noun in nouns if noun.classes[0] == label for synset in above[noun.word])
        fit, root = max(((2 * own[each] / (size + everywhere[each]), each) for each in own), default=(0, ""))
        if fit >= _MIN_CLASS_FIT:
            roots[label] = root
    return [
        ClassedNoun(
            word, tuple(dict.fromkeys([*classes, *(name for name in roots if roots[name] in above[word])]))
        )
        for word, classes in nouns
    ]


def read_frequencies(counts: Path) -> dict[str, float]:
    features = Features.read(counts, [FREQUENCY])
    return dict(zip(features.words, features.frequencies.tolist(), strict=True))


def frequency_level(frequency: float) -> str:
    return LEVELS[bisect_right((100, 1000), frequency)]


def ambiguity_level(word: str, wordnet: WordNet) -> str:
    return LEVELS[bisect_right((2, 4), len(wordnet.lemmas(word, Pos.NOUN)))]


def draw_nouns(
    frequencies: Mapping[str, float], wordnet: WordNet, *, classes: int = 21, size: int = 18, seed: int = 0
) -> list[ClassedNoun]:
    """``size`` nouns from each of ``classes`` WordNet classes, which lie under different unique beginners.

    Each level of frequency and of ambiguity gets as near a third of the nouns as the corpus allows.
    """
    chance = random.Random(seed)
    members = _class_members(frequencies, wordnet)
    levels = {
        word: (frequency_level(frequencies[word]), ambiguity_level(word, wordnet))
        for words in members.values()
        for word in words
    }
    by_beginner = defaultdict(list)
    for identifier, words in sorted(members.items()):
        if size <= len(words) <= _BREADTH * size:
            by_beginner[wordnet.synset(identifier).lexicographer_file].append(identifier)
    by_beginner.pop("noun.Tops", None)

    drawn: dict[str, list[str]] = {}
    taken: list[str] = []
    for beginner in chance.sample(sorted(by_beginner), len(by_beginner)):
        options = [[word for word in members[each] if word not in taken] for each in by_beginner[beginner]]
        # Classes that have nouns at every level are far likelier to be chosen.
        weights = [len({levels[word] for word in words}) ** 6 * (len(words) >= size) for words in options]
        if any(weights) and len(drawn) < classes:
            [choice] = chance.choices(range(len(options)), weights)
            words = _balance(chance.sample(options[choice], len(options[choice])), size, taken, levels)
            drawn[by_beginner[beginner][choice]] = words
            taken += words
    if len(drawn) < classes:
        raise KbuildError(
            f"Only {len(drawn)} classes have {size} nouns that the corpus uses often enough. "
            "Ask for fewer classes or nouns, or mine more text."
        )
    return [
        ClassedNoun(word, (_class_name(identifier, wordnet),))
        for identifier, words in drawn.items()
        for word in sorted(words)
    ]


def _class_members(frequencies: Mapping[str, float], wordnet: WordNet) -> dict[str, list[str]]:
    """For each synset, the corpus's common nouns whose first sense lies below it."""
    members = defaultdict(list)
    for word in sorted(frequencies):
        lemmas = wordnet.lemmas(word) if frequencies[word] >= MIN_FREQUENCY and word.isalpha() else ()
        if len(word) > 2 and lemmas and max(lemmas, key=lambda lemma: lemma.count).pos is Pos.NOUN:
            synset = wordnet.synset(lemmas[0].synset)
            if word in synset.names and not synset.related(Relation.INSTANCE_OF):
                for ancestor in wordnet.ancestors(synset.id).keys() - {synset.id}:
                    members[ancestor].append(word)
    return members


def _balance(
    words: Sequence[str], size: int, taken: Sequence[str], levels: Mapping[str, tuple[str, str]]
) -> list[str]:
    """Choose, one by one, the word whose levels are rarest in the list so far."""
    used = Counter(level for word in taken for level in enumerate(levels[word]))
    left, chosen = list(words), []
    for _ in range(size):
        word = min(left, key=lambda word: sum(used[level] for level in enumerate(levels[word])))
        used.update(enumerate(levels[word]))
        left.remove(word)
        chosen.append(word)
    return chosen


def _class_name(identifier: str, wordnet: WordNet) -> str:
    word = wordnet.synset(identifier).words[0]
    number = next(lemma.number for lemma in wordnet.lemmas(word, Pos.NOUN) if lemma.synset == identifier)
    return f"{word.replace(' ', '_')}.n.{number:02d}"
