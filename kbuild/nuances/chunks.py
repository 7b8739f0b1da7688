"""A cascade chunker after Abney: verb, adjective, noun and adverb phrases, one level after another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from nltk import RegexpParser, Tree

from kbuild.nuances.grammar import grammar_rules
from kbuild.nuances.tokens import Tag, Token

PLACEHOLDER = "NS"
_BETWEEN_CHUNKS = {Tag.PREPOSITION, Tag.PUNCTUATION, Tag.CONJUNCTION, Tag.PRONOUN, Tag.RELATIVE}

Chunk = tuple[tuple[str, Tag], ...]
"""Words with their tags. Every near-synonym is the placeholder."""


def count_chunks(sentences: Iterable[Sequence[Token]]) -> Counter[Chunk]:
    """A chunk that a later level takes in counts again as a part of that one."""
    parser = RegexpParser(grammar_rules()["chunks"])

    # Short runs of tags repeat, so each is parsed once.
    @cache
    def spans(tags: tuple[Tag, ...]) -> list[slice]:
        tree = parser.parse(Tree("run", [(at, tag.name) for at, tag in enumerate(tags)]))
        _, *chunks = (each.leaves() for each in tree.subtrees())
        return [slice(leaves[0][0], leaves[-1][0] + 1) for leaves in chunks]

    runs = (
        tuple((PLACEHOLDER, Tag.NS) if token.word else (token.text, token.tag) for token in run)
        for tokens in sentences
        for between, run in groupby(tokens, lambda token: token.tag in _BETWEEN_CHUNKS)
        if not between
    )
    return Counter(run[span] for run in runs for span in spans(tuple(tag for _, tag in run)))
