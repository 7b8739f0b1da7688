"""How well distinctions are read from Fernald and Webster, and how fast.

    python benchmarks/distinctions.py [../shared/data]

The label files quote neither dictionary. A phrase is stored as its number of words and their checksum, and is
found again in the entry's text.
"""

import re
import sys
import time
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kbuild.evaluation.distinctions import EXTRACTION, Evaluation, extract
from kbuild.evaluation.distinctions.reference import Reference, locate, read_reference
from kbuild.model import Distinction, Entry
from kbuild.nuances.prose import read_distinctions
from kbuild.sources.dictionaries import read_dictionary
from kbuild.wordnet import load_wordnet

LABELS = Path(__file__).with_name("labels")
SHARED = Path(__file__).parents[2] / "shared" / "data"


def dictionaries(shared: Path) -> dict[str, Sequence[Entry]]:
    fernald = read_dictionary(shared / "dictionaries" / "fernald-28900-8.txt")
    return {"fernald": fernald.entries, "webster": read_dictionary("webster").entries}


def fingerprint(words: Sequence[str]) -> str:
    return f"{len(words)}:{zlib.crc32(' '.join(words).lower().encode()):08x}"


def read_labels(name: str, part: str, entries: Sequence[Entry]) -> Reference:
    """One of the label files, with its phrases put back."""
    reference = read_reference(LABELS / f"distinctions-{name}-{part}.tsv")
    places = locate(reference, entries)
    return {key: [_with_phrase(row, entries[places[key]]) for row in rows] for key, rows in reference.items()}


def _with_phrase(row: Distinction, entry: Entry) -> Distinction:
    if not row.phrase:
        return row
    words, size = list(re.finditer(r"\w+", entry.text)), int(row.phrase.partition(":")[0])
    for run in (words[at : at + size] for at in range(len(words))):
        if fingerprint([word[0] for word in run]) == row.phrase:
            return replace(row, phrase=entry.text[run[0].start() : run[-1].end()])
    raise SystemExit(f"A labelled phrase of {row.word!r} is no longer in {entry.place} of {entry.source}.")


def main(shared: Path) -> None:
    wordnet = load_wordnet()
    for name, entries in dictionaries(shared).items():
        for count in (10, len(entries)):
            started = time.process_time()
            read_distinctions(entries[:count], wordnet)
            print(f"{name}: {count} entries in {time.process_time() - started:.1f} s of processor time")
        everything = extract(entries, {entry.key: at for at, entry in enumerate(entries)}, wordnet)
        references = {part: read_labels(name, part, entries) for part in ("held-out", "attitudes", "develop")}
        # Attitudes were looked for in many entries. Most have none, and any found there count as spurious.
        searched = (LABELS / f"distinctions-{name}-searched.txt").read_text("utf-8").splitlines()
        references["attitudes"] = {key: references["attitudes"].get(key, []) for key in searched}
        references["shared"] = read_reference(shared / "reference" / f"distinctions-{name}.tsv")
        for part, reference in references.items():
            keys = {label: entries[at].key for label, at in locate(reference, entries).items()}
            systems = {
                system: {label: rows[key] for label, key in keys.items()}
                for system, rows in everything.items()
            }
            print(f"  {part}, {len(reference)} entries")
            for system, measure, precision, recall, f1, _, _, labelled in Evaluation(
                reference, systems
            ).figures():
                # Only the attitudes of the "attitudes" entries are labelled.
                if (measure == "attitude statements" and system == EXTRACTION) or part != "attitudes":
                    scores = f"P {precision:.2f}  R {recall:.2f}  F1 {f1:.3f}  of {labelled}"
                    print(f"    {system:15}{measure:31}{scores}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else SHARED)
