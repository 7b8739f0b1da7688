"""The facts that pass between the stages of a build.

Words are lower case with spaces. A synset is named by its Princeton WordNet 3.0 identifier,
such as ``02958343-n``; satellite adjectives end in ``-s``.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from kbuild.model.attributes import Category, Concept
from kbuild.model.collocations import Collocation

ALL_WORDS = "*"
"""The word of a distinction that says what a whole cluster shares."""


class Pos(StrEnum):
    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"


class DistinctionClass(StrEnum):
    """The eleven leaf classes of Inkpen and Hirst, the two that their future work names, and advice."""

    DENOTATION = "denotation"
    IMPLICATION = "implication"
    SUGGESTION = "suggestion"
    PEJORATIVE = "pejorative"
    NEUTRAL = "neutral"
    FAVORABLE = "favorable"
    FORMALITY = "formality"
    FORCE = "force"
    CONCRETENESS = "concreteness"
    FLORIDITY = "floridity"
    FAMILIARITY = "familiarity"
    GENERALITY = "generality"
    FIGURATIVENESS = "figurativeness"
    DISCOURAGED = "discouraged"
    PREFERRED = "preferred"

    @property
    def is_denotational(self) -> bool:
        return self in ("denotation", "implication", "suggestion")

    @property
    def is_attitude(self) -> bool:
        return self in ("pejorative", "neutral", "favorable")

    @property
    def is_advice(self) -> bool:
        return self in ("discouraged", "preferred")


class Frequency(StrEnum):
    ALWAYS = "always"
    USUALLY = "usually"
    SOMETIMES = "sometimes"
    SELDOM = "seldom"
    NEVER = "never"


class Strength(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Dimension(StrEnum):
    """A scale from -100 to 100 with 0 as neutral. Attitude runs from pejorative up to favorable."""

    ATTITUDE = "attitude"
    FORMALITY = "formality"
    FORCE = "force"
    CONCRETENESS = "concreteness"
    FLORIDITY = "floridity"
    FAMILIARITY = "familiarity"


class Basis(StrEnum):
    STATED = "stated"
    LABELLED = "labelled"
    INFERRED = "inferred"


class Precedence(IntEnum):
    """Among a word's clusters, the higher comes first."""

    PLAIN = 0
    BOOK = 1
    """An old book's list spans several senses, so it follows the lexicon's."""
    LEXICON = 2
    USER = 3


class Meaning(NamedTuple):
    """A word in one sense, under the name by which the lexicon and the wide vocabulary know it."""

    word: str
    tag: str
    """A synset or, for a sense that WordNet lacks, the part of speech: ``n``, then ``n2``."""

    @property
    def synset(self) -> str | None:
        return self.tag if "-" in self.tag else None

    @property
    def pos(self) -> Pos:
        return _POS_OF_LETTER[self.tag[-1] if "-" in self.tag else self.tag[0]]


_POS_OF_LETTER = {"s": Pos.ADJECTIVE} | {pos.value: pos for pos in Pos}


@dataclass(frozen=True, slots=True)
class Source:
    """A dictionary, corpus or lexicon. Its ``id`` is a short lower-case name that goes into IRIs."""

    id: str
    title: str
    licence: str = ""
    credit: str = ""
    url: str = ""
    notice: str = ""
    """What its licence requires in every copy, in full."""


@dataclass(frozen=True, slots=True)
class PeripheralConcept:
    """An idea that tells near-synonyms apart, under a label of at most four words besides articles."""

    label: str
    synset: str | None = None
    attribute_of: "PeripheralConcept | None" = None
    """The concept that this one is an aspect of, as severity is of criticism."""
    is_shared: bool = False
    """Whether its label means the same in every cluster, or is one entry's own."""


class Origin(NamedTuple):
    basis: Basis
    source: str
    place: str


