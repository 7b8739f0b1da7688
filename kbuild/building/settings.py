"""What to build, from options and a configuration file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode

from kbuild.errors import InputError, KbuildError
from kbuild.mapper.formats import SUFFIXES
from kbuild.mapper.names import digest
from kbuild.mapper.presentation import Presentation
from kbuild.model import Source
from kbuild.sources.catalog import SOURCES
from kbuild.support.files import read_toml
from kbuild.support.manifest import RELEASE_NAME

_LONGEST_NAME = 40
_PATHS = ("dictionaries", "corpora", "corrections", "cues", "patterns", "terms", "link_corrections")
_BUILT_IN_NAMES = (*SOURCES, "paper")


@dataclass(frozen=True, kw_only=True)
class Settings(Presentation):
    """Each field is a key of the configuration file, and a keyword of `kbuild.build`."""

    name: str = ""
    """By default, made from the names of the sources."""
    dictionaries: tuple[str, ...] = ()
    corpora: tuple[str, ...] = ()
    corrections: str = ""
    cues: str = ""
    patterns: str = ""
    terms: tuple[str, ...] = ()
    link_corrections: str = ""
    general_corpus: bool = False
    """Whether the corpus is general English: then definitions are mined too, and no terms or citations."""
    vocabulary: bool | None = None
    """Whether to build the wide vocabulary; by default, only when Wiktionary is among the sources."""
    attributes: bool = True
    collocations: bool = True
    words: tuple[str, ...] = ()
    subtrees: tuple[str, ...] = ()
    corpus_title: str = ""
    corpus_licence: str = ""
    corpus_credit: str = ""

    @property
    def corpus(self) -> Source:
        names = ", ".join(Path(name).resolve().name for name in self.corpora)
        return Source(
            "corpus" if self.name == RELEASE_NAME else f"corpus-{self.name}",
            self.corpus_title or names or "The dictionaries' definitions and examples",
            self.corpus_licence,
            self.corpus_credit,
        )


def read_settings(config: str | PathLike[str] | None, options: Mapping[str, Any]) -> Settings:
    """Options that are not None override the file."""
    values = _read_config(Path(config)) if config else {}
    try:
        values |= {key: _checked(key, value) for key, value in options.items() if value is not None}
    except ValueError as error:
        raise KbuildError("{}. {}.".format(*error.args)) from error
    named = (*values.get("dictionaries", ()), *values.get("corpora", ()))
    stems = sorted({Path(each).resolve().name.partition(".")[0] for each in named})
    values["name"] = values.get("name") or _default_name(stems)
    return Settings(**values)


def _default_name(stems: list[str]) -> str:
    name = re.sub(r"[^a-z0-9]+", "-", "-".join(stems).lower()).strip("-")
    is_usable = name and name != RELEASE_NAME and len(name) <= _LONGEST_NAME
    return name if is_usable else f"{name[:_LONGEST_NAME]}-{digest(*stems)}".lstrip("-")


def _read_config(path: Path) -> dict[str, Any]:
    table = read_toml(path, 'Write each setting as key = "value", paths with /')
    values = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_").replace("license", "licence")
        try:
            values[key] = _checked(key, value)
        except ValueError as error:
            problem, remedy = error.args
            raise InputError(path, problem, remedy, f"key {written}") from error
        if key in _PATHS:
            each = values[key]
            values[key] = (
                _beside(path, each) if isinstance(each, str) else tuple(_beside(path, one) for one in each)
            )
    return values


def _beside(config: Path, name: str) -> str:
    path = config.parent / Path(name).expanduser()
    return name if not name or (name in _BUILT_IN_NAMES and not path.exists()) else str(path)


def _checked(key: str, value: Any) -> Any:
    """A setting in its proper type. A ``ValueError`` holds the problem and the remedy."""
    defaults = {field.name: field.default for field in fields(Settings)}
    if key not in defaults:
        raise ValueError(
            f"{key!r} is not a setting", f"Use {', '.join(get_close_matches(key, defaults) or defaults)}"
        )
    if not isinstance(defaults[key], str | tuple):
        if not isinstance(value, bool):
            raise ValueError(f"{key} is {value!r}", "Set it to true or false, without quotes")
        return value
    is_list = isinstance(defaults[key], tuple)
    items = value if is_list and isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str | PathLike) for item in items):
        raise ValueError(
            f"{key} is {value!r}", f"Set it to {'a list of texts' if is_list else 'a text'} in quotes"
        )
    texts = tuple(dict.fromkeys(map(str, items)))
    if key in _PATHS and not all(map(str.isprintable, texts)):
        raise ValueError(
            f"{key} is {value!r}, in which a backslash was taken as an escape", "Write paths with /"
        )
    if key == "formats" and (not texts or set(texts) - SUFFIXES.keys()):
        raise ValueError(f"formats is {value!r}", f"Choose from {', '.join(SUFFIXES)}")
    if key == "base_iri":
        return _iri(key, texts[0]) + ("" if texts[0].endswith("/") else "/")
    if key == "licence" and value:
        return _iri(key, texts[0])
    return texts if is_list else texts[0]


def _iri(key: str, text: str) -> str:
    try:
        if key == "base_iri" and re.search("['#?]", text):
            raise ValueError("it holds ', # or ?")
        return NamedNode(text).value
    except ValueError as error:
        raise ValueError(
            f"{key} {text!r} will not do as an IRI: {error}", "Give one like https://example.org/kb/"
        ) from error
