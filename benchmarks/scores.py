"""How well `pick` orders words by attitude, formality and force, and how concreteness agrees with people.

    python benchmarks/scores.py [../shared/data] [--kb DIR] [--withheld] [--misses]

--withheld also refits the model without the ratings and lexicon rows of every word that is measured, and
scores the senses that `pick` chose with that model and the usage labels.
"""

import argparse
import random
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kbuild.scoring.usage import Usage
from scipy.stats import spearmanr

import kbuild
from kbuild.choice.lookup import find_senses
from kbuild.model import Cluster, Dimension, Pos, Sense
from kbuild.scoring import Scorer, score_clusters
from kbuild.sources import catalog
from kbuild.sources.tables import read_table
from kbuild.support.rdf import KB
from kbuild.wordnet import Relation, load_wordnet

OWN_LABELS = Path(__file__).with_name("labels")
WISHES = {
    Dimension.ATTITUDE: {"least": "pejorative"},
    Dimension.FORMALITY: {"most": "formal"},
    Dimension.FORCE: {"most": "forceful"},
}
# Withholding all 40,000 words that have a concreteness rating would leave nothing to fit to.
WITHHELD_CONCRETENESS_WORDS = 1500

PROPERTIES = {
    "word": "http://www.w3.org/2000/01/rdf-schema#label",
    "likelihood": f"{KB}likelihood",
    "synset": f"{KB}synset",
    "concreteness": f"{KB}concretenessScore",
}


class Pair(NamedTuple):
    lower: str
    higher: str
    pos: str | None


def rows(path, *columns):
    return [row.cells for row in read_table(path, columns)]


def attitude_pairs(folder, keep=lambda row: True):
    table = rows(folder / "attitude-pairs.tsv", "milder", "harsher")
    return [Pair(row["harsher"], row["milder"], row["pos"]) for row in table if keep(row)]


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


def measures(reference, wordnet):
    crowd = formality_pairs(reference)
    scales = force_pairs(reference, "crowd"), force_pairs(reference, "wilkinson")
    return {
        Dimension.ATTITUDE: {
            "shared pairs": attitude_pairs(reference),
            "shared, milder is rarer": attitude_pairs(reference, lambda row: row["milder_is_rarer"] == "yes"),
            "own pairs": attitude_pairs(OWN_LABELS),
        },
        Dimension.FORMALITY: {
            "shared pairs": crowd,
            "shared, near-synonyms": [pair for pair in crowd if are_near_synonyms(wordnet, pair)],
            "own pairs": formality_pairs(OWN_LABELS),
        },
        Dimension.FORCE: {
            "shared scales": scales[0] + scales[1],
            "shared, Cocos": scales[0],
            "shared, Wilkinson": scales[1],
            "own scales": force_pairs(OWN_LABELS, "own"),
        },
    }


@cache
def known_senses(kb, word, pos):
    try:
        return {sense.iri for sense in find_senses(kb.store, word, pos)}
    except kbuild.UnknownWordError:
        return set()


def picked(kb, dimension, pair):
    """The lower word's row and the higher one's; None if one is missing, or both are forms of one word."""
    lower, higher = (known_senses(kb, word, pair.pos) for word in pair[:2])
    if not lower or not higher or lower & higher:
        return None
    ranked = kb.pick(pair[:2], pos=pair.pos, **WISHES[dimension])
    return sorted(ranked, key=lambda row: row.sense in higher)


def rescored(wordnet, usages, withheld):
    dictionaries = {name: catalog.find(name) for name in ("webster", "wiktionary")}
    scorer = Scorer(wordnet, **dictionaries, withheld=withheld)
    clusters = [Cluster("", "", "", each.pos, (Sense(each.word, each.synset),)) for each in usages.values()]
    scored = score_clusters(clusters, wordnet, scorer)
    return {iri: cluster.senses[0].scores for iri, cluster in zip(usages, scored, strict=True)}


