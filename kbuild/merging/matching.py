"""Which synset a class stands for, judged by its label, its definition and its place in the tree."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from kbuild.english.embeddings import embed
from kbuild.merging.classes import NamedClass, taxonomy
from kbuild.model import Pos
from kbuild.wordnet import Lemma, Relation, WordNet

CLOSE_MATCH = "skos:closeMatch"
BROAD_MATCH = "skos:broadMatch"
SYNSET_ID = re.compile(r"\d{8}-n")
# A head noun's sense is backed by relatives with the same head, so it needs more to be as sure.
MIN_CONFIDENCE = {CLOSE_MATCH: 0.75, BROAD_MATCH: 0.995}

# What each kind of evidence adds to a sense's score, where "none of these" scores 0.
# `benchmarks/merging.py --fit` fits them.
WEIGHTS = {
    "any sense": -2.3,
    "of the head noun": 1.3,
    "of a class with a definition": -1.4,
    "gloss like the description": 6.6,
    "gloss like the relatives' names": 0.7,
    "gloss like the whole ontology": 2.7,
    "gloss like the definition": 7.3,
    "rank of the sense": -0.4,
    "share of the word's uses": 0.3,
    "kinship with relatives": 4.7,
    "below a parent": 0.4,
    "above a child": 1.0,
}
_SUBJECT_MATTER_BONUS = 2.5
_TERM_CONFIDENCE = 0.9
_ROUNDS = 3
_MAX_CHILDREN = 12
_MIN_BELIEF = 0.1
# A relative or two say less than many do.
_DOUBT_OF_FEW = 0.3
_MAX_DEFINITION_WORDS = 40
_PREPOSITIONS = frozenset(["of", "for", "with", "in", "on", "by", "to", "from"])

Numbers = NDArray[np.float64]
Lineage = frozenset[str]
"""A synset and all that are above it."""
Offensive = Callable[[Collection[str]], Collection[tuple[str, str]]]
"""Gives each of some words that is a slur or an obscenity, with the synset in which it is."""


@dataclass(frozen=True)
class Match:
    owl_class: str
    label: str
    predicate: str
    meaning: str
    """A synset's identifier, or the word of a term that WordNet lacks."""
    confidence: float
    alternatives: tuple[str, ...] = ()

    @property
    def is_synset(self) -> bool:
        return bool(SYNSET_ID.fullmatch(self.meaning))


class Candidates(NamedTuple):
    predicate: str
    lemmas: list[Lemma]


class Weighed(NamedTuple):
    predicate: str
    synsets: list[str]
    evidence: Numbers
    """A row for each synset, and a column for each of ``WEIGHTS``."""
    beliefs: Numbers


class _Relatives(NamedTuple):
    above: list[str]
    below: list[str]
    beside: list[str]


class _Likely(NamedTuple):
    synset: str
    lineage: Lineage
    belief: float


def match_classes(
    classes: Mapping[str, NamedClass],
    wordnet: WordNet,
    terms: Collection[str] = (),
    subject_matter: Collection[str] = (),
    offensive: Offensive = lambda _: (),
) -> list[Match]:
    """``terms`` (which WordNet lacks) and ``subject_matter`` (synsets) come from the user's corpus.

    No class is matched to an offensive sense.
    """
    weighed = weigh_senses(classes, wordnet, subject_matter, offensive)
    matches = []
    for iri, named in classes.items():
        label = named.labels[0]
        if term := next((each for each in named.labels if each in terms), None):
            matches.append(Match(iri, label, CLOSE_MATCH, term, _TERM_CONFIDENCE))
        if senses := weighed.get(iri):
            best, *others = (senses.synsets[at] for at in np.argsort(-senses.beliefs, kind="stable"))
            if (confidence := _confidence(best, senses, wordnet)) >= MIN_CONFIDENCE[senses.predicate]:
                matches.append(
                    Match(iri, label, senses.predicate, best, round(confidence, 2), tuple(others[:3]))
                )
    return matches


