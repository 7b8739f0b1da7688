"""How well `pick` orders words by attitude, formality and force, and how concreteness agrees with people.

Usage: scores.py DATA [EXPORT]
"""

import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scipy.stats import spearmanr

import kbuild
from kbuild.choice.lookup import find_senses
from kbuild.choice.profiles import profiles
from kbuild.sources.tables import read_table
from kbuild.wordnet import Relation, load_wordnet

# Every seventh word keeps the run short.
CONCRETENESS_STEP = 7


class Pair(NamedTuple):
    lower: str
    higher: str
    pos: str | None


def rows(path, *columns):
    return [row.cells for row in read_table(path, columns)]


def attitude_pairs(folder):
    table = rows(folder / "attitude-pairs.tsv", "milder", "harsher")
    return [Pair(row["harsher"], row["milder"], row["pos"]) for row in table]


def formality_pairs(folder):
    table = rows(folder / "formality-pairs.tsv", "informal", "formal")
    return [Pair(row["informal"], row["formal"], row.get("pos")) for row in table]


def force_pairs(folder, name):
    scales = defaultdict(list)
    for row in rows(folder / "force-scales.tsv", "scale", "rank", "word"):
        if row["set"] == name:
            scales[row["scale"]].append((int(row["rank"]), row["word"]))
    pairs = (pair for scale in scales.values() for pair in combinations(sorted(scale), 2))
    return [Pair(weak, strong, None) for (low, weak), (high, strong) in pairs if low < high]


def are_near_synonyms(wordnet, pair):
    """The words share a synset, or their synsets are one step apart."""
    lower, higher = ({lemma.synset for lemma in wordnet.lemmas(word)} for word in pair[:2])
    steps = (Relation.SIMILAR, Relation.HYPERNYM, Relation.HYPONYM, Relation.VERB_GROUP, Relation.ALSO_SEE)
    return any(higher & {synset, *wordnet.synset(synset).related(*steps)} for synset in lower)


def is_in_order(kb, pair, wish):
    """A tie or a missing word is a miss."""
    try:
        ranked = kb.pick(pair[:2], pos=pair.pos, **wish)
        higher = {sense.iri for sense in find_senses(kb.store, pair.higher, pair.pos)}
    except kbuild.UnknownWordError:
        return False
    return len(ranked) == 2 and ranked[0].sense in higher and ranked[1].rank == 2


def concreteness(kb, reference):
    """People's rating, and the score of the word's likeliest sense."""
    for row in rows(reference / "concreteness.tsv", "word", "conc.m")[::CONCRETENESS_STEP]:
        try:
            sense = find_senses(kb.store, row["word"])[0]
        except kbuild.UnknownWordError:
            continue
        if sense.word == row["word"]:
            yield (
                float(row["conc.m"]),
                profiles(kb.store, {sense.iri: sense.word})[0].scores["concreteness"].score,
            )


def main(data, export=None):
    reference, wordnet, kb = Path(data, "reference"), load_wordnet(), kbuild.load(export)
    crowd = formality_pairs(reference)
    measures = {
        "more formal word, crowd pairs": (crowd, {"most": "formal"}),
        "  near-synonyms among them": (
            [each for each in crowd if are_near_synonyms(wordnet, each)],
            {"most": "formal"},
        ),
        "stronger adjective": (
            force_pairs(reference, "crowd") + force_pairs(reference, "wilkinson"),
            {"most": "forceful"},
        ),
        "milder word (model-labelled)": (attitude_pairs(reference), {"least": "pejorative"}),
    }
    for name, (pairs, wish) in measures.items():
        print(f"{name:32}{fmean(is_in_order(kb, pair, wish) for pair in pairs):.3f} of {len(pairs)}")
    people, ours = zip(*concreteness(kb, reference), strict=True)
    print(f"{'concreteness, Spearman':32}{spearmanr(people, ours).statistic:.3f} over {len(ours)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
