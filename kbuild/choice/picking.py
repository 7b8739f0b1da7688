"""Ranking near-synonyms."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from kbuild.choice.identifiers import is_identifier
from kbuild.choice.lookup import WordSense, about_words, find_senses, normalise, senses_as_inflection
from kbuild.choice.notes import notes
from kbuild.choice.ranking import Candidate, Ranked, rank
from kbuild.choice.senses import closest_senses, plausibility
from kbuild.choice.wishes import Wishes
from kbuild.errors import KbuildError
from kbuild.model import Precedence
from kbuild.store.results import About, Reach, Store

if TYPE_CHECKING:
    from kbuild.choice.context import Fit

MAX_WORDS = 200
ALREADY_PLAIN = "this word is already plain"
NO_SAFE_SUBSTITUTE = "no safe substitute"

# A substitute that loses this many points to its blame or praise is still loaded.
_STILL_LOADED = 60
# The source of a word that no cluster lists, and that was found for its nuance.
_FOUND = "likeness"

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
    form: str
    """The word as it would stand in the sentence."""
    closeness: int
    source: str
    """What puts the word in this cluster."""
    note: str
    definition: str
    """Of the cluster's core meaning."""
    verdict: str
    """On the word asked about, when a plainer one is wished for and none is needed, or none will do."""
    sense: str = field(default="", repr=False)
    """The IRI of the word's sense."""


class _Ranking(NamedTuple):
    meant: WordSense
    rows: list[Ranked]
    forms: Mapping[str, str]
    """By sense, where there is a sentence."""


def pick_near_synonyms(
    store: Store, word: str, wishes: Wishes, pos: str | None, context: str | None
) -> list[Choice]:
    senses = find_senses(store, word, pos)
    if context and context.strip():
        rankings, about = _rankings_in(context, store, word, senses, pos, wishes)
    else:
        rankings, about = _rankings(store, senses, wishes)
        # A form such as "blunders" may be a word in its own right, with no near-synonyms.
        if all(len(each.rows) == 1 for each in rankings) and (
            bases := senses_as_inflection(store, senses[0].word, pos)
        ):
            rankings, about = _rankings(store, senses + bases, wishes)
        if wishes.implies or wishes.avoids:
            rankings, about = _with_nuances(store, rankings, wishes, about)
    if all(len(each.rows) == 1 for each in rankings):
        log.info("%r has no near-synonym to offer here. Name other words to rank it among them.", word)
    rows = [row for each in rankings for row in each.rows]
    _warn_of_what_had_no_effect(wishes, rows)
    said = notes(store, {row.sense: row.word for row in rows}, about)
    return [
        choice
        for meant, rows, forms in rankings
        for choice in _numbered(rows, forms, said, meant.definition or "", _verdict(rows, meant, wishes))
    ]


def pick_among(
    store: Store, senses: Sequence[WordSense], wishes: Wishes, context: str | None = None
) -> list[Choice]:
    fits = []
    if context:
        from kbuild.choice.context import fitted_words

        fits = fitted_words(store, senses, context)
    has_no_wish = wishes.names == ("nothing",) and not (wishes.implies or wishes.avoids)
    if has_no_wish and not fits and not any(sense.usage == "group" for sense in senses):
        # Each is as close as the others, so something else must order them. Groups of people have no order.
        wishes = wishes._replace(names=("most familiar",))
    about = about_words([sense.word for sense in senses], Reach.FACTS)
    among = [Candidate(each.sense, each.closeness) for each in fits] or [
        Candidate(each.iri) for each in senses
    ]
    # Whoever names a slur is shown it.
    rows = rank(store, wishes._replace(offensive=True), about, among)
    _warn_of_what_had_no_effect(wishes, rows)
    shared = {sense.cluster for sense in senses}
    label = shared.pop() if len(shared) == 1 else ", ".join(sense.spelling for sense in senses)
    named = {sense.iri: sense for sense in senses}
    rows = [
        row._replace(cluster=label, pos=named[row.sense].pos, source=named[row.sense].source) for row in rows
    ]
    forms = {each.sense: each.form for each in fits}
    return _numbered(rows, forms, notes(store, {row.sense: row.word for row in rows}, about), "", {})


def senses_named_together(
    store: Store,
    words: Sequence[str],
    pos: str | None,
    context: str | None,
    *,
    wants_statements: bool = False,
) -> list[WordSense]:
    if len(words) > MAX_WORDS:
        raise KbuildError(f"{len(words):,} words are too many to rank together. Name {MAX_WORDS} at most.")
    senses_by_word: dict[str, list[WordSense]] = {}
    for word in words:
        senses = find_senses(store, word, pos)
        if senses_by_word.setdefault(senses[0].word, senses) is not senses:
            log.warning("%r is a form of %r, which is named already.", word, senses[0].word)
    every = [sense for senses in senses_by_word.values() for sense in senses]
    fits: Mapping[str, float] = {}
    if context:
        from kbuild.choice.context import pos_fits

        fits = pos_fits(every, context)
    likely = {
        each.iri: plausibility(each, wants_statements=wants_statements) + fits.get(each.pos, 0)
        for each in every
    }
    return closest_senses(store, list(senses_by_word.values()), likely)


