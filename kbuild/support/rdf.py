"""RDF files in any of the four formats, gzipped or not."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from pyoxigraph import RdfFormat

from kbuild.errors import InputError

SCHEMA_IRI = "https://w3id.org/kbuild/ontology"
KB = f"{SCHEMA_IRI}#"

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
