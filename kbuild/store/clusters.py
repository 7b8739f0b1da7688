"""The dictionary module read back into the model, as far as Edmonds's form needs."""

from typing import Any

from pyoxigraph import NamedNode

from kbuild.model import (
    ALL_WORDS,
    Cluster,
    Distinction,
    DistinctionClass,
    Frequency,
    PeripheralConcept,
    Pos,
    Sense,
    Strength,
)
from kbuild.store.embedded import EmbeddedStore
from kbuild.support.rdf import KB

_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"


def read_clusters(store: EmbeddedStore) -> list[Cluster]:
    index: Any = store.index(["dictionary"])

    def values(subject: str, name: str) -> list[str]:
        predicate = NamedNode(_LABEL if name == "label" else KB + name)
        return sorted(
            quad.object.value for quad in index.quads_for_pattern(NamedNode(subject), predicate, None)
        )

    def value(subject: str, name: str) -> str:
        return next(iter(values(subject, name)), "")

    def synset(subject: str, name: str) -> str | None:
        return value(subject, name).rpartition("/")[2] or None

    def concept(iri: str) -> PeripheralConcept | None:
        return (
            PeripheralConcept(value(iri, "label"), synset(iri, "synset"), concept(value(iri, "attributeOf")))
            if iri
            else None
        )

    def distinction(word: str, iri: str) -> Distinction:
        frequency, degree = value(iri, "frequency"), value(iri, "degree")
        return Distinction(
            word,
            DistinctionClass(value(iri, "kind")),
            Frequency(frequency) if frequency else None,
            Strength(value(iri, "strength")),
            phrase=value(iri, "phrase"),
            concept=concept(value(iri, "peripheralConcept")),
            degree=Strength(degree) if degree else None,
        )

    def cluster(iri: str) -> Cluster:
        source, _, key = value(iri, "label").partition(": ")
        words = {sense: value(sense, "label") for sense in values(iri, "member")}
        said = [
            distinction(word, each)
            for holder, word in (words | {iri: ALL_WORDS}).items()
            for each in values(holder, "distinction")
        ]
        senses = (Sense(word, synset(sense, "synset")) for sense, word in words.items())
        heading = value(iri, "heading")
        return Cluster(
            source,
            key,
            heading,
            Pos(value(iri, "pos")),
            tuple(sorted(senses, key=lambda sense: sense.word != heading)),
            core=synset(iri, "core"),
            core_label=value(iri, "coreName"),
            concepts=tuple(filter(None, map(concept, values(iri, "concerns")))),
            distinctions=tuple(said),
        )

    entries = index.quads_for_pattern(None, NamedNode(f"{KB}heading"), None)
    return [cluster(iri) for iri in sorted(quad.subject.value for quad in entries)]