def weigh_senses(
    classes: Mapping[str, NamedClass],
    wordnet: WordNet,
    subject_matter: Collection[str] = (),
    offensive: Offensive = lambda _: (),
) -> dict[str, Weighed]:
    """Beliefs start from the text. Each round then favours senses near what the relatives probably mean."""
    found = {iri: senses for iri, each in classes.items() if (senses := _candidates(each, wordnet))}
    unwanted = offensive({lemma.word for each in found.values() for lemma in each.lemmas})
    candidates = {
        iri: Candidates(predicate, decent)
        for iri, (predicate, lemmas) in found.items()
        if (decent := [lemma for lemma in lemmas if (lemma.word, lemma.synset) not in unwanted])
    }
    if not candidates:
        return {}
    relatives, weights = _relatives(classes), np.array(list(WEIGHTS.values()))
    by_text = _evidence_of_text(classes, candidates, relatives, wordnet)
    synsets = {iri: [lemma.synset for lemma in each.lemmas] for iri, each in candidates.items()}
    lineages = {synset: frozenset(wordnet.ancestors(synset)) for synset in set().union(*synsets.values())}
    weighed: dict[str, Weighed] = {}
    for _ in range(_ROUNDS):
        likely = {
            iri: [
                _Likely(synset, lineages[synset], belief)
                for synset, belief in zip(each.synsets, each.beliefs.tolist(), strict=True)
                if belief > _MIN_BELIEF
            ]
            for iri, each in weighed.items()
        }
        for iri, own in synsets.items():
            groups = [[each for other in group for each in likely.get(other, ())] for group in relatives[iri]]
            evidence = np.hstack(
                [by_text[iri], [_evidence_of_tree(each, lineages[each], groups) for each in own]]
            )
            odds = np.exp(
                evidence @ weights + [_SUBJECT_MATTER_BONUS * (each in subject_matter) for each in own]
            )
            weighed[iri] = Weighed(candidates[iri].predicate, own, evidence, odds / (1 + odds.sum()))
    return weighed


def _confidence(best: str, senses: Weighed, wordnet: WordNet) -> float:
    """Senses that WordNet splits finely would rob each other, so the others of its field count half."""
    field = wordnet.synset(best).lexicographer_file
    shares = [
        1 if each == best else (wordnet.synset(each).lexicographer_file == field) / 2
        for each in senses.synsets
    ]
    return float(senses.beliefs @ shares)


def _candidates(named: NamedClass, wordnet: WordNet) -> Candidates | None:
    """The senses of a whole label or, failing that, of its head noun: a bilge pump is a kind of pump."""
    whole = [(CLOSE_MATCH, form) for label in named.labels for form in (label, label.replace(" ", ""))]
    words = named.labels[0].replace(",", " ,").split()
    words[1:] = takewhile(lambda word: word not in _PREPOSITIONS, words[1:])
    has_head = len(words[-1]) > 2 and {"and", "or", "&", ","}.isdisjoint(words)
    heads = [(BROAD_MATCH, " ".join(words[start:])) for start in range(len(words))] if has_head else []
    for predicate, form in (*whole, *heads):
        if lemmas := _noun_senses(form, wordnet):
            return Candidates(predicate, lemmas)
    return None


def _noun_senses(label: str, wordnet: WordNet) -> list[Lemma]:
    forms = [
        base
        for form in dict.fromkeys([label, label.replace(" ", "-")])
        for base in wordnet.base_forms(form, Pos.NOUN)
    ]
    lemmas: dict[str, Lemma] = {}
    for lemma in (lemma for form in forms for lemma in wordnet.lemmas(form, Pos.NOUN)):
        if not wordnet.synset(lemma.synset).related(Relation.INSTANCE_OF):
            lemmas.setdefault(lemma.synset, lemma)
    return list(lemmas.values())


