"""What a corpus shows of its concepts."""

from dataclasses import dataclass
from enum import StrEnum


class AttributeKind(StrEnum):
    PART = "part"
    QUALITY = "quality"
    ACTIVITY = "activity"
    RELATED_OBJECT = "related-object"
    RELATED_AGENT = "related-agent"


class LinkBasis(StrEnum):
    MINED = "mined"
    WORDNET = "wordnet"
    """WordNet lists the part."""
    INHERITED = "inherited"
    """A more general concept has the part."""
    STATED = "stated"
    """The user's corrections add the link."""


@dataclass(frozen=True, slots=True)
class Citation:
    file: str
    sentence: str


@dataclass(frozen=True, slots=True)
class AttributeLink:
    """An attribute that is typical of a concept. Only a mined one has a weight and a count."""

    attribute: str
    kind: AttributeKind
    weight: float | None = None
    count: int | None = None
    synset: str | None = None
    """The attribute's sense, if WordNet has it and the choice is sure."""
    concept_synset: str | None = None
    """The sense of the concept that has this attribute, where it is not the concept's main one."""
    sure_of_concept: bool = True
    """Whether it is known which sense of the concept has the attribute."""
    basis: LinkBasis = LinkBasis.MINED
    source: str | None = None
    """The id of the source, where that is not the corpus."""
    inherited_from: str | None = None
    citations: tuple[Citation, ...] = ()


@dataclass(frozen=True, slots=True)
class ValueLink:
    """A modifier that is typical of a concept, with the attribute that it is a value of, if known."""

    value: str
    weight: float
    count: int
    attribute: str | None = None
    attribute_synset: str | None = None
    sure_of_concept: bool = True
    citations: tuple[Citation, ...] = ()


@dataclass(frozen=True, slots=True)
class Concept:
    """A noun of a corpus, in its main sense. A term that WordNet lacks has no synset."""

    word: str
    synset: str | None = None
    parent: str | None = None
    """The nearest synset above a term."""
    attributes: tuple[AttributeLink, ...] = ()
    """Grouped by the concept's sense, the main one first."""
    values: tuple[ValueLink, ...] = ()
    parent_term: str | None = None
    """The term between it and ``parent``, if there is one."""
    other_forms: tuple[str, ...] = ()
    """The spellings and abbreviations that were counted as this word."""


@dataclass(frozen=True, slots=True)
class Category:
    """Concepts that were clustered together, labelled by the attributes that they share."""

    concepts: tuple[str, ...]
    shared_attributes: tuple[str, ...]
