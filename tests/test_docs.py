"""The examples of the guides and of the pages on asking run as they stand."""

import os
import re
import socket
import subprocess
import sys
import textwrap
from itertools import count
from pathlib import Path

import pytest

from kbuild.choice.context.weights import language_model

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SEARCH_PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def blocks(page, language):
    found = re.findall(
        rf"^ *```{language}\n(.*?)^ *```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    assert found
    return "\n".join(map(textwrap.dedent, found))


@pytest.fixture
def follow(tmp_path):
    """Run a page's examples in a folder of their own, and give what they print."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")

    def follow(page, language="sh"):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            script = blocks(page, language).replace("127.0.0.1:7878", f"127.0.0.1:{probe.getsockname()[1]}")
        shell = ["bash", "-ec", f"trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n{script}"]
        command = shell if language == "sh" else [sys.executable, "-c", script]
        finished = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": SEARCH_PATH}, capture_output=True, text=True
        )
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    return follow


def test_the_style_guide_reaches_a_triple_store(follow):
    output = follow("docs/guides/style-guide.md")
    assert re.search(r"3 +regime +-\d+ .* stated", output)
    assert re.search(r"1 +thrifty +\d+ .* stated", output)


def test_domain_documents_reach_an_ontology(follow, tmp_path):
    output = follow("docs/guides/domain-documents.md")
    assert re.search(r"heat exchanger +tube +part", output)
    assert re.search(r"coolant pump +speed +quality", output)
    assert ">impeller<" in (tmp_path / "plant-merged.owl").read_text("utf-8")


def test_the_text_generator_chooses_by_its_wishes(follow):
    mildest, harshest, _, first, *_ = follow("docs/guides/text-generator.md", "python").splitlines()
    assert mildest != harshest
    assert first in ("thrifty", "frugal")


@pytest.mark.parametrize(
    ("page", "language", "expected"),
    [
        ("docs/commands.md", "sh", "hull"),
        ("docs/python.md", "python", "inferred"),
        ("docs/building.md", "sh", ""),
    ],
)
def test_reference_examples_run(follow, page, language, expected):
    assert expected in follow(page, language)


@pytest.mark.parametrize("example", re.split(r"(?m)^\$ ", blocks("README.md", "console"))[1:], ids=count())
def test_the_readme_shows_the_real_answer(example):
    command, _, shown = example.partition("\n")
    if "kbuild review" in command and not language_model():
        pytest.skip("needs the language model, from the hub")
    env = os.environ | {"PATH": SEARCH_PATH, "COLUMNS": "120"}
    printed = subprocess.check_output(["bash", "-c", command], env=env, text=True)
    assert printed.strip() == shown.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
