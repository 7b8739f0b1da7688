"""The distinctions of the vocabulary's senses: those that definitions state, and the lexicon's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from kbuild.model import (
    Basis,
    Distinction,
    DistinctionClass,
    Frequency,
    Meaning,
    Neighbour,
    Origin,
    PeripheralConcept,
    Pos,
)
from kbuild.sources.catalog import WORDNET
from kbuild.sources.lexicon import SOURCE
from kbuild.vocabulary.definitions import CUES, Definitions, Narrowing, narrowings
from kbuild.vocabulary.inventory import Inventory
from kbuild.wordnet import Relation

_QUALITY_FILES = ("noun.attribute", "noun.feeling", "noun.state")
# A definition's modifier counts only if the lexicon's notes have this often found its noun worth saying.
_TELLING = 2


class Nuances:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory, self._wordnet = inventory, inventory.wordnet
        self._notes = inventory.resolver.note_of
        self._uses = Counter(
            each.concept.label
            for meaning, note in self._notes.items()
            for each in note.members[meaning]
            if each.concept
        )
        self._concept = cache(self._align)
        self._quality = cache(self._name_quality)

    def of_senses(
        self, neighbours: Mapping[Meaning, Sequence[Neighbour]], definitions: Definitions
    ) -> dict[Meaning, tuple[Distinction, ...]]:
        """Each concept once for a sense. People's statements come first."""
        said: dict[Meaning, dict[object, Distinction]] = defaultdict(dict)
        for meaning, distinction in (*self._stated(neighbours, definitions), *self._written()):
            said[meaning].setdefault(distinction.concept or distinction.kind, distinction)
        return {meaning: tuple(each.values()) for meaning, each in said.items()}

    def _written(self) -> Iterator[tuple[Meaning, Distinction]]:
        for meaning, note in self._notes.items():
            origin = Origin(Basis.INFERRED, SOURCE.id, f"notes/{note.place[0].name}")
            for each in note.members[meaning]:
                concept = each.concept and self._concept(each.concept.label)
                yield meaning, replace(each, concept=concept, origin=origin)
            for narrowing in narrowings(note.definition, meaning.pos) if self._may_differ(meaning) else ():
                yield from self._implied(meaning, narrowing, origin)

    def _may_differ(self, meaning: Meaning) -> bool:
        """Nothing is said of a name for people, or of a slur."""
        row = self._inventory.lexicon.rows.get(meaning)
        return not (row and row.usage) and meaning not in self._inventory.lexicon.offences

    def _stated(
        self, neighbours: Mapping[Meaning, Sequence[Neighbour]], definitions: Definitions
    ) -> Iterator[tuple[Meaning, Distinction]]:
        mates: dict[tuple[str, Pos], dict[Meaning, set[str]]] = defaultdict(dict)
        for meaning, near in neighbours.items():
            if self._may_differ(meaning):
                mates[meaning.word, meaning.pos][meaning] = {each.meaning.word for each in near}
        for (word, pos), senses in mates.items():
            for meaning, words in senses.items():
                gloss = self._wordnet.synset(meaning.synset).definition if meaning.synset else ""
                for each in narrowings(gloss, pos):
                    if each.kind in words and word in self._wordnet.synset(meaning.tag).words:
                        yield from self._implied(
                            meaning, each, Origin(Basis.STATED, WORDNET.id, f"synset {meaning.tag}")
                        )
            for source, gloss in definitions.get((word, pos), ()):
                for each in narrowings(gloss, pos):
                    # The word that it is defined by shows which sense the dictionary means.
                    meant = [meaning for meaning, words in senses.items() if each.kind in words]
                    if len(meant) == 1:
                        yield from self._implied(
                            meant[0], each, Origin(Basis.STATED, source, f"entry {word}")
                        )

    def _implied(
        self, meaning: Meaning, narrowing: Narrowing, origin: Origin
    ) -> Iterator[tuple[Meaning, Distinction]]:
        frequency = Frequency.SOMETIMES if narrowing.are_alternatives else Frequency.USUALLY
        for modifier in narrowing.modifiers:
            quality = self._quality(modifier, narrowing.modifier_pos)
            if (
                quality
                and quality[:4] not in (meaning.word[:4], narrowing.kind[:4])
                and quality not in meaning.word
            ):
                kind = DistinctionClass.IMPLICATION
                concept = self._concept(quality)
                yield meaning, Distinction(meaning.word, kind, frequency, concept=concept, origin=origin)

    def _name_quality(self, modifier: str, pos: Pos) -> str | None:
        """From "hastily" or "hasty", haste."""
        if modifier in CUES["idle"]:
            return None
        words = [modifier]
        if pos is Pos.ADVERB:
            words = self._wordnet.linked_words(modifier, Pos.ADVERB, Relation.PERTAINS_TO)[:1]
        if pos is not Pos.NOUN:
            words = [
                noun
                for word in words
                for noun in self._wordnet.linked_words(word, Pos.ADJECTIVE, Relation.DERIVATION)
            ]
        telling = [word for word in words if self._uses[word] >= _TELLING and self._is_a_quality(word)]
        return max(telling, key=self._uses.__getitem__, default=None)

    def _is_a_quality(self, noun: str) -> bool:
        return any(
            self._file(each.synset) in _QUALITY_FILES for each in self._wordnet.lemmas(noun, Pos.NOUN)[:2]
        )

    def _align(self, label: str) -> PeripheralConcept:
        """A label that is a noun of WordNet takes its sense as a quality, if it has a likely one."""
        senses = self._inventory.resolver.senses_of(label.lower(), Pos.NOUN)
        qualities = [each for each in senses[:3] if each.synset and self._file(each.tag) in _QUALITY_FILES]
        sense = (qualities or senses)[0]
        return PeripheralConcept(label, sense.synset, is_shared=True)

    def _file(self, synset: str) -> str:
        return self._wordnet.synset(synset).lexicographer_file
