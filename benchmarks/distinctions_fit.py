"""Fit the weights that tell statements from examples, and write them to kbuild/nuances/judge.json.

    python benchmarks/distinctions_fit.py [../shared/data]

Run it after changing the grammar or the judge's traits. It uses the "develop" labels alone.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from math import log
from pathlib import Path

from distinctions import SHARED, dictionaries, read_labels
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kbuild.evaluation.distinctions.pairing import pair, same_concept
from kbuild.evaluation.distinctions.reference import locate
from kbuild.model import Distinction
from kbuild.nuances.judge import WEIGHTS
from kbuild.nuances.prose import Draft, Extractor
from kbuild.wordnet import load_wordnet

FEWEST_SIGHTINGS = 4
SMALLEST_WEIGHT = 0.03
# F1 is highest where a draft is kept at somewhat less than even odds.
THRESHOLD = 0.45


def are_labelled(drafts: Sequence[Draft], labelled: Sequence[Distinction]) -> list[bool]:
    """Whether the labels hold each draft, as it is or with its tail."""
    right: Counter[int] = Counter()
    unpaired = list(labelled)
    for version in ("distinctions", "with_tail"):
        rows = [
            (at, row) for at, draft in enumerate(drafts) if not right[at] for row in getattr(draft, version)
        ]
        pairs = pair([row for _, row in rows], unpaired)
        agreed = {
            other: rows[one][0]
            for one, other in pairs
            if same_concept(rows[one][1].phrase, unpaired[other].phrase)
        }
        right.update(agreed.values())
        unpaired = [row for at, row in enumerate(unpaired) if at not in agreed]
    return [2 * right[at] >= len(draft.distinctions) for at, draft in enumerate(drafts)]


def main(shared: Path) -> None:
    drafts: list[Draft] = []
    answers: list[bool] = []
    for name, entries in dictionaries(shared).items():
        extractor, reference = Extractor(entries, load_wordnet(), {}), read_labels(name, "develop", entries)
        for key, position in locate(reference, entries).items():
            found = [draft for draft in extractor.drafts(position) if draft.traits]
            drafts += found
            answers += are_labelled(found, reference[key])
    sightings = Counter(trait for draft in drafts for trait in draft.traits)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {trait: 1 for trait in draft.traits if sightings[trait] >= FEWEST_SIGHTINGS} for draft in drafts
    )
    model = LogisticRegression(C=0.1, max_iter=500)
    model.fit(matrix, answers, [len(draft.distinctions) ** 0.5 for draft in drafts])
    weights = dict(zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True))
    weights["bias"] += model.intercept_[0] - log(THRESHOLD / (1 - THRESHOLD))
    kept = {
        trait: round(float(weight), 2) for trait, weight in weights.items() if abs(weight) >= SMALLEST_WEIGHT
    }
    WEIGHTS.write_text(json.dumps(kept, indent=0, ensure_ascii=False) + "\n", "utf-8")
    print(f"{len(kept)} weights from {len(drafts)} drafts, of which {sum(answers)} are statements")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else SHARED)
