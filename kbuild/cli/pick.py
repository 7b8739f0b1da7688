import argparse
from itertools import groupby
from operator import attrgetter

from kbuild.choice.picking import Choice
from kbuild.choice.wishes import BASES, QUALITIES
from kbuild.cli.asking import add_asking_options, add_offensive_option, add_sense_options, knowledge_base
from kbuild.cli.output import at_least, plain, print_rows

COLUMNS = (
    "cluster",
    "pos",
    "rank",
    "word",
    "score",
    "basis",
    "evidence",
    "form",
    "closeness",
    "source",
    "note",
    "definition",
    "verdict",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="WORD", help="one word to find others for, or several to rank"
    )
    for end in ("least", "most"):
        parser.add_argument(
            f"--{end}", action="append", metavar="D", help=f"{', '.join(QUALITIES)}; repeatable"
        )
    parser.add_argument(
        "--implies", action="append", metavar="TEXT", help="a nuance that is wanted, such as haste"
    )
    parser.add_argument("--avoids", action="append", metavar="TEXT", help="a nuance that is not wanted")
    add_sense_options(parser)
    parser.add_argument("--basis", choices=BASES, default="inferred", help="the weakest evidence that counts")
    parser.add_argument("--clusters", type=at_least(1), metavar="N", help="show only the first N clusters")
    add_offensive_option(parser)
    add_asking_options(parser)


def run(args: argparse.Namespace) -> None:
    options = {
        name: getattr(args, name)
        for name in ("least", "most", "implies", "avoids", "pos", "context", "basis", "offensive")
    }
    choices = knowledge_base(args).pick(args.words, **options)
    clusters = [list(rows) for _, rows in groupby(choices, attrgetter("cluster"))][: args.clusters]
    if args.format != "table":
        print_rows(COLUMNS, [attrgetter(*COLUMNS)(each) for rows in clusters for each in rows], args.format)
        return
    for number, rows in enumerate(clusters):
        print(end="\n" * bool(number))
        _print_cluster(rows)


def _print_cluster(rows: list[Choice]) -> None:
    first = rows[0]
    print(plain(f"{first.cluster} ({first.pos}){': ' * bool(first.definition)}{first.definition}"))
    for each in rows:
        if each.verdict:
            print(plain(f"{each.word}: {each.verdict}"))
    word = "form" if any(each.form != each.word for each in rows) else "word"
    columns = ["rank", word, "score", "note", "source"]
    if any(each.basis != "none" for each in rows):
        columns += ["basis", "evidence"]
    print_rows(columns, [attrgetter(*columns)(each) for each in rows], "table")
