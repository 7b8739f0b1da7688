"""What an entry says that its words denote, imply or suggest, as a small neural tagger finds it.

The tagger reads a whole passage in both directions. It gives the chance that a phrase starts at each token,
and then its end, words, class, frequency and strength. ``benchmarks/distinctions_fit.py`` trains it.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbuild.english.embeddings import onnx_session
from kbuild.model import ALL_WORDS, Distinction, DistinctionClass, Frequency, Strength
from kbuild.nuances.grammar import DENOTATIONAL, Grammar
from kbuild.nuances.passages import Passage

NETWORK = Path(__file__).with_name("statements.onnx")
ANSWERS: tuple[Sequence[Any], ...] = (DENOTATIONAL, tuple(Frequency), tuple(Strength))
_LEAST_CHANCE = 0.35
_LEAST_WORD_CHANCE = 0.2
_NEGLIGIBLE = 0.004
_SAME_PHRASE = 0.55
"""The overlap at which two spans are wordings of one phrase."""
_TOO_NEAR = 0.4

Chances = NDArray[Any]


@cache
def _network() -> tuple[Any, dict[str, int]]:
    # It is so small that more threads would spend their time waiting for each other.
    session = onnx_session(NETWORK, threads=1)
    traits = json.loads(session.get_modelmeta().custom_metadata_map["traits"])
    return session, {trait: number for number, trait in enumerate(traits, 1)}


def find_statements(passage: Passage, grammar: Grammar) -> Iterator[tuple[int, Distinction]]:
    """Each row with the place of its phrase in the entry's text."""
    session, numbers = _network()
    traits = [[numbers.get(trait, 0) for trait in place.traits] for place in passage.places]
    starts, spans, words, *answers = session.run(
        None, {"traits": np.array(traits, dtype=np.int64), **passage.layout()}
    )
    for start, end, weights in _phrases(starts, spans):
        first, last = passage.places[start], passage.places[end - 1]
        phrase = passage.entry.text[first.token.start : last.token.end]
        limit = _other_sense(passage, start, grammar)
        said = {
            passage.words[at]: [
                choices[int(np.argmax(weights @ chances[:, at]))]
                for choices, chances in zip(ANSWERS, answers, strict=True)
            ]
            for at in _words(weights @ words, weights.sum())
        }
        is_shared = len(passage.entry.words) > 1 and (
            ALL_WORDS in said or len(said) == len(passage.entry.words)
        )
        if is_shared and all(frequency is Frequency.USUALLY for _, frequency, _ in said.values()):
            said = {ALL_WORDS: [DistinctionClass.DENOTATION, Frequency.USUALLY, Strength.MEDIUM]}
        for word, (kind, frequency, strength) in said.items():
            row = Distinction(
                word, kind, frequency, strength, phrase, sentence=first.sentence.text, condition=limit
            )
            yield first.token.start, row


def _phrases(starts: NDArray[np.int64], spans: Chances) -> Iterator[tuple[int, int, Chances]]:
    """The likely phrases, each with the chance that every start adds to it.

    ``spans`` has a row for each of ``starts`` and a column for each length. Doubt about a phrase's edges
    spreads its chance over several spans, so those that overlap enough are counted together.
    """
    rows, lengths = np.nonzero(spans > _NEGLIGIBLE)
    chances, begins, ends = spans[rows, lengths], starts[rows], starts[rows] + lengths + 1
    shared = np.minimum.outer(ends, ends) - np.maximum.outer(begins, begins)
    overlap = 2 * shared.clip(0) / np.add.outer(lengths + 1, lengths + 1)
    same = overlap >= _SAME_PHRASE
    # Of wordings with much the same support, the likeliest and most central is taken.
    support = same + overlap**2 / 2 + 0.3 * np.eye(len(rows))
    while chances.any():
        best = np.argmax(support @ chances)
        if chances @ same[best] < _LEAST_CHANCE:
            return
        yield begins[best], ends[best], np.bincount(rows, chances * same[best], len(starts))
        chances = chances * (overlap[best] <= _TOO_NEAR) * (begins != begins[best])


def _words(chances: Chances, total: float) -> list[int]:
    """Which of a passage's words a phrase is said of. The last stands for them all."""
    likely = chances >= max(_LEAST_WORD_CHANCE, min(total / 2, chances.max()))
    return [len(chances) - 1] if likely[-1] else np.flatnonzero(likely).tolist()


def _other_sense(passage: Passage, start: int, grammar: Grammar) -> str:
    """The words that limit a statement to a past, figurative or technical sense: "originally", "in law"."""
    before = passage.places[max(0, start - 14) : start]
    tokens = [place.token for place in before if place.counts[2] == passage.places[start].counts[2]]
    found = grammar.patterns["other_sense"].search(grammar.encode(tokens), 0, len(tokens))
    return " ".join(token.text for token in tokens[slice(*found.parts["sense"])]) if found else ""
