"""What the model sees of a sense: vectors, measurements, and names that it shares with other senses."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import snowballstemmer
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize
from wordfreq import zipf_frequency

from kbuild.english.embeddings import embed
from kbuild.model import Pos
from kbuild.scoring.alignment import DictionarySense, LabelledEntries, entries_of
from kbuild.scoring.labels import Label, label_names
from kbuild.scoring.register import leanings
from kbuild.scoring.regression import Matrix
from kbuild.scoring.usage import Usage
from kbuild.wordnet import Relation, Synset, WordNet
from kbuild.wordnet.likelihood import likelihood

_HASHED_NAMES = 2**31 - 1
_MIDDLING_ZIPF = 2.7
_POINTS_A_ZIPF = 28
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)?")
_SYLLABLE = re.compile(r"[aeiouy]+")
_CLOSE = (
    Relation.SIMILAR,
    Relation.HYPERNYM,
    Relation.VERB_GROUP,
    Relation.ALSO_SEE,
    Relation.DERIVATION,
    Relation.PERTAINS_TO,
    Relation.PARTICIPLE_OF,
)
_stem: Callable[[str], str] = cache(snowballstemmer.stemmer("porter").stemWord)


class Features(NamedTuple):
    """Blocks of features, with a row for each sense."""

    numbers: Mapping[str, Matrix]
    names: Mapping[str, sparse.csr_matrix]


def describe(
    wordnet: WordNet,
    usages: Sequence[Usage],
    labels: Mapping[Usage, Sequence[Label]],
    entries: LabelledEntries,
    lexicons: Sequence[Mapping[str, float]],
) -> Features:
    measured = [
        _word_measurements(wordnet, usage)
        + _label_measurements(labels[usage], entries_of(wordnet, entries, usage))
        + _sentiment_measurements(wordnet, usage, lexicons)
        for usage in usages
    ]
    meanings = [wordnet.synset(usage.synset).description if usage.synset else usage.word for usage in usages]
    numbers: dict[str, Matrix] = {
        "meaning": embed(meanings),
        "word vector": embed([usage.word for usage in usages]),
        "measurements": np.array(measured, dtype=np.float32),
    }
    hasher = FeatureHasher(_HASHED_NAMES, input_type="string", dtype=np.float32)
    rows = [_names(wordnet, usage) for usage in usages]
    return Features(
        numbers, {group: normalize(hasher.transform(row[group] for row in rows)) for group in rows[0]}
    )


def familiarity(wordnet: WordNet, usage: Usage) -> float:
    """The word's frequency, lowered where this sense is a small part of it."""
    share = likelihood(wordnet, usage.word, usage.synset) / 1000
    return _POINTS_A_ZIPF * (_frequency(wordnet, usage.word) + math.log10(share) - _MIDDLING_ZIPF)


def _names(wordnet: WordNet, usage: Usage) -> dict[str, list[str]]:
    """Senses that share a name in a group tend to share their scores."""
    word, pos, synset_id = usage
    synset = wordnet.synset(synset_id) if synset_id else None
    marked = f"<{word}>"
    family = [word, *(_derived_words(wordnet, synset, word) if synset else ())]
    groups = {
        "word": [word],
        "word in its part of speech": [f"{word} {pos}"],
        "family": [_stem(part) for member in family for part in member.split()],
        "letters": [marked[at : at + size] for size in (3, 4, 5) for at in range(len(marked) - size + 1)],
        "senses of the word": [lemma.synset for lemma in wordnet.lemmas(word, pos)],
    }
    return groups | {
        "synset": [synset.id] if synset else [],
        "close synsets": [synset.id, *synset.related(*_CLOSE)[:12]] if synset else [],
        "ancestors": [synset.lexicographer_file, *_ancestors(wordnet, synset)] if synset else [],
        "gloss": [_stem(each) for each in _gloss_words(synset)] if synset else [],
        "synonyms": [_stem(each) for each in (word, *synset.words)] if synset else [],
    }


def _ancestors(wordnet: WordNet, synset: Synset) -> list[str]:
    return synset.related(Relation.SIMILAR) if synset.id.endswith("s") else list(wordnet.ancestors(synset.id))


def _gloss_words(synset: Synset) -> list[str]:
    return _WORD.findall(synset.definition.lower())


def _derived_words(wordnet: WordNet, synset: Synset, word: str) -> list[str]:
    return [
        wordnet.synset(pointer.target).words[pointer.target_word - 1]
        for pointer in synset.pointers
        if pointer.symbol in (Relation.DERIVATION, Relation.PERTAINS_TO)
        and pointer.source_word
        and synset.words[pointer.source_word - 1] == word
    ]


@cache
def _frequency(wordnet: WordNet, word: str) -> float:
    """On the Zipf scale. wordfreq rates a phrase by its words, so the concordance has to vouch for it."""
    zipf = zipf_frequency(word, "en")
    if word.isalpha():
        return zipf
    return min(max(0, zipf - 1), 2 + 0.6 * math.log1p(sum(lemma.count for lemma in wordnet.lemmas(word))))


def _word_measurements(wordnet: WordNet, usage: Usage) -> list[float]:
    """Each is shifted and scaled to about unit size."""
    word, pos, synset_id = usage
    synset_words = wordnet.synset(synset_id).words if synset_id else (word,)
    lemmas = wordnet.lemmas(word)
    zipf = _frequency(wordnet, word)
    return [
        (zipf - 3.3) / 1.2,
        max(0, zipf - 4),
        max(0, 2.5 - zipf),
        (zipf - max((_frequency(wordnet, each) for each in synset_words if each != word), default=zipf)) / 2,
        (min(len(word), 16) - 7) / 3,
        min(5, len(_SYLLABLE.findall(word.removesuffix("e")))) / 1.5 - 1.5,
        " " in word,
        "-" in word,
        math.log1p(len(lemmas)) - 1.5,
        math.log1p(sum(lemma.count for lemma in lemmas)) / 2 - 1,
        math.log1p(sum(lemma.count for lemma in lemmas if lemma.synset == synset_id)),
        likelihood(wordnet, word, synset_id) / 500 - 1,
        math.log(len(synset_words)) - 1,
        synset_words[0] == word,
        *leanings(word),
        *(pos is each for each in Pos),
    ]


def _label_measurements(labels: Sequence[Label], entries: Sequence[Sequence[DictionarySense]]) -> list[float]:
    """The sense's own labels, then the share of the word's dictionary senses that have each."""
    own = {label.name for label in labels}
    shares = dict.fromkeys(label_names(), 0.0)
    for entry in entries:
        for sense in entry:
            for name in {label.name for label in sense.labels}:
                shares[name] += 1 / len(entry)
    return [*(name in own for name in shares), *shares.values()]


def _sentiment_measurements(
    wordnet: WordNet, usage: Usage, lexicons: Sequence[Mapping[str, float]]
) -> list[float]:
    """What each lexicon says of the word, and its extremes among the synonyms and in the gloss."""
    synset = wordnet.synset(usage.synset) if usage.synset else None
    synonyms = [word for word in synset.words if word != usage.word] if synset else []
    gloss = _gloss_words(synset) if synset else []
    share = likelihood(wordnet, usage.word, usage.synset) / 1000
    row: list[float] = []
    for lexicon in lexicons:
        own = 2 * lexicon.get(usage.word, 0)
        row += [own, abs(own), own * share, usage.word in lexicon]
        for words in (synonyms, gloss):
            known = [lexicon[word] for word in words if word in lexicon] or [0]
            row += [min(known), max(known)]
    return row
