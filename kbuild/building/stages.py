"""The stages of a build: each calls one extractor on the right inputs, and says what it did."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from kbuild.building.settings import Settings
from kbuild.errors import KbuildError, MissingDataError
from kbuild.model import Cluster, Knowledge, Precedence, Problem, Source
from kbuild.nuances import extract_clusters
from kbuild.scoring import SOURCES as SCORING_SOURCES
from kbuild.scoring import score_clusters
from kbuild.sources import catalog
from kbuild.sources.corpora.discovery import find_files
from kbuild.sources.dictionaries import KNOWN_DICTIONARIES, Dictionary, read_dictionary
from kbuild.sources.wiktionary import is_wiktionary
from kbuild.wordnet import WordNet
from kbuild.wordnet.likelihood import likelihood

REPORT = "report.txt"
LEARNED_CUES = "learned-cues.toml"

log = logging.getLogger(__name__)


class Lexicons(NamedTuple):
    """The general dictionaries that the wide vocabulary and its scores draw on."""

    webster: Path | None = None
    wiktionary: Path | None = None


@dataclass(frozen=True)
class Inputs:
    dictionaries: dict[str, Dictionary]
    """By the path or name that each was read from."""
    corpus_files: list[Path]
    lexicons: Lexicons
    wants_vocabulary: bool

    @property
    def sources(self) -> tuple[Source, ...]:
        return (
            catalog.WORDNET,
            catalog.ILI,
            *(dictionary.source for dictionary in self.dictionaries.values()),
        )


def read_inputs(settings: Settings) -> Inputs:
    names = list(settings.dictionaries)
    if not names and not settings.corpora:
        names = [name for name in (*KNOWN_DICTIONARIES, catalog.WIKTIONARY.id) if catalog.find(name)]
        if not names:
            raise MissingDataError(
                "No dictionary is installed. Run `kbuild data fetch`, or name one with --dictionary."
            )
    wiktionaries = {name: path for name in names if (path := _as_wiktionary(name))}
    if len(wiktionaries) > 1:
        raise KbuildError(f"{' and '.join(wiktionaries)} are both from Wiktionary. Join them into one file.")
    dictionaries = {name: read_dictionary(name) for name in names if name not in wiktionaries}
    for source, times in Counter(dictionary.source.id for dictionary in dictionaries.values()).items():
        if times > 1:
            raise KbuildError(
                f"Two dictionaries would both be known as {source!r}. Rename one file, or leave it out."
            )
    wants_vocabulary = bool(wiktionaries) if settings.vocabulary is None else settings.vocabulary
    lexicons = (
        _lexicons(dictionaries, next(iter(wiktionaries.values()), None)) if wants_vocabulary else Lexicons()
    )
    corpus_files = [each.path for each in find_files(settings.corpora)] if settings.attributes else []
    return Inputs(dictionaries, corpus_files, lexicons, wants_vocabulary)


def extract_dictionaries(
    inputs: Inputs, settings: Settings, wordnet: WordNet
) -> tuple[tuple[Cluster, ...], dict[str, str]]:
    entries = [entry for dictionary in inputs.dictionaries.values() for entry in dictionary.entries]
    if not entries:
        return (), {}
    log.info(
        "Reading %s entries of %s",
        f"{len(entries):,}",
        ", ".join(each.source.id for each in inputs.dictionaries.values()),
    )
    cues, corrections = (Path(path) if path else None for path in (settings.cues, settings.corrections))
    extraction = extract_clusters(entries, wordnet, cues=cues, corrections=corrections)
    problems = [problem for dictionary in inputs.dictionaries.values() for problem in dictionary.problems]
    problems += extraction.problems
    notes = {REPORT: "".join(map(_report_line, problems))} if problems else {}
    if not cues:
        notes[LEARNED_CUES] = extraction.learned_cues
    if problems:
        log.info("%s things could not be read or aligned; %s lists them", f"{len(problems):,}", REPORT)
    return tuple(_placed(cluster, wordnet) for cluster in extraction.clusters), notes


def add_vocabulary(knowledge: Knowledge, inputs: Inputs, wordnet: WordNet) -> Knowledge:
    from kbuild.vocabulary import build_vocabulary

    log.info("Building the wide vocabulary, which takes a few minutes")
    webster, wiktionary = inputs.lexicons
    vocabulary = build_vocabulary(wordnet, webster=webster, wiktionary=wiktionary)
    return _credited(replace(knowledge, vocabulary=vocabulary), vocabulary.sources)


def add_scores(knowledge: Knowledge, inputs: Inputs, wordnet: WordNet) -> Knowledge:
    """Only a build with the wide vocabulary infers scores."""
    wide, own = knowledge.vocabulary, len(knowledge.clusters)
    clusters = (*knowledge.clusters, *(wide.clusters if wide else ()))
    scored = score_clusters(
        clusters, wordnet, infers=inputs.wants_vocabulary, wiktionary=inputs.lexicons.wiktionary
    )
    vocabulary = replace(wide, clusters=scored[own:]) if wide else None
    return _credited(replace(knowledge, clusters=scored[:own], vocabulary=vocabulary), SCORING_SOURCES)


def _credited(knowledge: Knowledge, more: Iterable[Source]) -> Knowledge:
    sources = {source.id: source for source in (*knowledge.sources, *more)}
    return replace(knowledge, sources=tuple(sources.values()))


def _lexicons(dictionaries: dict[str, Dictionary], wiktionary: Path | None) -> Lexicons:
    named = (Path(name) for name, each in dictionaries.items() if each.source == catalog.WEBSTER)
    webster = next((path for path in named if path.exists()), None)
    return Lexicons(
        webster or catalog.find(catalog.WEBSTER.id), wiktionary or catalog.find(catalog.WIKTIONARY.id)
    )


def _as_wiktionary(name: str) -> Path | None:
    path = Path(name)
    if path.is_file():
        return path if is_wiktionary(path) else None
    return catalog.require(name) if name == catalog.WIKTIONARY.id else None


def _placed(cluster: Cluster, wordnet: WordNet) -> Cluster:
    """With what orders it among its words' other clusters."""
    senses = (
        replace(each, likelihood=likelihood(wordnet, each.word, each.synset)) for each in cluster.senses
    )
    precedence = Precedence.BOOK if cluster.source in KNOWN_DICTIONARIES else Precedence.USER
    return replace(cluster, senses=tuple(senses), precedence=precedence)


def _report_line(problem: Problem) -> str:
    return f"{', '.join(filter(None, (problem.source, problem.place)))}: {problem.message}\n"
