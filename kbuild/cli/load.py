"""kbuild load: put an export into a triple store."""

import argparse
import logging

from kbuild.support.manifest import export_path
from kbuild.support.paths import RELEASE

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--endpoint",
        required=True,
        metavar="URL",
        help="the store's Graph Store Protocol or query address; credentials: KBUILD_USER, KBUILD_PASSWORD",
    )
    parser.add_argument(
        "--kb",
        type=export_path,
        default=RELEASE,
        metavar="DIR",
        help="a build; default: the bundled release",
    )
    parser.add_argument("--graph", metavar="IRI", help="default: the start of the build's ontology IRIs")
    parser.add_argument("--replace", action="store_true", help="delete what else the graph holds")
    parser.add_argument(
        "--module", action="append", default=[], metavar="NAME", help="only this module; repeatable"
    )


def run(args: argparse.Namespace) -> None:
    from kbuild.store.graph_store import GraphStore
    from kbuild.store.loading import load_export

    graph, triples = load_export(
        args.kb, GraphStore(args.endpoint), graph=args.graph, modules=args.module, replace=args.replace
    )
    log.info("The graph %s now holds %s triples.", graph, f"{triples:,}")
