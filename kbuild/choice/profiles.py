"""All that is known of a word in one sense."""

from collections import defaultdict
from dataclasses import dataclass

from kbuild.choice.lookup import WORD_MODULES, WordSense, senses_of_forms
from kbuild.store.queries import ask
from kbuild.store.results import Store

DIMENSIONS = ("attitude", "formality", "force", "concreteness", "floridity", "familiarity")


@dataclass(frozen=True, slots=True)
class Rating:
    score: int
    basis: str
    evidence: str
    quote: str | None


@dataclass(frozen=True, slots=True)
class Statement:
    """A distinction that a dictionary draws. Builds without quotations have no phrase and no quote."""

    kind: str
    frequency: str | None
    strength: str
    concept: str | None
    degree: str | None
    phrase: str | None
    quote: str | None
    source: str
    place: str


@dataclass(frozen=True, slots=True)
class Profile:
    word: str
    pos: str
    cluster: str
    scores: dict[str, Rating]
    """By dimension. One that is missing has no evidence."""
    statements: tuple[Statement, ...]
    hints: tuple[str, ...] = ()
    """What it is inferred to imply."""

    @property
    def denotes(self) -> list[str]:
        return self._ideas("denotation")

    @property
    def implies(self) -> list[str]:
        inferred = [f"inferred: {', '.join(self.hints)}"] if self.hints else []
        return self._ideas("implication") or inferred

    @property
    def suggests(self) -> list[str]:
        return self._ideas("suggestion")

    def _ideas(self, kind: str) -> list[str]:
        ideas = [
            (each.frequency, each.phrase or each.concept) for each in self.statements if each.kind == kind
        ]
        shown = (
            idea if how_often == "usually" else f"{how_often}: {idea}" for how_often, idea in ideas if idea
        )
        return list(dict.fromkeys(shown))


def profiles(store: Store, words_by_sense: dict[str, str]) -> list[Profile]:
    """The profile of each sense, given as its IRI and its word."""
    words = sorted(set(words_by_sense.values()))
    senses = {sense.iri: sense for _, sense in senses_of_forms(store, words)}
    ratings: dict[str, dict[str, Rating]] = defaultdict(dict)
    for _, _, dimension, *rating, iri in ask(store, "pick/scores", WORD_MODULES, word=words):
        if rating[0] is not None:
            ratings[iri][dimension] = Rating(*rating)
    said = defaultdict(list)
    for word, _, *statement, iri in ask(store, "pick/distinctions", WORD_MODULES, word=words):
        said[word].append((senses[iri], Statement(*statement)))
    hints = defaultdict(list)
    for _, _, hint, iri in ask(store, "pick/hints", WORD_MODULES, word=words):
        hints[iri].append(hint)
    named_in = defaultdict(set)
    for sense in senses.values():
        named_in[sense.cluster_iri].add(sense.word)

    def profile(sense: WordSense) -> Profile:
        # An entry that treats several of the words is about this sense, however its words were aligned.
        statements = (
            statement
            for other, statement in said[sense.word]
            if other == sense
            or (other.synset is not None and other.synset == sense.synset)
            or (other.pos == sense.pos and len(named_in[other.cluster_iri]) > max(1, len(words) // 2))
        )
        scores = {name: ratings[sense.iri][name] for name in DIMENSIONS if name in ratings[sense.iri]}
        return Profile(
            sense.word, sense.pos, sense.cluster, scores, tuple(statements), tuple(hints[sense.iri])
        )

    return [profile(senses[iri]) for iri in words_by_sense]
