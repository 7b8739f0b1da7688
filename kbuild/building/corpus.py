"""The stage of a build that reads its corpus."""

import logging
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kbuild.attributes import Guidance
from kbuild.building.settings import Settings
from kbuild.building.stages import Inputs
from kbuild.errors import InputError
from kbuild.model import Knowledge, Pos
from kbuild.sources import webster
from kbuild.sources.dictionaries import dictionary_prose
from kbuild.sources.lexicon import group_names, offensive_words
from kbuild.sources.tables import parse_table, read_table
from kbuild.sources.wiktionary import read_wiktionary
from kbuild.sources.word_lists import read_words
from kbuild.support.files import format_suffix, read_text
from kbuild.wordnet import WordNet

log = logging.getLogger(__name__)

# A noun's later senses in a dictionary are seldom the thing that the noun calls to mind.
_DEFINITIONS_A_NOUN = 2
_ONTOLOGY_SUFFIXES = (".ttl", ".owl", ".owx", ".rdf", ".xml", ".nt", ".jsonld")


def add_attributes(knowledge: Knowledge, inputs: Inputs, settings: Settings, wordnet: WordNet) -> Knowledge:
    from kbuild.attributes.corpus import describe_corpus
    from kbuild.attributes.corrections import Corrections

    if not settings.corpora and not inputs.dictionaries:
        return knowledge
    corpus = settings.corpus
    terms = dict.fromkeys((term for name in settings.terms for term in read_terms(Path(name))), ())
    corrections = Corrections(Path(settings.link_corrections) if settings.link_corrections else None, wordnet)
    log.info("Mining attributes: %s", corpus.title)
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        prose = Path(scratch, "dictionaries.txt")
        if not settings.corpora:
            prose.write_text(
                "".join(f"{text}\n\n" for name in inputs.dictionaries for text in dictionary_prose(name)),
                "utf-8",
            )
        found = describe_corpus(
            settings.corpora or [prose],
            wordnet,
            Guidance(terms, offensive=offensive_words(), groups=group_names()),
            corrections,
            patterns=settings.patterns or None,
            is_general=settings.general_corpus or not settings.corpora,
            definitions=list(_definitions(inputs, wordnet)) if settings.general_corpus else (),
        )
    if settings.corpora and not found.concepts:
        log.warning("The corpus is too small to show any attribute as typical. Add more text.")
    sources = (*knowledge.sources, corpus)
    return replace(
        knowledge, sources=sources, corpus=corpus, concepts=found.concepts, categories=found.categories
    )


def read_terms(path: Path) -> list[str]:
    """A list's words, a table's ``term`` column or an ontology's labels, as the counts spell them."""
    from kbuild.attributes.terms import as_term

    if format_suffix(path) in _ONTOLOGY_SUFFIXES:
        from kbuild.merging.classes import named_classes
        from kbuild.merging.ontologies import read_ontology

        labels = [each.labels[0] for each in named_classes(read_ontology(path).triples).values()]
    elif parse_table(path, read_text(path).partition("\n")[0], ["term"]) is not None:
        labels = [row.text("term") for row in read_table(path, ["term"])]
    else:
        labels = read_words(path)
    if unspelled := [label for label in labels if label and not as_term(label)]:
        log.warning(
            "%s: left out %d term(s) not in Latin letters, such as %s", path, len(unspelled), unspelled[0]
        )
    if terms := [term for term in map(as_term, labels) if term]:
        return terms
    raise InputError(path, "names no terms", "List one on each line, or give an ontology with named classes")


def _definitions(inputs: Inputs, wordnet: WordNet) -> Iterator[tuple[str, str]]:
    """Common nouns with their definitions, from WordNet and from the general dictionaries of the build."""
    for synset in wordnet.synsets(Pos.NOUN):
        yield from ((name, synset.definition) for name in synset.names if name.islower())
    taken: Counter[str] = Counter()
    for each in webster.definitions(inputs.lexicons.webster) if inputs.lexicons.webster else ():
        if each.pos is Pos.NOUN and not each.labels and taken[each.headword] < _DEFINITIONS_A_NOUN:
            taken[each.headword] += 1
            yield each.headword, each.gloss
    wiktionary = inputs.lexicons.wiktionary
    for entry in read_wiktionary(wiktionary, wordnet.words(Pos.NOUN)) if wiktionary else ():
        if entry.pos is Pos.NOUN and entry.word.islower():
            yield from ((entry.word, sense.gloss) for sense in entry.senses[:_DEFINITIONS_A_NOUN])
