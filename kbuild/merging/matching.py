"""Which synset a class stands for, judged by its label, its definition and its place in the tree."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from kbuild.english.embeddings import embed
from kbuild.merging.classes import NamedClass
from kbuild.model import Pos
from kbuild.wordnet import Lemma, Relation, WordNet

CLOSE_MATCH = "skos:closeMatch"
BROAD_MATCH = "skos:broadMatch"
MIN_CONFIDENCE = 0.6

# What each kind of evidence adds to a candidate's score. "None of these" scores _NO_MATCH.
_DEFINITION_WEIGHT = 9.0
_TREE_WEIGHT = 3.0
_RARE_SENSE_WEIGHT = 0.6
_SUBJECT_MATTER_BONUS = 2.5
_NO_MATCH = 3.6
_TERM_CONFIDENCE = 0.9
_ROUNDS = 2
_MAX_CHILDREN = 30
_MIN_BELIEF = 0.1
# A relative or two say less than many do.
_DOUBT_OF_FEW = 0.3
_MAX_DEFINITION_WORDS = 40
_PREPOSITIONS = frozenset(["of", "for", "with", "in", "on", "by", "to", "from"])

BySynset = dict[str, float]
Lineage = frozenset[str]
"""A synset and all that are above it."""


@dataclass(frozen=True)
class Match:
    owl_class: str
    label: str
    predicate: str
    meaning: str
    """A synset's identifier, or the word of a term that WordNet lacks."""
    confidence: float
    alternatives: tuple[str, ...] = ()


class _Candidates(NamedTuple):
    predicate: str
    lemmas: list[Lemma]


class _Relatives(NamedTuple):
    above: list[str]
    below: list[str]
    beside: list[str]


def match_classes(
    classes: Mapping[str, NamedClass], wordnet: WordNet, terms: set[str], subject_matter: set[str]
) -> list[Match]:
    """``terms`` (which WordNet lacks) and ``subject_matter`` (synsets) come from the user's corpus."""
    candidates = {iri: found for iri, each in classes.items() if (found := _candidates(each, wordnet))}
    scores = _scores_by_text(classes, candidates, wordnet)
    for by_synset in scores.values():
        for synset in by_synset.keys() & subject_matter:
            by_synset[synset] += _SUBJECT_MATTER_BONUS
    beliefs = _beliefs_in_tree(scores, _relatives(classes), wordnet)
    matches = []
    for iri, named in classes.items():
        label = named.labels[0]
        if term := next((each for each in named.labels if each in terms), None):
            matches.append(Match(iri, label, CLOSE_MATCH, term, _TERM_CONFIDENCE))
        if own := beliefs.get(iri):
            best, *others = sorted(own, key=own.__getitem__, reverse=True)
            if (confidence := _confidence(best, own, wordnet)) >= MIN_CONFIDENCE:
                predicate = candidates[iri].predicate
                matches.append(Match(iri, label, predicate, best, round(confidence, 2), tuple(others[:3])))
    return matches


def _confidence(best: str, beliefs: BySynset, wordnet: WordNet) -> float:
    """Senses that WordNet splits finely would rob each other, so the others of its field count half."""
    field = wordnet.synset(best).lexicographer_file
    alike = (each for each in beliefs if each != best and wordnet.synset(each).lexicographer_file == field)
    return beliefs[best] + sum(beliefs[each] for each in alike) / 2


def _candidates(named: NamedClass, wordnet: WordNet) -> _Candidates | None:
    """The senses of a whole label or, failing that, of its head noun: a bilge pump is a kind of pump."""
    for label in named.labels:
        if lemmas := _noun_senses(label, wordnet) or _noun_senses(label.replace(" ", ""), wordnet):
            return _Candidates(CLOSE_MATCH, lemmas)
    words = named.labels[0].split()
    if "or" in words or "and" in words:
        return None
    words[1:] = takewhile(lambda word: word not in _PREPOSITIONS, words[1:])
    for start in range(len(words)):
        if len(words[-1]) > 2 and (lemmas := _noun_senses(" ".join(words[start:]), wordnet)):
            return _Candidates(BROAD_MATCH, lemmas)
    return None


