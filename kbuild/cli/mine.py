"""kbuild mine: count what a corpus says of each noun."""

import argparse
import atexit
import gc
import logging
from pathlib import Path

from kbuild.cli.output import at_least

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="+",
        metavar="CORPUS",
        help="a file, folder or glob of text, Markdown, HTML, JSON Lines, Parquet or WET, compressed or not; "
        "or earlier counts to add in",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="COUNTS.parquet", help="the file to write")
    parser.add_argument("--patterns", metavar="paper|FILE", help="the paper's three patterns, or your own")
    parser.add_argument("--terms", type=Path, metavar="FILE", help="a list of terms to count as single nouns")
    parser.add_argument("--parse", action="store_true", help="add grammatical relations from spaCy (slow)")
    parser.add_argument("--words", type=Path, metavar="FILE", help="the nouns to parse for (default: all)")
    parser.add_argument(
        "--max-sentences",
        type=at_least(1),
        default=10_000,
        metavar="N",
        help="parse about so many sentences for each noun (default: %(default)s)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    parser.add_argument("--workers", type=at_least(1), metavar="N", help="cores to use here (default: all)")


def run(args: argparse.Namespace) -> None:
    from kbuild.attributes.mining import mine
    from kbuild.sources.word_lists import read_words

    # Searching the libraries' objects for cycles as Python exits would take longer than mining a book.
    atexit.register(gc.freeze)
    mined = mine(
        args.corpora,
        args.out,
        patterns=args.patterns,
        terms=_terms(args.terms) if args.terms else (),
        parse=args.parse,
        words=read_words(args.words) if args.words else None,
        max_sentences=args.max_sentences,
        scheduler=args.scheduler,
        workers=args.workers,
    )
    log.info("Wrote %s counts from %s file(s) to %s.", f"{mined.rows:,}", f"{len(mined.corpora):,}", args.out)


def _terms(path: Path) -> list[str]:
    from kbuild.attributes.terms import for_the_miner
    from kbuild.building.corpus import read_terms
    from kbuild.wordnet import load_wordnet

    return list(for_the_miner(dict.fromkeys(read_terms(path), ()), load_wordnet()))
