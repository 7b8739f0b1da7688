"""All that is known of a word in one sense."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from kbuild.choice.collocations import collocations_of
from kbuild.choice.lookup import WordSense, about_words, senses_of_forms
from kbuild.choice.notes import in_words, notes
from kbuild.model import Precedence
from kbuild.model.collocations import Collocation
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

DIMENSIONS = ("attitude", "formality", "force", "concreteness", "floridity", "familiarity")


@dataclass(frozen=True, slots=True)
class Rating:
    score: int
    basis: str
    evidence: str
    quote: str | None
    reading: str
    """The score in words, such as "informal"."""


@dataclass(frozen=True, slots=True)
class Statement:
    """A distinction that a source draws. Builds without quotations have no phrase and no quote."""

    kind: str
    frequency: str | None
    strength: str
    concept: str | None
    degree: str | None
    phrase: str | None
    quote: str | None
    source: str
    place: str
    basis: str
    condition: str | None
    reason: str | None


@dataclass(frozen=True, slots=True)
class Profile:
    word: str
    pos: str
    cluster: str
    scores: dict[str, Rating]
    """By dimension. One that is missing has no evidence."""
    statements: tuple[Statement, ...]
    definition: str
    note: str
    """One sentence, made from the facts."""
    collocations: tuple[Collocation, ...]
    """Of the word in this part of speech, strongest first."""

    @property
    def hints(self) -> list[str]:
        """What it is only inferred to convey."""
        return [each.concept for each in self.statements if each.concept and each.basis == "inferred"]

    @property
    def denotes(self) -> list[str]:
        return self._ideas("denotation")

    @property
    def implies(self) -> list[str]:
        return self._ideas("implication")

    @property
    def suggests(self) -> list[str]:
        return self._ideas("suggestion")

    def _ideas(self, kind: str) -> list[str]:
        ideas = [
            (each.frequency, each.phrase or each.concept)
            for each in self.statements
            if each.kind == kind and not each.condition
        ]
        shown = (
            idea if how_often == "usually" else f"{how_often}: {idea}" for how_often, idea in ideas if idea
        )
        return list(dict.fromkeys(shown))


def profiles(store: Store, words_by_sense: dict[str, str]) -> list[Profile]:
    """The profile of each sense, given as its IRI and its word."""
    words = sorted({word.lower() for word in words_by_sense.values()})
    about = about_words(words, Reach.FACTS)
    senses = {sense.iri: sense for _, sense in senses_of_forms(store, words)}
    ratings: dict[str, dict[str, Rating]] = defaultdict(dict)
    for _, _, dimension, score, basis, evidence, quote, iri in ask(store, "pick/scores", about, word=words):
        if score is not None:
            ratings[iri][dimension] = Rating(score, basis, evidence, quote, in_words(dimension, score))
    said = defaultdict(list)
    for word, _, *statement, iri, _ in ask(store, "pick/distinctions", about, word=words):
        said[word].append((senses[iri], Statement(*statement)))
    named_in = Counter(sense.cluster_iri for sense in senses.values())
    company = collocations_of(store, [(senses[iri].word, senses[iri].pos) for iri in words_by_sense])
    sentences = notes(store, words_by_sense, about)

    def applies(statement: Statement, made_of: WordSense, sense: WordSense) -> bool:
        if made_of == sense or made_of.synset is None or made_of.synset != sense.synset:
            return made_of == sense
        # An old book's entry must compare some of these very words. Without its phrase, what it says that
        # a word denotes is a scrap of a definition.
        is_a_scrap = statement.kind == "denotation" and not statement.phrase
        return made_of.precedence == Precedence.USER or (named_in[made_of.cluster_iri] > 1 and not is_a_scrap)

    def profile(sense: WordSense) -> Profile:
        return Profile(
            words_by_sense[sense.iri],
            sense.pos,
            sense.cluster,
            {name: ratings[sense.iri][name] for name in DIMENSIONS if name in ratings[sense.iri]},
            tuple(statement for other, statement in said[sense.word] if applies(statement, other, sense)),
            sense.definition or "",
            sentences[sense.iri],
            tuple(company[sense.word, sense.pos]),
        )

    return [profile(senses[iri]) for iri in words_by_sense]
