"""How often both senses of a mined link are right. With --fit, refit the shipped model too.

Usage: python benchmarks/link_senses.py COUNTS.parquet [--fit] [SHARED_DATA]
The model is fitted to SemCor's phrases, and to the model-labelled links of labels/link-*senses.tsv.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from kbuild.attributes.features import Features
from kbuild.attributes.inventory import FIELDS
from kbuild.attributes.kinds import LABELS, NONE, KindClassifier, describe_pairs, never_attributes
from kbuild.attributes.links import SURE, Linker
from kbuild.attributes.senses import CLUES, WEIGHTS
from kbuild.english.embeddings import embed
from kbuild.model import Pos
from kbuild.model.attributes import AttributeKind
from kbuild.sources.tables import read_table
from kbuild.support.files import open_bytes
from kbuild.wordnet import WordNet, load_wordnet

LABELLED = Path(__file__).with_name("labels")
KINDS = list(AttributeKind)
SEMCOR_WEIGHT = 0.2
# WordNet's counts come from SemCor, so there they are better clues than they will be on other text.
LEAKY = [at for at, clue in enumerate(CLUES) if re.search("likelihood|first|usual", clue)]
OF_THE_CORPUS = [at for at, clue in enumerate(CLUES) if re.search("(kin|counts|usage|topic)$", clue)]
SIZES = (len(CLUES), len(FIELDS) ** 2, len(KINDS) * len(FIELDS), len(LEAKY))


class Example(NamedTuple):
    concept: str
    attribute: str
    owners: set[int]
    senses: set[int]
    """WordNet's numbers of the senses that are right."""
    kind: str = ""
    sentence: str = ""


class Design(NamedTuple):
    rows: sparse.csr_array
    right: np.ndarray
    """By the concept's sense and the attribute's."""
    weight: float


def labelled_links(name: str) -> Iterator[Example]:
    """A file without the attribute's senses accepts any."""
    for _, cells in read_table(LABELLED / name, ["concept"]):
        cells.setdefault("attribute_senses", " ".join(map(str, range(50))))
        owners, senses = (
            set(map(int, re.findall(r"\d+", cells[f"{role}_senses"]))) for role in ("concept", "attribute")
        )
        yield Example(cells["concept"], cells["attribute"], owners, senses, cells["kind"])


def semcor_links(path: Path, wordnet: WordNet) -> Iterator[Example]:
    with open_bytes(path) as stream:
        lines = stream.read().decode().splitlines()[1:]
    for _, _, sentence, tags in (line.split("\t") for line in lines):
        keys = dict(tag.split("=", 1) for tag in tags.split())
        nouns = {int(at): lemma for at, key in keys.items() if "%1" in key and (lemma := wordnet.lemma(key))}
        words = sentence.split()
        for first, second in zip(nouns, list(nouns)[1:], strict=False):
            between = " ".join(words[first + 1 : second])
            if re.fullmatch(r"(of (the|an?|this|its|his)|'s)( [a-z]+)?", between) and second + 1 not in nouns:
                concept, attribute = (nouns[at] for at in (first, second)[:: 1 if between[0] == "'" else -1])
                if attribute.word not in never_attributes() and words[second].islower():
                    text = sentence.replace("_", " ")
                    yield Example(
                        concept.word, attribute.word, {concept.number}, {attribute.number}, "", text
                    )


def designs(examples: list[Example], linker: Linker) -> Iterator[Design]:
    inventory, classifier = linker.inventory, KindClassifier.load()
    for example, vector in zip(examples, embed([each.sentence for each in examples]), strict=True):
        pairs = linker.finder.pairs(
            example.concept, [example.attribute], vector[None] * bool(example.sentence)
        )
        if not (kind := example.kind):
            beliefs = linker.model.beliefs(pairs, inventory.fields)
            inputs = describe_pairs(example.concept, [example.attribute], beliefs, inventory)
            if (kind := LABELS[classifier.probabilities(inputs).argmax()]) == NONE:
                continue
        owners, senses = (each.ravel() for each in np.meshgrid(pairs.owners, pairs.senses, indexing="ij"))
        clues, fields = pairs.clues.reshape(len(owners), -1), inventory.fields
        blocks = [
            clues,
            sparse.eye_array(SIZES[1], format="csr")[fields[owners] * len(FIELDS) + fields[senses]],
            sparse.eye_array(SIZES[2], format="csr")[KINDS.index(kind) * len(FIELDS) + fields[senses]],
            clues[:, LEAKY] * bool(example.sentence),
        ]
        right = np.outer(
            [inventory.lemmas[row].number in example.owners for row in pairs.owners],
            [inventory.lemmas[row].number in example.senses for row in pairs.senses],
        )
        rows = sparse.hstack(list(map(sparse.csr_array, blocks)), format="csr")
        yield Design(rows, right, SEMCOR_WEIGHT if example.sentence else 1)


