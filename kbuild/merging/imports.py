"""The imports of an ontology that are files on this machine. None is fetched from the network."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from lxml import etree

from kbuild.errors import InputError
from kbuild.merging.ontologies import Ontology, parse_xml, read_ontology, relative_reference
from kbuild.support.outputs import Output
from kbuild.support.rdf import OWL

CATALOG = "catalog-v001.xml"
"""Where Protégé and ROBOT look for an import's file, beside the ontology that they open."""

_OASIS = "urn:oasis:names:tc:entity:xmlns:xml:catalog"

log = logging.getLogger(__name__)


class Catalog(NamedTuple):
    output: Output
    files: dict[str, Path]

    def write(self) -> None:
        root = etree.Element(f"{{{_OASIS}}}catalog", prefer="public", nsmap={None: _OASIS})
        for iri, path in sorted(self.files.items()):
            reference = relative_reference(path.resolve().as_uri(), self.output.path.resolve().parent)
            etree.SubElement(root, f"{{{_OASIS}}}uri", name=iri, uri=reference)
        self.output.write_text(etree.tostring(root, encoding="unicode", pretty_print=True))


def local_imports(ontology: Ontology) -> dict[str, Ontology]:
    """By the IRI under which each is imported, directly or not."""
    listed = _read_catalog(ontology.path.with_name(CATALOG))
    found: dict[str, Ontology] = {}
    queue = _imported(ontology)
    for iri in queue:
        path = listed.get(iri) or _local_file(iri)
        if path and path.is_file():
            if not path.samefile(ontology.path):
                found[iri] = read_ontology(path)
                queue += [each for each in _imported(found[iri]) if each not in queue]
        else:
            log.info("The import %s is no local file, so its classes are not matched.", iri)
    return found


def catalog_for(out: Path, imports: Mapping[str, Ontology]) -> Catalog | None:
    """The catalog that ``out`` needs beside it, unless the one there will do."""
    path = out.with_name(CATALOG)
    needed = {iri: each.path for iri, each in imports.items() if _local_file(iri) != each.path}
    listed = _read_catalog(path)
    missing = {iri: file for iri, file in needed.items() if not (iri in listed and listed[iri].is_file())}
    try:
        return Catalog(Output(path, "merge"), listed | missing) if missing else None
    except InputError:
        problem = f"is your own, and does not lead to the import {min(missing)}"
        raise InputError(path, problem, "Add that import to it, or put --out in another folder") from None


def _imported(ontology: Ontology) -> list[str]:
    iris = (str(quad.object)[1:-1] for quad in ontology.triples if quad.predicate.value == f"{OWL}imports")
    return list(dict.fromkeys(iris))


def _read_catalog(path: Path) -> dict[str, Path]:
    if not path.is_file():
        return {}
    files: dict[str, Path] = {}
    for entry in parse_xml(path, path.read_bytes(), "Correct it, or delete it").iter("{*}uri"):
        base = urljoin(path.absolute().as_uri(), entry.base or "")
        if file := _local_file(urljoin(base, entry.get("uri", ""))):
            files.setdefault(entry.get("name", ""), file)
    return files


def _local_file(iri: str) -> Path | None:
    parts = urlsplit(iri)
    return Path(url2pathname(parts.path)) if parts.scheme == "file" and not parts.netloc else None
