import argparse
import shutil
import textwrap
from itertools import zip_longest

from kbuild.choice.notes import in_words
from kbuild.choice.profiles import DIMENSIONS, Profile
from kbuild.cli.asking import add_asking_options, add_offensive_option, add_sense_options, knowledge_base
from kbuild.cli.output import plain, print_rows
from kbuild.model.collocations import Verdict

COLUMNS = (
    *("word", "pos", "cluster", "denotes", "implies", "suggests"),
    *(column for dimension in DIMENSIONS for column in (dimension, f"{dimension}_basis")),
    *("sources", "definition", "note", "collocations", "shuns"),
)
_PHRASES_SHOWN = 5
_LABEL_WIDTH = 14
_NARROWEST_COLUMN = 18


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="two or more words")
    add_sense_options(parser)
    add_offensive_option(parser)
    add_asking_options(parser)


def run(args: argparse.Namespace) -> None:
    profiles = knowledge_base(args).compare(
        args.words, pos=args.pos, context=args.context, offensive=args.offensive
    )
    rows = [_row(profile) for profile in profiles]
    if args.format == "table":
        print(*(plain(profile.note) for profile in profiles if profile.note), "", sep="\n")
        print_rows(["", *(profile.word for profile in profiles)], _side_by_side(rows), "table")
    else:
        print_rows(COLUMNS, [list(row.values()) for row in rows], args.format)


def _row(profile: Profile) -> dict[str, object]:
    ideas = ["; ".join(each) for each in (profile.denotes, profile.implies, profile.suggests)]
    ratings = [profile.scores.get(dimension) for dimension in DIMENSIONS]
    scores = [
        cell for rating in ratings for cell in ((rating.score, rating.basis) if rating else (None, "none"))
    ]
    company = [
        "; ".join([each.phrase for each in profile.collocations if each.verdict is verdict][:_PHRASES_SHOWN])
        for verdict in Verdict
    ]
    sources = "; ".join(dict.fromkeys(f"{each.source}, {each.place}" for each in profile.statements))
    return dict(
        zip(
            COLUMNS,
            [
                profile.word,
                profile.pos,
                profile.cluster,
                *ideas,
                *scores,
                sources,
                profile.definition,
                profile.note,
                *company,
            ],
            strict=True,
        )
    )


def _side_by_side(rows: list[dict[str, object]]) -> list[tuple[str, ...]]:
    width = max(
        _NARROWEST_COLUMN, (shutil.get_terminal_size((120, 0)).columns - _LABEL_WIDTH) // len(rows) - 2
    )
    lines: list[tuple[str, ...]] = []
    for aspect in (
        "pos",
        "definition",
        "denotes",
        "implies",
        "suggests",
        "collocations",
        "shuns",
        *DIMENSIONS,
        "sources",
    ):
        cells = [textwrap.wrap(_shown(row, aspect), width) for row in rows]
        if any(cells):
            lines += zip_longest([aspect], *cells, fillvalue="")
    return lines


def _shown(row: dict[str, object], aspect: str) -> str:
    if aspect not in DIMENSIONS:
        return str(row[aspect])
    if not isinstance(score := row[aspect], int):
        return "no evidence"
    return f"{in_words(aspect, score)} ({score:+}, {row[f'{aspect}_basis']})"
