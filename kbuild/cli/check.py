import argparse
import logging
from itertools import groupby

from kbuild.checks.findings import Finding
from kbuild.cli.output import add_format_option, at_least, print_rows
from kbuild.support.manifest import export_path
from kbuild.support.paths import RELEASE

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--kb",
        type=export_path,
        default=RELEASE,
        metavar="DIR",
        help="a build or an RDF file; default: the release",
    )
    parser.add_argument("--reason", action="store_true", help="also run HermiT, which needs Java")
    parser.add_argument(
        "--limit",
        type=at_least(1),
        default=100,
        metavar="N",
        help="findings shown of each check; default: 100",
    )
    add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    from kbuild.checks import check_export

    findings = check_export(args.kb, reason=args.reason)
    shown = [
        each for _, alike in groupby(findings, lambda each: each.check) for each in list(alike)[: args.limit]
    ]
    if shown or args.format != "table":
        print_rows(Finding._fields, shown, args.format)
    hidden = len(findings) - len(shown)
    hint = f" Raise --limit to see {hidden:,} more." if hidden else ""
    log.info("Findings: %s.%s", f"{len(findings):,}" if findings else "none", hint)
    return 1 if findings else 0
