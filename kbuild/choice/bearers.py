"""Choosing the words that mean what a word does and add a nuance, in its clusters or beyond them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kbuild.choice.lookup import WordSense, senses_of_forms
from kbuild.choice.nuances import (
    LIKELY,
    Clues,
    Finding,
    Nuance,
    Sense,
    best_definition,
    chance,
    credited,
    definitions_of,
    names_people,
    read_senses,
)
from kbuild.choice.ranking import Candidate, Ranked
from kbuild.choice.wishes import Wishes
from kbuild.english.meanings import Floats, meanings
from kbuild.model import Precedence
from kbuild.store.results import Store

_ALIKE, _SHORTLIST = 300, 20
# Words from beyond are offered for this many of a word's senses, in each part of speech.
_USUAL_SENSES = 4
_BEYOND, _LEAST_CLOSE, _MOST_CLOSE = 0, 40, 75
# A word whose fit, from 0 to 1, is below this is far-fetched.
_PLAUSIBLE, _TEMPERATURE = 0.4, 4
# The best fit of all needs only this chance of having the nuance.
_FAINT = 0.06
# Whoever asks for a nuance wants another word, unless none fits as well as this.
_THE_WORD_ITSELF = 0.5

Cluster = tuple[WordSense, Sequence[Ranked]]


class Field(NamedTuple):
    """The senses that compete. A candidate's group is the number of its cluster."""

    among: list[Candidate]
    senses: list[Sense]


def bearers(store: Store, clusters: Sequence[Cluster], wishes: Wishes) -> list[Candidate]:
    """The clusters' members, and other words that have a nuance: *pilgrimage* for a religious *trip*.

    A word that has one scores 100, and up to 100 more for how well it fits.
    """
    nuances = [Nuance(text) for text in wishes.implies]
    field = gather(store, clusters, nuances, wishes.basis)
    among, nearness = list(field.among), nearness_clues(field, clusters)
    is_another = np.array([each.sense != clusters[each.group][0].iri for each in among])
    for nuance in nuances:
        clues = nuance.clues(field.senses, field.among)
        has_it = chance("nuance", clues)
        fits = chance("choice", clues | nearness | joint_clues(field, clusters, nuance), _TEMPERATURE)
        in_play = fits * (is_another & (fits >= _PLAUSIBLE) & (has_it >= _FAINT))
        seem_to = (in_play > 0) & ((has_it >= LIKELY) | (in_play == in_play.max()))
        seem_to &= not names_people(store, nuance)
        for place, found in enumerate(nuance.findings(field.senses, clues, wishes.basis, seem_to)):
            fit = _fit(among[place], clusters[among[place].group][0], found, float(fits[place]))
            among[place] = credited(among[place], found, 100 * fit)

    members = [each for each in among if each.closeness != _BEYOND]
    closeness = (100 * nearness["like_the_cluster"]).clip(_LEAST_CLOSE, _MOST_CLOSE)
    # A word from beyond is offered once, where it fits best.
    beyond = {
        field.senses[place].word: each._replace(closeness=int(closeness[place]))
        for place, each in sorted(enumerate(among), key=lambda pair: pair[1].points)
        if each.closeness == _BEYOND and each.points > 0
    }
    return [
        each._replace(points=each.points + 100 - each.closeness) if each.points > 0 else each
        for each in (*members, *beyond.values())
    ]


def _fit(candidate: Candidate, meant: WordSense, found: Finding, guess: float) -> float:
    if found.strength <= 0:
        return found.strength
    if candidate.sense == meant.iri:
        return _THE_WORD_ITSELF * found.strength
    if candidate.closeness == _BEYOND:
        return guess if guess >= _PLAUSIBLE else 0
    # A user's own dictionary is taken at its word.
    return found.strength if found.is_said and meant.precedence == Precedence.USER else guess


def gather(store: Store, clusters: Sequence[Cluster], nuances: Sequence[Nuance], basis: str) -> Field:
    among = [
        Candidate(row.sense, row.closeness, group) for group, (_, rows) in enumerate(clusters) for row in rows
    ]
    if basis == "inferred":
        for word, pos in dict.fromkeys((meant.word, meant.pos) for meant, _ in clusters):
            groups = [at for at, (meant, _) in enumerate(clusters) if (meant.word, meant.pos) == (word, pos)]
            # No word is guessed to be a kind of some group of people.
            if any(clusters[group][0].usage for group in groups):
                continue
            members = {word, *(row.word.lower() for group in groups for row in clusters[group][1])}
            words = {each for nuance in nuances for each in _shortlist(word, pos, nuance, members)}
            found = [each for _, each in senses_of_forms(store, words) if each.pos == pos]
            words -= {each.word for each in found if each.usage}
            # A spelling with capitals is a name.
            beyond = [each for each in found if each.spelling in words]
            among += [
                Candidate(sense, _BEYOND, group)
                for sense in dict.fromkeys(each.iri for each in beyond)
                for group in groups[:_USUAL_SENSES]
            ]
    senses = read_senses(store, among, basis)
    # Definitions are looked up by word, so one delicate sense could be the reason for another.
    delicate = {each.word for each in senses if each.is_delicate}
    safe = [
        at for at, each in enumerate(among) if each.closeness != _BEYOND or senses[at].word not in delicate
    ]
    return Field([among[at] for at in safe], [senses[at] for at in safe])


