"""Turtle text, a resource at a time. Terms are strings that are already in Turtle's syntax."""

import re
from functools import lru_cache

from pyoxigraph import Literal

Properties = dict[str, str | int | list[str] | None]
"""Objects by predicate. None and an empty list say nothing."""

# XML 1.0 cannot hold these even as references, and every module must also be writable as RDF/XML.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=2**16)
def string(text: str | None) -> str | None:
    """A plain literal, or None for no text."""
    return str(Literal(_NOT_IN_XML.sub(" ", text))) if text else None


def english(text: str | None) -> str | None:
    return f"{string(text)}@en" if text else None


def strings(texts: list[str] | tuple[str, ...]) -> list[str]:
    return [literal for text in texts if (literal := string(text))]


class Turtle:
    """The statements of one module."""

    def __init__(self) -> None:
        self._blocks: dict[str, str] = {}
        self._introduced: set[str] = set()

    def is_new(self, subject: str) -> bool:
        """True the first time that it is asked about a subject, so that shared things are written once."""
        if subject in self._introduced:
            return False
        self._introduced.add(subject)
        return True

    def add(self, subject: str, properties: Properties) -> None:
        statements = [
            f"{predicate} {', '.join(value) if isinstance(value, list) else value}"
            for predicate, value in properties.items()
            if value or value == 0
        ]
        if earlier := self._blocks.get(subject):
            # A resource's classes come first.
            statements = [*statements, earlier] if "a" in properties else [earlier, *statements]
        if statements:
            self._blocks[subject] = " ;\n  ".join(statements)

    def individual(self, subject: str, classes: str, label: str, properties: Properties) -> None:
        self.add(
            subject, {"a": f"owl:NamedIndividual, {classes}", "rdfs:label": english(label), **properties}
        )

    def text(self) -> str:
        """One block for each subject, in their order: easy to search, to compare and to compress."""
        return "".join(f"{subject} {self._blocks[subject]} .\n" for subject in sorted(self._blocks))
