"""Choosing the WordNet senses that a group of near-synonyms have, all at once.

A sense is scored on how common it is, how near its gloss is to what the dictionary says, and how well it
agrees with the other words' likely senses. The last depends on their scores, so the scoring is repeated.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbuild.english.embeddings import embed_roughly, unit_rows
from kbuild.english.spelling import without_accents
from kbuild.model import Pos
from kbuild.wordnet.database import Lemma, WordNet
from kbuild.wordnet.sense_evidence import Array, WordGroup, links_between, own_evidence

# Fitted by benchmarks/senses.py --fit. The last four weigh agreement with the other words' senses.
WEIGHTS = {
    "count": 0.37,
    "rank": -0.40,
    "capitals": -0.34,
    "satellite": -0.23,
    "listed first": 0.23,
    "links": 0.21,
    "examples": 0.35,
    "near the list": -1.61,
    "near the word's phrases": 1.91,
    "near all phrases": 0.37,
    "stems in the word's clauses": 0.81,
    "stems in the entry": 0.46,
    "words in the synset": -0.51,
    "words in the gloss": 0.76,
    "gloss agreement": 3.84,
    "link agreement": 2.34,
    "close agreement": 1.66,
    "heading agreement": -0.99,
}
_OWN_EVIDENCE = list(WEIGHTS)[:-4]
# Glosses of unrelated senses seldom have a cosine above this.
_CLOSE = 0.35
_ROUNDS = 3
_SAMPLE_STEP = 100
_RUNNER_UP_SHARE = 0.4


class SenseChoice(NamedTuple):
    lemmas: dict[str, tuple[Lemma, ...]]
    """The likely senses of each word, best first; none where WordNet lacks the word."""
    core: str | None
    """The synset that best stands for what the words share."""


def senses_of(wordnet: WordNet, word: str, pos: Pos) -> tuple[Lemma, ...]:
    """A word's senses, without its accents, with other hyphens or in its base form if need be."""
    word = without_accents(word)
    forms = [word, word.replace("-", " "), word.replace(" ", "-"), word.replace("-", "")]
    for form in (*forms, *wordnet.base_forms(word, pos)):
        if lemmas := wordnet.lemmas(form, pos):
            return lemmas
    # WordNet lists "retire from" under "retire", but a particle, as in "give up", makes another verb.
    verb, _, last = word.rpartition(" ")
    takes_object = pos is Pos.VERB and last in ("from", "with", "to", "of", "for", "at", "upon", "against")
    return wordnet.lemmas(verb, pos) if takes_object else ()


def choose_senses(groups: Sequence[WordGroup], wordnet: WordNet) -> list[SenseChoice]:
    return [
        candidates.choice(np.array(list(WEIGHTS.values()))) for candidates in candidates_of(groups, wordnet)
    ]


def candidates_of(groups: Sequence[WordGroup], wordnet: WordNet) -> Iterator["Candidates"]:
    senses = [{word: senses_of(wordnet, word, group.pos) for word in group.words} for group in groups]
    synsets = dict.fromkeys(lemma.synset for some in senses for lemmas in some.values() for lemma in lemmas)
    texts = [wordnet.synset(identifier).description for identifier in synsets]
    texts += [text for group in groups for text in (group.listing, *group.all_phrases)]
    # What all glosses share, such as "of" and "a", tells none apart.
    usual = embed_roughly([each.description for each in wordnet.synsets(step=_SAMPLE_STEP)]).mean(axis=0)
    vectors = dict(zip(texts, unit_rows(embed_roughly(texts) - usual), strict=True))
    for group, some in zip(groups, senses, strict=True):
        yield Candidates(group, some, wordnet, vectors)


class Candidates:
    """Every sense of every word of a group, one a row, with the evidence for it."""

    def __init__(
        self,
        group: WordGroup,
        senses: Mapping[str, Sequence[Lemma]],
        wordnet: WordNet,
        vectors: Mapping[str, Array],
    ) -> None:
        self.group = group
        self.rows = [(word, lemma) for word, lemmas in senses.items() for lemma in lemmas]
        if not self.rows:
            return
        sizes = [len(lemmas) for lemmas in senses.values() if lemmas]
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._owner = np.repeat(np.arange(len(sizes)), sizes)
        rows = own_evidence(group, senses, wordnet, vectors)
        self._own = np.array([[row[name] for name in _OWN_EVIDENCE] for row in rows], dtype=float)
        synsets = [wordnet.synset(lemma.synset) for _, lemma in self.rows]
        glosses = np.array([vectors[synset.description] for synset in synsets])
        of_other_words = self._owner[:, None] != self._owner
        self._nearness = of_other_words * (glosses @ glosses.T)
        self._links = of_other_words * links_between(synsets)

    def evidence(self, weights: Array) -> Array:
        """A column for each of ``WEIGHTS``, once the words' senses have settled."""
        belief = self._belief(self._own @ weights[: len(_OWN_EVIDENCE)])
        for _ in range(_ROUNDS):
            gloss = self._nearness @ belief / max(len(self._starts) - 1, 1)
            close = np.sqrt(np.maximum(self._nearness - _CLOSE, 0) @ belief)
            heading = self._nearness @ (belief * (self._owner == 0))
            evidence = np.column_stack([self._own, gloss, np.log1p(self._links @ belief), close, heading])
            # Moving half way keeps two words from swapping senses back and forth.
            belief = (belief + self._belief(evidence @ weights)) / 2
        return evidence

    def choice(self, weights: Array) -> SenseChoice:
        lemmas: dict[str, tuple[Lemma, ...]] = dict.fromkeys(self.group.words, ())
        if not self.rows:
            return SenseChoice(lemmas, None)
        belief = self._belief(self.evidence(weights) @ weights)
        best = np.maximum.reduceat(belief, self._starts)[self._owner]
        for at in np.argsort(-belief, kind="stable"):
            if belief[at] >= _RUNNER_UP_SHARE * best[at]:
                word, lemma = self.rows[at]
                lemmas[word] += (lemma,)
        return SenseChoice(lemmas, self._core(belief == best))

    def _core(self, chosen: NDArray[np.bool_]) -> str:
        """The heading's sense, or else the one nearest to the rest."""
        centrality = (self._nearness + self._links) @ chosen
        is_heading = np.array([word == self.group.words[0] for word, _ in self.rows])
        _, lemma = self.rows[max(np.flatnonzero(chosen), key=lambda at: (is_heading[at], centrality[at]))]
        return lemma.synset

    def _belief(self, scores: Array) -> Array:
        """Scores as probabilities that sum to 1 for each word."""
        odds = np.exp(scores - np.maximum.reduceat(scores, self._starts)[self._owner])
        return np.asarray(odds / np.add.reduceat(odds, self._starts)[self._owner])
