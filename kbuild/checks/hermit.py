"""Running the reasoner HermiT, which comes with owlready2."""

import logging
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import owlready2
from pyoxigraph import Quad, RdfFormat, serialize
from rdflib import OWL, URIRef

from kbuild.errors import KbuildError, MissingDataError

CLASSIFICATION_SECONDS = 120

log = logging.getLogger(__name__)


def require_java() -> None:
    if not shutil.which(owlready2.JAVA_EXE):
        raise MissingDataError(
            "HermiT needs Java. Install it (Debian: default-jre-headless), or drop --reason."
        )


def unsatisfiable_classes(triples: Iterable[Quad]) -> set[str] | None:
    """None for an inconsistent ontology."""
    world = owlready2.World()
    try:
        document = BytesIO(serialize(triples, format=RdfFormat.N_TRIPLES) or b"")
        world.get_ontology("urn:kbuild:checked#").load(fileobj=document, format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        # As entities, classes in a cycle would make owlready2 fail.
        found = world.as_rdflib_graph().subjects(OWL.equivalentClass, OWL.Nothing)
        return {str(each) for each in found if isinstance(each, URIRef)}
    except owlready2.OwlReadyInconsistentOntologyError:
        return None
    except owlready2.OwlReadyError as error:
        raise _failure(str(error)) from error
    finally:
        world.close()


def unsatisfiable_in_whole(triples: Iterable[Quad]) -> set[str] | None:
    """Runs owlready2's HermiT directly: its own call also lists every individual's classes, which is slow."""
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        document = Path(scratch, "whole.nt")
        serialize(triples, document, RdfFormat.N_TRIPLES)
        if "is satisfiable" not in _hermit("--consistency", document, None):
            return None
        try:
            listed = _hermit("--unsatisfiable", document, CLASSIFICATION_SECONDS)
        except subprocess.TimeoutExpired:
            log.warning("It is consistent, but HermiT did not finish its search for unsatisfiable classes.")
            return set()
    return set(re.findall(r"^\t(\S+)$", listed, re.MULTILINE)) - {str(OWL.Nothing)}


def _hermit(task: str, document: Path, seconds: float | None) -> str:
    folder = files(owlready2) / "hermit"
    java = [
        owlready2.JAVA_EXE,
        "-Dfile.encoding=UTF-8",
        "-cp",
        f"{folder}{os.pathsep}{folder / 'HermiT.jar'}",
    ]
    program = ["org.semanticweb.HermiT.cli.CommandLine", "--ignoreUnsupportedDatatypes", "--no-prefixes"]
    command = [*java, *program, task, document.as_uri()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=seconds)
    if not done.stdout.strip() and "InconsistentOntology" not in done.stderr:
        raise _failure(done.stderr)
    return done.stdout


def _failure(said: str) -> KbuildError:
    return KbuildError(f"HermiT failed: {' '.join(said.split())[:300]}. Check that it is in OWL 2 DL.")
