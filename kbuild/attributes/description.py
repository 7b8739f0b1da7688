"""From a file of counts to concepts, their links and their categories."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.preprocessing import normalize

from kbuild.attributes import Description
from kbuild.attributes.categories import categorize
from kbuild.attributes.evidence import attribute_candidates, value_candidates
from kbuild.attributes.features import Features, Floats, mutual_information
from kbuild.attributes.links import Linker
from kbuild.attributes.senses import head_noun, ordinary_meaning
from kbuild.attributes.similarity import ATTRIBUTES, CONJUNCT, context_vectors
from kbuild.attributes.values import ValueLinker
from kbuild.model import Pos
from kbuild.model.attributes import Concept
from kbuild.support.progress import progress_bar
from kbuild.wordnet import WordNet

# The weight of the whole corpus's subject beside a concept's own company. The fewer its nouns, the higher.
_SUBJECT, _FEW_NOUNS = 15.0, 100


def describe(counts: Path, wordnet: WordNet) -> Description:
    features = Features.read(counts)
    attributes = attribute_candidates(features, wordnet)
    if not attributes:
        return Description((), ())
    linker = Linker([*attributes, *(each.word for some in attributes.values() for each in some)], wordnet)
    value_linker = ValueLinker(wordnet)
    values = value_candidates(features, value_linker.adjectives(features.words))
    concepts, meanings = [], []
    with progress_bar("Describing", len(attributes), " concepts") as bar:
        for word, context in zip(
            attributes, _contexts(list(attributes), features, linker, wordnet), strict=True
        ):
            senses, links = linker.links(word, attributes[word], context)
            if links:
                own_values = value_linker.links(values.get(word, ()), {link.attribute for link in links})
                concept = Concept(word, senses.best, attributes=tuple(links), values=tuple(own_values))
                concepts.append(concept if word in wordnet.words(Pos.NOUN) else _as_term(concept, wordnet))
                meanings.append(np.exp(senses.scores) @ senses.glosses + linker.word_vectors[word])
            bar.update()
    if not concepts:
        return Description((), ())
    vectors = context_vectors(features, features.rows(concept.word for concept in concepts))
    return Description(tuple(concepts), tuple(categorize(concepts, vectors, np.array(meanings))))


def _contexts(concepts: Sequence[str], features: Features, linker: Linker, wordnet: WordNet) -> Floats:
    """For each concept, the direction of the meanings of the nouns that it is found with."""
    counts = features.pooled(CONJUNCT, "value", *ATTRIBUTES)
    rows = features.rows(concepts)
    company = mutual_information(counts, rows).multiply(counts[rows].log1p()).tocsr()
    company = company[:, features.rows(linker.nouns)]
    meanings = np.array([linker.inventory[noun].meaning for noun in linker.nouns]) - ordinary_meaning(wordnet)
    # In a broad corpus the nouns' mean is a bias to remove. In a narrow one it is the subject.
    mean = meanings.mean(axis=0)
    subject = _SUBJECT * (1 + _FEW_NOUNS / len(meanings)) * mean
    return np.asarray(normalize(company @ (meanings - mean) + subject))


def _as_term(concept: Concept, wordnet: WordNet) -> Concept:
    """A concept that WordNet lacks. The sense that it was given is that of its head noun, if it has one."""
    return replace(
        concept,
        synset=None,
        parent=concept.synset if head_noun(concept.word, wordnet) else None,
        attributes=tuple(replace(link, concept_synset=None) for link in concept.attributes),
    )
