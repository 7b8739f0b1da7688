"""Scores for what the lexicon does not rate: a ridge regression on what it does."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from kbuild.english.embeddings import embed
from kbuild.english.frequency import commonness
from kbuild.model import Basis, Dimension, Meaning, Pos, Score
from kbuild.scoring.ratings import REGRESSION, points
from kbuild.sources.catalog import WORDFREQ
from kbuild.sources.lexicon import Lexicon
from kbuild.sources.lexicon.senses import RATED
from kbuild.wordnet import Relation, WordNet
from kbuild.wordnet.likelihood import likelihood

_PENALTY = 3.0
_LIMIT = 99
# Finer differences are noise.
_STEP = 5
_MIDDLING_ZIPF = 2.7
_POINTS_A_ZIPF = 28
_CLOSE = (Relation.SIMILAR, Relation.HYPERNYM, Relation.DERIVATION, Relation.PERTAINS_TO)


def predicted_scores(
    meanings: Sequence[Meaning], lexicon: Lexicon, wordnet: WordNet
) -> dict[Meaning, dict[Dimension, Score]]:
    rated = [meaning for meaning, row in lexicon.rows.items() if len(row.ratings) == len(RATED)]
    targets = np.array([[points(name, lexicon.rows[each].ratings[name]) for name in RATED] for each in rated])
    unrated = sorted(set(meanings).difference(rated))
    scores = {meaning: {Dimension.FAMILIARITY: _familiarity(wordnet, meaning)} for meaning in meanings}
    if unrated:
        features = _features(rated, unrated, targets, lexicon, wordnet)
        model = Ridge(_PENALTY, solver="sparse_cg", tol=1e-3).fit(features[: len(rated)], targets)
        for meaning, row in zip(unrated, model.predict(features[len(rated) :]).tolist(), strict=True):
            scores[meaning] |= {
                name: _predicted(name, _STEP * round(x / _STEP)) for name, x in zip(RATED, row, strict=True)
            }
    return scores


def _features(
    rated: list[Meaning], unrated: list[Meaning], targets: np.ndarray, lexicon: Lexicon, wordnet: WordNet
) -> sparse.csr_matrix:
    """A row for each sense, the rated first. None depends on which other unrated senses there are."""
    meanings = rated + unrated
    glosses = [wordnet.synset(each.tag).description if each.synset else each.word for each in meanings]
    words = [each.word for each in meanings]
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), min_df=3).fit(words[: len(rated)])
    terms = TfidfVectorizer(min_df=2).fit(glosses[: len(rated)])
    measured = np.array([_measurements(each, wordnet) for each in meanings])
    kin = _ratings_of_kin(meanings, targets, lexicon, wordnet)
    dense = np.hstack([embed(glosses), measured / 4, kin / 100]).astype(np.float32)
    return sparse.hstack([dense, letters.transform(words), terms.transform(glosses)], format="csr")


def _measurements(meaning: Meaning, wordnet: WordNet) -> list[float]:
    word, share = meaning.word, likelihood(wordnet, meaning.word, meaning.synset) / 1000
    parts_of_speech = [meaning.pos is pos for pos in Pos]
    return [commonness(word) - 3, min(len(word), 16) / 4, " " in word, "-" in word, share, *parts_of_speech]


def _ratings_of_kin(
    meanings: list[Meaning], targets: np.ndarray, lexicon: Lexicon, wordnet: WordNet
) -> np.ndarray:
    """For each way of being related, the mean scores of a sense's other rated relatives."""

    def close_synsets(meaning: Meaning) -> list[str]:
        return wordnet.synset(meaning.tag).related(*_CLOSE) if meaning.synset else []

    def listed(meaning: Meaning) -> list[Hashable]:
        return [(word, meaning.pos) for word in lexicon.rows[meaning].near]

    rated = meanings[: len(targets)]
    words = [[(each.word, each.pos)] for each in meanings]
    synsets = [[each.synset] if each.synset else [] for each in meanings]
    relations = (
        (words, words),
        (synsets, synsets),
        (synsets, map(close_synsets, meanings)),
        (map(listed, rated), words),
    )
    return np.hstack([_mean_of_others(targets, has, wants) for has, wants in relations])


def _mean_of_others(
    targets: np.ndarray, has: Iterable[Sequence[Hashable]], wants: Iterable[Sequence[Hashable]]
) -> np.ndarray:
    holders = defaultdict(list)
    for row, keys in zip(range(len(targets)), has, strict=False):
        for key in keys:
            holders[key].append(row)
    others = [
        [at for key in keys for at in holders.get(key, ()) if at != row] for row, keys in enumerate(wants)
    ]
    sizes = np.array([len(each) for each in others])
    columns = [at for each in others for at in each]
    shape = (len(others), len(targets))
    links = sparse.csr_matrix((np.ones(len(columns)), columns, np.r_[0, sizes.cumsum()]), shape=shape)
    return np.asarray(links @ (targets - targets.mean(axis=0)) / (sizes[:, None] + 0.5))


def _familiarity(wordnet: WordNet, meaning: Meaning) -> Score:
    """The word's frequency, lowered where this sense is a small part of it."""
    share = likelihood(wordnet, meaning.word, meaning.synset) / 1000
    zipf = commonness(meaning.word, sum(lemma.count for lemma in wordnet.lemmas(meaning.word)))
    value = _on_scale(round(_POINTS_A_ZIPF * (zipf + math.log10(share) - _MIDDLING_ZIPF)))
    return Score(value, Basis.INFERRED, WORDFREQ.id, "familiarity from the frequency of the word and sense")


@cache
def _predicted(dimension: Dimension, value: int) -> Score:
    return Score(
        _on_scale(value), Basis.INFERRED, REGRESSION.id, f"{dimension} predicted from similar senses"
    )


def _on_scale(value: int) -> int:
    return max(-_LIMIT, min(_LIMIT, value))
