"""How often both senses of a mined link are right. With --fit, refit the shipped model too.

Usage: python benchmarks/link_senses.py COUNTS.parquet [--fit] [SHARED_DATA]
The model is fitted to SemCor's phrases, and to the model-labelled links of labels/link-*.tsv.
Those of link-verdicts.tsv were labelled with an earlier choice in view, so they train but do not test.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from kbuild.attributes.features import Features
from kbuild.attributes.kinds import LABELS, NONE, KindClassifier, describe_pairs, never_attributes
from kbuild.attributes.links import TRUSTED, Linker
from kbuild.attributes.senses.clues import CLUES
from kbuild.attributes.senses.inventory import FIELDS
from kbuild.attributes.senses.model import SIGNS, WEIGHTS, signs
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
    doubt: float
    """The chance that it is no attribute."""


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
        beliefs = linker.model.beliefs(pairs, inventory.fields)
        inputs = describe_pairs(example.concept, [example.attribute], beliefs, inventory)
        (chances,) = classifier.probabilities(inputs)
        if (kind := example.kind or LABELS[chances.argmax()]) == NONE:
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
        yield Design(rows, right, SEMCOR_WEIGHT if example.sentence else 1, chances[-1])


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


def judge(examples: list[Design], weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each link, the signs of the senses that are chosen, and whether both are right."""
    rows, right = [], []
    for each in examples:
        odds = np.exp(each.rows @ weights).reshape(each.right.shape)
        clues = each.rows[:, : len(CLUES)].toarray().reshape(*odds.shape, -1)
        rows.append(signs(odds / odds.sum(), clues, each.doubt))
        right.append(each.right[odds.sum(axis=1).argmax(), odds.sum(axis=0).argmax()])
    return np.array(rows), np.array(right)


def fit_trust(links: list[Design], weights: np.ndarray) -> np.ndarray:
    """The weights of ``SIGNS``."""
    rows, right = judge(links, weights)
    scales = np.where(rows.std(axis=0) > 0, rows.std(axis=0), np.inf)
    model = LogisticRegression(C=0.05, max_iter=1000).fit(rows / scales, right)
    return np.concatenate([model.intercept_, (model.coef_[0] / scales)[1:]])


def tables(weights: np.ndarray, trust: np.ndarray) -> dict:
    clues, fields, kinds, _ = np.split(weights.round(2), np.cumsum(SIZES)[:-1])
    return {
        "clues": dict(zip(CLUES, clues.tolist(), strict=True)),
        "fields": dict(zip(FIELDS, fields.reshape(-1, len(FIELDS)).tolist(), strict=True)),
        "kinds": dict(zip(KINDS, kinds.reshape(-1, len(FIELDS)).tolist(), strict=True)),
        "signs": dict(zip(SIGNS, trust.round(3).tolist(), strict=True)),
    }


def refit(links: list[Design], more: list[Design]) -> None:
    """For a small corpus, the other clues are weighed as if the corpus gave none."""
    large, kept = fit(links + more), np.ones(sum(SIZES))
    kept[OF_THE_CORPUS] = 0
    bare = [each._replace(rows=each.rows @ sparse.diags_array(kept)) for each in links + more]
    small = fit(bare)
    small_trust = fit_trust(bare[: len(links)], small)
    small[OF_THE_CORPUS] = large[OF_THE_CORPUS]
    models = {"large": tables(large, fit_trust(links, large)), "small": tables(small, small_trust)}
    text = json.dumps(models, indent=1)
    WEIGHTS.write_text(re.sub(r"\n {4}|\n {3}(?=\])", "", text) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, help="of the corpora and the definitions")
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()

    wordnet, features = load_wordnet(), Features.read(args.counts)
    sets = [list(labelled_links(f"link-{name}.tsv")) for name in ("senses", "verdicts", "concept-senses")]
    sets[-1] += semcor_links(args.shared / "people" / "semcor.tsv.zst", wordnet)
    labelled = (word for examples in sets for each in examples for word in each[:2])
    # The kin of a sense are sought among all these nouns, as in a build.
    nouns = wordnet.words(Pos.NOUN).intersection(features.counted_nouns(20))
    linker = Linker(nouns.union(labelled), features, wordnet)
    links, verdicts, more = (list(designs(examples, linker)) for examples in sets)
    report(links, verdicts, more)
    if args.fit:
        refit(links + verdicts, more)


def report(links: list[Design], verdicts: list[Design], more: list[Design]) -> None:
    judged = []
    for fold in range(5):
        known = [each for at, each in enumerate(links) if at * 5 // len(links) != fold] + verdicts
        weights = fit(known + more)
        rows, right = judge([each for at, each in enumerate(links) if at * 5 // len(links) == fold], weights)
        judged.append((expit(rows @ fit_trust(known, weights)), right))
    trust, right = map(np.concatenate, zip(*judged, strict=True))
    print(f"{len(links)} links by cross-validation, with {len(verdicts + more)} more to learn from")
    for least in (0, TRUSTED - 0.1, TRUSTED, TRUSTED + 0.1):
        given = trust >= least
        print(f"trust from {least:.2f}: senses on {given.mean():.3f}, both right {right[given].mean():.3f}")


if __name__ == "__main__":
    main()
