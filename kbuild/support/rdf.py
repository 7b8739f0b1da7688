"""RDF files in any of the four formats, gzipped or not."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import IO, Any, cast

from pyoxigraph import NamedNode, RdfFormat, parse

from kbuild.errors import InputError

SCHEMA_IRI = "https://w3id.org/kbuild/ontology"
KB = f"{SCHEMA_IRI}#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
DCTERMS = "http://purl.org/dc/terms/"

FORMAT_OF_SUFFIX = {
    ".ttl": RdfFormat.TURTLE,
    ".owl": RdfFormat.RDF_XML,
    ".rdf": RdfFormat.RDF_XML,
    ".nt": RdfFormat.N_TRIPLES,
    ".jsonld": RdfFormat.JSON_LD,
}


def rdf_format(path: Path) -> RdfFormat | None:
    return FORMAT_OF_SUFFIX.get(Path(path.name.lower().removesuffix(".gz")).suffix)


@contextmanager
def open_rdf(path: Path) -> Iterator[tuple[IO[bytes], RdfFormat]]:
    """A file's bytes and format. Faults met while parsing it become an ``InputError``."""
    syntax = rdf_format(path)
    if syntax is None:
        raise InputError(
            path, "is not named as an RDF file", f"End its name in one of {', '.join(FORMAT_OF_SUFFIX)}"
        )
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield cast(IO[bytes], stream), syntax
    except SyntaxError as error:
        raise InputError(
            path, f"is not valid {syntax.name}: {error.msg}", "Correct it, or build it again"
        ) from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(path, f"damaged or cut short ({error})", "Restore it, or build it again") from error


def read_header(path: Path, *, whole: bool = False) -> tuple[str, dict[str, list[str]]] | None:
    """The IRI of a file's ontology, and its values by property: those that follow it at once, or all."""
    with open_rdf(path) as (stream, syntax):
        triples: Iterator[Any] = parse(stream, syntax)
        ontology = NamedNode(f"{OWL}Ontology")
        header = next((quad.subject for quad in triples if quad.object == ontology), None)
        if not isinstance(header, NamedNode):
            return None
        facts = defaultdict(list)
        for quad in (filter if whole else takewhile)(lambda quad: quad.subject == header, triples):
            facts[quad.predicate.value].append(quad.object.value)
        return header.value, facts
