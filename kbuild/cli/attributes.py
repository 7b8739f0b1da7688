import argparse
from dataclasses import asdict, fields

from kbuild.choice.attributes import Attribute
from kbuild.cli.asking import add_asking_options, knowledge_base
from kbuild.cli.output import at_least, print_rows

COLUMNS = tuple(field.name for field in fields(Attribute))
# A table on the screen has no room for these.
_DETAILS = ("sense", "attribute_sense", "evidence")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="a noun, or a synset id, sense key or ILI id")
    parser.add_argument("--context", metavar="SENTENCE", help="a sentence that shows the sense meant")
    parser.add_argument("--limit", type=at_least(1), metavar="N", help="show only the first N")
    parser.add_argument("--evidence", action="store_true", help="show the sentences behind the links")
    add_asking_options(parser)


def run(args: argparse.Namespace) -> None:
    rows = [
        asdict(link)
        for link in knowledge_base(args).attributes(args.word, context=args.context, limit=args.limit)
    ]
    columns = COLUMNS
    if args.format == "table":
        columns = (*(name for name in COLUMNS if name not in _DETAILS), *["evidence"] * args.evidence)
    if args.format != "json":
        rows = [row | {"evidence": " | ".join(row["evidence"])} for row in rows]
    print_rows(columns, ([row[name] for name in columns] for row in rows), args.format)
