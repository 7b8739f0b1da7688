"""The share of the parts that people list for everyday things that are among a concept's first 20 parts.

Usage: python benchmarks/parts.py [--kb DIR] [--show N] [SHARED_DATA]
"""

import argparse
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

import kbuild
from kbuild.errors import UnknownWordError
from kbuild.model import Pos
from kbuild.sources.tables import read_table
from kbuild.wordnet import load_wordnet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--kb", type=Path)
    parser.add_argument("--show", type=int, default=0, help="print the first ten parts of so many concepts")
    args = parser.parse_args()
    kb, wordnet = kbuild.load(args.kb), load_wordnet()

    @cache
    def parts(concept: str) -> list:
        try:
            return [link for link in kb.attributes(re.sub(r"_\(.*", "", concept)) if link.kind == "part"][:20]
        except UnknownWordError:
            return []

    listed = [
        (cells["concept"], cells["feature"].rpartition("_")[2])
        for _, cells in read_table(args.shared / "people" / "feature-norms.tsv", ["concept"])
        if cells["wb_label"].endswith("_component") and cells["feature"].startswith("has_")
    ]
    bases: Counter[str] = Counter()
    for concept, part in listed:
        lemmas = {part, *wordnet.base_forms(part, Pos.NOUN)}
        bases.update([link.basis for link in parts(concept) if link.attribute.split()[-1] in lemmas][:1])
    concepts = sorted({concept for concept, _ in listed})
    print(f"Recalled {bases.total() / len(listed):.3f} of {len(listed)} parts: {dict(bases)}")
    print(f"{sum(not parts(concept) for concept in concepts)} of {len(concepts)} concepts have no part")
    for concept in random.Random(0).sample(concepts, args.show):
        print(f"{concept}: {', '.join(link.attribute for link in parts(concept)[:10])}")


if __name__ == "__main__":
    main()
