"""Grammatical relations from spaCy's parser, for the sentences that hold the nouns."""

import collections
import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

import pyarrow as pa

from kbuild.attributes.alphabet import plain_word
from kbuild.attributes.counts import SCHEMA
from kbuild.attributes.mining.lexicon import base_form
from kbuild.attributes.mining.tally import Tally
from kbuild.errors import MissingDataError

MODEL = "en_core_web_sm"
MAX_SENTENCE = 1000
"""Characters. Longer ones are lists and tables, and are left out."""

SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![\sa-z])|(?<=[.!?])[\r\n]|\n\r?\n")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_GRAMMAR_ONLY = {"det", "predet", "punct", "case", "cc", "preconj", "dep", "ROOT"}
_STRAIGHT = str.maketrans("’‘“”\ufeff", "''\"\" ")
_SENTENCES_IN_PART = 20_000


@dataclass(frozen=True)
class ParseJob:
    shares: Mapping[str, float]
    """For each noun, the share of its sentences to parse."""

    @property
    def identity(self) -> str:
        return repr((version("spacy"), version(MODEL), sorted(self.shares.items())))

    def counter(self) -> "Parser":
        return Parser(self.shares)


def require_parser() -> None:
    if not find_spec("spacy") or not find_spec(MODEL):
        raise MissingDataError(
            "--parse needs spaCy and its English model. "
            f"Run `pip install spacy`, then `python -m spacy download {MODEL}`."
        )


class Parser:
    """A sentence is chosen by a hash of its text, so the sample is the same however the corpus is split."""

    def __init__(self, shares: Mapping[str, float]) -> None:
        self._shares = shares
        self._compounds = {noun.rpartition(" ")[2] for noun in shares if " " in noun}
        self._waiting: list[tuple[str, set[str]]] = []

    @property
    def is_full(self) -> bool:
        return len(self._waiting) > _SENTENCES_IN_PART

    def add(self, block: bytes) -> None:
        for spaced in SENTENCE_END.split(block.decode()):
            sentence = " ".join(spaced.split())
            if len(sentence) <= MAX_SENTENCE and (nouns := self._chosen_nouns(sentence)):
                self._waiting.append((unicodedata.normalize("NFC", sentence.translate(_STRAIGHT)), nouns))

    def tally(self) -> Tally:
        counts: collections.Counter[tuple[str, str, str]] = collections.Counter()
        for sentence, nouns in _pipeline().pipe(self._waiting, as_tuples=True, batch_size=128):
            for token in sentence:
                if token.pos_ == "NOUN" and (noun := _concept(token, nouns)):
                    counts.update(
                        (noun, f"parsed:{name}", plain_word(word)) for name, word in _relations(token)
                    )
        rows = [dict(zip(SCHEMA.names, (*pair, count), strict=True)) for pair, count in counts.items()]
        return Tally.of_rows(pa.Table.from_pylist(rows, SCHEMA))

    def _chosen_nouns(self, sentence: str) -> set[str]:
        words = _WORD.findall(sentence.lower() if sentence.isascii() else plain_word(sentence))
        bases = list(map(base_form, words))
        candidates = set(bases)
        if not self._compounds.isdisjoint(bases):
            candidates.update(map(" ".join, zip(words, bases[1:], strict=False)))
        draw = zlib.crc32(" ".join(words).encode()) / 2**32
        return {noun for noun in self._shares.keys() & candidates if draw < self._shares[noun]}


def _concept(token: Any, nouns: set[str]) -> str | None:
    head = base_form(plain_word(token.text))
    compound = f"{plain_word(token.nbor(-1).text)} {head}" if token.i else head
    return next((noun for noun in (compound, head) if noun in nouns), None)


def _relations(noun: Any) -> Iterator[tuple[str, str]]:
    """``amod`` names a noun's dependant, and ``nsubj-of`` the word that it depends on."""
    for child in noun.children:
        if child.dep_ == "prep":
            objects = (each for each in child.children if each.dep_ == "pobj")
            yield from (("prep", f"{child.lower_} {each.lemma_}") for each in objects)
        elif child.dep_ not in _GRAMMAR_ONLY:
            yield child.dep_, child.lemma_
    if noun.dep_ == "pobj":
        yield "pobj-of", f"{noun.head.head.lemma_} {noun.head.lower_}"
    elif noun.dep_ not in _GRAMMAR_ONLY:
        yield "conj" if noun.dep_ == "conj" else f"{noun.dep_}-of", noun.head.lemma_


@cache
def _pipeline() -> Any:
    import spacy

    return spacy.load(MODEL, exclude=["ner"])
