"""Options that the asking commands share."""

import argparse

from kbuild.cli.output import add_format_option
from kbuild.errors import KbuildError
from kbuild.knowledge_base import KnowledgeBase, load


def add_asking_options(parser: argparse.ArgumentParser) -> None:
    add_store_options(parser)
    add_format_option(parser)


def add_store_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--kb",
        action="append",
        metavar="DIR",
        help="a build to ask, or release (the default); repeatable, and the first wins",
    )
    where.add_argument("--endpoint", metavar="URL", help="a SPARQL endpoint to ask")


def add_sense_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pos", metavar="n|v|a|r", help="noun, verb, adjective or adverb")
    parser.add_argument("--context", metavar="SENTENCE", help="a sentence that shows the sense meant")


def add_offensive_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offensive", action="store_true", help="also show slurs and obscenities")


def knowledge_base(args: argparse.Namespace) -> KnowledgeBase:
    if args.endpoint and not args.endpoint.lower().startswith(("http://", "https://")):
        raise KbuildError("--endpoint takes an address. Start it with http:// or https://.")
    return load(args.endpoint or args.kb)
