"""Checking an export against the shapes, the rules in ``queries/checks`` and a reasoner."""

import logging
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from pathlib import Path

from kbuild.checks.findings import Finding, all_triples, short
from kbuild.checks.shapes import read_shapes
from kbuild.checks.validator import Validator
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.queries import bundled_queries, bundled_query
from kbuild.support.manifest import checksum, read_manifest
from kbuild.support.rdf import SCHEMA_IRI, read_header

_RULES = "checks/"
_HEADER_FIELD = re.compile(r"^# (Problem|Remedy): (.+)$", re.MULTILINE)

log = logging.getLogger(__name__)


def check_export(location: str | PathLike[str], *, reason: bool = False) -> list[Finding]:
    """All that is wrong with a build's folder or an RDF file. Its modules are checked as one graph."""
    store = EmbeddedStore(Path(location))
    paths = list(store.files.values())
    _warn_of_unchecked_edits(store)
    findings = set(_replaced_modules(store))
    if reason:
        from kbuild.checks.hermit import require_java
        from kbuild.checks.reasoning import reasoner_findings

        require_java()

    # Oxigraph indexes and runs the rules on another core while Python does the rest.
    with ThreadPoolExecutor(1) as pool:
        indexed = pool.submit(store.index)
        rules = [
            pool.submit(_rule_findings, store, name) for name in bundled_queries() if name.startswith(_RULES)
        ]
        try:
            if reason:
                log.info("Reasoning with HermiT")
                findings.update(reasoner_findings(paths))
            findings.update(_shape_findings(paths))
            indexed.result()
            findings.update(finding for rule in rules for finding in rule.result())
        finally:
            pool.shutdown(cancel_futures=True)
    return sorted(findings)


def _replaced_modules(store: EmbeddedStore) -> Iterator[Finding]:
    """Another ontology in the place of a module can be sound in itself."""
    for module, path in store.files.items() if store.location.is_dir() else ():
        header = read_header(path)
        if not header or (header[0] != SCHEMA_IRI if module == "schema" else short(header[0]) != module):
            yield Finding("manifest", path.name, f"is not the module {module}", "Restore it, or build again.")


def _warn_of_unchecked_edits(store: EmbeddedStore) -> None:
    """A module is read in one format, so an edit of its twin in another would pass unseen."""
    written = read_manifest(store.location).files if store.location.is_dir() else {}
    for name, digest in written.items():
        path, checked = store.location / name, store.files.get(name.partition(".")[0])
        if checked and checked.name != name and path.is_file() and checksum(path) != digest:
            log.warning("%s was edited, but %s is checked. Name it with --kb.", path, checked.name)


def _shape_findings(paths: list[Path]) -> Iterator[Finding]:
    validator = Validator(all_triples(paths))
    return (violation.finding() for shape in read_shapes() for violation in validator.violations(shape))


def _rule_findings(store: EmbeddedStore, rule: str) -> list[Finding]:
    """A rule selects the term at fault and, if it likes, details."""
    sparql = bundled_query(rule)
    header = dict(_HEADER_FIELD.findall(sparql))
    check = f"rule {rule.removeprefix(_RULES)}"
    return [
        Finding(
            check, str(term), header["Problem"] + "".join(f" ({each})" for each in details), header["Remedy"]
        )
        for term, *details in store.query(sparql).rows
    ]
