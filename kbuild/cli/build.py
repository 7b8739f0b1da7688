import argparse
import logging
from pathlib import Path

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    switch = argparse.BooleanOptionalAction
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write")
    add(
        "--dictionary",
        dest="dictionaries",
        action="append",
        metavar="PATH",
        help="a file, or a name from `kbuild data`",
    )
    add(
        "--corpus",
        dest="corpora",
        action="extend",
        nargs="+",
        metavar="PATH",
        help="a file, folder, glob or counts file",
    )
    add("--config", type=Path, metavar="FILE", help="settings in TOML; options override them")
    add("--corrections", metavar="FILE", help="distinctions and senses to add, change or drop")
    add("--cues", metavar="FILE", help="cue words to add, such as a corrected learned-cues.toml")
    add("--patterns", metavar="paper|FILE", help="the patterns to mine with")
    add("--terms", action="append", metavar="FILE", help="a list of terms, or an ontology whose labels are")
    add("--link-corrections", metavar="FILE", help="links, terms and their senses to add, change or drop")
    add("--general-corpus", action=switch, help="mine definitions too, and seek no terms; default: no")
    add("--vocabulary", action=switch, help="build the wide vocabulary; default: if Wiktionary is a source")
    add("--attributes", action=switch, help="mine attributes; default: yes")
    add("--quotes", action=switch, help="keep the sources' sentences and glosses; default: yes")
    add("--words", type=Path, metavar="FILE", help="keep only what concerns the words in this list")
    add(
        "--subtree",
        dest="subtrees",
        action="append",
        metavar="WORD|SYNSET",
        help="keep only this part of WordNet",
    )
    add("--name", help="sets this build's IRIs apart from another's; default: from its sources")
    add("--base-iri", metavar="IRI", help="where the data's IRIs start")


def run(args: argparse.Namespace) -> None:
    from kbuild.building.pipeline import build
    from kbuild.sources.word_lists import read_words

    args.words = read_words(args.words) if args.words else None
    build(**vars(args))
    log.info("Built %s. Ask it with: kbuild pick WORD --least pejorative --kb %s", args.out, args.out)
