import argparse
from operator import attrgetter

from kbuild.choice.wishes import BASES, QUALITIES
from kbuild.cli.asking import add_asking_options, add_sense_options, knowledge_base
from kbuild.cli.output import at_least, print_rows

COLUMNS = ("cluster", "pos", "rank", "word", "score", "basis", "evidence")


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
    add_asking_options(parser)


def run(args: argparse.Namespace) -> None:
    options = {
        name: getattr(args, name)
        for name in ("least", "most", "implies", "avoids", "pos", "context", "basis")
    }
    choices = knowledge_base(args).pick(args.words, **options)
    shown = list(dict.fromkeys(choice.cluster for choice in choices))[: args.clusters]
    print_rows(
        COLUMNS, [attrgetter(*COLUMNS)(choice) for choice in choices if choice.cluster in shown], args.format
    )
