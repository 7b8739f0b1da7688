"""How surely a sense has a nuance, and why. Only a question about a nuance imports this, and so numpy."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbuild.choice.lookup import about_words, base_forms, normalise, senses_of_forms
from kbuild.choice.ranking import Candidate
from kbuild.choice.wishes import BASES, Wishes
from kbuild.english.inflection import content_words, plainer_forms
from kbuild.english.meanings import BAG_SIZE, DEFINERS, SCALES, Bags, Floats, meanings, padded
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

WEIGHTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

_POINTS = 150
_OFTEN = {"always": 1.0, "usually": 0.93, "sometimes": 0.67, "seldom": -0.27, "never": -0.67}
# A sense that is less likely than this to have a nuance is taken not to.
LIKELY = 0.25
# What is left of the likeness between "hope" and "without hope".
_IF_DENIED = 0.4
# A word's later definitions are of its rarer senses.
_LATE = 0.05 * np.array([DEFINERS[:place].count(source) for place, source in enumerate(DEFINERS)], np.float32)
_SAME = 0.99

Clues = dict[str, Floats]
"""For each kind of clue, one number a sense."""


class Statement(NamedTuple):
    evidence: str
    basis: str
    frequency: str
    concept: str
    keywords: frozenset[str]


class Sense(NamedTuple):
    iri: str
    word: str
    pos: str
    heading: str
    """Of its own cluster: its closest words."""
    likelihood: int
    definition: str
    scores: list[int]
    """On each of ``SCALES``."""
    familiarity: int
    is_delicate: bool
    """A name for people, or a slur: nothing is guessed about it."""
    statements: list[Statement]


class Finding(NamedTuple):
    strength: float
    """Up to 1, and below 0 if the sense is said to lack the nuance."""
    basis: str = "inferred"
    reason: str = ""
    is_said: bool = False
    """Whether a distinction names the nuance, so that nothing was guessed."""


def with_nuances(store: Store, wishes: Wishes, among: Sequence[Candidate]) -> list[Candidate]:
    """The candidates, with points for each nuance that is wanted or is to be avoided."""
    senses, among = read_senses(store, among, wishes.basis), list(among)
    for sign, texts in ((1, wishes.implies), (-1, wishes.avoids)):
        for nuance in map(Nuance, texts):
            clues = nuance.clues(senses, among)
            seem_to = (chance("nuance", clues) >= LIKELY) & (not names_people(store, nuance))
            findings = nuance.findings(senses, clues, wishes.basis, seem_to)
            among = [
                credited(each, found, sign * _POINTS * found.strength)
                for each, found in zip(among, findings, strict=True)
            ]
    return among


def names_people(store: Store, nuance: "Nuance") -> bool:
    """Word vectors hold stereotypes, so no word is guessed to imply a group of people."""
    usual = dict(reversed(senses_of_forms(store, [nuance.text, *content_words(nuance.text)])))
    return any(sense.usage for sense in usual.values())


def credited(candidate: Candidate, found: Finding, points: float) -> Candidate:
    if not points:
        return candidate
    return candidate._replace(
        points=candidate.points + round(points),
        basis=min(candidate.basis, found.basis),
        reason=f"{candidate.reason} | {found.reason}",
    )


def read_senses(store: Store, among: Sequence[Candidate], basis: str) -> list[Sense]:
    """One for each candidate, with its distinctions of this ``basis`` or a stronger one."""
    iris = list(dict.fromkeys(each.sense for each in among))
    about = about_words(iris, Reach.FACTS)
    keywords = defaultdict(set)
    for *statement, keyword in ask(store, "pick/keywords", about, among=iris):
        keywords[tuple(statement)].add(keyword)
    said = defaultdict(list)
    for (iri, evidence, its_basis, frequency, concept), words in keywords.items():
        if its_basis in BASES[BASES.index(basis) :]:
            said[iri].append(Statement(evidence, its_basis, frequency, concept, frozenset(words)))
    senses = {
        iri: Sense(
            iri,
            word.lower(),
            pos,
            heading,
            likelihood,
            definition or "",
            [score or 0 for score in scores],
            familiarity or 0,
            bool(offensive or usage),
            said[iri],
        )
        for iri, word, pos, heading, likelihood, definition, *scores, familiarity, offensive, usage in ask(
            store, "pick/traits", about, among=iris
        )
    }
    return [senses[each.sense] for each in among]


def chance(model: str, clues: Mapping[str, Floats], temperature: float = 1) -> Floats:
    """A higher ``temperature`` keeps very likely senses apart."""
    weights = WEIGHTS[model]
    odds = weights["intercept"] + sum(weights[name] * values for name, values in clues.items())
    return np.asarray(1 / (1 + np.exp(-odds / temperature)), np.float32)


def definitions_of(senses: Sequence[Sense]) -> Bags:
    return meanings().looked_up("definitions", ((each.word, each.pos) for each in senses))


def best_definition(values: Floats) -> Floats:
    """From a value for each of a word's definitions, one for the word."""
    return np.asarray((values - _LATE).max(axis=-1))