def _noun_senses(label: str, wordnet: WordNet) -> list[Lemma]:
    forms = [
        base
        for form in dict.fromkeys([label, label.replace(" ", "-")])
        for base in wordnet.base_forms(form, Pos.NOUN)
    ]
    lemmas = [lemma for form in forms for lemma in wordnet.lemmas(form, Pos.NOUN)]
    return [lemma for lemma in lemmas if not wordnet.synset(lemma.synset).related(Relation.INSTANCE_OF)]


def _scores_by_text(
    classes: Mapping[str, NamedClass], candidates: dict[str, _Candidates], wordnet: WordNet
) -> dict[str, BySynset]:
    synsets = sorted({lemma.synset for each in candidates.values() for lemma in each.lemmas})
    glosses = dict(zip(synsets, embed([wordnet.synset(each).description for each in synsets]), strict=True))
    descriptions = embed([_description(classes[iri], classes) for iri in candidates])
    return {
        iri: {
            lemma.synset: _DEFINITION_WEIGHT * float(np.dot(described, glosses[lemma.synset]))
            - _RARE_SENSE_WEIGHT * math.log(lemma.number)
            for lemma in reversed(lemmas)
        }
        for (iri, (_, lemmas)), described in zip(candidates.items(), descriptions, strict=True)
    }


def _description(named: NamedClass, classes: Mapping[str, NamedClass]) -> str:
    kinds = " and ".join(classes[parent].labels[0] for parent in named.parents[:2])
    definition = " ".join(named.definition.split()[:_MAX_DEFINITION_WORDS])
    return f"{named.labels[0]}: {f'a kind of {kinds}. ' if kinds else ''}{definition}"


def _beliefs(scores: BySynset) -> BySynset:
    total = math.exp(_NO_MATCH) + sum(map(math.exp, scores.values()))
    return {synset: math.exp(score) / total for synset, score in scores.items()}


def _relatives(classes: Mapping[str, NamedClass]) -> dict[str, _Relatives]:
    children: dict[str, list[str]] = defaultdict(list)
    for iri, each in classes.items():
        for parent in each.parents:
            if len(children[parent]) < _MAX_CHILDREN:
                children[parent].append(iri)
    return {
        iri: _Relatives(
            above=[*each.parents, *(higher for parent in each.parents for higher in classes[parent].parents)],
            below=children[iri],
            beside=[sibling for parent in each.parents for sibling in children[parent] if sibling != iri],
        )
        for iri, each in classes.items()
    }


def _beliefs_in_tree(
    scores: dict[str, BySynset], relatives: dict[str, _Relatives], wordnet: WordNet
) -> dict[str, BySynset]:
    """Favour the synsets that are close, in WordNet, to what a class's relatives probably mean."""
    lineages = {synset: frozenset(wordnet.ancestors(synset)) for synset in set().union(*scores.values())}
    beliefs = {iri: _beliefs(own) for iri, own in scores.items()}
    for _ in range(_ROUNDS):
        likely = {
            iri: [(lineages[synset], belief) for synset, belief in own.items() if belief > _MIN_BELIEF]
            for iri, own in beliefs.items()
        }
        for iri, own in scores.items():
            groups = [[each for other in group for each in likely.get(other, ())] for group in relatives[iri]]
            fits = {synset: _tree_fit(lineages[synset], groups) for synset in own}
            beliefs[iri] = _beliefs({synset: own[synset] + _TREE_WEIGHT * fits[synset] for synset in own})
    return beliefs


def _tree_fit(lineage: Lineage, groups: list[list[tuple[Lineage, float]]]) -> float:
    """Mean kinship with each group of relatives' meanings, weighted by the belief in those."""
    fits = [
        sum(belief * _kinship(lineage, other) for other, belief in group)
        / (_DOUBT_OF_FEW + sum(belief for _, belief in group))
        for group in groups
        if group
    ]
    return sum(fits) / math.sqrt(len(fits)) if fits else 0.0


def _kinship(one: Lineage, other: Lineage) -> float:
    """Wu and Palmer's similarity, moved so that unrelated synsets fall below zero."""
    return 2 * len(one & other) / (len(one) + len(other)) - 0.4
