import argparse
import gc
import logging
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from kbuild.cli.output import add_format_option, plain, print_rows
from kbuild.model import Cluster, Problem
from kbuild.support.outputs import Output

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
    gc.set_threshold(2_000_000)
    _import_nltk_alone()
    from kbuild.nuances import extract_clusters
    from kbuild.sources.dictionaries import read_dictionary
    from kbuild.wordnet import load_wordnet

    inputs = (args.dictionary, args.cues, args.corrections)
    cues = args.write_cues and Output(args.write_cues, "extract --write-cues", inputs)
    clusters = args.write_defclusters and Output(
        args.write_defclusters, "extract --write-defclusters", inputs
    )
    dictionary = read_dictionary(args.dictionary)
    extraction = extract_clusters(
        dictionary.entries,
        load_wordnet(),
        cues=args.cues,
        corrections=args.corrections,
        # The rows show phrases, and not the concepts that are made of them.
        concepts=bool(clusters or args.all_problems),
    )
    if cues:
        cues.write_text(extraction.learned_cues)
    if clusters:
        from kbuild.sources.defcluster import write_defclusters

        clusters.write_text(write_defclusters(extraction.clusters))
    print_rows(COLUMNS, (row for cluster in extraction.clusters for row in _rows(cluster)), args.format)
    _report([*dictionary.problems, *extraction.problems], args.all_problems)


def _import_nltk_alone() -> None:
    """NLTK takes ten times as long to load if it finds these libraries, which extraction never calls."""
    hidden = [name for name in ("scipy", "sklearn") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import_module("nltk")
    for name in hidden:
        del sys.modules[name]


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


def _report(problems: Sequence[Problem], in_full: bool) -> None:
    shown = problems if in_full else problems[:_PROBLEMS_SHOWN]
    for problem in shown:
        log.warning("%s", plain(f"{problem.source}, {problem.place}: {problem.message}"))
    if len(problems) > len(shown):
        log.warning(
            "%d more were not read or aligned; --all-problems lists them.", len(problems) - len(shown)
        )
