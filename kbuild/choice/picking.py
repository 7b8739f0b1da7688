"""Ranking near-synonyms."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby

from kbuild.choice.lookup import (
    WordSense,
    find_senses,
    normalise,
    senses_as_inflection,
)
from kbuild.choice.ranking import Ranked, rank
from kbuild.choice.senses import closest_senses, plausibility
from kbuild.choice.wishes import Wishes
from kbuild.errors import KbuildError
from kbuild.store.results import Store

MAX_WORDS = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Choice:
    """A word's place in a ranking. The highest score is best, and equal scores share a rank."""

    cluster: str
    pos: str
    rank: int
    word: str
    score: int
    basis: str
    """``stated``, ``labelled``, ``inferred`` or ``none``; with several wishes, the weakest."""
    evidence: str
    sense: str = field(default="", repr=False)
    """The IRI of the word's sense."""


def pick_near_synonyms(
    store: Store, word: str, wishes: Wishes, pos: str | None, context: str | None
) -> list[Choice]:
    clusters = _clusters(store, [normalise(word)], wishes, lambda row: pos in (None, row.pos))
    if not clusters or context:
        own_senses = find_senses(store, word, pos)
        # A form such as "blunders" may be a word in its own right, with no near-synonyms.
        senses = own_senses if clusters else senses_as_inflection(store, normalise(word), pos)
        likely = plausibility(store, senses, context) if senses else {}
        meant = {sense.cluster_iri: likely[sense.iri] for sense in reversed(senses)}
        words = sorted({sense.word for sense in senses}) or [""]
        clusters = clusters or _clusters(store, words, wishes, lambda row: row.cluster_iri in meant)
        if context:
            clusters.sort(key=lambda rows: -meant[rows[0].cluster_iri])
    if not clusters:
        log.info("%r has no near-synonym to offer here. Name other words to rank it among them.", word)
    if wishes.implies and not context:
        # Whoever asks for a nuance means the senses that have it.
        clusters.sort(key=lambda rows: not any(row.nuance_evidence for row in rows))
    _warn_of_unknown_nuances(wishes, chain.from_iterable(clusters))
    return [choice for rows in clusters for choice in _numbered(rows)]


def pick_among(store: Store, senses: Sequence[WordSense], wishes: Wishes) -> list[Choice]:
    shared = {sense.cluster for sense in senses}
    label = shared.pop() if len(shared) == 1 else ", ".join(sense.word for sense in senses)
    pos_of = {sense.iri: sense.pos for sense in senses}
    rows = rank(store, wishes, senses=list(pos_of))
    _warn_of_unknown_nuances(wishes, rows)
    return _numbered([row._replace(cluster=label, pos=pos_of[row.sense]) for row in rows])


def senses_named_together(
    store: Store, words: Sequence[str], pos: str | None, context: str | None
) -> list[WordSense]:
    if len(words) > MAX_WORDS:
        raise KbuildError(f"{len(words):,} words are too many to rank together. Name {MAX_WORDS} at most.")
    senses_by_word: dict[str, list[WordSense]] = {}
    for word in words:
        senses = find_senses(store, word, pos)
        if senses_by_word.setdefault(senses[0].word, senses) is not senses:
            log.warning("%r is a form of %r, which is named already.", word, senses[0].word)
    return closest_senses(store, list(senses_by_word.values()), context)


def _clusters(
    store: Store, words: list[str], wishes: Wishes, is_meant: Callable[[Ranked], bool]
) -> list[list[Ranked]]:
    """The words' clusters that offer a choice: more than one word, and not only offensive ones."""
    rows = filter(is_meant, rank(store, wishes, words=words))
    clusters: dict[str, list[Ranked]] = {}
    # A cluster that holds two of the words comes twice, the likelier first.
    for (iri, _), members in groupby(rows, key=lambda row: (row.cluster_iri, row.likelihood)):
        clusters.setdefault(iri, list(members))
    return [rows for rows in clusters.values() if len(rows) > 1 and not rows[0].is_too_offensive]


def _warn_of_unknown_nuances(wishes: Wishes, rows: Iterable[Ranked]) -> None:
    if (asked := wishes.implies + wishes.avoids) and not any(row.nuance_evidence for row in rows):
        log.warning("Nothing ties any of these words to %s.", " or ".join(map(repr, asked)))


def _numbered(rows: Sequence[Ranked]) -> list[Choice]:
    choices: list[Choice] = []
    for place, row in enumerate(rows, 1):
        number = choices[-1].rank if choices and choices[-1].score == row.score else place
        choices.append(
            Choice(row.cluster, row.pos, number, row.word, row.score, row.basis, row.reasons, row.sense)
        )
    return choices
