"""What a corpus shows of its concepts."""

from dataclasses import dataclass
from enum import StrEnum


class AttributeKind(StrEnum):
    PART = "part"
    QUALITY = "quality"
    ACTIVITY = "activity"
    RELATED_OBJECT = "related-object"
    RELATED_AGENT = "related-agent"


@dataclass(frozen=True, slots=True)
class AttributeLink:
    """An attribute that is typical of a concept."""

    attribute: str
    kind: AttributeKind
    weight: float
    count: int
    synset: str | None = None
    concept_synset: str | None = None
    """The sense of the concept that has this attribute, where it is not the concept's main one."""


@dataclass(frozen=True, slots=True)
class ValueLink:
    """A modifier that is typical of a concept, with the attribute that it is a value of, if known."""

    value: str
    weight: float
    count: int
    attribute: str | None = None
    attribute_synset: str | None = None


@dataclass(frozen=True, slots=True)
class Concept:
    """A noun of a corpus. One that WordNet lacks has no synset, and ``parent`` is its head noun's."""

    word: str
    synset: str | None = None
    parent: str | None = None
    attributes: tuple[AttributeLink, ...] = ()
    values: tuple[ValueLink, ...] = ()


@dataclass(frozen=True, slots=True)
class Category:
    """Concepts that were clustered together, labelled by the attributes that they share."""

    concepts: tuple[str, ...]
    shared_attributes: tuple[str, ...]
