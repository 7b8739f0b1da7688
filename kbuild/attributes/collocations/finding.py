"""The collocations of words that have near-synonyms."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import Path

import numpy as np

from kbuild.attributes.collocations.contrast import Cells, preferred, shunned
from kbuild.attributes.collocations.pairs import POS, Pairs, read_pairs
from kbuild.attributes.features import Matrix
from kbuild.model import Pos
from kbuild.model.collocations import Collocation, Verdict
from kbuild.wordnet import WordNet

PATTERNS = Path(__file__).with_name("patterns.toml")

Mates = Mapping[tuple[str, Pos], Sequence[str]]
"""Each word's near-synonyms, closest first."""

# Two words are rivals if each is among the other's first few mates.
_RIVALS = 3
_MAX_SHUNNED = 3
# In each construction, a word with 100 uses keeps 2 collocates, and one with 10,000 keeps 27.
_KEPT, _GROWTH = 0.105, 0.6
# Two nouns are more often the name of a thing than a choice of words.
_KEPT_OF_COMPOUNDS = 0.03
# Any preposition can follow any word, so one that the word governs must be a good part of them all.
_MIN_SHARE_OF_PREPOSITION = 0.15


def find_collocations(
    counts: Path, mates: Mates, wordnet: WordNet, excluded: Collection[str] = ()
) -> tuple[Collocation, ...]:
    """``counts`` were mined with ``PATTERNS``. What is ``excluded`` is no word, collocate or phrase."""
    found = (
        each
        for pairs in read_pairs(counts, wordnet, excluded)
        for side, part in enumerate(pairs.parts)
        if part in POS
        for each in _of_side(pairs, side, mates)
        if each.word != each.collocate and not any(name in excluded for name in _names(each))
    )
    # "Deeply rooted" is found with the adjective and with the verb.
    distinct = {(each.word, each.pos, each.phrase): each for each in sorted(found, key=attrgetter("count"))}
    return tuple(sorted(distinct.values(), key=attrgetter("word", "pos", "construction", "collocate")))


def _names(each: Collocation) -> tuple[str, str]:
    """The phrase as it is written, and in base forms."""
    return each.phrase, " ".join(
        each.word if part == "~" else each.collocate for part in each.construction.split()
    )


def _of_side(pairs: Pairs, side: int, mates: Mates) -> Iterator[Collocation]:
    """The collocations of the pairs' first words (side 0), or of their second."""
    words, part, other = pairs.words[side], pairs.parts[side], pairs.parts[1 - side]
    counts = pairs.counts.T.tocsr() if side else pairs.counts
    lists = [mates.get((word, POS[part]), ()) for word in words]
    links, closest = _links(words, lists), _links(words, [each[:_RIVALS] for each in lists])
    liked = preferred(counts, links, 0 if other in POS else _MIN_SHARE_OF_PREPOSITION)
    avoided = shunned(counts, links, closest.multiply(closest.T), liked)
    limits = counts.sum(axis=1) ** _GROWTH * (_KEPT_OF_COMPOUNDS if part == other else _KEPT)
    yield from _described(pairs, side, liked.strongest(limits))
    yield from _described(pairs, side, avoided.strongest(limits.clip(max=_MAX_SHUNNED)))


def _described(pairs: Pairs, side: int, cells: Cells) -> Iterator[Collocation]:
    """A shunned pair is worded as the rival's is. One whose words never stand together has no phrase."""
    words, pos, other = pairs.words[side], POS[pairs.parts[side]], pairs.parts[1 - side]
    construction = f"{other} ~" if side else f"~ {other}"
    wordings = pairs.wordings(*((cells.columns, cells.users) if side else (cells.users, cells.columns)))
    for row, column, count, strength, user, (template, *forms) in zip(*cells, wordings, strict=True):
        word, collocate = words[row], pairs.words[1 - side][column]
        verdict, rival = (Verdict.PREFERRED, "") if user == row else (Verdict.SHUNNED, words[user])
        if rival:
            forms[side] = word
        phrase = template.format(*forms, verb=word if pos is Pos.VERB else collocate)
        if rival and side:
            phrase = re.sub(" an? ", " an " if word[0] in "aeiou" else " a ", phrase)
        if phrase:
            yield Collocation(
                word, pos, construction, collocate, phrase, int(count), round(strength), verdict, rival
            )


def _links(words: Sequence[str], lists: Sequence[Sequence[str]]) -> Matrix:
    """A 1 where the row's word lists the column's."""
    places = {word: place for place, word in enumerate(words)}
    found = [(row, places[mate]) for row, some in enumerate(lists) for mate in some if mate in places]
    rows, columns = np.array(found, np.intp).reshape(-1, 2).T
    return Matrix((np.ones(len(rows)), (rows, columns)), shape=(len(words), len(words)))