def fit(examples: list[Design]) -> np.ndarray:
    """The weights that give the right pairs the most probability."""
    examples = [each for each in examples if each.right.any()]
    rows = sparse.vstack([each.rows for each in examples], format="csr")
    right = np.concatenate([each.right.ravel() for each in examples])
    group = np.repeat(np.arange(len(examples)), [each.right.size for each in examples])
    trust = np.array([each.weight for each in examples])
    penalty = np.repeat([0.05, 2.0, 1.0, 0.05], SIZES)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(rows @ weights, -200, 200))
        total, good = np.bincount(group, odds), np.bincount(group, odds * right)
        slope = rows.T @ (trust[group] * odds * (1 / total[group] - right / good[group]))
        return trust @ np.log(total / good) + penalty @ weights**2 / 2, slope + penalty * weights

    return optimize.minimize(
        loss, np.zeros(sum(SIZES)), jac=True, method="L-BFGS-B", options={"maxiter": 300}
    ).x


def judge(example: Design, weights: np.ndarray) -> tuple[float, bool]:
    """How sure the less sure of the two choices is, and whether both are right."""
    odds = np.exp(example.rows @ weights).reshape(example.right.shape)
    owners, senses = odds.sum(axis=1) / odds.sum(), odds.sum(axis=0) / odds.sum()
    return min(owners.max(), senses.max()), example.right[owners.argmax(), senses.argmax()]


def tables(weights: np.ndarray) -> dict:
    clues, fields, kinds, _ = np.split(weights.round(2), np.cumsum(SIZES)[:-1])
    return {
        "clues": dict(zip(CLUES, clues.tolist(), strict=True)),
        "fields": dict(zip(FIELDS, fields.reshape(-1, len(FIELDS)).tolist(), strict=True)),
        "kinds": dict(zip(KINDS, kinds.reshape(-1, len(FIELDS)).tolist(), strict=True)),
    }


def refit(examples: list[Design]) -> None:
    """For a small corpus, the other clues are weighed as if the corpus gave none."""
    large, kept = fit(examples), np.ones(sum(SIZES))
    kept[OF_THE_CORPUS] = 0
    small = fit([each._replace(rows=each.rows @ sparse.diags_array(kept)) for each in examples])
    small[OF_THE_CORPUS] = large[OF_THE_CORPUS]
    text = json.dumps({"large": tables(large), "small": tables(small)}, indent=1)
    WEIGHTS.write_text(re.sub(r"\n {4}|\n {3}(?=\])", "", text) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()

    wordnet, features = load_wordnet(), Features.read(args.counts)
    drawn = list(labelled_links("link-senses.tsv"))
    more = [
        *labelled_links("link-concept-senses.tsv"),
        *semcor_links(args.shared / "people" / "semcor.tsv.zst", wordnet),
    ]
    # The kin of a sense are sought among all these nouns, as in a build.
    nouns = wordnet.words(Pos.NOUN).intersection(features.counted_nouns(20))
    linker = Linker(nouns.union(word for each in drawn + more for word in each[:2]), features, wordnet)
    links, others = list(designs(drawn, linker)), list(designs(more, linker))
    report(links, others)
    if args.fit:
        refit([*links, *others])


def report(links: list[Design], more: list[Design]) -> None:
    verdicts = []
    for fold in range(5):
        weights = fit([*(each for at, each in enumerate(links) if at * 5 // len(links) != fold), *more])
        verdicts += [judge(each, weights) for at, each in enumerate(links) if at * 5 // len(links) == fold]
    sureness, right = np.array(verdicts).T
    print(f"{len(links)} links by cross-validation, with {len(more)} more to learn from")
    for least in (0, SURE - 0.1, SURE, SURE + 0.1):
        given = sureness >= least
        print(
            f"at least {least:.2f} sure: senses on {given.mean():.3f}, both right {right[given].mean():.3f}"
        )


if __name__ == "__main__":
    main()
