"""The senses that some nouns may have, and how likely each is before the corpus has its say."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from kbuild.attributes.data import DATA
from kbuild.english.embeddings import embed
from kbuild.model import Pos
from kbuild.wordnet import Lemma, Relation, WordNet
from kbuild.wordnet.editions import LEXICOGRAPHER_FILES
from kbuild.wordnet.likelihood import likelihood

FIELDS = tuple(name for name in LEXICOGRAPHER_FILES if name.startswith("noun."))
ROLES = ("concept", "attribute")
PRIORS = ("likelihood", "likelihood of usual", "usual", "usual rank", "unusual", "word")

# Every sense costs the embedding of its gloss, and late ones are seldom meant.
_MAX_SENSES, _MAX_UNUSUAL = 8, 2
_likelihood = cache(likelihood)


class Inventory:
    """A row for each sense of each noun. A term that WordNet lacks has those of its head, or of *thing*."""

    def __init__(self, nouns: Iterable[str], wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.heads = {noun: head_noun(noun, wordnet) or "thing" for noun in sorted(set(nouns))}
        self.nouns = sorted({*self.heads, *self.heads.values()})
        self.word_vectors = dict(zip(self.nouns, embed(self.nouns), strict=True))
        self.lemmas: list[Lemma] = []
        self._rows = {}
        for head in sorted(set(self.heads.values())):
            own = _candidates(head, wordnet)
            self._rows[head] = np.arange(len(self.lemmas), len(self.lemmas) + len(own))
            self.lemmas += own
        self.synsets = [wordnet.synset(lemma.synset) for lemma in self.lemmas]
        self.glosses = embed([synset.description for synset in self.synsets])
        self.fields = np.array([FIELDS.index(synset.lexicographer_file) for synset in self.synsets])
        self.priors = {role: self._priors(role) for role in ROLES}
        """By role, a column for each of ``PRIORS``."""
        self.shares = np.concatenate([usual_shares(head, wordnet, self._own(head)) for head in self._rows])

    def rows(self, noun: str) -> np.ndarray:
        return self._rows[self.heads.get(noun, noun)]

    def _own(self, head: str) -> list[Lemma]:
        return [self.lemmas[row] for row in self._rows[head]]

    def _priors(self, role: str) -> np.ndarray:
        rows = []
        for row, lemma in enumerate(self.lemmas):
            usual = list(usual_senses(role).get(lemma.word, ()))
            is_usual, common = (
                lemma.number in usual,
                np.log(_likelihood(self.wordnet, lemma.word, lemma.synset)),
            )
            rows.append(
                (
                    0 if usual else common,
                    common if usual else 0,
                    bool(usual) and lemma.number == usual[0],
                    np.log1p(usual.index(lemma.number)) if is_usual else 0,
                    bool(usual) and not is_usual,
                    10 * self.glosses[row] @ self.word_vectors[lemma.word],
                )
            )
        return np.array(rows, np.float32)


@cache
def usual_senses(role: str) -> dict[str, dict[int, list[str]]]:
    """For common nouns, WordNet's numbers of the senses that they usually have, the likeliest first.

    After an attribute's number may come typical owners: in "7 triangle 11 hill", a hill's *side* is sense 11.
    """
    rows = [line.split("\t") for line in (DATA / "usual-senses.tsv").read_text("utf-8").splitlines()[1:]]
    cells = {row[0]: re.findall(r"(\d+)(\D*)", row[1 + ROLES.index(role)]) for row in rows}
    return {noun: {int(number): owners.split() for number, owners in cell} for noun, cell in cells.items()}


def usual_shares(noun: str, wordnet: WordNet, lemmas: list[Lemma]) -> np.ndarray:
    """The share of a noun's uses that each of some senses has in general English."""
    if usual := list(usual_senses("concept").get(noun, ())):
        odds = [0.4 ** usual.index(lemma.number) if lemma.number in usual else 0.01 for lemma in lemmas]
    else:
        odds = [_likelihood(wordnet, noun, lemma.synset) for lemma in lemmas]
    return np.array([each / sum(odds) for each in odds])


def common_senses(noun: str, wordnet: WordNet) -> list[Lemma]:
    """The miner counts common nouns, so a sense with capitals is meant only where there is no other."""
    lemmas = wordnet.lemmas(noun, Pos.NOUN)
    return [lemma for lemma in lemmas if noun in wordnet.synset(lemma.synset).names] or list(lemmas)


def head_noun(term: str, wordnet: WordNet) -> str | None:
    """The longest end of a term that is a noun of WordNet: the term itself, if it is one."""
    nouns = wordnet.words(Pos.NOUN)
    starts = [0, *(gap.end() for gap in re.finditer("[ -]", term))]
    return next((term[start:] for start in starts if term[start:] in nouns), None)


def _candidates(noun: str, wordnet: WordNet) -> list[Lemma]:
    """A noun's usual or early senses, and any in which it is a part of something."""
    lemmas = common_senses(noun, wordnet)
    usual = {number for role in ROLES for number in usual_senses(role).get(noun, ())}
    early = [lemma for lemma in lemmas if lemma.number not in usual][: _MAX_UNUSUAL if usual else _MAX_SENSES]
    return [
        lemma
        for lemma in lemmas
        if lemma.number in usual or lemma in early or wordnet.synset(lemma.synset).related(Relation.PART_OF)
    ]
