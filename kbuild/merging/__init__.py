"""Adding attributes and near-synonyms to a user's own ontology."""

import logging
from os import PathLike
from pathlib import Path

from kbuild.errors import InputError
from kbuild.merging.additions import additions
from kbuild.merging.classes import named_classes
from kbuild.merging.matching import Match, match_classes
from kbuild.merging.ontologies import check_output_name, read_ontology, write_ontology
from kbuild.merging.sssom import read_matches, to_sssom
from kbuild.merging.survey import Survey
from kbuild.store.embedded import EmbeddedStore
from kbuild.support.outputs import Output
from kbuild.support.paths import RELEASE
from kbuild.wordnet import load_wordnet

__all__ = ["Match", "merge"]

log = logging.getLogger(__name__)

Location = str | PathLike[str]


def merge(
    theirs: Location, *, out: Location, kb: Location | None = None, mappings: Location | None = None
) -> list[Match]:
    """Write ``theirs`` to ``out`` with what the knowledge base knows of its classes.

    The matches go into an SSSOM table beside ``out``. With a table as ``mappings``, only its rows count.
    """
    theirs, out = Path(theirs), Path(out)
    table = out.with_name(f"{Path(out.name.removesuffix('.gz')).stem}.sssom.tsv")
    check_output_name(out)
    merged = Output(out, "merge", [theirs, mappings])
    try:
        new_table = None if mappings else Output(table, "merge", [theirs])
    except InputError as error:
        raise InputError(table, error.args[1], "Pass it as --mappings, or move it") from None
    ontology = read_ontology(theirs)
    classes = named_classes(ontology.triples)
    wordnet = load_wordnet()
    survey = Survey(EmbeddedStore(Path(kb) if kb else RELEASE))
    if mappings is None:
        matches = match_classes(classes, wordnet, survey.terms(), survey.subject_matter())
    else:
        matches = read_matches(Path(mappings), classes, wordnet, survey.terms())
    with merged.writing() as draft:
        write_ontology(
            ontology, additions(matches, survey, wordnet, ontology.triples), draft, survey.base_iri
        )
        if new_table:
            new_table.write_text(to_sssom(matches, ontology.prefixes, survey.base_iri, wordnet))
    log.info(
        "Matched %d of %d classes; see %s",
        len({match.owl_class for match in matches}),
        len(classes),
        mappings or table,
    )
    return matches
