"""A vocabulary without scores as plain data, for the cache."""

from dataclasses import astuple
from typing import Any

from kbuild.model import Cluster, Pos, Sense, Source, Vocabulary
from kbuild.sources.catalog import WORDNET


def to_record(vocabulary: Vocabulary) -> dict[str, Any]:
    clusters = vocabulary.clusters
    senses = [sense for cluster in clusters for sense in cluster.senses]
    number = {(sense.word, sense.synset): at for at, sense in enumerate(senses)}

    def numbers(some: tuple[Sense, ...]) -> list[int]:
        return [number[sense.word, sense.synset] for sense in some]

    return {
        "senses": [(sense.word, sense.synset, sense.sense_keys, sense.likelihood) for sense in senses],
        "clusters": [
            (
                c.key,
                c.label,
                c.pos,
                c.core,
                numbers(c.senses),
                numbers(c.neighbours),
                c.signature.hex(),
                c.hints,
                c.cues,
                c.milder,
            )
            for c in clusters
        ],
        "sources": [astuple(source) for source in vocabulary.sources],
        "signatures": {word: signature.hex() for word, signature in vocabulary.word_signatures.items()},
        "variants": vocabulary.variants,
    }


def from_record(record: dict[str, Any]) -> Vocabulary:
    senses = [Sense(word, synset, tuple(keys), share) for word, synset, keys, share in record["senses"]]
    clusters = (
        Cluster(
            WORDNET.id,
            key,
            label,
            Pos(pos),
            tuple(senses[at] for at in own),
            core=core,
            neighbours=tuple(senses[at] for at in neighbours),
            signature=bytes.fromhex(signature),
            hints=hints if hints is None else tuple(hints),
            cues=tuple(cues),
            milder=tuple(milder),
        )
        for key, label, pos, core, own, neighbours, signature, hints, cues, milder in record["clusters"]
    )
    return Vocabulary(
        tuple(clusters),
        tuple(Source(*fields) for fields in record["sources"]),
        {word: bytes.fromhex(signature) for word, signature in record["signatures"].items()},
        {word: tuple(spellings) for word, spellings in record["variants"].items()},
    )