def all_senses(kb):
    """Likeliest first. One pattern a query is far quicker in Oxigraph than a join with OPTIONAL."""
    columns = {
        name: {row["s"]: row["o"] for row in kb.query(f"SELECT ?s ?o WHERE {{ ?s <{iri}> ?o }}")}
        for name, iri in PROPERTIES.items()
    }
    order = sorted(columns["concreteness"], key=lambda iri: (-columns["likelihood"][iri], iri))
    return {iri: {"sense": iri} | {name: each.get(iri) for name, each in columns.items()} for iri in order}


def usage_of(wordnet, row):
    synset = row["synset"] and wordnet.synset(row["synset"].rpartition("/")[2])
    return Usage(row["word"], synset.pos, synset.id) if synset else Usage(row["word"], Pos.NOUN, None)


def concreteness(human, senses_of, words, score):
    """Spearman's rho for each word's likeliest sense, and for the mean of its senses by likelihood."""
    first = [score(senses_of[word][0]) for word in words]
    means = [
        fmean(map(score, senses_of[word]), [row["likelihood"] or 1 for row in senses_of[word]])
        for word in words
    ]
    rhos = (spearmanr([human[word] for word in words], each).statistic for each in (first, means))
    return "likeliest sense {:.3f}, mean of senses {:.3f} ({} words)".format(*rhos, len(words))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--kb", help="a full build (default: the bundled release)")
    parser.add_argument("--withheld", action="store_true")
    parser.add_argument("--misses", action="store_true", help="print the pairs that are ranked wrongly")
    args = parser.parse_args()
    reference, wordnet, kb = args.shared / "reference", load_wordnet(), kbuild.load(args.kb)

    sets = measures(reference, wordnet)
    asked = dict.fromkeys((each, pair) for each in sets for pairs in sets[each].values() for pair in pairs)
    answers = {key: picked(kb, *key) for key in asked}
    senses = all_senses(kb)
    senses_of = defaultdict(list)
    for row in senses.values():
        senses_of[row["word"]].append(row)
    human = {
        row["word"]: float(row["conc.m"]) for row in rows(reference / "concreteness.tsv", "word", "conc.m")
    }
    known = sorted(human.keys() & senses_of.keys())
    sample = random.Random(0).sample(known, WITHHELD_CONCRETENESS_WORDS)

    refitted = {}
    if args.withheld:
        wanted = [choice.sense for answer in answers.values() for choice in answer or ()]
        wanted += [row["sense"] for word in sample for row in senses_of[word]]
        usages = {iri: usage_of(wordnet, senses[iri]) for iri in wanted}
        refitted = rescored(wordnet, usages, {usage.word for usage in usages.values()})

    print(f"{'':36}pairs  missing  shipped  {'withheld' * args.withheld}")
    for dimension, named in sets.items():
        for name, pairs in named.items():
            found = [answers[dimension, pair] for pair in pairs if answers[dimension, pair]]
            shares = [sum(lower.score < higher.score for lower, higher in found) / len(pairs)]
            if refitted:
                values = [[refitted[each.sense][dimension].value for each in answer] for answer in found]
                shares.append(sum(lower < higher for lower, higher in values) / len(pairs))
            figures = "".join(f"{share:9.3f}" for share in shares)
            print(f"{f'{dimension}: {name}':36}{len(pairs):5}{len(pairs) - len(found):9}{figures}")
    print("concreteness, shipped: ", concreteness(human, senses_of, known, lambda row: row["concreteness"]))
    if refitted:
        unseen = concreteness(
            human, senses_of, sample, lambda row: refitted[row["sense"]][Dimension.CONCRETENESS].value
        )
        print("concreteness, withheld:", unseen)
    for (dimension, pair), answer in answers.items() if args.misses else ():
        if not answer or answer[0].score >= answer[1].score:
            why = [f"{each.score} {each.basis} {senses[each.sense]['synset']}" for each in answer or ()]
            print(dimension, pair.lower, pair.higher, *why, sep="\t")


if __name__ == "__main__":
    main()
