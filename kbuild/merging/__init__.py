"""Adding attributes and near-synonyms to a user's own ontology."""

import logging
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from kbuild.errors import InputError
from kbuild.merging.additions import additions
from kbuild.merging.classes import named_classes
from kbuild.merging.earlier import without_earlier_merge
from kbuild.merging.imports import catalog_for, local_imports
from kbuild.merging.matching import Match, match_classes
from kbuild.merging.ontologies import check_output_name, read_ontology, write_ontology
from kbuild.merging.sssom import read_matches, to_sssom
from kbuild.merging.survey import Survey, offensive_senses
from kbuild.sources.catalog import WORDNET
from kbuild.support.manifest import RELEASE_NAME, export_path
from kbuild.support.outputs import Output
from kbuild.wordnet import load_wordnet

__all__ = ["Match", "merge"]

log = logging.getLogger(__name__)

Location = str | PathLike[str]


def merge(
    theirs: Location,
    *,
    out: Location,
    kb: Location | Sequence[Location] | None = None,
    mappings: Location | None = None,
    full: bool = False,
    inherit: bool = False,
) -> list[Match]:
    """Write ``theirs`` to ``out`` with what the knowledge bases know of its classes. The first one wins.

    The matches go into an SSSOM table beside ``out``. With a table as ``mappings``, only its rows count.
    ``full`` adds the graph behind the annotations. ``inherit`` gives a class its head noun's attributes.
    """
    theirs, out = Path(theirs), Path(out)
    check_output_name(out)
    ontology, earlier_classes = without_earlier_merge(read_ontology(theirs))
    imports = local_imports(ontology)
    inputs = [theirs, mappings, *(each.path for each in imports.values())]
    merged = Output(out, "merge", inputs)
    table = None if mappings else _table_beside(out)
    catalog = catalog_for(out, imports)
    triples = [quad for each in (ontology, *imports.values()) for quad in each.triples]
    classes = named_classes(triples, earlier_classes)
    if not classes:
        problem = "has no class or SKOS concept to match, deprecated ones aside"
        raise InputError(theirs, problem, "Merge the file that declares them, or list it in catalog-v001.xml")
    wordnet = load_wordnet()
    names = [kb] if isinstance(kb, str | PathLike) else kb or [RELEASE_NAME]
    surveys = [Survey(export_path(name)) for name in names]
    labels = {label for each in classes.values() for label in each.labels}
    if mappings:
        matches = read_matches(Path(mappings), classes, wordnet, surveys)
    else:
        terms = {term for survey in surveys for term in survey.terms(labels)}
        subject_matter = {synset for survey in surveys for synset in survey.subject_matter}
        matches = match_classes(classes, wordnet, terms, subject_matter, partial(offensive_senses, surveys))
        if not matches:
            raise InputError(
                theirs,
                f"none of its {len(classes):,} classes matched: no label, such as {min(labels)!r}, is an "
                "English noun whose sense is clear",
                "Give the classes English labels and definitions, or pass matches as --mappings",
            )
    credits = _credits(surveys)
    added = additions(matches, surveys, wordnet, triples, credits, full=full, inherit=inherit)
    with merged.writing() as draft:
        write_ontology(ontology, added, draft, surveys[0].base_iri)
        if table:
            table.write_text(to_sssom(matches, ontology.prefixes, surveys[0].base_iri, wordnet))
        if catalog:
            catalog.write()
    matched = len({match.owl_class for match in matches})
    log.info("Matched %d of %d classes; see %s", matched, len(classes), table.path if table else mappings)
    if any("BY-SA" in credit for credit in credits):
        log.info(
            "The additions come from data under CC BY-SA. If you publish %s, keep its kb:credit annotations "
            "and share it under that licence too. Private use asks nothing, and %s is not affected.",
            *(out, theirs),
        )
    return matches


def _credits(surveys: Sequence[Survey]) -> list[str]:
    """Older exports lack WordNet's notice, which must go with its definitions."""
    credits = list(dict.fromkeys(credit for survey in surveys for credit in survey.credits()))
    return credits if any(WORDNET.notice in credit for credit in credits) else [*credits, WORDNET.notice]


def _table_beside(out: Path) -> Output:
    path = out.with_name(f"{Path(out.name.removesuffix('.gz')).stem}.sssom.tsv")
    try:
        return Output(path, "merge")
    except InputError as error:
        raise InputError(path, error.args[1], "Pass it as --mappings, or move it") from None
