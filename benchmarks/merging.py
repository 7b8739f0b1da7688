"""How many of merge's matches are right, by the model-labelled judgements in labels/matches.tsv.

python benchmarks/merging.py VOCABULARIES [--fit] [--unjudged]
"""

import argparse
import csv
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from kbuild.merging import matching
from kbuild.merging.classes import NamedClass, named_classes
from kbuild.merging.ontologies import read_ontology
from kbuild.wordnet import load_wordnet

LABELS = Path(__file__).with_name("labels")


def outlined(text):
    """The classes of an outline such as ``Tool(Drill Saw)``."""
    classes, parents, label = {}, [], ""
    for token in re.findall(r'\w+|[()]|"[^"]*"', text):
        if token == "(":
            parents.append(label)
        elif token == ")":
            parents.pop()
        elif token.startswith('"'):
            classes[label] = replace(classes[label], definition=token.strip('"'))
        else:
            label = re.sub("(?<=[a-z])(?=[A-Z])", " ", token).lower()
            classes[label] = NamedClass(label, (label,), "", tuple(parents[-1:]))
    return classes


def read_judgements():
    judged = {}
    with (LABELS / "matches.tsv").open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream, delimiter="\t"):
            of_class = judged.setdefault((row["use"], row["ontology"]), {}).setdefault(row["class"], {})
            of_class[row["synset"]] = row["right"] == "1"
    return judged


def fit(examples):
    """The weights that make the right senses likeliest or, where none is known, the wrong ones least so."""

    def loss(weights):
        total = 0.02 * (weights**2).sum()
        for evidence, right, wrong in examples:
            odds = np.exp(evidence @ weights)
            total -= np.log((odds[right].sum() if right.any() else 1 + odds[~wrong].sum()) / (1 + odds.sum()))
        return total

    return minimize(loss, list(matching.WEIGHTS.values()), method="L-BFGS-B").x


def examples_of(classes, judged, wordnet):
    for iri, senses in matching.weigh_senses(classes, wordnet).items():
        verdicts = [judged.get(classes[iri].labels[0], {}).get(synset) for synset in senses.synsets]
        if any(each is not None for each in verdicts):
            yield (
                senses.evidence,
                *(np.array([each is wanted for each in verdicts]) for wanted in (True, False)),
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vocabularies", type=Path, help="the folder of the public ontologies")
    parser.add_argument("--fit", action="store_true", help="fit the weights to the rows marked fit")
    parser.add_argument("--unjudged", action="store_true", help="list the matches that have no judgement")
    args = parser.parse_args()
    wordnet, judged = load_wordnet(), read_judgements()
    outlines = dict(line.split(": ", 1) for line in (LABELS / "ontologies.txt").read_text().splitlines()[1:])
    ontologies = {
        name: outlined(outlines[name])
        if name in outlines
        else named_classes(read_ontology(args.vocabularies / name).triples)
        for _, name in judged
    }
    for _ in range(3 * args.fit):  # The evidence of the tree depends on the weights.
        examples = [
            each
            for (use, name), rows in judged.items()
            if use == "fit"
            for each in examples_of(ontologies[name], rows, wordnet)
        ]
        matching.WEIGHTS.update(zip(matching.WEIGHTS, fit(examples).round(1).tolist(), strict=True))
        print(matching.WEIGHTS)
    print("use\tontology\tclasses\tmatched\tjudged\tright")
    for (use, name), rows in judged.items():
        matches = matching.match_classes(ontologies[name], wordnet)
        verdicts = {match: rows[match.label].get(match.meaning) for match in matches if match.label in rows}
        known = [each for each in verdicts.values() if each is not None]
        print(use, name, len(ontologies[name]), len(matches), len(known), sum(known), sep="\t")
        for match in (match for match, verdict in verdicts.items() if verdict is None and args.unjudged):
            print("", match.label, match.meaning, wordnet.synset(match.meaning).definition[:60], sep="\t")


if __name__ == "__main__":
    main()
