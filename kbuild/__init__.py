"""Near-synonym differences and concept attributes, as an OWL ontology."""

import logging
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from kbuild.errors import InputError, KbuildError, MissingDataError, QueryError, UnknownWordError

if TYPE_CHECKING:
    from kbuild import merging
    from kbuild.building.pipeline import build
    from kbuild.knowledge_base import KnowledgeBase, load

__version__ = "0.3.0"
__all__ = [
    "InputError",
    "KbuildError",
    "KnowledgeBase",
    "MissingDataError",
    "QueryError",
    "UnknownWordError",
    "build",
    "load",
    "merging",
]

# Without a handler, Python would print the library's warnings.
logging.getLogger(__name__).addHandler(logging.NullHandler())

# Imported on first use, so that asking never pays for building.
_HOMES = {"KnowledgeBase": "knowledge_base", "load": "knowledge_base", "build": "building.pipeline"}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"kbuild.{_HOMES[name]}"), name)
    if name.isidentifier() and not name.startswith("_") and find_spec(f"kbuild.{name}"):
        return import_module(f"kbuild.{name}")
    raise AttributeError(f"module 'kbuild' has no attribute {name!r}")
