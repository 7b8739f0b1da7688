"""What speaks for a sense of a near-synonym, before the other words' senses are known."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from kbuild.model import Pos
from kbuild.wordnet.database import Lemma, Relation, Synset, WordNet

Array = NDArray[np.floating]

_MAX_LISTED_WORDS = 12
# Short words are mostly function words, and five letters join most forms of a longer one.
_STEM = re.compile(r"\b([a-z]{5})")
_CLAUSE_END = re.compile(r"(?<=[.;]) (?!as,)|\n")
_WORD = re.compile(r"[\w-]+")
_LINKS = (
    Relation.HYPERNYM,
    Relation.SIMILAR,
    Relation.ALSO_SEE,
    Relation.VERB_GROUP,
    Relation.ATTRIBUTE,
    Relation.DERIVATION,
)


@dataclass(frozen=True)
class WordGroup:
    """Near-synonyms, the heading first, with what a dictionary says of them."""

    words: tuple[str, ...]
    pos: Pos
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What each word is said to mean."""
    text: str = ""

    @property
    def listing(self) -> str:
        return ", ".join(self.words[:_MAX_LISTED_WORDS])

    @property
    def all_phrases(self) -> list[str]:
        return [phrase for phrases in self.phrases.values() for phrase in phrases]


def direction(texts: Iterable[str], vectors: Mapping[str, Array]) -> Array:
    """The mean of some texts, as a unit vector."""
    total = reduce(np.add, [vectors[text] for text in texts])
    return np.asarray(total / math.sqrt(total.dot(total)))


def own_evidence(
    group: WordGroup, senses: Mapping[str, Sequence[Lemma]], wordnet: WordNet, vectors: Mapping[str, Array]
) -> Iterator[dict[str, float]]:
    """A row for each sense of each word."""
    clauses = _CLAUSE_END.split(group.text.lower())
    entry_stems = _stems(f"{group.text} {' '.join(group.words)}")
    # Where the dictionary gives no meaning, the list of words stands in for it.
    listing = group.listing
    entry_direction = direction(group.all_phrases or [listing], vectors)
    for word, lemmas in senses.items():
        root = word[: max(4, len(word) - 1)]
        own_stems = _stems(" ".join([clause for clause in clauses if root in clause]))
        own_direction = direction(group.phrases.get(word) or [listing], vectors)
        directions = np.array([vectors[listing], own_direction, entry_direction])
        others = set(group.words) - {word}
        for lemma in lemmas:
            synset = wordnet.synset(lemma.synset)
            near_list, near_own, near_all = directions.dot(vectors[synset.description]).tolist()
            stems = _stems(" ".join((synset.definition, *synset.examples))) - {word[:5]}
            yield {
                "count": math.log1p(lemma.count),
                "rank": math.log(lemma.number),
                "capitals": lemma.word not in synset.names,
                "satellite": synset.id.endswith("s"),
                "listed first": synset.words[0] == lemma.word,
                "links": math.log1p(len(synset.pointers)),
                "examples": math.log1p(sum(word[:4] in example for example in synset.examples)),
                "near the list": near_list,
                "near the word's phrases": near_own,
                "near all phrases": near_all,
                "stems in the word's clauses": len(stems & own_stems) / math.sqrt(len(stems) + 2),
                "stems in the entry": len(stems & entry_stems) / math.sqrt(len(stems) + 2),
                "words in the synset": math.log1p(len(others.intersection(synset.words))),
                "words in the gloss": math.log1p(len(others.intersection(_WORD.findall(synset.definition)))),
            }


def links_between(synsets: Sequence[Synset]) -> Array:
    """For each pair: 1 if they are one synset or linked, 0.5 if both are linked to a third."""
    columns: dict[str, int] = {}
    reached = [
        [columns.setdefault(each, len(columns)) for each in (synset.id, *synset.related(*_LINKS))]
        for synset in synsets
    ]
    reach = np.zeros((len(synsets), len(columns)), dtype=np.float32)
    for row, some in enumerate(reached):
        reach[row, some] = 1
    direct = reach[:, [some[0] for some in reached]]
    return np.asarray(np.maximum(np.maximum(direct, direct.T), 0.5 * (reach @ reach.T > 0)))


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.lower()))
