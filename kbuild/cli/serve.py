import argparse

from kbuild.cli.asking import add_offensive_option, add_store_options, knowledge_base
from kbuild.support.manifest import RELEASE_NAME

_LONGEST_TIME_LIMIT = 86_400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000; 0 takes any")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: this machine only")
    add_store_options(parser)
    add_offensive_option(parser)
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=10,
        metavar="S",
        help="seconds that a query may take; default: 10",
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that the server is reached by",
    )
    parser.add_argument(
        "--allow-origin", action="append", default=[], metavar="URL", help="a site whose pages may ask it"
    )


def run(args: argparse.Namespace) -> None:
    from kbuild.web.server import serve

    serve(
        knowledge_base(args).store,
        [args.endpoint] if args.endpoint else args.kb or [RELEASE_NAME],
        host=args.host,
        port=args.port,
        time_limit=args.time_limit,
        allowed_hosts=args.allow_host,
        allowed_origins=[origin.lower().rstrip("/") for origin in args.allow_origin],
        offensive=args.offensive,
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**16:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _LONGEST_TIME_LIMIT:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a time limit. Give seconds, above 0 and up to a day")
