import argparse
import gc
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from kbuild.cli.output import add_format_option, plain, print_rows
from kbuild.errors import InputError
from kbuild.model import Cluster, Problem
from kbuild.support.files import refuse_foreign, replacing

COLUMNS = ("entry", "word", "class", "frequency", "strength", "concept", "pos", "senses", "condition")
_PROBLEMS_SHOWN = 10

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dictionary", metavar="DICTIONARY", help="a file or folder, or webster or fernald")
    parser.add_argument("--cues", metavar="FILE", type=Path, help="more cue words, as TOML")
    parser.add_argument(
        "--corrections", metavar="FILE", type=Path, help="a table of rows to add, change or drop"
    )
    parser.add_argument(
        "--write-cues", metavar="FILE", type=Path, help="save the learned cues, to correct them"
    )
    parser.add_argument(
        "--write-defclusters", metavar="FILE", type=Path, help="save the clusters in Edmonds's form"
    )
    parser.add_argument("--all-problems", action="store_true", help="list all that was not read or aligned")
    add_format_option(parser)


def run(args: argparse.Namespace) -> None:
    # Nearly all that is made lives until the end, and searching it for cycles takes a tenth of the time.
    gc.set_threshold(200_000)
    from kbuild.nuances import extract_clusters
    from kbuild.sources.dictionaries import read_dictionary
    from kbuild.wordnet import load_wordnet

    _check_outputs(args)
    dictionary = read_dictionary(args.dictionary)
    extraction = extract_clusters(
        dictionary.entries, load_wordnet(), cues=args.cues, corrections=args.corrections
    )
    if args.write_cues:
        _write(args.write_cues, extraction.learned_cues)
    if args.write_defclusters:
        from kbuild.sources.defcluster import write_defclusters

        _write(args.write_defclusters, write_defclusters(extraction.clusters))
    print_rows(COLUMNS, (row for cluster in extraction.clusters for row in _rows(cluster)), args.format)
    _report([*dictionary.problems, *extraction.problems], args.all_problems)


def _rows(cluster: Cluster) -> Iterator[tuple[str, ...]]:
    keys = {sense.word: " ".join(sense.sense_keys) for sense in cluster.senses}
    for each in cluster.distinctions:
        concept = each.phrase or (each.concept.label if each.concept else None)
        cells = (
            each.word,
            each.kind,
            each.frequency,
            each.strength,
            concept,
            cluster.pos,
            keys.get(each.word),
            each.condition,
        )
        yield (cluster.label, *(str(cell or "-") for cell in cells))


def _check_outputs(args: argparse.Namespace) -> None:
    from kbuild.nuances.prose import LEARNED_CUES_TITLE
    from kbuild.sources.defcluster.writing import HEADER

    inputs = {Path(path).resolve() for path in (args.dictionary, args.cues, args.corrections) if path}
    for output, sign in ((args.write_cues, LEARNED_CUES_TITLE), (args.write_defclusters, HEADER)):
        if output and output.resolve() in inputs:
            raise InputError(output, "is an input, and would be overwritten", "Name another file to write")
        if output:
            refuse_foreign(output, sign)


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8")


def _report(problems: Sequence[Problem], in_full: bool) -> None:
    shown = problems if in_full else problems[:_PROBLEMS_SHOWN]
    for problem in shown:
        log.warning("%s", plain(f"{problem.source}, {problem.place}: {problem.message}"))
    if len(problems) > len(shown):
        log.warning(
            "%d more were not read or aligned; --all-problems lists them.", len(problems) - len(shown)
        )
