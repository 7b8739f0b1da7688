"""From documents to a description of their concepts: find the terms, mine, describe and correct."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kbuild.attributes import Description, Guidance, describe_concepts
from kbuild.attributes.corrections import Corrections
from kbuild.attributes.definitions import mine_definitions
from kbuild.attributes.mining import mine
from kbuild.attributes.mining.inputs import texts_among
from kbuild.attributes.mining.patterns import read_patterns
from kbuild.attributes.terms import find_terms, for_the_miner
from kbuild.wordnet import WordNet


def describe_corpus(
    corpora: Sequence[str | Path],
    wordnet: WordNet,
    guidance: Guidance,
    corrections: Corrections,
    *,
    patterns: str | None = None,
    is_general: bool = False,
    definitions: Sequence[tuple[str, str]] = (),
) -> Description:
    """General English has no terms of its own, and is not cited. Pairs of noun and definition add to it."""
    texts = [] if is_general else texts_among(corpora)
    terms = corrections.of_terms({**guidance.terms, **find_terms(texts, wordnet)})
    known = for_the_miner(terms, wordnet)
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        counts = [Path(scratch, "corpus.parquet")]
        mine(corpora, counts[0], patterns=patterns, terms=known)
        if definitions:
            counts += mine_definitions(definitions, Path(scratch))
        guidance = guidance._replace(
            terms=terms,
            texts={text: _name(text.path, corpora) for text in texts},
            patterns=replace(read_patterns(patterns), terms=known),
            is_general=not texts,
        )
        return corrections.of_description(describe_concepts(counts, wordnet, guidance))


def _name(file: Path, corpora: Sequence[str | Path]) -> str:
    """A file's path from the folder that was named. A build should not show where that folder lay."""
    folders = (Path(corpus).expanduser().absolute() for corpus in corpora)
    return file.relative_to(next((each for each in folders if each in file.parents), file.parent)).as_posix()
