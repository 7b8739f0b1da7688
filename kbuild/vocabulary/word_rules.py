"""Which words cannot share a cluster: opposites, and forms or spellings of one word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Protocol, TypeVar

from kbuild.english.inflection import regular_bases
from kbuild.vocabulary.dictionaries import Entry
from kbuild.vocabulary.spellings import spelling_key
from kbuild.wordnet import Relation, Synset, WordNet

MAX_WORDS = 20
LABEL_WORDS = 3


class Candidate(Protocol):
    @property
    def entry(self) -> Entry: ...


Newcomer = TypeVar("Newcomer", bound=Candidate)


class WordRules:
    def __init__(self, barred_pairs: Iterable[tuple[str, str]]) -> None:
        self._barred: dict[str, set[str]] = defaultdict(set)
        for word, other in barred_pairs:
            self._barred[word].add(other)
            self._barred[other].add(word)

    def admit(self, newcomers: Iterable[Newcomer], present: Iterable[Candidate]) -> Iterator[Newcomer]:
        """Those newcomers that clash with nobody present, nor with an earlier newcomer."""
        entries = [each.entry for each in present]
        words = {entry.word for entry in entries}
        forms = {form for entry in entries for form in _forms(entry)}
        for newcomer in newcomers:
            entry = newcomer.entry
            if self._barred[entry.word].isdisjoint(words) and forms.isdisjoint(_forms(entry)):
                words.add(entry.word)
                forms.update(_forms(entry))
                yield newcomer


def antonym_pairs(wordnet: WordNet, synsets: Iterable[Synset]) -> set[tuple[str, str]]:
    return {
        (synset.words[ours - 1], wordnet.synset(target).words[theirs - 1])
        for synset in synsets
        for symbol, target, ours, theirs in synset.pointers
        if symbol == Relation.ANTONYM
    }


@cache
def _forms(entry: Entry) -> tuple[str, ...]:
    return tuple(map(spelling_key, (entry.word, *regular_bases(*entry))))
