"""The attributes module: what a corpus shows to be typical of its concepts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import digest, name
from kbuild.mapper.turtle import Properties, english, string, strings
from kbuild.model import Pos, Source
from kbuild.model.attributes import AttributeLink, Category, Concept, ValueLink

_Link = AttributeLink | ValueLink


class _Meaning(NamedTuple):
    individual: str
    owl_class: str


def write_attributes(
    lexicon: Lexicon, concepts: Sequence[Concept], categories: Sequence[Category], corpus: Source
) -> None:
    writer = _LinkWriter(lexicon, {concept.word: concept for concept in concepts}, name("source", corpus.id))
    names = _mined_names(concepts)
    lexicon.class_labels |= {synset: words[0] for synset, words in names.items()}
    for synset, words in names.items():
        lexicon.turtle.add(
            str(lexicon.concept_class(synset)), {"skos:altLabel": [str(english(each)) for each in words[1:]]}
        )
    for concept in concepts:
        writer.concept(concept)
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


def _mined_names(concepts: Sequence[Concept]) -> dict[str, list[str]]:
    """The words that stand for each synset, those seen most often first."""
    names: dict[str | None, Counter[str]] = defaultdict(Counter)
    for concept in concepts:
        names[concept.synset][concept.word] += 1
        for link in concept.attributes:
            names[link.concept_synset or concept.synset][concept.word] += link.count or 1
            names[link.synset][link.attribute] += link.count or 1
    return {synset: [word for word, _ in words.most_common()] for synset, words in names.items() if synset}


class _LinkWriter:
    def __init__(self, lexicon: Lexicon, concepts: dict[str, Concept], source: str) -> None:
        self._lexicon = lexicon
        self._turtle = lexicon.turtle
        self._concepts = concepts
        self._source = source

    def concept(self, concept: Concept) -> None:
        self._meaning(concept.word, concept.synset)
        others = [str(english(form)) for form in concept.other_forms]
        self._turtle.add(self._lexicon.word(concept.word, Pos.NOUN), {"skos:hiddenLabel": others})

    def attributes(self, concept: Concept) -> None:
        shortcuts: dict[_Meaning, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        classes = defaultdict(list)
        ranks: dict[_Meaning | None, int] = {}
        for link in concept.attributes:
            owner = self._owner(concept, link, link.concept_synset)
            attribute = self._meaning(link.attribute, link.synset)
            subject = name("link", concept.word, link.attribute)
            properties: Properties = {
                "kb:attribute": attribute and attribute.individual,
                "kb:kind": string(link.kind),
                **self._common(subject, concept, owner, link),
                "kb:source": name("source", link.source) if link.source else self._source,
                "kb:linkBasis": string(link.basis),
                "kb:inheritedFrom": link.inherited_from and f"synset:{link.inherited_from}",
                "kb:senseRank": ranks.setdefault(owner, len(ranks) + 1),
            }
            self._turtle.individual(
                subject, "kb:AttributeLink", f"{link.attribute} of {concept.word}", properties
            )
            if owner and attribute:
                shortcuts[owner][f"kb:has{link.kind.title().replace('-', '')}"].append(attribute.individual)
                classes[owner].append(attribute.owl_class)
        for owner, own in shortcuts.items():
            self._turtle.add(owner.individual, {**own})
            self._turtle.add(owner.owl_class, {"kb:typicalAttribute": classes[owner]})

    def value(self, concept: Concept, link: ValueLink) -> None:
        attribute = self._meaning(link.attribute, link.attribute_synset) if link.attribute else None
        subject = name("link", concept.word, "value", link.value)
        properties: Properties = {
            **self._common(subject, concept, self._owner(concept, link), link),
            "kb:source": self._source,
            "kb:attribute": attribute and attribute.individual,
            "kb:value": string(link.value),
        }
        self._turtle.individual(subject, "kb:ValueLink", f"{link.value} {concept.word}", properties)

    def _owner(self, concept: Concept, link: _Link, other_sense: str | None = None) -> _Meaning | None:
        return self._meaning(concept.word, other_sense or concept.synset) if link.sure_of_concept else None

    def _meaning(self, word: str, synset: str | None) -> _Meaning | None:
        """A noun's synset, or its term. A noun of WordNet whose sense is unsure has neither."""
        if synset:
            return _Meaning(f"synset:{synset}", str(self._lexicon.concept_class(synset)))
        concept = self._concepts.get(word) or Concept(word)
        if concept.synset or (word not in self._concepts and self._lexicon.wordnet.lemmas(word, Pos.NOUN)):
            return None
        term = _Meaning(name("term", word), name("concept", word))
        if self._turtle.is_new(term.individual):
            self._write_term(term, concept)
        return term

    def _write_term(self, term: _Meaning, concept: Concept) -> None:
        self._turtle.individual(
            term.individual,
            "kb:Term, ontolex:LexicalConcept",
            concept.word,
            {"kb:hypernym": self._lexicon.linked_synset(concept.parent), "kb:source": self._source},
        )
        above = self._lexicon.concept_class(concept.parent) if concept.parent else "kb:Unplaced"
        self._turtle.add(
            term.owl_class,
            {
                "a": "owl:Class",
                "rdfs:label": english(concept.word),
                "skos:altLabel": [str(english(form)) for form in concept.other_forms],
                "rdfs:subClassOf": name("concept", str(concept.parent_term))
                if concept.parent_term in self._concepts
                else above,
                "kb:classOf": term.individual,
            },
        )

    def _common(self, subject: str, concept: Concept, owner: _Meaning | None, link: _Link) -> Properties:
        citations = [f"{subject}.citation.{number}" for number in range(1, len(link.citations) + 1)]
        for citation, each in zip(citations, link.citations, strict=True):
            quote = string(each.sentence) if self._lexicon.quotes else None
            self._turtle.individual(
                citation, "kb:Citation", each.file, {"kb:place": string(each.file), "kb:quote": quote}
            )
        return {
            "kb:attributeName": string(link.attribute),
            "kb:conceptWord": self._lexicon.word(concept.word, Pos.NOUN),
            "kb:concept": owner and owner.individual,
            "kb:count": link.count,
            "kb:weight": None if link.weight is None else f"{link.weight:.2f}",
            "kb:citation": citations,
        }
