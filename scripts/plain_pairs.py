"""Write the neighbours that show a sometimes loaded word to be plain: "gross weight", "tax regime".

python scripts/plain_pairs.py CORPUS.jsonl.zst...

A neighbour is listed if the near-synonyms of the word's plain senses go with it ("total weight") far
more than those of its loaded senses do ("flagrant weight").
"""

import csv
import sys
from collections import defaultdict
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from xopen import xopen

from kbuild.choice.review.reading import PLAIN_PAIRS
from kbuild.english.tagging import usual_tag, usual_tags

CREDIT = "Counted in Wikipedia (CC BY-SA) and LitBank (CC BY 4.0) by scripts/plain_pairs.py"
WORDS = ["", *usual_tags()]
GRAMMAR_WORDS = 120
NUMBERS = {word: number for number, word in enumerate(WORDS) if word.islower()}
# Distances from the lexicon's neutral attitude of 5.
PLAIN_BELOW, LOADED_FROM = 1.5, 2
MATES = 6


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


def mates_by_stance():
    """For each adjective and noun, the near-synonyms of its plain senses and those of its loaded ones."""
    mates = defaultdict(lambda: (set(), set()))
    for path in sorted(Path(__file__).parents[1].glob("lexicon/senses/*.tsv")):
        for row in csv.DictReader(
            path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
        ):
            pos = row["sense"][-1].replace("s", "a")
            if row["attitude"] and row["word"] in NUMBERS and pos in "an":
                load = abs(float(row["attitude"]) - 5)
                near = [NUMBERS[each] for each in (row["near"] or "").split(", ") if each in NUMBERS]
                if not PLAIN_BELOW <= load < LOADED_FROM:
                    mates[row["word"], pos][load >= LOADED_FROM].update(near[:MATES])
    return {word: (plain - loaded, loaded - plain) for word, (plain, loaded) in mates.items()}


def plain_neighbours(counts, word, plain, loaded):
    own = counts[[NUMBERS[word]]]
    neighbours = own.indices[own.data >= 3]

    def liking(mates):
        rows = counts[sorted(mates)]
        together = rows[:, neighbours].toarray()
        return np.sqrt(together / (rows.sum(axis=1)[:, None] + 300)).mean(axis=0), together.sum(axis=0)

    (for_plain, seen), (for_loaded, _) = liking(plain), liking(loaded)
    return [WORDS[each] for each in neighbours[(for_plain > 4 * for_loaded + 0.003) & (seen >= 5)]]


def main():
    after = pair_counts(sys.argv[1:])
    sides = {"a": (after, ("NN",)), "n": (after.T.tocsr(), ("NN", "JJ"))}
    lines = [CREDIT]
    for (word, pos), (plain, loaded) in sorted(mates_by_stance().items()):
        counts, tags = sides[pos]
        found = plain_neighbours(counts, word, plain, loaded) if plain and loaded else []
        if kept := sorted(each for each in found if usual_tag(each).startswith(tags)):
            lines.append(f"{word}\t{pos}\t{' '.join(kept)}")
    PLAIN_PAIRS.write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
