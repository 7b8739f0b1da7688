"""From judged pairs to clusters: which synsets are one, and which words each of them offers."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from kbuild.vocabulary.dictionaries import Entry
from kbuild.vocabulary.inventory import COMMON_WORD, Member
from kbuild.vocabulary.word_rules import MAX_WORDS, WordRules

GOOD_FIT = 0.78
FAIR_FIT = 0.58
POOR_FIT = 0.45
_FIT_FOR_A_USUAL_SENSE = 0.62
_USUAL_SENSE = 400
_HEAD_OF_LIST = 4
_SAME_WORDS = 0.6


class Offer(NamedTuple):
    """A sense of another synset, with how well it stands in."""

    member: Member
    fit: float


@dataclass
class Draft:
    """A cluster in the making."""

    synsets: list[str]
    members: list[Member]
    offers: list[Offer] = field(default_factory=list)
    """Best first."""
    blames: bool = False
    bar: float = GOOD_FIT
    """The fit that an offer needs to be among the cluster's commonest words."""
    neighbours: list[Member] = field(default_factory=list)

    @property
    def core(self) -> str:
        return self.synsets[0]

    @property
    def demand(self) -> float:
        """How often one of its words is used in this sense, on the Zipf scale."""
        return max(member.usage for member in self.members)

    @property
    def words(self) -> set[str]:
        return {member.word for member in self.members + self.neighbours}


def choose_neighbours(draft: Draft, rules: WordRules) -> None:
    """Readers trust the commonest words, which head a list, so a fair fit is enough only further down."""
    good = [offer.member for offer in draft.offers if offer.fit >= draft.bar]
    head = nlargest(_HEAD_OF_LIST, {member.word: member.usage for member in good + draft.members}.values())
    rarer = head[-1] if len(head) == _HEAD_OF_LIST else -math.inf
    fair = [offer.member for offer in draft.offers if offer.fit >= FAIR_FIT and offer.member.usage < rarer]
    draft.neighbours = list(rules.admit(good + fair, draft.members))[: MAX_WORDS - len(draft.members)]


def merge_twins(drafts: list[Draft], rules: WordRules) -> list[Draft]:
    """Join drafts that one word would show as two lists of nearly the same words."""
    by_word: dict[Entry, list[Draft]] = defaultdict(list)
    kept = []
    for draft in sorted(drafts, key=lambda draft: -draft.demand):
        rivals = (rival for member in draft.members for rival in by_word[member.entry])
        if twin := next((rival for rival in rivals if _are_twins(rival, draft, rules)), None):
            _absorb(twin, draft)
            choose_neighbours(twin, rules)
        else:
            kept.append(draft)
            for member in draft.members:
                by_word[member.entry].append(draft)
    return kept


def _are_twins(first: Draft, second: Draft, rules: WordRules) -> bool:
    ours, theirs = first.words, second.words
    if len(theirs) < 2 or len(ours & theirs) < _SAME_WORDS * len(ours | theirs):
        return False
    known = {member.word for member in first.members}
    newcomers = [member for member in second.members if member.word not in known]
    fits = all(member.word in ours for member in newcomers)
    return fits and len(list(rules.admit(newcomers, first.members))) == len(newcomers)


def _absorb(draft: Draft, twin: Draft) -> None:
    """A word of both keeps its likelier synset, and gains the other's likelihood and sense keys."""
    members: dict[str, Member] = {}
    for member in sorted(draft.members + twin.members, key=lambda member: -member.usage):
        if (likelier := members.setdefault(member.word, member)) is not member:
            members[member.word] = likelier._replace(
                likelihood=min(1000, likelier.likelihood + member.likelihood),
                sense_keys=likelier.sense_keys + member.sense_keys,
            )
    draft.members = list(members.values())
    draft.synsets += twin.synsets


def answer_lonely_words(drafts: list[Draft], rules: WordRules) -> None:
    """Lower the bar to the best offer, where a common or blaming word, or its usual sense, has none."""
    by_word: dict[str, list[tuple[Member, Draft]]] = defaultdict(list)
    for draft in drafts:
        for member in draft.members:
            if member.commonness >= COMMON_WORD or draft.blames:
                by_word[member.word].append((member, draft))
    for senses in by_word.values():
        is_common = senses[0][0].commonness >= COMMON_WORD
        needs_any = is_common and all(len(draft.words) == 1 for _, draft in senses)
        choices = [
            (offer.fit + member.likelihood / 10_000, offer.fit, draft)
            for member, draft in senses
            if len(draft.words) == 1
            for offer in draft.offers
            if needs_any or (member.likelihood >= _USUAL_SENSE and offer.fit >= _FIT_FOR_A_USUAL_SENSE)
            if any(rules.admit([offer.member], draft.members))
        ]
        if choices:
            _, fit, draft = max(choices, key=lambda choice: choice[0])
            draft.bar = fit
            choose_neighbours(draft, rules)
