"""The tables beside this file."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


@cache
def listed(name: str, key: str) -> frozenset[str]:
    """The words of one entry of a table. An underscore stands for a space."""
    return frozenset(word.replace("_", " ") for word in table(name)[key].split())
