"""Inkpen and Hirst's Table 1, and the stricter measure of whole statements, computed in SPARQL.

The reference and each extraction are graphs of one store. Python pairs their rows, and the queries in
``queries/evaluate`` do the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Quad, Store

from kbuild.errors import InputError, MissingDataError
from kbuild.evaluation.distinctions.baseline import baseline
from kbuild.evaluation.distinctions.pairing import pair, same_concept
from kbuild.evaluation.distinctions.reference import Reference, coverage, locate, read_reference
from kbuild.model import Distinction, Entry
from kbuild.nuances.advice import with_advice
from kbuild.nuances.prose import read_distinctions
from kbuild.nuances.sentences import SentenceReader
from kbuild.sources import catalog
from kbuild.sources.dictionaries import KNOWN_DICTIONARIES, read_dictionary
from kbuild.store.queries import bundled_query, with_parameters
from kbuild.support.rdf import KB
from kbuild.wordnet.database import WordNet

_EVALUATION = "https://w3id.org/kbuild/evaluation#"
_GRAPHS = "https://w3id.org/kbuild/evaluation/"
_REFERENCE = "reference"
EXTRACTION = "kbuild"
_MEASURES = ("constituents", "classes", "statements")


class Figure(NamedTuple):
    system: str
    measure: str
    precision: float
    recall: float
    f1: float
    right: int
    extracted: int
    labelled: int


class Miss(NamedTuple):
    entry: str
    word: str
    problem: str
    """ "missed" is only in the reference, "spurious" only in the extraction."""
    kind: str
    concept: str


class Evaluation:
    def __init__(self, reference: Reference, systems: Mapping[str, Reference]) -> None:
        """``systems`` holds what each system extracted, for the reference's entries."""
        self.systems = tuple(systems)
        self.store = Store()
        for name, rows in {_REFERENCE: reference, **systems}.items():
            self.store.extend(_rows(name, rows))
        for name, rows in systems.items():
            self.store.extend(_partners(name, rows, reference))

    def figures(self) -> list[Figure]:
        return [
            _figure(system, measure, int(right), int(extracted), int(labelled))
            for system in self.systems
            for query in _MEASURES
            for measure, right, extracted, labelled in self._ask(query, system)
        ]

    def misses(self, system: str = EXTRACTION) -> list[Miss]:
        return [Miss(*row) for row in self._ask("misses", system)]

    def _ask(self, query: str, system: str) -> list[list[str]]:
        sparql = with_parameters(
            bundled_query(f"evaluate/distinctions-{query}"), {"extraction": _graph(system).value}
        )
        solutions: Any = self.store.query(sparql)
        return [[term.value for term in solution] for solution in solutions]


def evaluate_distinctions(
    reference_path: Path, wordnet: WordNet, *, dictionary: Path | str | None = None, cues: Path | None = None
) -> Evaluation:
    """Measure the extraction from a dictionary: by default, the installed one that the reference fits."""
    reference = read_reference(reference_path)
    entries = read_dictionary(dictionary).entries if dictionary else _best_installed(reference)
    places = locate(reference, entries)
    if absent := [name for name in reference if name not in places]:
        where = dictionary or "the installed dictionary that fits best"
        problem = f"labels {len(absent)} entries that {where} lacks, such as {absent[0]!r}"
        raise InputError(reference_path, problem, "Correct them, or name their dictionary with --dictionary")
    return Evaluation(reference, extract(entries, places, wordnet, cues))


def extract(
    entries: Sequence[Entry], places: Mapping[str, int], wordnet: WordNet, cues: Path | None = None
) -> dict[str, Reference]:
    """What each system of Table 1 finds in the entries at ``places``. Cues are learned from them all."""
    reader = SentenceReader(wordnet)
    systems: dict[str, Reference] = {
        "baseline": {name: list(baseline(entries[at], reader)) for name, at in places.items()}
    }
    for system, coreference in (("no coreference", False), (EXTRACTION, True)):
        found = read_distinctions(entries, wordnet, cues=cues, coreference=coreference).distinctions
        systems[system] = {name: with_advice(entries[at], found[at]) for name, at in places.items()}
    return systems


def _best_installed(reference: Reference) -> Sequence[Entry]:
    installed = [read_dictionary(name).entries for name in KNOWN_DICTIONARIES if catalog.find(name)]
    if not installed:
        raise MissingDataError(
            "No dictionary is installed. Name one with --dictionary, or run `kbuild data fetch`."
        )
    return max(installed, key=lambda entries: coverage(reference, entries))


def _figure(system: str, measure: str, right: int, extracted: int, labelled: int) -> Figure:
    ratios = (right / max(extracted, 1), right / max(labelled, 1), 2 * right / max(extracted + labelled, 1))
    precision, recall, f1 = (round(ratio, 3) for ratio in ratios)
    return Figure(system, measure, precision, recall, f1, right, extracted, labelled)


def _graph(system: str) -> NamedNode:
    return NamedNode(_GRAPHS + quote(system, safe=""))


def _row(system: str, entry: str, position: int) -> NamedNode:
    return NamedNode(f"{_graph(system).value}/{quote(entry, safe='')}/{position}")


def _rows(system: str, entries: Reference) -> Iterator[Quad]:
    for entry, rows in entries.items():
        for position, row in enumerate(rows):
            for name, value in _properties(entry, row).items():
                if value:
                    yield Quad(
                        _row(system, entry, position), NamedNode(name), Literal(str(value)), _graph(system)
                    )


def _properties(entry: str, row: Distinction) -> dict[str, str | None]:
    return {
        f"{_EVALUATION}entry": entry,
        f"{_EVALUATION}word": row.word,
        f"{KB}kind": row.kind,
        f"{KB}frequency": row.frequency,
        f"{KB}strength": row.strength,
        f"{KB}phrase": row.phrase,
    }


def _partners(system: str, entries: Reference, reference: Reference) -> Iterator[Quad]:
    for entry, found in entries.items():
        for ours, theirs in pair(found, reference[entry]):
            alike = same_concept(found[ours].phrase, reference[entry][theirs].phrase)
            for link in ("partner", "sameConcept") if alike else ("partner",):
                predicate = NamedNode(_EVALUATION + link)
                yield Quad(
                    _row(system, entry, ours), predicate, _row(_REFERENCE, entry, theirs), _graph(system)
                )
