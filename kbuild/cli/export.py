import argparse
import logging
from pathlib import Path

from kbuild.errors import InputError
from kbuild.mapper.formats import SUFFIXES
from kbuild.support.files import naming_failures
from kbuild.support.manifest import export_path
from kbuild.support.outputs import Output
from kbuild.support.paths import RELEASE
from kbuild.support.rdf import FORMAT_OF_SUFFIX, rdf_format

_ALIASES = {"ttl": "turtle", "owl": "rdfxml", "xml": "rdfxml", "nt": "ntriples"}

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--kb",
        type=export_path,
        default=RELEASE,
        metavar="DIR",
        help="a build; default: the bundled release",
    )
    parser.add_argument(
        "--out",
        required=True,
        type=Path,
        metavar="FILE|DIR",
        help=f"a file ending in {', '.join(FORMAT_OF_SUFFIX)} (.gz may follow), or a folder",
    )
    parser.add_argument(
        "--format",
        type=_format_name,
        choices=[*SUFFIXES, "defcluster"],
        help="default: by the name, or turtle",
    )
    parser.add_argument(
        "--module", action="append", default=[], metavar="NAME", help="only this module; repeatable"
    )


def run(args: argparse.Namespace) -> None:
    from kbuild.mapper.conversion import export_file, export_folder

    if args.format == "defcluster":
        _export_defclusters(args.kb, args.out)
    elif named_format := rdf_format(args.out):
        if args.format and FORMAT_OF_SUFFIX[SUFFIXES[args.format]] != named_format:
            raise InputError(
                args.out, f"is not a name for {args.format}", f"End it in {SUFFIXES[args.format]}"
            )
        export_file(args.kb, args.module, args.out)
    else:
        with naming_failures(args.out):
            export_folder(args.kb, args.module, args.out, SUFFIXES[args.format or "turtle"])
    log.info("Wrote %s", args.out)


def _export_defclusters(location: Path, out: Path) -> None:
    from kbuild.sources.defcluster.writing import write_defclusters
    from kbuild.store.clusters import read_clusters
    from kbuild.store.embedded import EmbeddedStore

    Output(out, "export", [location]).write_text(write_defclusters(read_clusters(EmbeddedStore(location))))


def _format_name(text: str) -> str:
    name = "".join(filter(str.isalpha, text.lower()))
    return _ALIASES.get(name, name)
