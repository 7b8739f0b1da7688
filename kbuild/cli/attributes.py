import argparse
from operator import attrgetter

from kbuild.cli.asking import add_asking_options, knowledge_base
from kbuild.cli.output import at_least, print_rows

COLUMNS = ("concept", "attribute", "kind", "weight", "count")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="a noun")
    parser.add_argument("--limit", type=at_least(1), metavar="N", help="show only the first N")
    add_asking_options(parser)


def run(args: argparse.Namespace) -> None:
    links = knowledge_base(args).attributes(args.word, limit=args.limit)
    print_rows(COLUMNS, map(attrgetter(*COLUMNS), links), args.format)
