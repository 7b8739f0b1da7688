import argparse
import gc
import sys
from dataclasses import astuple, fields
from pathlib import Path

from kbuild.choice.review import MAX_TEXT_LENGTH, Mark
from kbuild.choice.review.prose import MARKUPS
from kbuild.choice.wishes import BASES, QUALITIES
from kbuild.cli.asking import add_store_options, knowledge_base
from kbuild.cli.output import FORMATS, plain, print_rows
from kbuild.errors import InputError
from kbuild.support.files import decode, format_suffix, read_text

COLUMNS = tuple(field.name for field in fields(Mark))

_STANDARD_INPUT = "-"
_MARKUP_OF_SUFFIX = dict.fromkeys((".md", ".markdown", ".mdx"), "markdown")
_MARKUP_OF_SUFFIX |= dict.fromkeys((".html", ".htm", ".xhtml"), "html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="text, Markdown or HTML; - is standard input"
    )
    for end in ("least", "most"):
        parser.add_argument(
            f"--{end}", action="append", metavar="D", help=f"{', '.join(QUALITIES)}; repeatable"
        )
    for name, wanted in (("implies", "should have"), ("avoids", "should not have")):
        parser.add_argument(
            f"--{name}", action="append", metavar="TEXT", help=f"a nuance that replacements {wanted}"
        )
    parser.add_argument("--basis", choices=BASES, default="inferred", help="the weakest evidence that counts")
    parser.add_argument("--markup", choices=MARKUPS, help="default: by each file's suffix")
    parser.add_argument(
        "--no-suggestions", dest="suggest", action="store_false", help="only find the marks, which is quicker"
    )
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if anything is marked")
    add_store_options(parser)
    parser.add_argument(
        "--format", choices=("lines", *FORMATS), type=str.lower, default="lines", help="default: lines"
    )


def run(args: argparse.Namespace) -> int:
    # What a review looks up it keeps, so the collector's usual pace would waste a fifth of the time.
    gc.set_threshold(200_000)
    texts = {name: _read(name) for name in args.files}
    kb = knowledge_base(args)
    options = {
        name: getattr(args, name) for name in ("least", "most", "implies", "avoids", "basis", "suggest")
    }
    marks = []
    for name, text in texts.items():
        markup = args.markup or _MARKUP_OF_SUFFIX.get(format_suffix(Path(name)), "text")
        marks += kb.review(text, markup=markup, file=name, **options)
    if args.format == "lines":
        for mark in marks:
            print(plain(_line(mark)))
    else:
        rows = [[_cell(value, args.format) for value in astuple(mark)] for mark in marks]
        print_rows(COLUMNS, rows, args.format)
    gc.freeze()  # Nor need it go over them as Python exits.
    return int(args.strict and bool(marks))


def _read(name: str) -> str:
    if name != _STANDARD_INPUT:
        return read_text(Path(name), limit=MAX_TEXT_LENGTH)
    data = sys.stdin.buffer.read(MAX_TEXT_LENGTH + 1)
    if len(data) > MAX_TEXT_LENGTH:
        raise InputError(Path(name), f"holds more than {MAX_TEXT_LENGTH // 2**20} MB", "Review it in parts")
    return decode(data) if data else ""


def _line(mark: Mark) -> str:
    remedy = f" Try: {', '.join(mark.suggestions)}." if mark.suggestions else ""
    return f"{mark.file}:{mark.line}:{mark.column}: {mark.reason}{remedy} [{mark.evidence}]"


def _cell(value: object, output_format: str) -> object:
    return "; ".join(value) if isinstance(value, list) and output_format != "json" else value
