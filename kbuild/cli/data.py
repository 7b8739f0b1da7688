import argparse

from kbuild.cli.output import add_format_option, print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "KBUILD_DATA names more folders to look in. `kbuild data fetch` brings what is missing."
    add_format_option(parser)


def run(args: argparse.Namespace) -> None:
    from kbuild.sources.catalog import SOURCES, find

    rows = []
    for name, source in SOURCES.items():
        path = find(name)
        missing = f"missing: run `kbuild data fetch {name}`" if args.format == "table" else None
        rows.append((name, source.title, source.licence, str(path) if path else missing))
    print_rows(("name", "title", "licence", "path"), rows, args.format)