class Nuance:
    """An idea in a few words, such as "secretly" or "under oath"."""

    def __init__(self, text: str) -> None:
        self.text = normalise(text)
        self._table = table = meanings()
        bag = padded([numbers := table.numbers(self.text)], min(len(numbers), BAG_SIZE) or 1)[0]
        self._direction = table.directions(bag)
        self._shares = table.weights[abs(bag)] / (table.weights[abs(bag)].sum() or 1)
        cosines = table.likeness(table.directions(bag[:, None])).clip(0)
        # Opposites have similar vectors, so "weak" would pass for "strength".
        opposed = table.likeness(table.directions(table.opposites[abs(bag), None]))
        cosines = np.where(opposed > cosines, cosines * _IF_DENIED, cosines)
        affirmed, denied = (cosines * np.where(agrees, 1, _IF_DENIED) for agrees in (bag > 0, bag < 0))
        # A negative number counts from the end, and so finds the likeness of a word that is denied.
        self._likeness = np.concatenate([affirmed, denied[:0:-1]], dtype=np.float32)
        self._forms = [] if (bag < 0).any() else [_plain_forms(word) for word in content_words(self.text)]
        self._denied = {table.words[-number] for number in numbers if number < 0}

    def match(self, bags: Bags, power: int = 1) -> Floats:
        """How well a bag's words meet each word of the nuance. A higher power asks for closer words."""
        return np.asarray(self._likeness[bags].max(axis=-2) ** power @ self._shares)

    def cosine(self, bags: Bags) -> Floats:
        return self._table.directions(bags) @ self._direction

    def clues(self, senses: Sequence[Sense], among: Sequence[Candidate]) -> Clues:
        table, defined = self._table, definitions_of(senses)
        concepts = padded([self._concepts(each) for each in senses], BAG_SIZE)
        noted = np.hstack([concepts, table.bags([each.definition for each in senses])])
        everything = np.hstack([noted, defined.reshape(len(senses), -1)])
        # Whoever asks for a nuance wants more of it than the word itself has.
        scores, groups = np.array([each.scores for each in senses]), [each.group for each in among]
        own = {each.group: scores[place] for place, each in enumerate(among) if each.closeness == 100}
        if all(each.closeness == 100 for each in among):
            own = {}
        rises = (scores - np.array([own.get(group, [0] * len(SCALES)) for group in groups])) / 50
        return {
            "concepts": self.cosine(concepts),
            "note": self.match(noted),
            "whole_definition": best_definition(self.cosine(defined)),
            "anywhere": self.match(everything),
            "closely_anywhere": self.match(everything, 2),
            "word": self.cosine(table.bags([each.word for each in senses])),
            **dict(zip(SCALES, (rises * (table.scales @ self._direction)).T, strict=True)),
        }

    def findings(
        self, senses: Sequence[Sense], clues: Clues, basis: str, seem_to: NDArray[np.bool]
    ) -> list[Finding]:
        """A distinction that names the nuance is believed. Of the other senses, some ``seem_to`` have it."""
        findings = []
        for place, (sense, guess) in enumerate(zip(senses, chance("nuance", clues).tolist(), strict=True)):
            found = self._said(sense)
            if seem_to[place] and basis == "inferred" and not (found.is_said or sense.is_delicate):
                reasons = self._reasons(sense, {scale: float(clues[scale][place]) for scale in SCALES})
                found = max(reasons)._replace(strength=guess)
            findings.append(found)
        return findings

    def _said(self, sense: Sense) -> Finding:
        named = (
            Finding(_OFTEN[each.frequency] * share, each.basis, each.evidence, is_said=True)
            for each in sense.statements
            # That a word never implies haste also answers a question about undue haste.
            if (share := self._share_named(each)) and (abs(share) == 1 or _OFTEN[each.frequency] < 0)
        )
        return max(named, default=Finding(0))

    def _share_named(self, statement: Statement) -> float:
        """It is -1 if the statement names what the nuance denies."""
        if self.text == statement.concept.lower() or self.text in statement.keywords:
            return 1
        if self._denied and self._denied <= statement.keywords:
            return -1
        return sum(not forms.isdisjoint(statement.keywords) for forms in self._forms) / (
            len(self._forms) or 1
        )

    def _concepts(self, sense: Sense) -> list[int]:
        return [number for _, text in _held(sense) for number in self._table.numbers(text)]

    def _reasons(self, sense: Sense, leanings: Mapping[str, float]) -> Iterator[Finding]:
        """Each clue in words, with how well it fits."""
        for statement, text in _held(sense):
            fit = float(self.match(self._table.bags([text]))[0])
            if self._share_named(statement) > 0:
                yield Finding(fit + 0.2, statement.basis, statement.evidence)
            yield Finding(fit + 0.1, reason=f'{statement.evidence}, which is like "{self.text}"')
        bags = np.vstack([self._table.bags([sense.definition]), definitions_of([sense])[0]])
        fits = self.match(bags) - np.r_[-0.05, _LATE]
        best = int(fits.argmax())
        whose = f"a definition in {DEFINERS[best - 1]}" if best else "its definition"
        yield Finding(float(fits[best]), reason=f"{whose} has {self._closest_word(bags[best])}")
        fit = float(self.cosine(self._table.bags([sense.word]))[0])
        yield Finding(fit - 0.1, reason=f'the word is related to "{self.text}" (word vectors)')
        for scale, leaning in leanings.items():
            yield Finding(min(leaning / 4, 0.7), reason=f'its {scale} score leans towards "{self.text}"')

    def _closest_word(self, bag: Bags) -> str:
        number = bag[(self._likeness[bag] @ self._shares).argmax()]
        word = f'"{self._table.words[abs(number)]}"{" denied" * bool(number < 0)}'
        return word if self._likeness[number].max() > _SAME else f'{word}, which is like "{self.text}"'


def _held(sense: Sense) -> list[tuple[Statement, str]]:
    """What is said to hold of a sense, each with its idea in words."""
    held = (each for each in sense.statements if _OFTEN[each.frequency] > 0)
    return [(each, each.concept or " ".join(sorted(each.keywords))) for each in held]


def _plain_forms(word: str) -> set[str]:
    """A word, and what it may be a form of."""
    words = [word]
    for _ in range(2):  # "Forcefully" is two steps from force.
        words += [plainer for each in words for plainer in plainer_forms(each) if len(plainer) > 3]
    return {base for each in words for base in base_forms(each)}
