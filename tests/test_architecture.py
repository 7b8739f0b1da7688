"""Data flows one way, and imports follow it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import kbuild

PACKAGE = Path(kbuild.__file__).parent
EXTRACTORS = {"nuances", "vocabulary", "scoring", "attributes"}
READING = {"sources", "wordnet"}
BUILDING = {*READING, *EXTRACTORS, "mapper", "merging", "evaluation", "building"}
ASKING = {"store", "checks", "choice", "knowledge_base", "web"}
RDF = {"mapper", "pyoxigraph", "rdflib"}

FORBIDDEN = {
    **{part: BUILDING | ASKING | {"cli"} for part in ("model", "errors", "support", "english")},
    **{part: (BUILDING - READING) | ASKING | RDF | {"cli"} for part in READING},
    **{part: (BUILDING - READING - {part}) | ASKING | RDF | {"cli"} for part in EXTRACTORS},
    **{part: BUILDING | {"cli"} for part in ASKING},
    "mapper": EXTRACTORS | ASKING | {"cli"},
    "store": BUILDING | {"choice", "knowledge_base", "web", "cli"},
}


def imports(part):
    """The parts of kbuild and the libraries that a part imports, inside functions too."""
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield path.name, f"{module}{alias.name}".removeprefix("kbuild.").partition(".")[0]


@pytest.mark.parametrize("part", FORBIDDEN)
def test_imports_follow_the_data(part):
    found = list(imports(part))
    assert found
    assert [(file, name) for file, name in found if name in FORBIDDEN[part]] == []


def test_a_pick_loads_no_heavy_library(sample_export):
    code = "import sys; from kbuild.cli.main import main\n"
    code += "main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", code, "pick", "cheap", "--kb", sample_export]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert "kbuild.choice.picking" in loaded
    assert not loaded & {"numpy", "rdflib", "nltk", "bs4", "socket", "kbuild.wordnet"}
