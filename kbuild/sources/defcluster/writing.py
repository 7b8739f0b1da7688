"""Clusters as ``defcluster`` forms. A name that no symbol can spell is written in double quotes."""

import re
from collections.abc import Iterable, Iterator

from kbuild.model import ALL_WORDS, Cluster, Distinction, PeripheralConcept
from kbuild.sources.defcluster.reading import CONDITION, label_of

HEADER = ";; Written by kbuild"

_PLAIN_WORDS = re.compile(r"[^\W_]+(?: [^\W_]+)*")


def write_defclusters(clusters: Iterable[Cluster]) -> str:
    return "\n".join([HEADER, *map(_written, clusters)])


def _written(cluster: Cluster) -> str:
    concepts = [*cluster.concepts, *(each.concept for each in cluster.distinctions if each.concept)]
    aspects: dict[tuple[str, ...], dict[tuple[str, ...], None]] = {}
    for concept in concepts:
        path = _path(concept)
        for depth in range(len(path)):
            aspects.setdefault(path[:depth], {})[path[: depth + 1]] = None
    ids: dict[tuple[str, ...], str] = {}

    def declared(owner: tuple[str, ...]) -> Iterator[str]:
        for number, path in enumerate(aspects.get(owner, ()), 1):
            ids[path] = f"{ids[owner]}-{number}" if owner else f"P{number}"
            attributes = "".join(f" (ATTRIBUTE {each})" for each in declared(path))
            yield f"({ids[path]} {_concept_name(path[-1])}{attributes})"

    periphery = list(declared(()))
    distinctions = dict.fromkeys(_written_distinction(each, ids) for each in cluster.distinctions)
    return (
        f"(defcluster {_word_name(cluster.key, '_C')}\n"
        f"  :syns ({' '.join(_word_name(sense.word) for sense in cluster.senses)})\n"
        f"  :pos {cluster.pos}\n"
        f"  :core (ROOT {_concept_name(cluster.core_label or cluster.label)})\n"
        f"  :periph ({_column(periphery, '  :periph (')})\n"
        f"  :distinctions\n  ({_column(distinctions, '  (')}))\n"
    )


def _written_distinction(distinction: Distinction, ids: dict[tuple[str, ...], str]) -> str:
    idea = ids[_path(distinction.concept)] if distinction.concept else None
    if idea and distinction.degree:
        idea = f"({idea} (DEGREE '{distinction.degree}))"
    word = ALL_WORDS if distinction.word == ALL_WORDS else _word_name(distinction.word)
    limit = f"({CONDITION} {_quoted(distinction.condition)})" if distinction.condition else None
    parts = (word, distinction.frequency, distinction.strength, distinction.kind, idea, limit)
    return f"({' '.join(filter(None, parts))})"


def _path(concept: PeripheralConcept | None) -> tuple[str, ...]:
    """A concept's label, after those of the concepts that it is an attribute of."""
    return (*_path(concept.attribute_of), concept.label) if concept else ()


def _column(forms: Iterable[str], opening: str) -> str:
    return ("\n" + " " * len(opening)).join(forms)


def _word_name(word: str, ending: str = "_l") -> str:
    return (
        word.replace(" ", "_") + ending if _PLAIN_WORDS.fullmatch(word.replace("-", " ")) else _quoted(word)
    )


def _concept_name(label: str) -> str:
    name = "-".join(word.capitalize() for word in label.split(" "))
    return name if _PLAIN_WORDS.fullmatch(label) and label_of(name) == label != "root" else _quoted(label)


def _quoted(text: str) -> str:
    return '"' + " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'
