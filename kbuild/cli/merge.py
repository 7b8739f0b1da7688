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
    parser.add_argument("--kb", type=Path, metavar="DIR", help="a build; default: the bundled release")
    parser.add_argument(
        "--mappings", type=Path, metavar="TABLE", help="use this edited SSSOM table instead of matching"
    )


def run(args: argparse.Namespace) -> None:
    from kbuild.merging import merge

    merge(args.theirs, out=args.out, kb=args.kb, mappings=args.mappings)
