"""The paper's baseline: subjects and objects from the text, and the default for everything else."""

from collections.abc import Iterator
from itertools import groupby

from kbuild.model import Distinction, DistinctionClass, Entry, Frequency
from kbuild.nuances.sentences import SentenceReader
from kbuild.nuances.tokens import Tag

_MAX_PHRASE_WORDS = 14
_VERBS = (Tag.BE, Tag.VERB, Tag.VERB_S)


def baseline(entry: Entry, reader: SentenceReader) -> Iterator[Distinction]:
    """A denotation for each clause that opens with a near-synonym. Its concept is what follows the verb."""
    for sentence in reader.read(entry):
        for _, group in groupby(sentence.tokens, key=lambda token: token.text == ";"):
            clause = list(group)
            subject = next((token for token in clause if token.text not in ("to", "a", "an", "the")), None)
            verb = next((at for at, token in enumerate(clause) if token.tag in _VERBS), len(clause))
            if subject and subject.word and (rest := clause[verb + 1 :][:_MAX_PHRASE_WORDS]):
                phrase = entry.text[rest[0].start : rest[-1].end]
                yield Distinction(subject.word, DistinctionClass.DENOTATION, Frequency.USUALLY, phrase=phrase)
