"""The words that might stand in for a sense, and how strongly the knowledge base ties each to it.

A sentence often leaves the sense open, and suits words that no one cluster lists. So the likeliest sense
is also offered the members of the word's other senses, and its neighbours' neighbours.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kbuild.choice.context.weights import Evidence
from kbuild.choice.lookup import WordSense, about_words
from kbuild.model import Precedence
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

NEAR = 35
"""A word that is less close changes the meaning: see ``pick/rank.rq``."""

# How many neighbours are asked for theirs, and how many words from outside the cluster are weighed.
_ASKED, _OUTSIDERS = 16, 35
# A sense that is less likely lends no words.
_POSSIBLE = 0.05
# A word from outside may blame so much more than the word that it replaces.
_MORE_BLAME = 20
_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "non-")


class Member(NamedTuple):
    """A row of ``pick/neighbours.rq``."""

    sense: str
    spelling: str
    closeness: int
    source: str
    likelihood: int = 0
    familiarity: int = 0
    attitude: int = 0
    is_sensitive: bool = False


class Cluster(NamedTuple):
    meant: WordSense
    own: Member
    others: list[Member]
    """The closest first."""


class Offer(NamedTuple):
    member: Member
    evidence: Evidence
    is_outsider: bool = False


def clusters_of(store: Store, senses: Sequence[WordSense]) -> list[Cluster]:
    members = _members(store, [each.iri for each in senses])
    return [
        Cluster(
            each,
            members[each.iri].pop(each.iri, Member(each.iri, each.spelling, 100, each.source)),
            list(members[each.iri].values()),
        )
        for each in senses
    ]


def own_offers(cluster: Cluster) -> list[Offer]:
    return [
        Offer(each, _ties([(1, each)], "listed") | _place(each, place))
        for place, each in enumerate(cluster.others)
    ]


def wide_offers(store: Store, first: Cluster, rivals: Sequence[tuple[Cluster, float]]) -> list[Offer]:
    """``rivals`` are the word's senses of that part of speech, the first among them, with their chances."""
    # A user's guide and a name for people have only the words that they give.
    if first.meant.precedence == Precedence.USER or first.own.is_sensitive or not first.others:
        return own_offers(first)
    rivals = [
        (cluster, chance)
        for cluster, chance in rivals
        if chance >= _POSSIBLE and not cluster.own.is_sensitive
    ]
    listed = _by_word((chance, each) for cluster, chance in rivals for each in cluster.others)
    asked = _likeliest_neighbours(rivals)
    found = _members(store, [each.sense for _, each in asked])
    reached = _by_word(
        (strength, each._replace(source=f"{each.source} via {neighbour.spelling}"))
        for strength, neighbour in asked
        for each in found[neighbour.sense].values()
        if each.sense != neighbour.sense
    )

    def evidence(word: str) -> Evidence:
        return _ties(listed.get(word, []), "listed") | _ties(reached.get(word, []), "reached")

    offers = [
        Offer(each, evidence(each.spelling) | _place(each, place)) for place, each in enumerate(first.others)
    ]
    known = {each.spelling.lower() for each in (first.own, *first.others)}
    barred, lowest = known | _opposites(known), min(0, first.own.attitude) - _MORE_BLAME
    for word in dict.fromkeys([*listed, *reached]):
        ways = [
            (chance, each._replace(source=f"{each.source} via another sense"))
            for chance, each in listed.get(word, [])
        ] + reached.get(word, [])
        _, member = max(ways, key=_strength)
        hurts = member.attitude < lowest or any(each.is_sensitive for _, each in ways)
        if word.lower() not in barred and not hurts:
            offers.append(Offer(member, evidence(word), is_outsider=True))
    offers.sort(key=lambda each: (each.is_outsider, -each.evidence["listed"] - each.evidence["reached"]))
    return offers[: len(first.others) + _OUTSIDERS]


def _members(store: Store, senses: Sequence[str]) -> dict[str, dict[str, Member]]:
    members: dict[str, dict[str, Member]] = defaultdict(dict)
    about = about_words(senses, Reach.MEMBERS)
    for meant, *row in ask(store, "pick/neighbours", about, word="", among=senses) if senses else ():
        members[meant][row[0]] = Member(*row)
    return members


_Way = tuple[float, Member]
"""A member, with the weight of the cluster that lists it."""


def _strength(way: _Way) -> float:
    weight, member = way
    return weight * (member.closeness / 100) ** 2


def _by_word(ways: Iterable[_Way]) -> dict[str, list[_Way]]:
    found = defaultdict(list)
    for way in ways:
        found[way[1].spelling].append(way)
    return dict(found)


def _likeliest_neighbours(rivals: Sequence[tuple[Cluster, float]]) -> list[_Way]:
    """An old book's word has no cluster of its own to ask."""
    ways: dict[str, _Way] = {}
    for cluster, chance in rivals:
        for each in cluster.others if cluster.meant.precedence != Precedence.BOOK else ():
            if each.closeness >= NEAR and not each.is_sensitive:
                so_far, _ = ways.get(each.sense, (0, each))
                ways[each.sense] = so_far + _strength((chance, each)), each
    return sorted(ways.values(), key=lambda way: -way[0])[:_ASKED]


def _ties(ways: Sequence[_Way], name: str) -> Evidence:
    total = sum(map(_strength, ways))
    return {
        name: total,
        f"{name}, root": math.sqrt(total),
        f"{name}, at all": math.sqrt(sum(weight for weight, _ in ways)),
        f"{name}, times": math.log1p(len(ways)),
        f"{name}, closest": max((each.closeness for _, each in ways), default=0) / 100,
    }


def _place(member: Member, place: int) -> Evidence:
    return {"own": 1, "close": member.closeness / 100, "early": 1 / (1 + place), "late": math.log1p(place)}


def _opposites(words: set[str]) -> set[str]:
    """As far as spelling shows them: "unfair" for "fair", and "fair" for "unfair"."""
    return {
        opposite
        for word in words
        for prefix in _NEGATIONS
        for opposite in (prefix + word, word.removeprefix(prefix))
    }
