"""How well attributes are sorted into kinds. With --fit, refit the shipped classifier first.

Usage: python benchmarks/kinds.py [--fit] [--counts COUNTS.parquet] [SHARED_DATA]
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from kbuild.attributes import describe_concepts
from kbuild.attributes.data import DATA
from kbuild.attributes.evidence import MAX_DOUBT
from kbuild.attributes.features import Features
from kbuild.attributes.kinds import LABELS, NONE, KindClassifier, describe_pairs
from kbuild.attributes.links import Linker
from kbuild.english.embeddings import Vectors
from kbuild.sources.tables import read_table
from kbuild.wordnet import load_wordnet

LISTED = Path(__file__).with_name("listed-attributes.tsv")
Labels = dict[tuple[str, str], str]


def read_labels(path: Path) -> Labels:
    rows = read_table(path, ["concept", "attribute", "kind"])
    return {(cells["concept"], cells["attribute"]): cells["kind"] for _, cells in rows}


def inputs_of(labels: Labels) -> Vectors:
    no_counts = Features([""], {})
    linker = Linker([word for pair in labels for word in pair], no_counts, load_wordnet())
    rows = []
    for concept, attribute in labels:
        beliefs = linker.model.beliefs(linker.finder.pairs(concept, [attribute]), linker.inventory.fields)
        rows.append(describe_pairs(concept, [attribute], beliefs, linker.inventory))
    return np.vstack(rows)


def report(title: str, chances: Vectors, labels: Labels) -> None:
    truth = np.array([LABELS.index(label) for label in labels.values()])
    real, listed = truth != LABELS.index(NONE), chances[:, -1] <= MAX_DOUBT
    print(
        f"{title}: {len(truth)} pairs; six-way accuracy {np.mean(chances.argmax(axis=1) == truth):.3f}; "
        f"of those listed, kind right {np.mean((chances[:, :-1].argmax(axis=1) == truth)[listed]):.3f} "
        f"and real {real[listed].mean():.3f}; real ones listed {listed[real].mean():.3f}"
    )


def report_top_ten(counts: Path) -> None:
    """A build's own lists, for concepts that no training row names."""
    labels = read_labels(LISTED)
    sampled = {concept for concept, _ in labels}
    verdicts = defaultdict(list)
    for concept in describe_concepts(counts, load_wordnet()).concepts:
        mined = [link for link in concept.attributes if link.count and concept.word in sampled]
        for link in sorted(mined, key=lambda link: -link.weight)[:10]:
            label = labels.get((concept.word, link.attribute))
            verdicts["labelled"].append(label is not None)
            if label:
                verdicts["real"].append(label != NONE)
                verdicts["kind right"].append(label == link.kind)
    shares = ", ".join(f"{name} {np.mean(each):.3f}" for name, each in verdicts.items())
    print(f"Top ten of {len(sampled)} unseen concepts: {len(verdicts['labelled'])} links; {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--counts", type=Path, help="the shared corpus's counts, to measure a build's lists")
    args = parser.parse_args()

    labels = read_labels(DATA / "kinds.tsv")
    inputs, kinds = inputs_of(labels), np.array(list(labels.values()))
    if args.fit:
        KindClassifier.fit(inputs, kinds.tolist()).save()
    chances = np.zeros((len(labels), len(LABELS)), dtype=np.float32)
    for train, test in GroupKFold(5).split(inputs, groups=[concept for concept, _ in labels]):
        chances[test] = KindClassifier.fit(inputs[train], kinds[train].tolist()).probabilities(inputs[test])
    report("Cross-validation by concept", chances, labels)
    if (reference := args.shared / "reference" / "attribute-kinds.tsv").exists():
        labels = read_labels(reference)
        report(reference.name, KindClassifier.load().probabilities(inputs_of(labels)), labels)
    if args.counts:
        report_top_ten(args.counts)


if __name__ == "__main__":
    main()
