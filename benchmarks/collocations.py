"""Do collocations hold in text that they were not mined from?

Usage: collocations.py DATA. The even shards of DATA/corpus are mined, and the odd ones test the result.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from kbuild.attributes.collocations import PATTERNS
from kbuild.attributes.collocations.pairs import POS, read_pairs
from kbuild.attributes.mining import mine
from kbuild.building.collocations import mates_of, mine_collocations
from kbuild.wordnet import load_wordnet

Slot = tuple[str, str, str]
"""A word, its part of speech and a construction."""


def count(corpora: list[Path]) -> dict[Slot, dict[str, int]]:
    found: dict[Slot, dict[str, int]] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch:
        mine(corpora, counts := Path(scratch, "counts.parquet"), patterns=PATTERNS)
        for pairs in read_pairs(counts, load_wordnet(), ()):
            cells, (first, second) = pairs.counts.tocoo(), pairs.parts
            for row, column, times in zip(cells.row, cells.col, cells.data.tolist(), strict=True):
                left, right = pairs.words[0][row], pairs.words[1][column]
                found[left, POS.get(first, ""), f"~ {second}"][right] = times
                found[right, POS.get(second, ""), f"{first} ~"][left] = times
    return found


def main(data: Path) -> None:
    shards = sorted(data.glob("corpus/*.zst"))
    mates, unseen = mates_of(()), count(shards[1::2])
    totals = defaultdict(int, {slot: sum(some.values()) for slot, some in unseen.items()})
    outcomes = defaultdict(list)
    for each in mine_collocations(shards[::2], (), load_wordnet()):
        own = (each.word, each.pos, each.construction)
        others = [(mate, each.pos, each.construction) for mate in mates[own[:2]]]
        seen = unseen[own].get(each.collocate, 0)
        mates_seen = sum(unseen[slot].get(each.collocate, 0) for slot in others)
        is_above = seen * sum(totals[slot] for slot in others) > mates_seen * totals[own]
        outcomes[each.verdict].append((seen > 0, is_above))
    for verdict, found in outcomes.items():
        occurs, above = (sum(column) / len(found) for column in zip(*found, strict=True))
        print(f"{len(found):,} {verdict}: {occurs:.3f} occur, {above:.3f} more often than with the mates")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
