"""A user's ontology file: read without following anything that it points to, and written back whole."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lxml import etree
from pyoxigraph import BlankNode, Quad, RdfFormat, parse

from kbuild.errors import InputError
from kbuild.mapper.formats import prefixes_of, write_triples
from kbuild.mapper.modules import preamble
from kbuild.merging.owl_xml.reading import read_owl_xml
from kbuild.merging.owl_xml.writing import owl_xml_with
from kbuild.support.files import MAX_TEXT_BYTES, decode, format_suffix, open_bytes
from kbuild.support.rdf import FORMAT_OF_SUFFIX, rdf_format

_OWL_XML_ROOT = "{http://www.w3.org/2002/07/owl#}Ontology"
_OWL_XML_SUFFIX = ".owx"
_REMEDY = "Save it from your editor as RDF/XML, Turtle or OWL/XML"


@dataclass(frozen=True)
class Ontology:
    path: Path
    triples: list[Quad]
    prefixes: dict[str, str]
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
    try:
        # Protégé abbreviates IRIs with internal entities; external ones could read files.
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal", no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"is not well-formed XML: {error.msg}", _REMEDY) from error
    if root.tag == _OWL_XML_ROOT:
        return Ontology(path, *read_owl_xml(path, root), root)
    return _parsed(path, etree.tostring(root, encoding="unicode"), RdfFormat.RDF_XML)


def write_ontology(ontology: Ontology, added: list[Quad], out: Path, base_iri: str) -> None:
    if out.suffix.lower() == _OWL_XML_SUFFIX:
        if ontology.owl_xml is None:
            raise InputError(
                ontology.path, "is not in OWL/XML, which .owx stands for", "End --out in .owl or .ttl"
            )
        out.write_bytes(owl_xml_with(ontology.owl_xml, added))
    else:
        triples = dict.fromkeys(chain(ontology.triples, added))
        # A default namespace in RDF/XML would hide the `owl` prefix that some readers look for.
        theirs = {
            prefix: iri for prefix, iri in ontology.prefixes.items() if prefix not in ("", "xml", "xmlns")
        }
        write_triples(triples, out, prefixes_of(preamble(base_iri)) | theirs)


def _is_xml(text: str) -> bool:
    # N-Triples and Turtle can start with "<" too, but then an IRI follows, which ends before any blank.
    first_word = "".join(text[:1000].split(maxsplit=1)[:1])
    return (first_word.startswith("<") and ">" not in first_word) or first_word.startswith(("<!", "<?"))


def _parsed(path: Path, text: str, syntax: RdfFormat) -> Ontology:
    parser = parse(text, syntax, base_iri=f"file:///{quote(path.name)}", without_named_graphs=True)
    try:
        triples = list(_with_numbered_blanks(parser))
    except SyntaxError as error:
        raise InputError(path, f"is not valid {syntax.name}: {error.msg}", _REMEDY) from error
    if not triples:
        raise InputError(path, "holds no statements", _REMEDY)
    return Ontology(path, triples, parser.prefixes)


def _with_numbered_blanks(triples: Iterable[Quad]) -> Iterator[Quad]:
    """The parser names blank nodes at random, and the same input should give the same bytes."""
    numbered: dict[BlankNode, BlankNode] = {}

    def stable(term: Any) -> Any:
        return (
            numbered.setdefault(term, BlankNode(f"b{len(numbered)}")) if isinstance(term, BlankNode) else term
        )

    return (Quad(stable(quad.subject), quad.predicate, stable(quad.object)) for quad in triples)