def _rankings(store: Store, senses: list[WordSense], wishes: Wishes) -> tuple[list[_Ranking], About]:
    about = about_words(sorted({sense.word for sense in senses}), Reach.MEMBERS)
    rankings: dict[str, _Ranking] = {}
    for sense in senses:
        rankings.setdefault(sense.cluster_iri, _Ranking(sense, [], {}))
    for row in rank(store, wishes, about):
        # A cluster that holds two of the words comes once for each.
        if (found := rankings.get(row.cluster_iri)) and all(row.sense != each.sense for each in found.rows):
            found.rows.append(row)
    return _worth_showing(list(rankings.values())), about


def _with_nuances(
    store: Store, rankings: list[_Ranking], wishes: Wishes, about: About
) -> tuple[list[_Ranking], About]:
    offered = [{row.sense: row for row in each.rows} for each in rankings]
    among = None
    if wishes.implies:
        from kbuild.choice.bearers import bearers

        among = bearers(store, [(each.meant, each.rows) for each in rankings], wishes)
        about = about_words([each.sense for each in among], Reach.FACTS)
    groups = [(each.meant, dict[str, str]()) for each in rankings]
    rankings = _ranked_anew(store, groups, offered, wishes._replace(implies=()), about, among)
    # Whoever asks for a nuance means the sense that has it.
    return sorted(rankings, key=lambda each: -each.rows[0].score * (each.rows[0].nuance > 0)), about


def _ranked_anew(
    store: Store,
    groups: Sequence[tuple[WordSense, Mapping[str, str]]],
    offered: Sequence[Mapping[str, "Ranked | Fit"]],
    wishes: Wishes,
    about: About,
    among: Sequence[Candidate] | None = None,
) -> list[_Ranking]:
    """For each sense and its forms, the words ``offered`` by sense, at the closeness that they are given."""
    rankings = [_Ranking(meant, [], forms) for meant, forms in groups]
    among = among or [
        Candidate(sense, each.closeness, group)
        for group, words in enumerate(offered)
        for sense, each in words.items()
    ]
    for row in rank(store, wishes, about, among):
        # The query gives a candidate's group as its precedence.
        meant, rows, _ = rankings[row.precedence]
        source = listed.source if (listed := offered[row.precedence].get(row.sense)) else _FOUND
        rows.append(row._replace(cluster=meant.cluster, pos=meant.pos, source=source))
    return rankings


def _rankings_in(
    sentence: str, store: Store, word: str, senses: list[WordSense], pos: str | None, wishes: Wishes
) -> tuple[list[_Ranking], About]:
    from kbuild.choice.context import fitted_clusters

    senses = with_bases(store, word, senses, pos)
    fitted = fitted_clusters(store, senses, sentence, word, wants_a_plain_word=wishes.wants_a_plain_word)
    about = about_words([each.sense for fits in fitted.values() for each in fits], Reach.FACTS)
    groups = [(meant, {each.sense: each.form for each in fits}) for meant, fits in fitted.items()]
    offered = [{each.sense: each for each in fits} for fits in fitted.values()]
    return _worth_showing(_ranked_anew(store, groups, offered, wishes, about)), about


def with_bases(store: Store, word: str, senses: list[WordSense], pos: str | None) -> list[WordSense]:
    """The sentence tells whether "drunk" is a word of its own or a form of "drink". One sense a cluster."""
    bases = [] if is_identifier(word) else senses_as_inflection(store, normalise(word), pos)
    by_cluster: dict[str, WordSense] = {}
    for sense in senses + bases:
        by_cluster.setdefault(sense.cluster_iri, sense)
    return list(by_cluster.values())


def _worth_showing(rankings: list[_Ranking]) -> list[_Ranking]:
    """The clusters that offer a choice."""
    first, offering = rankings[0], [each for each in rankings if len(each.rows) > 1]
    # Where the lexicon knows that the usual sense has no near-synonym, a rarer sense must not seem to be it.
    is_alone = len(first.rows) == 1 and (first.meant.precedence == Precedence.LEXICON or not offering)
    return [first] * is_alone + offering


def _verdict(rows: Sequence[Ranked], meant: WordSense, wishes: Wishes) -> dict[str, str]:
    own = next(row for row in rows if row.sense == meant.iri)
    if not wishes.wants_a_plain_word or own.basis == "none":
        return {}
    if not own.load:
        return {own.sense: ALREADY_PLAIN}
    return {own.sense: NO_SAFE_SUBSTITUTE} if rows[0] is own or rows[0].load >= _STILL_LOADED else {}


def _warn_of_what_had_no_effect(wishes: Wishes, rows: Sequence[Ranked]) -> None:
    if (asked := wishes.implies + wishes.avoids) and not any(row.nuance for row in rows):
        log.warning("Nothing ties any of these words to %s.", " or ".join(map(repr, asked)))
    elif wishes.basis != "inferred" and all(row.basis == "none" for row in rows):
        log.warning("No %s fact bears on this, so the words are in order of closeness.", wishes.basis)


def _numbered(
    rows: Sequence[Ranked],
    forms: Mapping[str, str],
    said: Mapping[str, str],
    definition: str,
    verdicts: Mapping[str, str],
) -> list[Choice]:
    choices: list[Choice] = []
    for place, row in enumerate(rows, 1):
        choice = Choice(
            cluster=row.cluster,
            pos=row.pos,
            rank=choices[-1].rank if choices and choices[-1].score == row.score else place,
            word=row.word,
            score=row.score,
            basis=row.basis,
            evidence=row.reasons or "no evidence",
            form=forms.get(row.sense, row.word),
            closeness=row.closeness,
            source=row.source,
            note=said[row.sense],
            definition=definition,
            verdict=verdicts.get(row.sense, ""),
            sense=row.sense,
        )
        choices.append(choice)
    return choices
