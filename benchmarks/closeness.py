"""Fit the weights of closeness to people's votes in SWORDS, and measure them by cross-validation.

Usage: closeness.py DATA [--write]. No sentence is used: only each target's word and part of speech.
"""

import sys
from pathlib import Path

import numpy as np
import swords
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from kbuild.sources.lexicon import read_lexicon
from kbuild.vocabulary.closeness import WEIGHTS, evidence
from kbuild.vocabulary.clusters import find_neighbours
from kbuild.vocabulary.inventory import take_inventory
from kbuild.wordnet import load_wordnet

# The crowd accepts few words. This moves a good one high up the scale, and reorders nothing.
LIFT = 1.6


def examples(data):
    """For each target, the evidence and the votes on each neighbour of its word's usual sense."""
    wordnet = load_wordnet()
    inventory = take_inventory(read_lexicon(), wordnet, {})
    neighbours = find_neighbours(inventory)
    for target in swords.targets(data, wordnet):
        senses = [each for each in inventory.named if each.word == target.lemma and each.pos == target.pos]
        offered = [[each.meaning for each in neighbours[sense]] for sense in senses]
        yield (
            target,
            [
                [(evidence(inventory, sense, each), target.votes.get(each.word, 0)) for each in words]
                for sense, words in zip(senses, offered, strict=True)
                if words
            ],
        )


def fit(found):
    """Within the sense that people's votes show to be meant, each vote is an example."""
    best = (max(senses, key=lambda rows: sum(votes for _, votes in rows)) for _, senses in found if senses)
    rows = [row for each in best for row in each]
    features, votes = np.array([[*each.values()] for each, _ in rows]), np.array([votes for _, votes in rows])
    answers, weights = np.repeat([1, 0], len(rows)), np.r_[votes, 1 - votes]
    return LogisticRegression(C=0.3, max_iter=1000).fit(np.vstack([features] * 2), answers, weights)


def is_first_acceptable(model, senses):
    if not senses:
        return False
    return senses[0][model.decision_function([[*each.values()] for each, _ in senses[0]]).argmax()][1] > 0.5


def main(data):
    found = list(examples(data))
    right = []
    for train, test in GroupKFold(10).split(found, groups=[target.lemma for target, _ in found]):
        model = fit([found[at] for at in train])
        right += [is_first_acceptable(model, found[at][1]) for at in test]
    print(f"first word acceptable, on unseen words: {np.mean(right):.3f} of {len(right)}")
    model, names = fit(found), next(senses[0][0][0] for _, senses in found if senses)
    lines = [f"{name} = {weight:.2f}" for name, weight in zip(names, model.coef_[0], strict=True)]
    text = f"intercept = {model.intercept_[0] + LIFT:.2f}\n\n[weights]\n" + "\n".join(lines) + "\n"
    print(text)
    if "--write" in sys.argv:
        WEIGHTS.write_text(WEIGHTS.read_text("utf-8").partition("intercept")[0] + text, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
