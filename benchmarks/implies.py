"""How often `pick --implies` puts a right word first, on the model-labelled requests in labels/implies.tsv.

implies.py [PART...] measures: develop, earlier, none (no word is right), or held-out (for final figures).
implies.py fit writes kbuild/choice/nuances.toml from all but the held-out requests.
"""

import logging
import random
import sys
import time
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from swords import rows

import kbuild
from kbuild.choice import bearers, nuances, picking
from kbuild.choice.lookup import find_senses
from kbuild.choice.wishes import read_wishes

REQUESTS = rows(Path(__file__).with_name("labels") / "implies.tsv")
WEIGHTS = Path(nuances.__file__).with_suffix(".toml")
OPEN_PARTS = ("develop", "earlier", "none")
PENALTY = 10


def measure(kb, part):
    requests, right, start = [each for each in REQUESTS if each["part"] == part], 0, time.process_time()
    for request in requests:
        first = kb.pick(request["word"], pos=request["pos"], implies=request["nuance"])[0]
        is_right = first.word in request["right"].split(", ") if request["right"] else first.basis == "none"
        right += is_right
        if not is_right and part != "held-out":
            print(f"  {request['word']} + {request['nuance']}: {first.word} {first.score} ({first.evidence})")
    each = 1000 * (time.process_time() - start) / len(requests)
    print(f"{part}: {right / len(requests):.3f} of {len(requests)}, at {each:.0f} ms of CPU time a request")


def example(store, request, other):
    """The clues to the nuance, to ``other``, and to the choice, and which candidates are right."""
    rankings, _ = picking._rankings(store, find_senses(store, request["word"], request["pos"]), read_wishes())
    clusters, nuance = [(each.meant, each.rows) for each in rankings], nuances.Nuance(request["nuance"])
    field = bearers.gather(store, clusters, [nuance], "inferred")
    own, others = (each.clues(field.senses, field.among) for each in (nuance, nuances.Nuance(other)))
    choice = own | bearers.nearness_clues(field, clusters) | bearers.joint_clues(field, clusters, nuance)
    kept = np.array([each.word != request["word"] for each in field.senses])
    right = np.array([each.word in request["right"].split(", ") for each in field.senses])
    tables = (np.array(list(clues.values()), float).T[kept] for clues in (own, others, choice))
    return (*tables, right[kept]), (list(own), list(choice))


def fit_nuance(examples):
    """A right word has its request's nuance. It lacks another request's, and other words seldom have it."""
    has = np.vstack([own[right] for own, _, _, right in examples])
    lacks = np.vstack([part for own, other, _, right in examples for part in (other, own[~right])])
    answers = np.repeat([1, 0], [len(has), len(lacks)])
    model = LogisticRegression(class_weight={1: 5, 0: 1}, max_iter=1000).fit(np.vstack([has, lacks]), answers)
    return np.r_[model.intercept_, model.coef_[0]]


def fit_choice(examples):
    """Multinomial logistic regression: one of the candidates is chosen, or none, whose odds are 1."""
    clues, right = np.vstack([each[2] for each in examples]), np.concatenate([each[3] for each in examples])
    request = np.repeat(np.arange(len(examples)), [len(each[3]) for each in examples])
    mean, spread = clues.mean(axis=0), clues.std(axis=0)
    scaled = np.c_[np.ones(len(clues)), (clues - mean) / spread]
    penalty = np.r_[0, np.full(len(mean), PENALTY)]

    def loss(weights):
        odds = np.exp(scaled @ weights)
        every = np.bincount(request, odds) + 1
        good = np.bincount(request, odds * right) + (np.bincount(request, right) == 0)
        slope = scaled.T @ (odds / every[request] - odds * right / good[request])
        return np.log(every / good).sum() + penalty @ weights**2 / 2, slope + penalty * weights

    weights = minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B").x
    return np.r_[weights[0] - weights[1:] @ (mean / spread), weights[1:] / spread]


def fit(kb):
    requests, chance = [each for each in REQUESTS if each["part"] in OPEN_PARTS], random.Random(0)
    examples, names = zip(
        *(example(kb.store, each, chance.choice(requests)["nuance"]) for each in requests), strict=True
    )
    hits = []
    for train, test in GroupKFold(10).split(requests, groups=[each["word"] for each in requests]):
        weights = fit_choice([examples[at] for at in train])
        hits += [
            examples[at][3][(examples[at][2] @ weights[1:]).argmax()] for at in test if requests[at]["right"]
        ]
    print(f"the likeliest word is right, on unseen words: {np.mean(hits):.3f} of {len(hits)}")
    text = "# Two logistic regressions, which benchmarks/implies.py fits to model-labelled requests.\n"
    for (model, fitter), clues in zip(
        (("nuance", fit_nuance), ("choice", fit_choice)), names[0], strict=True
    ):
        weights = zip(["intercept", *clues], fitter(examples), strict=True)
        text += f"\n[{model}]\n" + "".join(f"{name} = {weight:.2f}\n" for name, weight in weights)
    WEIGHTS.write_text(text, "utf-8")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    if sys.argv[1:] == ["fit"]:
        fit(kbuild.load())
    else:
        for part in sys.argv[1:] or OPEN_PARTS:
            measure(kbuild.load(), part)