def _shortlist(word: str, pos: str, nuance: Nuance, members: set[str]) -> Iterator[str]:
    """Of the words that are like a word, kinds of it or defined by it, those that best fit a nuance."""
    table = meanings()
    entries, name = table.entries(pos), table.bags([word])
    if not name.any():
        return
    like_it = _likeness_to(word)
    alike = like_it[entries.names].sum(axis=1) / np.count_nonzero(entries.names, axis=1).clip(1)
    is_a_kind = (entries.kinds == _number(word)).any(axis=1)
    is_defined_by_it = (entries.definitions == _number(word)).any(axis=(1, 2))
    pool = np.flatnonzero(is_a_kind | is_defined_by_it | (alike >= np.partition(alike, -_ALIKE)[-_ALIKE]))
    has_it, names_it = (
        nuance.match(entries.definitions[pool]),
        like_it[entries.definitions[pool]].max(axis=-1),
    )
    fit = (
        1.5 * (best_definition(has_it) + nuance.cosine(entries.names[pool]) + alike[pool])
        + best_definition(has_it * names_it)
        + best_definition(names_it)
        + 0.5 * is_a_kind[pool]
    )
    best = [entries.words[place] for place in pool[np.argsort(-fit, kind="stable")]]
    yield from [each for each in best if each and each not in members][:_SHORTLIST]


def nearness_clues(field: Field, clusters: Sequence[Cluster]) -> Clues:
    """Whether each sense means what the word asked about does, and is one that a writer would use."""
    table, senses = meanings(), field.senses
    groups = [each.group for each in field.among]
    meant = [clusters[group][0] for group in groups]
    words = table.directions(table.bags([each.word for each in senses]))
    own = table.directions(table.bags([each.word for each, _ in clusters]))
    members = table.bags([", ".join(row.word for row in rows) for _, rows in clusters])
    numbers = np.array([[_number(each.word)] for each in meant])
    theirs, ours = ([(each.word, each.pos) for each in some] for some in (senses, meant))
    fields, own_fields = table.looked_up("fields", theirs), table.looked_up("fields", ours)
    closeness, likelihood, familiarity, usual = np.array(
        [
            (each.closeness / 100, sense.likelihood, sense.familiarity / 50, its.likelihood)
            for each, sense, its in zip(field.among, senses, meant, strict=True)
        ]
    ).T
    definitions = table.bags([each.definition for each in senses])
    headings = table.bags([each.heading for each in senses])
    return {
        "closeness": closeness,
        "member": closeness > 0,
        "like_the_word": (words * own[groups]).sum(axis=1),
        "like_the_cluster": (table.directions(headings) * table.directions(members)[groups]).sum(axis=1),
        "other_field": (fields > 0) & (own_fields > 0) & (fields & own_fields == 0),
        "kind_of_it": (table.looked_up("kinds", theirs) == numbers).any(axis=1),
        "defined_by_it": (definitions == numbers).any(axis=1),
        "usual_cluster": np.log(usual + 20),
        "usual_sense": np.log(likelihood + 20),
        "familiar": familiarity,
        "rare_or_commonplace": familiarity**2,
        "phrase": np.array([" " in each.word for each in senses]),
    }


def joint_clues(field: Field, clusters: Sequence[Cluster], nuance: Nuance) -> Clues:
    """Whether one definition has both the word and the nuance, as "to walk with difficulty" does."""
    defined, words = definitions_of(field.senses), [clusters[each.group][0].word for each in field.among]
    likeness = {word: _likeness_to(word) for word in set(words)}
    names_it = np.array([likeness[word][bags] for word, bags in zip(words, defined, strict=True)]).max(
        axis=-1
    )
    return {
        "defined_by_its_like": best_definition(names_it),
        "defined_by_both": best_definition(names_it * nuance.match(defined)),
    }


def _likeness_to(word: str) -> Floats:
    """By a word's number. One that is denied, and so counts from the end, has none."""
    table = meanings()
    cosines = table.likeness(table.directions(table.bags([word])))[:, 0]
    return np.concatenate([cosines, np.zeros_like(cosines)])


def _number(word: str) -> int:
    """Of a single word. No bag holds the number of any other."""
    numbers = meanings().numbers(word)
    return numbers[0] if len(numbers) == 1 and " " not in word else len(meanings().words)
