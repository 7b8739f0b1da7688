"""Tying a value to its attribute: *red* is a color."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from kbuild.attributes.data import listed, table
from kbuild.attributes.evidence import Candidate
from kbuild.model import Pos
from kbuild.model.attributes import ValueLink
from kbuild.wordnet import Relation, WordNet
from kbuild.wordnet.likelihood import likelihood

MAX_VALUES = 5
MAX_LOOSE_VALUES = 2
"""Of those, how many may be values of no known attribute."""

_MIN_SHARE = 0.55
_MIN_USES_AS_ADJECTIVE = 300
# "Long" gives a duration or a length. The one that the concept is known to have is this much likelier.
_KNOWN_ATTRIBUTE_ODDS = 2

Attribute = tuple[str, str]
"""A noun and its synset."""


class ValueLinker:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._readings: dict[str, dict[Attribute | None, int]] = {}
        self._given = {
            adjective: (noun, lemma.synset)
            for noun, (key, *adjectives) in table("links")["values"].items()
            if (lemma := wordnet.lemma(key))
            for adjective in adjectives
        }

    def adjectives(self, words: Iterable[str]) -> set[str]:
        """The words that can be values. "Liver" is a color too, but is mostly a noun."""
        known = self._wordnet.words(Pos.ADJECTIVE).intersection(words) - listed("links", "not_values")
        return {word for word in known if sum(self._readings_of(word).values()) >= _MIN_USES_AS_ADJECTIVE}

    def links(self, candidates: Sequence[Candidate], attributes: Collection[str]) -> list[ValueLink]:
        """The best of a concept's values. ``attributes`` are those that the corpus shows it to have."""
        links, loose = [], 0
        for word, weight, count, *_ in candidates:
            attribute = self.attribute_of(word, attributes)
            loose += attribute is None
            if attribute or loose <= MAX_LOOSE_VALUES:
                links.append(ValueLink(word, weight, count, *attribute or ()))
            if len(links) == MAX_VALUES:
                break
        return links

    def attribute_of(self, adjective: str, known: Collection[str] = ()) -> Attribute | None:
        odds = {
            attribute: uses * (_KNOWN_ATTRIBUTE_ODDS if attribute and attribute[0] in known else 1)
            for attribute, uses in self._readings_of(adjective).items()
        }
        best = max(odds, key=odds.__getitem__, default=None)
        return best if best and odds[best] >= _MIN_SHARE * sum(odds.values()) else None

    def _readings_of(self, adjective: str) -> dict[Attribute | None, int]:
        if adjective not in self._readings:
            readings: dict[Attribute | None, int] = defaultdict(int)
            for lemma in self._wordnet.lemmas(adjective, Pos.ADJECTIVE):
                readings[self._attribute(lemma.synset)] += likelihood(self._wordnet, adjective, lemma.synset)
            self._readings[adjective] = readings
        return self._readings[adjective]

    def _attribute(self, identifier: str) -> Attribute | None:
        head = self._wordnet.synset(identifier)
        if identifier.endswith("s"):
            head = self._wordnet.synset(head.related(Relation.SIMILAR)[0])
        stated = (
            (noun.words[0], noun.id)
            for noun in map(self._wordnet.synset, head.related(Relation.ATTRIBUTE))
            if noun.lexicographer_file.removeprefix("noun.") in listed("links", "value_fields")
            # WordNet has nouns such as "otherness" only for the sake of their adjectives.
            and any(lemma.count for lemma in self._wordnet.lemmas(noun.words[0], Pos.NOUN))
        )
        return self._given.get(head.id) or next(stated, None)
