"""kbuild merge: add attributes and near-synonyms to a user's ontology."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "theirs", type=Path, metavar="THEIRS", help="your ontology, in RDF/XML, Turtle or OWL/XML"
    )
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FILE", help="ends in .owl, .ttl, .nt, .jsonld or .owx"
    )
    parser.add_argument(
        "--kb",
        action="append",
        metavar="DIR",
        help="a build, or release (the default); repeatable, first wins",
    )
    parser.add_argument(
        "--mappings", type=Path, metavar="TABLE", help="use this edited SSSOM table instead of matching"
    )
    parser.add_argument("--full", action="store_true", help="add the clusters, links and classes themselves")
    parser.add_argument("--inherit", action="store_true", help="give a class its head noun's attributes")


def run(args: argparse.Namespace) -> None:
    from kbuild.merging import merge

    merge(args.theirs, out=args.out, kb=args.kb, mappings=args.mappings, full=args.full, inherit=args.inherit)
