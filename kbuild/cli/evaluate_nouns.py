import argparse

from kbuild.cli.cluster import add_counts_and_seed
from kbuild.cli.output import add_format_option, at_least, print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_counts_and_seed(parser)
    parser.add_argument("--classes", type=at_least(2), default=21, metavar="N", help="default: 21")
    parser.add_argument(
        "--size", type=at_least(2), default=18, metavar="N", help="nouns a class; default: 18"
    )
    add_format_option(parser)


def run(args: argparse.Namespace) -> None:
    from kbuild.evaluation.nouns import ambiguity_level, draw_nouns, frequency_level, read_frequencies
    from kbuild.wordnet import load_wordnet

    frequencies, wordnet = read_frequencies(args.counts), load_wordnet()
    nouns = draw_nouns(frequencies, wordnet, classes=args.classes, size=args.size, seed=args.seed)
    rows = (
        (word, classes[0], frequency_level(frequencies[word]), ambiguity_level(word, wordnet))
        for word, classes in nouns
    )
    print_rows(("word", "class", "frequency", "ambiguity"), rows, args.format)
