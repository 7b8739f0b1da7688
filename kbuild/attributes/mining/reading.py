"""A corpus as the miner sees it, sentence by sentence: for finding its terms and citing its links."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kbuild.attributes.mining.loops.compiler import Array
from kbuild.attributes.mining.loops.matches import REACH, TAG_ROOM
from kbuild.attributes.mining.miner import Miner, Tagged
from kbuild.attributes.mining.parsing import SENTENCE_END
from kbuild.attributes.mining.patterns import Patterns
from kbuild.sources.corpora.discovery import CorpusPath
from kbuild.sources.corpora.pieces import Piece
from kbuild.sources.corpora.readers import read_piece

# A word of its own between sentences lets the miner take a whole block at once.
_DIVIDER = "kbuilddivider"


@dataclass(frozen=True)
class Passage:
    """A block of one file. It is good until the next one is read."""

    path: Path
    sentences: list[str]
    tagged: Tagged
    miner: Miner

    @property
    def tags(self) -> Array:
        """Each token's place in ``TAGS``."""
        return self.tagged.rows[2, REACH : self.tagged.end] % TAG_ROOM

    def tokens(self) -> list[str]:
        """In ASCII, with their capitals. They line up with ``tags`` where the patterns join no compounds."""
        text = self.tagged.text.tobytes().decode("latin-1")
        return [
            text[start:end].replace(_DIVIDER, "")
            for start, end in zip(*self.tagged.spans.tolist(), strict=True)
        ]

    def pairs(self) -> Iterator[tuple[str, str, str, str]]:
        """The concept, the relation, the feature and the sentence of each match."""
        forms, bases, _ = self.tagged.rows[:, : self.tagged.end]
        distinct, places = np.unique(np.concatenate([forms, bases]), return_inverse=True)
        words = np.array(self.miner.words().take(distinct).to_pylist(), object)[places].reshape(2, -1)
        numbers = np.cumsum(words[0] == _DIVIDER)
        for relation, concepts, features in self.miner.matches(self.tagged):
            for concept, feature in zip(concepts.tolist(), features.tolist(), strict=True):
                yield words[1, concept], relation, words[1, feature], self.sentences[numbers[concept]]


def read_passages(files: Sequence[CorpusPath], patterns: Patterns) -> Iterator[Passage]:
    miner = Miner(patterns)
    for file in files:
        for block in read_piece(Piece(*file, size=0)):
            miner = Miner(patterns) if miner.is_full else miner
            sentences = SENTENCE_END.split(re.sub(_DIVIDER, "", block.decode(), flags=re.IGNORECASE))
            text = f"\n\n{_DIVIDER}\n\n".join(sentences)
            yield Passage(file.path, sentences, miner.read(text.encode()), miner)
