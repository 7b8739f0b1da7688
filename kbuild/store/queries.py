"""The bundled queries, and parameters for any query.

A query declares a parameter as ``VALUES ?name { default }``, so it also runs as it stands.
"""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode

from kbuild.errors import QueryError
from kbuild.store.results import Needs, Store
from kbuild.support.paths import QUERIES

MAX_QUERY_BYTES = 4 * 2**20

Parameter = str | int | float | Sequence[str] | Sequence[tuple[str | int, ...]]
"""A value, several, or the rows of a ``VALUES (?name ?other) { ... }``."""

# Comments, strings and IRIs: text in which a keyword or a brace means nothing.
_OPAQUE = re.compile(
    r'''\#[^\n]*|<[^<>"{}|^`\\\s]*>|"""(?:[^\\]|\\.)*?"""|\'\'\'(?:[^\\]|\\.)*?\'\'\''''
    r"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.""",
    re.DOTALL,
)
_DECLARATION = re.compile(r"\bVALUES\s*\(?\s*[?$](\w+)(?:[\s\w?$]*\))?\s*\{([^{}]*)\}", re.IGNORECASE)
_PATTERN_START = re.compile(r"(?:[^{]*\bCONSTRUCT\s*\{[^{}]*\})?[^{]*\{", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")
_CELL = re.compile(r'"[^"]*"\S*|\S+')
_LANGUAGE = re.compile(r"""["'](@[A-Za-z-]+)""")


@cache
def bundled_queries() -> dict[str, Path]:
    """Every bundled query, by a name such as ``pick/least-pejorative``."""
    return {
        path.relative_to(QUERIES).with_suffix("").as_posix(): path for path in sorted(QUERIES.rglob("*.rq"))
    }


@cache
def bundled_query(name: str) -> str:
    """The text of a bundled query. Its folder may be left out of the name."""
    wanted = name.removesuffix(".rq").removeprefix("queries/")
    found = [path for full, path in bundled_queries().items() if wanted in (full, path.stem)]
    if len(found) != 1:
        raise QueryError(
            f"{name!r} is neither a file nor one bundled query. `kbuild query --list` names those."
        )
    return found[0].read_text("utf-8")


def query_text(query: str | PathLike[str]) -> str:
    """SPARQL, from its text, a file, or the name of a bundled query."""
    if isinstance(query, str) and re.search(r"[{<]", query):
        return query
    if isinstance(query, str) and not os.path.isfile(query):  # noqa: PTH113 (Path.is_file raises on a long name)
        return bundled_query(query)
    from kbuild.support.files import read_text

    return read_text(Path(query), limit=MAX_QUERY_BYTES)


def ask(store: Store, name: str, needs: Needs = None, /, **parameters: Parameter) -> list[tuple[Any, ...]]:
    """The rows of a bundled query."""
    return store.query(with_parameters(bundled_query(name), parameters), needs).rows


def without_text(sparql: str) -> str:
    """A query with its comments, strings and IRIs blanked, and everything else where it was."""
    return _OPAQUE.sub(lambda found: " " * len(found[0]), sparql)


def with_parameters(sparql: str, parameters: Mapping[str, Parameter]) -> str:
    """Give variables their values. A value is always data, of the type of the default that it replaces."""
    code, declarations = _analyse(sparql)
    edits = []
    for name, given in parameters.items():
        values = [str(given)] if isinstance(given, str | int | float) else given
        for start, end in declarations.get(name, ()):
            rows = (_row(name, value, sparql[start:end].strip()) for value in values)
            edits.append((start, end, " ".join(["", *rows, ""])))
        if name not in declarations:
            opening = _PATTERN_START.match(code)
            if not opening or name not in re.findall(r"[?$](\w+)", code):
                known = ", ".join(declarations) or "any variable that it uses"
                raise QueryError(f"The query has no parameter {name!r}. It takes: {known}.")
            terms = " ".join(_term(name, value, _default_like(value)) for value in map(str, values))
            edits.append((opening.end(), opening.end(), f" VALUES ?{name} {{ {terms} }} "))
    for start, end, text in sorted(edits, reverse=True):
        sparql = sparql[:start] + text + sparql[end:]
    return sparql


def labels_given(sparql: str, *names: str) -> list[str]:
    """The texts that these parameters have in a query."""
    spans = (span for name in names for span in _analyse(sparql)[1].get(name, ()))
    return [text[1:-1] for span in spans for text in _OPAQUE.findall(sparql, *span)]


@lru_cache(maxsize=64)
def _analyse(sparql: str) -> tuple[str, dict[str, list[tuple[int, int]]]]:
    code = without_text(sparql)
    declarations: dict[str, list[tuple[int, int]]] = {}
    found = list(_DECLARATION.finditer(code))
    plain = {each[1] for each in found if "(" not in each[2]}
    for each in found:
        # A table that starts with a parameter looks its values up, and is none itself.
        if "(" not in each[2] or each[1] not in plain:
            declarations.setdefault(each[1], []).append(each.span(2))
    return code, declarations


def _row(name: str, value: str | tuple[str | int, ...], default: str) -> str:
    """In a table, the cells that are not given keep those of its first row."""
    if not default.startswith("("):
        return _term(name, str(value), default)
    cells = _CELL.findall(default.partition(")")[0][1:])
    given = [_term(name, str(each), cell) for each, cell in zip(_cells(value), cells, strict=False)]
    return f"({' '.join(given + cells[len(given) :])})"


def _cells(value: str | tuple[str | int, ...]) -> tuple[str | int, ...]:
    return value if isinstance(value, tuple) else (value,)


def _term(name: str, value: str, default: str) -> str:
    default = default.strip()
    try:
        if _NUMBER.match(default):
            if not _NUMBER.fullmatch(value):
                raise ValueError("not a number")
            return value
        if default and default[0] not in "\"'":
            return str(NamedNode(value.removeprefix("<").removesuffix(">")))
        language = _LANGUAGE.search(default)
        return _string(value) + (language[1] if language else "")
    except ValueError as error:
        raise QueryError(
            f"Bad value {value!r} for {name}: {error}. Give one like {default.split()[0]}."
        ) from error


def _default_like(value: str) -> str:
    """Without a default to go by, text is an English label, as the export's words are."""
    return "0" if _NUMBER.fullmatch(value) else "<iri>" if re.fullmatch(r"<\S+:\S+>", value) else '""@en'


def _string(text: str) -> str:
    # Some stores expand \u escapes before they parse, even after an escaped backslash.
    return re.sub(
        r"\\\\(u|U)|\\.",
        lambda found: rf"\\\U{ord(found[1]):08X}" if found[1] else found[0],
        str(Literal(text)),
    )
