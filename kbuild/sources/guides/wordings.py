"""The regular expressions of ``advice.toml``."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

SIDES = ("avoid", "prefer", "allow")
_BETWEEN = r"(?:,? (?:or|and|nor) |, | ?/ ?)"
_LIST = (
    rf"<marked>(?:{_BETWEEN}(?:an? |the |simply |just )?<marked>){{0,30}}+|<bare>(?:{_BETWEEN}<bare>){{0,12}}"
)


class Wording(NamedTuple):
    parts: list[re.Pattern[str]]
    """They follow one another, so that the long pattern of a list is compiled only once."""
    heading: str = ""
    condition: str = ""
    named: bool = False
    weak: bool = False
    label: bool = False


@cache
def wordings() -> list[Wording]:
    def wording(says: str, **traits: Any) -> Wording:
        parts = re.split(f"(<(?:{'|'.join(SIDES)})>)", says)
        # Each part must know of a list that follows it, or it would settle for its shortest match.
        ahead = [r"(?=[\w\x02])" if at + 1 < len(parts) and not at % 2 else "" for at in range(len(parts))]
        return Wording(
            [pattern(part + end) for part, end in zip(parts, ahead, strict=True) if part], **traits
        )

    return [wording(**each) for each in _file()["wordings"]]


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """An expression that may name the file's pieces and signs, such as ``<verdict>``."""
    return re.compile(_expanded(expression), re.IGNORECASE)


def _expanded(expression: str) -> str:
    pieces = _file()["pieces"] | _file()["signs"] | {side: f"<opening>(?P<{side}>{_LIST})" for side in SIDES}
    return re.sub(
        r"(?<!\?P)<(\w+)>", lambda name: f"(?:{_expanded(pieces[name[1]])})", expression.replace("\n", "")
    )


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("advice.toml").read_text("utf-8"))
