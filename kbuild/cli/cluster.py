"""kbuild cluster: group nouns by their counted features."""

import argparse
from pathlib import Path

from kbuild.attributes import MODELS
from kbuild.cli.output import add_format_option, at_least, print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_counts_and_seed(parser)
    parser.add_argument(
        "--words",
        type=Path,
        required=True,
        metavar="FILE",
        help="a list of nouns, or a table with a word column",
    )
    parser.add_argument("-k", type=int, required=True, metavar="N", help="the number of clusters")
    parser.add_argument(
        "--model",
        choices=MODELS,
        type=str.lower,
        default="corpus",
        help="one of the paper's four; corpus (default) for every feature; best adds definitions",
    )
    add_format_option(parser)


def add_counts_and_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("counts", type=Path, metavar="COUNTS.parquet", help="made by `kbuild mine`")
    parser.add_argument("--seed", type=at_least(0), default=0, metavar="N", help="default: 0")


def run(args: argparse.Namespace) -> None:
    from kbuild.attributes.models import cluster_words
    from kbuild.sources.word_lists import read_words

    words = read_words(args.words)
    clusters = cluster_words(args.counts, words, args.k, model=args.model, seed=args.seed)
    print_rows(
        ("word", "cluster"), sorted(zip(words, clusters, strict=True), key=lambda row: row[1]), args.format
    )
