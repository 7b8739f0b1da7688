"""Near-synonym differences and concept attributes, as an OWL ontology."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kbuild.errors import InputError, KbuildError, MissingDataError, QueryError, UnknownWordError

if TYPE_CHECKING:
    from kbuild.building.pipeline import build
    from kbuild.knowledge_base import KnowledgeBase, load

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "KbuildError",
    "KnowledgeBase",
    "MissingDataError",
    "QueryError",
    "UnknownWordError",
    "build",
    "load",
]

# Imported on first use, so that asking never pays for building.
_HOMES = {"KnowledgeBase": "knowledge_base", "load": "knowledge_base", "build": "building.pipeline"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kbuild' has no attribute {name!r}")
    return getattr(import_module(f"kbuild.{_HOMES[name]}"), name)
