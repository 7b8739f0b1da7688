import runpy
from pathlib import Path

import rdflib

from kbuild.support.paths import ONTOLOGY

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "vocabulary_page.py"))


def test_the_page_is_current():
    assert SCRIPT["PAGE"].read_text("utf-8") == SCRIPT["page"](), "Run scripts/vocabulary_page.py"


def test_the_page_has_every_term_of_the_schema():
    schema, page = rdflib.Graph().parse(ONTOLOGY / "kbuild.ttl"), SCRIPT["page"]()
    assert [
        term for term in schema.subjects(unique=True) if f"\n| `{schema.qname(term)}` |" not in page
    ] == []
