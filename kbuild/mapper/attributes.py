"""The attributes module: what a corpus shows to be typical of its concepts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import digest, name
from kbuild.mapper.turtle import Properties, english, string, strings
from kbuild.model import Pos, Source
from kbuild.model.attributes import AttributeLink, Category, Concept, ValueLink


class _Meaning(NamedTuple):
    individual: str
    owl_class: str


def write_attributes(
    lexicon: Lexicon, concepts: Sequence[Concept], categories: Sequence[Category], corpus: Source
) -> None:
    writer = _LinkWriter(lexicon, {concept.word: concept for concept in concepts}, name("source", corpus.id))
    for concept in concepts:
        writer.meaning(concept.word, concept.synset)
        writer.attributes(concept)
        for value in concept.values:
            writer.value(concept, value)
    for category in categories:
        lexicon.turtle.individual(
            f"category:{digest(*sorted(category.concepts))}",
            "kb:Category",
            f"things with {', '.join(category.shared_attributes)}"
            if category.shared_attributes
            else f"things like {', '.join(category.concepts[:3])}",
            {
                "kb:categoryMember": [lexicon.word(word, Pos.NOUN) for word in category.concepts],
                "kb:sharedAttribute": strings(category.shared_attributes),
                "kb:source": name("source", corpus.id),
            },
        )


class _LinkWriter:
    def __init__(self, lexicon: Lexicon, concepts: dict[str, Concept], source: str) -> None:
        self._lexicon = lexicon
        self._turtle = lexicon.turtle
        self._concepts = concepts
        self._source = source

    def attributes(self, concept: Concept) -> None:
        by_sense = defaultdict(list)
        for link in concept.attributes:
            owner = self.meaning(concept.word, link.concept_synset or concept.synset)
            by_sense[owner].append((link, self.meaning(link.attribute, link.synset)))
        for owner, links in by_sense.items():
            shortcuts = defaultdict(list)
            for link, attribute in links:
                self._turtle.individual(
                    name("link", concept.word, link.attribute),
                    "kb:AttributeLink",
                    f"{link.attribute} of {concept.word}",
                    {
                        "kb:attribute": attribute.individual,
                        "kb:kind": string(link.kind),
                        **self._common(concept, owner, link),
                    },
                )
                shortcuts[f"kb:has{link.kind.title().replace('-', '')}"].append(attribute.individual)
            self._turtle.add(owner.individual, {**shortcuts})
            self._turtle.add(owner.owl_class, {"kb:typicalAttribute": [each.owl_class for _, each in links]})

    def value(self, concept: Concept, link: ValueLink) -> None:
        attribute = self.meaning(link.attribute, link.attribute_synset).individual if link.attribute else None
        self._turtle.individual(
            name("link", concept.word, "value", link.value),
            "kb:ValueLink",
            f"{link.value} {concept.word}",
            {
                **self._common(concept, self.meaning(concept.word, concept.synset), link),
                "kb:attribute": attribute,
                "kb:value": string(link.value),
            },
        )

    def meaning(self, word: str, synset: str | None) -> _Meaning:
        """A noun's synset, or a term of its own where WordNet has none."""
        if synset:
            return _Meaning(f"synset:{synset}", str(self._lexicon.concept_class(synset)))
        term = _Meaning(name("term", word), name("concept", word))
        if self._turtle.is_new(term.individual):
            parent = self._concepts[word].parent if word in self._concepts else None
            self._turtle.individual(
                term.individual,
                "kb:Term, ontolex:LexicalConcept",
                word,
                {"kb:hypernym": self._lexicon.linked_synset(parent), "kb:source": self._source},
            )
            self._turtle.add(
                term.owl_class,
                {
                    "a": "owl:Class",
                    "rdfs:label": english(word),
                    "rdfs:subClassOf": self._lexicon.concept_class(parent) if parent else "kb:Unplaced",
                    "kb:classOf": term.individual,
                },
            )
        return term

    def _common(self, concept: Concept, owner: _Meaning, link: AttributeLink | ValueLink) -> Properties:
        return {
            "kb:attributeName": string(link.attribute),
            "kb:conceptWord": self._lexicon.word(concept.word, Pos.NOUN),
            "kb:concept": owner.individual,
            "kb:source": self._source,
            "kb:count": link.count,
            "kb:weight": f"{link.weight:.3f}",
        }
