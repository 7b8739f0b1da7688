import argparse
from pathlib import Path

from kbuild.cli.output import add_format_option, print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reference",
        type=Path,
        help="a table with the columns entry, word, class, frequency, strength and concept",
    )
    parser.add_argument(
        "--dictionary", metavar="PATH", help="default: the installed one that has those entries"
    )
    parser.add_argument("--cues", type=Path, metavar="FILE", help="a cue file to add to the bundled one")
    parser.add_argument(
        "--misses", action="store_true", help="list the missed and the spurious statements instead"
    )
    add_format_option(parser)


def run(args: argparse.Namespace) -> None:
    from kbuild.evaluation.distinctions import Figure, evaluate_distinctions
    from kbuild.wordnet import load_wordnet

    evaluation = evaluate_distinctions(
        args.reference, load_wordnet(), dictionary=args.dictionary, cues=args.cues
    )
    if args.misses:
        print_rows(("entry", "word", "problem", "class", "concept"), evaluation.misses(), args.format)
    else:
        print_rows(Figure._fields, evaluation.figures(), args.format)
