"""kbuild evaluate categories: measure clustering against classed nouns."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild.attributes import MODELS
from kbuild.cli.cluster import add_counts_and_seed
from kbuild.cli.output import add_format_option, at_least, print_rows

if TYPE_CHECKING:
    from kbuild.evaluation.categories import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_counts_and_seed(parser)
    parser.add_argument(
        "--words",
        type=Path,
        required=True,
        metavar="FILE",
        help="a table with the columns word and class (or category)",
    )
    parser.add_argument(
        "--parsed", type=Path, metavar="COUNTS.parquet", help="separate counts from `kbuild mine --parse`"
    )
    parser.add_argument(
        "--seeds", type=at_least(1), default=10, metavar="N", help="how many to average; default: 10"
    )
    parser.add_argument(
        "--model",
        choices=MODELS,
        type=str.lower,
        default="attributes",
        help="whose clusters are analysed, drawn and exported; default: attributes, as in the paper",
    )
    parser.add_argument("--draw", type=Path, metavar="FILE.svg", help="draw the clusters")
    parser.add_argument(
        "--export", type=Path, metavar="FILE.ttl", help="write the graph that the queries measure"
    )
    add_format_option(parser)


def run(args: argparse.Namespace) -> None:
    from kbuild.attributes.models import read_features
    from kbuild.evaluation.categories import Experiments
    from kbuild.evaluation.categories.drawing import draw_clusters
    from kbuild.evaluation.categories.measures import as_turtle
    from kbuild.evaluation.nouns import read_nouns, with_other_classes
    from kbuild.support.outputs import Output
    from kbuild.wordnet import load_wordnet

    inputs = (args.counts, args.words, args.parsed)
    drawing = args.draw and Output(args.draw, "evaluate categories --draw", inputs)
    graph = args.export and Output(args.export, "evaluate categories --export", inputs)
    listed = read_nouns(args.words)
    words = [noun.word for noun in listed]
    parsed = read_features(args.parsed, words, "parsed") if args.parsed else None
    features = read_features(
        args.counts, words, "corpus" if parsed and args.model == "parsed" else args.model
    )
    nouns = with_other_classes(listed, load_wordnet())
    seeds = range(args.seed, args.seed + args.seeds)
    experiments = Experiments(nouns, features, load_wordnet(), seeds=seeds, parsed=parsed)
    clusters = experiments.clusters(args.model)
    if drawing:
        drawing.write_text(draw_clusters(nouns, clusters, f"Clusters of the {args.model} model"))
    if graph:
        graph.write_text(as_turtle(listed, clusters, experiments.attributes))
    _print_reports(experiments.reports(args.model), args.format)


def _print_reports(reports: Iterable["Report"], output_format: str) -> None:
    if output_format == "table":
        for report in reports:
            print(f"{report.title}.")
            print_rows(report.columns, report.rows, output_format)
            print(flush=True)
        return
    # A program wants one list of rows, so the tables share their columns.
    rows = [
        {"table": each.name, **dict(zip(each.columns, row, strict=True))}
        for each in reports
        for row in each.rows
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    print_rows(columns, ([row.get(column) for column in columns] for row in rows), output_format)
