"""A user's ontology file: read without following anything that it points to, and written back whole."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from lxml import etree
from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat, parse, serialize

from kbuild.errors import InputError
from kbuild.mapper.formats import created, prefixes_of
from kbuild.mapper.modules import preamble
from kbuild.merging.owl_xml.reading import read_owl_xml
from kbuild.merging.owl_xml.writing import owl_xml_with
from kbuild.support.files import MAX_TEXT_BYTES, decode, format_suffix, open_bytes
from kbuild.support.rdf import FORMAT_OF_SUFFIX, OWL, RDF, rdf_format

_OWL_XML_ROOT = f"{{{OWL}}}Ontology"
_OWL_XML_SUFFIX = ".owx"
_REMEDY = "Save it from your editor as RDF/XML, Turtle or OWL/XML"
_OTHER_SYNTAXES = {
    "OBO format": r"format-version:|\[Term\]",
    "OWL's functional syntax": r"(?:Prefix|Ontology)\s*\(",
    "Manchester syntax": r"(?:Prefix|Ontology):\s",
}
_RELATIVE = "kbuild-relative://mark/"
"""Stands before a relative reference while it is serialised, since pyoxigraph takes only absolute IRIs."""


@dataclass(frozen=True)
class Ontology:
    path: Path
    triples: list[Quad]
    prefixes: dict[str, str]
    text: str
    owl_xml: Any = None
    """The document's root element, if it is in OWL/XML."""


def check_output_name(out: Path) -> None:
    if rdf_format(out) is None and out.suffix.lower() != _OWL_XML_SUFFIX:
        raise InputError(
            out, "names no format", f"End it in one of {', '.join(FORMAT_OF_SUFFIX)} or {_OWL_XML_SUFFIX}"
        )


def read_ontology(path: Path) -> Ontology:
    """The syntax is told from the content: editors save all three as ``.owl``."""
    with open_bytes(path) as stream:
        data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(
            path, f"is larger than {MAX_TEXT_BYTES // 2**20} MB", "Merge one of its modules at a time"
        )
    text = decode(data)
    if not _is_xml(text):
        return _parsed(
            path, text, RdfFormat.JSON_LD if format_suffix(path) == ".jsonld" else RdfFormat.TURTLE
        )
    root = parse_xml(path, data, _REMEDY)
    if root.tag == _OWL_XML_ROOT:
        return Ontology(path, *read_owl_xml(path, root), text, root)
    return _parsed(path, etree.tostring(root, encoding="unicode"), RdfFormat.RDF_XML)


def parse_xml(path: Path, data: bytes, remedy: str) -> Any:
    try:
        # Protégé abbreviates IRIs with internal entities; external ones could read files.
        return etree.fromstring(data, etree.XMLParser(resolve_entities="internal", no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"is not well-formed XML: {error.msg}", remedy) from error


def write_ontology(ontology: Ontology, added: list[Quad], out: Path, base_iri: str) -> None:
    if out.suffix.lower() == _OWL_XML_SUFFIX:
        if ontology.owl_xml is None:
            raise InputError(
                ontology.path, "is not in OWL/XML, which .owx stands for", "End --out in .owl or .ttl"
            )
        out.write_bytes(owl_xml_with(ontology.path, ontology.owl_xml, set(ontology.triples), added))
        return
    triples, syntax = list(dict.fromkeys(chain(ontology.triples, added))), rdf_format(out)
    references = _relative_references(ontology, out.parent, syntax)
    if references:
        triples = [Quad(*(references.get(term, term) for term in quad.triple)) for quad in triples]
    # A default namespace in RDF/XML would hide the `owl` prefix that some readers look for.
    theirs = {prefix: iri for prefix, iri in ontology.prefixes.items() if prefix not in ("", "xml", "xmlns")}
    prefixes = prefixes_of(preamble(base_iri)) | theirs
    data = serialize(
        triples,
        format=syntax,
        prefixes={key: iri for key, iri in prefixes.items() if not iri.startswith("file:")},
    )
    with created(out) as stream:
        stream.write((data or b"").replace(_RELATIVE.encode(), b""))


def relative_reference(uri: str, folder: Path) -> str:
    """How a file in ``folder`` names a ``file:`` IRI, so that both can be moved together."""
    path = urlsplit(uri).path
    try:
        steps = Path(os.path.relpath(url2pathname(path), folder)).as_posix()
    except ValueError:  # On another of Windows's drives.
        return uri
    return quote(steps) + "/" * path.endswith("/") + uri.partition(path)[2]


def _relative_references(ontology: Ontology, folder: Path, syntax: RdfFormat | None) -> dict[Any, Any]:
    """What the user's file names relative to itself stays relative, where the syntax allows."""
    local = {
        term
        for quad in ontology.triples
        for term in quad.triple
        if isinstance(term, NamedNode) and term.value.startswith("file:///")
    }
    local = {term for term in local if term.value.partition("#")[0] not in ontology.text}
    # These become the names of elements or keys.
    names = {
        quad.object if quad.predicate.value == f"{RDF}type" else quad.predicate for quad in ontology.triples
    }
    if syntax == RdfFormat.N_TRIPLES or (syntax != RdfFormat.TURTLE and local & names):
        return {}
    return {term: NamedNode(_RELATIVE + relative_reference(term.value, folder)) for term in local}


def _is_xml(text: str) -> bool:
    # N-Triples and Turtle can start with "<" too, but then an IRI follows, which ends before any blank.
    first_word = "".join(text[:1000].split(maxsplit=1)[:1])
    return (first_word.startswith("<") and ">" not in first_word) or first_word.startswith(("<!", "<?"))


def _parsed(path: Path, text: str, syntax: RdfFormat) -> Ontology:
    parser = parse(text, syntax, base_iri=path.resolve().as_uri(), without_named_graphs=True)
    try:
        triples = list(_with_numbered_blanks(parser))
    except SyntaxError as error:
        for name, opening in _OTHER_SYNTAXES.items():
            if re.search(f"(?m)^(?:{opening})", text[:100_000]):
                command = shlex.join(
                    ["robot", "convert", "--input", str(path), "--output", f"{path.stem}-rdf.owl"]
                )
                raise InputError(
                    path, f"is in {name}", f"Convert it with `{command}`, or in Protégé"
                ) from None
        raise InputError(path, f"is not valid {syntax.name}: {error.msg}", _REMEDY) from error
    if not triples:
        raise InputError(path, "holds no statements", _REMEDY)
    return Ontology(path, triples, parser.prefixes, text)


def _with_numbered_blanks(triples: Iterable[Quad]) -> Iterator[Quad]:
    """The parser names blank nodes at random, and the same input should give the same bytes."""
    numbered: dict[BlankNode, BlankNode] = {}

    def stable(term: Any) -> Any:
        return (
            numbered.setdefault(term, BlankNode(f"b{len(numbered)}")) if isinstance(term, BlankNode) else term
        )

    return (Quad(stable(quad.subject), quad.predicate, stable(quad.object)) for quad in triples)