def _evidence_of_text(
    classes: Mapping[str, NamedClass],
    candidates: dict[str, Candidates],
    relatives: dict[str, _Relatives],
    wordnet: WordNet,
) -> dict[str, Numbers]:
    synsets = sorted({lemma.synset for each in candidates.values() for lemma in each.lemmas})
    glosses = _embedded({each: wordnet.synset(each).description for each in synsets})
    descriptions = embed([_description(classes[iri], classes) for iri in candidates])
    names = _embedded({iri: each.labels[0] for iri, each in classes.items()})
    defined = [iri for iri in candidates if classes[iri].definition]
    definitions = _embedded({iri: _opening(classes[iri]) for iri in defined})
    rivals = sorted({lemma.synset for iri in defined for lemma in candidates[iri].lemmas})
    bare = _embedded({each: _with_genus(each, wordnet) for each in rivals})
    topic = _direction(list(names.values()))
    evidence = {}
    for (iri, (predicate, lemmas)), described in zip(candidates.items(), descriptions, strict=True):
        kin = _direction([names[each] for group in relatives[iri] for each in group] or [names[iri]])
        vectors = np.array([glosses[lemma.synset] for lemma in lemmas])
        uses = np.array([lemma.count + 1 for lemma in lemmas])
        evidence[iri] = np.column_stack(
            [
                [[1, predicate == BROAD_MATCH, iri in definitions]] * len(lemmas),
                vectors @ np.column_stack([described, kin, topic]),
                [
                    (bare[lemma.synset] @ definitions[iri]) ** 2 if iri in definitions else 0
                    for lemma in lemmas
                ],
                np.log([lemma.number for lemma in lemmas]),
                np.log(uses / uses.sum()),
            ]
        )
    return evidence


def _with_genus(synset: str, wordnet: WordNet) -> str:
    """A definition that says what kind of thing it is, as people's do and WordNet's often do not."""
    kinds = [wordnet.synset(each).names[0] for each in wordnet.synset(synset).hypernyms[:1]]
    return ", ".join([*kinds, wordnet.synset(synset).definition])


def _embedded(texts: dict[str, str]) -> dict[str, NDArray[np.float32]]:
    return dict(zip(texts, embed(list(texts.values())), strict=True))


def _direction(vectors: list[NDArray[np.float32]]) -> Numbers:
    total = np.sum(vectors, axis=0)
    return np.asarray(total / np.linalg.norm(total))


def _description(named: NamedClass, classes: Mapping[str, NamedClass]) -> str:
    kinds = " and ".join(classes[parent].labels[0] for parent in named.parents[:2])
    return f"{named.labels[0]}: {f'a kind of {kinds}. ' if kinds else ''}{_opening(named)}"


def _opening(named: NamedClass) -> str:
    return " ".join(named.definition.split()[:_MAX_DEFINITION_WORDS])


def _relatives(classes: Mapping[str, NamedClass]) -> dict[str, _Relatives]:
    tree = taxonomy(classes.values())
    children = {iri: list(islice(tree.predecessors(iri), _MAX_CHILDREN)) for iri in tree}
    return {
        iri: _Relatives(
            above=[*nx.single_source_shortest_path_length(tree, iri, cutoff=2)][1:],
            below=children[iri],
            beside=[sibling for parent in tree[iri] for sibling in children[parent] if sibling != iri],
        )
        for iri in tree
    }


def _evidence_of_tree(synset: str, lineage: Lineage, groups: list[list[_Likely]]) -> list[float]:
    """``groups`` hold the likely meanings of the classes above, below and beside."""
    above, below, _ = groups
    fits = [
        sum(each.belief * _kinship(lineage, each.lineage) for each in group)
        / (_DOUBT_OF_FEW + sum(each.belief for each in group))
        for group in groups
        if group
    ]
    return [
        sum(fits) / len(fits) ** 0.5 if fits else 0.0,
        max((each.belief for each in above if each.synset in lineage), default=0.0),
        max((each.belief for each in below if each.synset != synset and synset in each.lineage), default=0.0),
    ]


def _kinship(one: Lineage, other: Lineage) -> float:
    """Wu and Palmer's similarity, moved so that unrelated synsets fall below zero."""
    return 2 * len(one & other) / (len(one) + len(other)) - 0.4
