"""What a knowledge base holds about a meaning, and the triples that it takes to say so."""

from collections.abc import Iterable
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad

from kbuild.store.embedded import EmbeddedStore
from kbuild.support.manifest import read_manifest
from kbuild.support.rdf import KB, SCHEMA_IRI

TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_ONTOLEX = "http://www.w3.org/ns/lemon/ontolex#"
_SENSE = f"{_ONTOLEX}sense"
_MAX_CONCEPTS_OF_A_DOMAIN = 2000
# Following these from everything that is reached would reach the whole knowledge base.
_SPREADING = {
    _SENSE,
    *(
        KB + name
        for name in ("member", "concerns", "distinction", "nearSynonyms", "typicalAttribute", "hasPart")
    ),
    *(KB + name for name in ("hasQuality", "hasActivity", "hasRelatedObject", "hasRelatedAgent")),
}


class Survey:
    def __init__(self, store: EmbeddedStore) -> None:
        self.base_iri = read_manifest(store.location).base_iri
        self._index: Any = store.index()

    def objects(self, subject: str, predicate: str) -> list[str]:
        return sorted(
            quad.object.value
            for quad in self._index.quads_for_pattern(NamedNode(subject), NamedNode(predicate), None)
        )

    def subjects(self, predicate: str, value: str | Literal) -> list[str]:
        term = NamedNode(value) if isinstance(value, str) else value
        return sorted(
            quad.subject.value for quad in self._index.quads_for_pattern(None, NamedNode(predicate), term)
        )

    def terms(self) -> set[str]:
        return {label for term in self.subjects(TYPE, f"{KB}Term") for label in self.objects(term, LABEL)}

    def subject_matter(self) -> set[str]:
        """The synsets that have attributes, if they are so few that they must be those of one domain."""
        synsets = set()
        for link in self._index.quads_for_pattern(None, NamedNode(f"{KB}concept"), None):
            synsets.add(link.object.value.rpartition("/")[2])
            if len(synsets) > _MAX_CONCEPTS_OF_A_DOMAIN:
                return set()
        return synsets

    def clusters(self, meaning: str, label: str) -> list[str]:
        """The clusters about a synset, and those in which the class's own word has that sense."""
        senses = [
            each for each in self.subjects(f"{KB}synset", meaning) if label in self.objects(each, LABEL)
        ]
        homes = {
            cluster for sense in senses for cluster in self.objects(sense, f"{_ONTOLEX}isLexicalizedSenseOf")
        }
        found = homes.union(self.subjects(f"{KB}core", meaning))
        return sorted(cluster for cluster in found if len(self.objects(cluster, f"{KB}member")) > 1)

    def links(self, meaning: str) -> list[str]:
        return self.subjects(f"{KB}concept", meaning)

    def describe(self, resources: Iterable[str]) -> list[Quad]:
        """The triples about some resources, and about all that those triples need in order to stand."""
        whole = set(resources)
        whole |= {sense for cluster in whole for sense in self.objects(cluster, f"{KB}member")}
        whole |= {said for holder in whole for said in self.objects(holder, f"{KB}distinction")}
        reached = {iri: list(self._index.quads_for_pattern(NamedNode(iri), None, None)) for iri in whole}
        queue = list(reached)
        for iri in queue:
            named = [
                quad.object.value
                for quad in reached[iri]
                if _leads_on(quad) and quad.predicate.value not in _SPREADING
            ]
            for other in (*named, *self.subjects(_SENSE, iri)):
                if other not in reached and not other.startswith(SCHEMA_IRI):
                    reached[other] = list(self._index.quads_for_pattern(NamedNode(other), None, None))
                    queue.append(other)
        kept = (
            quad
            for quads in reached.values()
            for quad in quads
            if quad.predicate.value not in _SPREADING or quad.object.value in reached
        )
        return sorted(kept, key=str)


def _leads_on(quad: Quad) -> bool:
    return isinstance(quad.object, NamedNode) and quad.predicate.value != TYPE
