"""An export written again in another format: module by module, or as one ontology."""

from collections.abc import Collection, Iterator
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Quad, parse

from kbuild.errors import InputError
from kbuild.mapper.folder import refuse_to_overwrite, replacing_export
from kbuild.mapper.formats import prefixes_of, write_triples
from kbuild.mapper.modules import preamble
from kbuild.support.manifest import chosen_modules, module_files, read_manifest
from kbuild.support.outputs import Output, is_among
from kbuild.support.rdf import DCTERMS, OWL, open_rdf, read_header

_TITLES = (f"{DCTERMS}title", "http://www.w3.org/2000/01/rdf-schema#label")


def export_folder(location: Path, modules: Collection[str], out: Path, suffix: str) -> None:
    base_iri = read_manifest(location).base_iri
    files = chosen_modules(module_files(location), modules)
    names = {module: module + suffix for module in files}
    if is_among(out, [location]):
        raise InputError(out, "is an input, and would be overwritten", "Choose another --out")
    refuse_to_overwrite(out, names.values())
    with replacing_export(out, base_iri, names) as draft:
        for module, path in files.items():
            write_triples(_triples(path), draft / names[module], prefixes_of(preamble(base_iri)))


def export_file(location: Path, modules: Collection[str], out: Path) -> None:
    base_iri = read_manifest(location).base_iri
    files = chosen_modules(module_files(location), modules)
    triples = _union(files) if len(files) > 1 else _triples(*files.values())
    with Output(out, "export", files.values()).writing() as draft:
        write_triples(triples, draft, prefixes_of(preamble(base_iri)))


def _triples(path: Path) -> Iterator[Quad]:
    with open_rdf(path) as (stream, syntax):
        yield from parse(stream, syntax)


def _union(files: dict[str, Path]) -> Iterator[Quad]:
    """The modules' triples, once each and under one header: OWL tools expect one ontology in a file."""
    # Hashes take a tenth of the memory of the triples.
    seen = set()
    for module, path in files.items():
        if module == "schema":
            continue  # Every other module repeats it.
        header, _ = read_header(path) or ("", None)
        for quad in _triples(path):
            if isinstance(quad.subject, NamedNode) and quad.subject.value == header:
                quad = _for_the_whole(quad, NamedNode(f"{header.removesuffix(module)}all"), module)
            if (fingerprint := hash(quad)) not in seen:
                seen.add(fingerprint)
                yield quad


def _for_the_whole(quad: Quad, whole: NamedNode, module: str) -> Quad:
    value = quad.object
    if quad.predicate.value == f"{OWL}versionIRI" and isinstance(value, NamedNode):
        value = NamedNode(f"{whole.value}/{value.value.rpartition('/')[2]}")
    elif quad.predicate.value in _TITLES and isinstance(value, Literal):
        value = Literal(value.value.removesuffix(f": {module}"), language="en")
    return Quad(whole, quad.predicate, value)
