"""Lists of words, as people type them or as a table's ``word`` column."""

import re
from pathlib import Path

from kbuild.errors import InputError
from kbuild.sources.entries import MAX_WORD_CHARACTERS, plain
from kbuild.sources.tables import parse_table
from kbuild.support.files import read_text

_LIST_MARK = re.compile(r"^\s*(?:[-*•·–—]|\d+[.)])\s+")


def read_words(path: Path) -> list[str]:
    """The distinct words, in lower case. Commas, semicolons and tabs separate too; ``#`` starts a comment."""
    text = read_text(path)
    rows = parse_table(path, text, ["word"])
    # A lone "word" further down a plain list is one of its words, and no header.
    if rows is not None and (not rows or len(rows[0].cells) > 1 or _heads_the_list(text)):
        cells = [(row.line, row.cells["word"]) for row in rows]
    else:
        lines = enumerate(text.split("\n"), 1)
        cells = [
            (number, cell)
            for number, line in lines
            for cell in re.split("[,;\t]", _LIST_MARK.sub("", line).partition("#")[0])
        ]
    words = []
    for line, cell in cells:
        if len(cell) > MAX_WORD_CHARACTERS:
            raise InputError(
                path, "holds something too long for a word", "Put one word on each line", f"line {line}"
            )
        word = plain(cell).strip('" ').lower()
        if rows is None and word.replace(".", "").isdecimal():
            raise InputError(
                path, f"holds the number {word}", "Name the column of words `word`", f"line {line}"
            )
        words.append(word)
    if not any(words):
        raise InputError(path, "holds no words", "Put one word on each line, or name a column `word`")
    return list(dict.fromkeys(filter(None, words)))


def _heads_the_list(text: str) -> bool:
    """Whether nothing but a title comes before the line that says "word"."""
    lines = [line.strip('"\t ').lower() for line in text.split("\n")]
    above = lines[: lines.index("word")] if "word" in lines else []
    return not above or not above[-1] or all(" " in line for line in above if line)
