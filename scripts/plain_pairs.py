"""Write the neighbours that show a sometimes loaded word to be plain: "gross weight", "visa regime".

python scripts/plain_pairs.py CORPUS.jsonl.zst...

A neighbour is listed if the near-synonyms of the word's plain senses go with it ("total weight") far
more than those of its loaded senses do ("flagrant weight"). It is also listed if the pair is a term:
"bony labyrinth" is common, and yet no labyrinth is thin or skinny. Set phrases for people, such as
"inferior race", are not terms.
"""

import csv
import sys
from collections import defaultdict
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from xopen import xopen

from kbuild.choice.review.reading import PLAIN_PAIRS
from kbuild.english.tagging import usual_tag, usual_tags
from kbuild.model import Pos
from kbuild.wordnet import load_wordnet

CREDIT = "Counted in Wikipedia (CC BY-SA) and LitBank (CC BY 4.0) by scripts/plain_pairs.py"
WORDS = ["", *usual_tags()]
GRAMMAR_WORDS = 120
NUMBERS = {word: number for number, word in enumerate(WORDS) if word.islower()}
# Distances from the lexicon's neutral attitude of 5.
LEANING_FROM, PLAIN_BELOW, LOADED_FROM = 0.7, 1.5, 2
MATES = 6
# A term occurs this often. At its rate the mates would too, but they have under this share of that.
TERM_COUNT, MATES_SHARE = 5, 0.02
PEOPLE = {"noun.person", "noun.group", "noun.Tops"}
USUAL_SENSES = 3
WORDNET = load_wordnet()


def pair_counts(paths):
    """A row for each first word, and a column for each second."""
    counts = coo_array((len(WORDS), len(WORDS))).tocsr()
    for path in paths:
        with xopen(path, encoding="utf-8") as file:
            tokens = file.read().replace(",", " . ").replace(".", " . ").split()
        numbers = np.fromiter(map(NUMBERS.get, tokens, repeat(0)), np.int32)
        pairs = np.stack([numbers[:-1], numbers[1:]])
        pairs = pairs[:, pairs.min(axis=0) > GRAMMAR_WORDS]
        counts += coo_array((np.ones(pairs.shape[1]), tuple(pairs)), counts.shape).tocsr()
    return counts


def senses_by_word():
    """For each adjective and noun, how loaded each of its senses is, and that sense's closest words."""
    senses = defaultdict(list)
    for path in sorted(Path(__file__).parents[1].glob("lexicon/senses/*.tsv")):
        for row in csv.DictReader(
            path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
        ):
            pos = row["sense"][-1].replace("s", "a")
            if row["attitude"] and row["word"] in NUMBERS and pos in "an":
                near = [each.partition(":")[0] for each in (row["near"] or "").split(", ")]
                mates = [NUMBERS[each] for each in near if each in NUMBERS][:MATES]
                senses[row["word"], pos].append((abs(float(row["attitude"]) - 5), mates))
    return senses


def mates_of(senses, lowest=0, below=5):
    return {mate for load, mates in senses if lowest <= load < below for mate in mates}


@cache
def may_name_people(noun):
    bases = WORDNET.base_forms(noun, Pos.NOUN)
    usual = (lemma for base in bases for lemma in WORDNET.lemmas(base, Pos.NOUN)[:USUAL_SENSES])
    return any(WORDNET.synset(lemma.synset).lexicographer_file in PEOPLE for lemma in usual)


def terms(counts, word, senses):
    own, mates = counts[[NUMBERS[word]]], counts[sorted(mates_of(senses, LEANING_FROM))]
    expected = own.data * mates.sum() / max(1, own.sum())
    together = mates[:, own.indices].sum(axis=0)
    return own.indices[(np.minimum(own.data, expected) >= TERM_COUNT) & (together < MATES_SHARE * expected)]


def plain_neighbours(counts, word, senses):
    plain, loaded = mates_of(senses, below=PLAIN_BELOW), mates_of(senses, LOADED_FROM)
    if not (plain - loaded and loaded - plain):
        return []
    own = counts[[NUMBERS[word]]]
    neighbours = own.indices[own.data >= 3]

    def liking(mates):
        rows = counts[sorted(mates)]
        together = rows[:, neighbours].toarray()
        return np.sqrt(together / (rows.sum(axis=1)[:, None] + 300)).mean(axis=0), together.sum(axis=0)

    (for_plain, seen), (for_loaded, _) = liking(plain - loaded), liking(loaded - plain)
    return neighbours[(for_plain > 4 * for_loaded + 0.003) & (seen >= 5)]


def main():
    after = pair_counts(sys.argv[1:])
    sides = {"a": (after, ("NN",)), "n": (after.T.tocsr(), ("NN", "JJ"))}
    lines = [CREDIT]
    for (word, pos), senses in sorted(senses_by_word().items()):
        counts, tags = sides[pos]
        if not mates_of(senses, LEANING_FROM) or min(load for load, _ in senses) >= PLAIN_BELOW:
            continue
        found = {WORDS[each] for each in plain_neighbours(counts, word, senses)}
        in_terms = (WORDS[each] for each in terms(counts, word, senses))
        found |= {each for each in in_terms if not may_name_people(each if pos == "a" else word)}
        if kept := sorted(each for each in found if usual_tag(each).startswith(tags)):
            lines.append(f"{word}\t{pos}\t{' '.join(kept)}")
    PLAIN_PAIRS.write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
