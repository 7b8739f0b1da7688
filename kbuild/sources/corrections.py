"""A table of a user's corrections: the columns that a command prints, and an ``action``."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from kbuild.errors import InputError
from kbuild.sources.tables import Row, read_choice, read_table

NONE = "none"
"""In a cell, it takes a value away. An empty cell changes nothing."""

_Choice = TypeVar("_Choice", bound=StrEnum)


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    DROP = "drop"


@dataclass(frozen=True)
class Cells:
    """One correction, as it is written."""

    path: Path
    row: Row
    action: Action

    @property
    def line(self) -> int:
        return self.row.line

    def text(self, column: str) -> str:
        return self.row.text(column)

    def choice(self, column: str, choices: type[_Choice]) -> _Choice | None:
        return read_choice(self.path, self.row, column, choices)

    def error(self, problem: str, remedy: str) -> InputError:
        return InputError(self.path, problem, remedy, f"line {self.line}")


def read_corrections(path: Path | None, required: Sequence[str], optional: Sequence[str]) -> Iterator[Cells]:
    """The rows that have an action. The others were printed by the command, and left as they were."""
    columns = ("action", *required, *optional)
    for row in read_table(path, ("action", *required)) if path else ():
        if path and (action := read_choice(path, row, "action", Action)):
            cells = Cells(path, row, action)
            # Passing over a misspelt column would make a row match more than its author meant.
            for name in sorted(row.cells.keys() - columns):
                if name.startswith("new") or get_close_matches(name, columns, cutoff=0.8):
                    raise cells.error(f"no column is named {name}", f"Use {', '.join(columns)}")
            yield cells
