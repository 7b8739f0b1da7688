"""What must hold across the lexicon's files, and between them and WordNet."""

from collections.abc import Iterator
from pathlib import Path

from kbuild.errors import InputError
from kbuild.model import Dimension, Meaning
from kbuild.sources.lexicon import FOLDER, Lexicon, read_lexicon
from kbuild.sources.lexicon.senses import Row, Usage
from kbuild.wordnet import WordNet

_NEUTRAL = 5


def faults(wordnet: WordNet, folder: Path = FOLDER) -> Iterator[InputError]:
    """A line that cannot be read at all is raised instead."""
    lexicon = read_lexicon(folder)
    for meaning, row in lexicon.rows.items():
        path, line = row.place
        for problem, remedy in _of_a_row(meaning, row, lexicon, wordnet):
            yield InputError(path, problem, remedy, line)
    described: set[Meaning] = set()
    for note in lexicon.notes:
        path, line = note.place
        if len({meaning.pos for meaning in note.members}) != 1:
            yield InputError(path, "has no words, or mixes parts of speech", "Correct its words", line)
        for meaning in note.members:
            if meaning in described:
                yield InputError(path, f"{meaning.word!r} has another note", "Keep it in one", line)
            if meaning not in lexicon.rows:
                yield InputError(path, f"this sense of {meaning.word!r} has no row", "Add one", line)
            described.add(meaning)


def _of_a_row(meaning: Meaning, row: Row, lexicon: Lexicon, wordnet: WordNet) -> Iterator[tuple[str, str]]:
    words = [word.lower() for word in (meaning.word, *row.near, *row.looser)]
    if not all(words) or len(set(words)) < len(words):
        yield "repeats a word, or has an empty one", "Remove it"
    for sense in (meaning, *row.meant.values()):
        if sense.synset and not _exists(wordnet, sense.synset):
            yield f"WordNet 3.0 has no synset {sense.synset}", "Correct the id, or give n, v, a or r"
        if sense.pos != meaning.pos:
            yield f"gives {sense.word!r} another part of speech", "Correct its sense"
    if row.usage is Usage.GROUP:
        if row.ratings.get(Dimension.ATTITUDE) != _NEUTRAL or meaning in lexicon.offences:
            yield "is the plain name of a group, but not neutral", "Rate its attitude 5, or change its usage"
        if not row.is_listed:
            yield "leaves a group's near-synonyms to WordNet", "List them, or write a dash"
    if row.usage is Usage.DISPUTED and not row.remark:
        yield "is disputed, but does not say how", "Add a remark"


def _exists(wordnet: WordNet, synset: str) -> bool:
    try:
        return wordnet.synset(synset).id == synset
    except KeyError:
        return False
