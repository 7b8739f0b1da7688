import argparse
import logging

from kbuild.errors import MissingDataError
from kbuild.sources.catalog import SOURCES, source_named

_NEEDED = ("wordnet", "webster", "model")
_OPTIONAL = "fernald"
_OPTIONAL_TIMEOUT = 4

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        metavar="NAME",
        nargs="*",
        type=str.lower,
        help=f"{', '.join(SOURCES)} (default: {', '.join(_NEEDED)}, and {_OPTIONAL} if it can be reached)",
    )
    parser.add_argument("--force", action="store_true", help="fetch again, to replace a damaged copy")


def run(args: argparse.Namespace) -> None:
    from kbuild.sources.fetch import fetch

    for source in [source_named(name) for name in args.names or _NEEDED]:
        log.info("%s: %s", source.id, fetch(source.id, force=args.force))
    if not args.names:
        try:
            log.info("%s: %s", _OPTIONAL, fetch(_OPTIONAL, force=args.force, timeout=_OPTIONAL_TIMEOUT))
        except MissingDataError:
            log.info(
                "%s: out of reach, so left out. `kbuild data fetch %s` tries again.", _OPTIONAL, _OPTIONAL
            )
