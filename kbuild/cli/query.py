import argparse
import sys

from kbuild.choice.querying import run_query
from kbuild.cli.asking import add_asking_options, knowledge_base
from kbuild.cli.output import print_rows
from kbuild.errors import QueryError
from kbuild.store.queries import MAX_QUERY_BYTES, bundled_queries, bundled_query, query_text, with_parameters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "query", nargs="?", metavar="FILE|NAME|-", help="a file, a bundled query, or - for stdin"
    )
    what.add_argument("--list", action="store_true", help="list the bundled queries")
    parser.add_argument(
        "--param", action="append", default=[], type=_pair, metavar="K=V", help="set ?K; repeatable"
    )
    parser.add_argument("--show", action="store_true", help="print the SPARQL instead of running it")
    add_asking_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.list:
        questions = [
            (name, bundled_query(name).partition("\n")[0].lstrip("# ")) for name in bundled_queries()
        ]
        print_rows(("name", "question"), questions, args.format)
        return
    parameters: dict[str, list[str]] = {}
    for name, value in args.param:
        parameters.setdefault(name, []).append(value)
    try:
        query = _standard_input() if args.query == "-" else query_text(args.query)
        if args.show:
            print(with_parameters(query, parameters), end="")
        else:
            print_rows(*run_query(knowledge_base(args).store, query, parameters), args.format)
    except QueryError as error:
        raise QueryError(f"{args.query[:200]}: {error}") from error


def _standard_input() -> str:
    from kbuild.support.files import decode

    data = sys.stdin.buffer.read(MAX_QUERY_BYTES + 1)
    if len(data) > MAX_QUERY_BYTES:
        raise QueryError(f"The query is longer than {MAX_QUERY_BYTES // 2**20} MB. Split it.")
    return decode(data)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no '='. Write it as word=cheap")
    return name.lstrip("?$"), value