@dataclass(frozen=True, slots=True)
class Distinction:
    """One thing that an entry says of one of its words. Style classes have no frequency."""

    word: str
    kind: DistinctionClass
    frequency: Frequency | None = None
    strength: Strength = Strength.MEDIUM
    phrase: str = ""
    """The text's own words for the idea; only denotational distinctions have them."""
    concept: PeripheralConcept | None = None
    degree: Strength | None = None
    """How much of the concept: "great haste" is haste to a high degree."""
    sentence: str = ""
    condition: str = ""
    """The one use that it is limited to, such as "as a verb". With a condition it moves no score."""
    reason: str = ""
    """Why a guide gives its advice, in the guide's words."""
    origin: Origin | None = None
    """Where it comes from, if its cluster's own entry does not state it."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A dictionary's list of near-synonyms and its prose about them, without markup."""

    source: str
    key: str
    """Unique in the source, and unchanged when other entries come and go."""
    heading: str
    words: tuple[str, ...]
    """The heading comes first."""
    text: str
    place: str
    """Where a reader finds the entry, with no folder in it: "entry ABANDON, line 461"."""
    pos: Pos | None = None
    marks: tuple[tuple[int, int], ...] = ()
    """The spans of ``text`` that the source sets in italics or bold."""
    antonyms: tuple[str, ...] = ()
    given: tuple[Distinction, ...] = ()
    """Distinctions that the source states as data (a ``defcluster``), or by advice to avoid a word."""
    core: str = ""
    concepts: tuple[PeripheralConcept, ...] = ()
    """The core meaning and the peripheral concepts, where the source names them."""


@dataclass(frozen=True, slots=True)
class Score:
    value: int
    basis: Basis
    source: str
    evidence: str
    """A few words of our own, never a source's sentence: "Wiktionary label: derogatory"."""
    quote: str = ""
    place: str = ""
    """For a stated score, the place of the cluster that states it."""


@dataclass(frozen=True, slots=True)
class Sense:
    """A word as it is meant in one cluster. A dimension without a score has no evidence."""

    word: str
    synset: str | None = None
    sense_keys: tuple[str, ...] = ()
    """WordNet sense keys, best first."""
    likelihood: int = 0
    """In how many of 1,000 uses the word has this sense, over all its parts of speech."""
    scores: Mapping[Dimension, Score] = field(default_factory=dict)
    closeness: int = 80
    """To its cluster's core, from 0 to 100."""
    is_offensive: bool = False
    spelling: str = ""
    """The word with its capitals, if it has any."""
    usage: str = ""
    """For a term for people: ``group``, ``dated`` or ``disputed``."""
    remark: str = ""
    meaning: Meaning | None = None
    """The name under which other clusters can offer it. A dictionary's senses stay in their entry."""


class Neighbour(NamedTuple):
    """A sense of another cluster that can stand in for this one's words."""

    meaning: Meaning
    closeness: int
    source: str


@dataclass(frozen=True, slots=True)
class Cluster:
    """Near-synonyms and how they differ. ``source`` and ``key`` identify it."""

    source: str
    key: str
    label: str
    pos: Pos
    senses: tuple[Sense, ...]
    place: str = ""
    core: str | None = None
    """The synset of the meaning that the words share."""
    core_label: str = ""
    """What the source itself calls that meaning."""
    definition: str = ""
    """Of that meaning, in kbuild's own words."""
    concepts: tuple[PeripheralConcept, ...] = ()
    """Peripheral concepts that the source declares, whether or not a distinction uses them."""
    distinctions: tuple[Distinction, ...] = ()
    """Of its own senses. A neighbour brings those of its own cluster."""
    neighbours: tuple[Neighbour, ...] = ()
    """Closest first."""
    precedence: Precedence = Precedence.USER


@dataclass(frozen=True, slots=True)
class ClusterGroup:
    """Clusters of different dictionaries that treat the same sense, each as (source, key)."""

    clusters: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Clusters for the whole common vocabulary, one for each sense."""

    clusters: tuple[Cluster, ...]
    sources: tuple[Source, ...]
    variants: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Other spellings of a word, which lead to it but are not offered as its near-synonyms."""


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that a build could not read or align, and went on without."""

    source: str
    place: str
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Knowledge:
    """Everything that a build found."""

    sources: tuple[Source, ...]
    clusters: tuple[Cluster, ...] = ()
    groups: tuple[ClusterGroup, ...] = ()
    vocabulary: Vocabulary | None = None
    offensive: Container[Meaning] = ()
    """The slurs and obscenities, which no label may show."""
    corpus: Source | None = None
    concepts: tuple[Concept, ...] = ()
    categories: tuple[Category, ...] = ()
    collocation_corpus: Source | None = None
    collocations: tuple[Collocation, ...] = ()
