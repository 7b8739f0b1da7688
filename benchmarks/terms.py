"""How many of a textbook's marked terms a build finds, once the marks are removed.

Usage: python benchmarks/terms.py OUT [--show N] [SHARED_DATA]
"""

import argparse
import random
import re
import tarfile
import tempfile
from pathlib import Path

import kbuild
from kbuild.attributes.mining.lexicon import base_form
from kbuild.attributes.terms import as_term
from kbuild.model import Pos
from kbuild.wordnet import load_wordnet

MARK = re.compile(r'\*\*([^*]+)\*\*\{: data-type="term"[^}]*\}')
CLASSES = """PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
SELECT ?label WHERE { ?class a <http://www.w3.org/2002/07/owl#Class> ; rdfs:label ?label }"""
TERMS = CLASSES.replace("<http://www.w3.org/2002/07/owl#Class>", "<https://w3id.org/kbuild/ontology#Term>")


def lemmas(text: str) -> str:
    return f" {' '.join(map(base_form, re.findall(r'[a-z0-9-]+|[.,;]', text.lower())))} "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to build into")
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--show", type=int, default=0, help="print so many new classes, with * if marked")
    args = parser.parse_args()

    with tarfile.open(args.shared / "domain" / "anatomy.tar.gz") as book:
        pages = {
            Path(each.name).name: book.extractfile(each).read().decode() for each in book if each.isfile()
        }
    with tempfile.TemporaryDirectory() as folder:
        for name, page in pages.items():
            Path(folder, name).write_text(MARK.sub(r"\1", page), "utf-8")
        kb = kbuild.build(corpora=[folder], out=args.out, name="anatomy")

    marked = {as_term(term) for page in pages.values() for term in MARK.findall(page)}
    text = lemmas(MARK.sub(r"\1", "\n".join(pages.values())))
    frequent = {term for term in marked if " " in term and text.count(lemmas(term)) >= 5}
    classes, new = ({row["label"] for row in kb.query(query)} for query in (CLASSES, TERMS))
    for title, terms in ("all", frequent), ("not in WordNet", frequent - load_wordnet().words(Pos.NOUN)):
        print(f"Found {len(terms & classes) / len(terms):.3f} of {len(terms)} frequent terms ({title})")
    print(f"{len(new)} new classes, {len(new & marked)} of them marked")
    print(
        "; ".join(term + "*" * (term in marked) for term in random.Random(0).sample(sorted(new), args.show))
    )


if __name__ == "__main__":
    main()
