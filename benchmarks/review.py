"""How often a review marks the word that a Wikipedia editor took out, and how fast it is.

python benchmarks/review.py EDITS.tsv [--kb DIR]             five-fold cross-validation on `dev`
python benchmarks/review.py EDITS.tsv --test                 the shipped tables on `test`
python benchmarks/review.py EDITS.tsv --fit                  write the shipped tables from `dev`
python benchmarks/review.py DRAFT.txt --beside PATH/TO/alex  CPU and wall time, side by side
"""

import argparse
import csv
import resource
import statistics
import subprocess
import sys
import time
import zlib
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import kbuild
from kbuild.choice.review.editors import (
    RECORDS,
    WEIGHTS,
    Editors,
    Record,
    estimate,
    setting,
    traits,
    wikipedia_editors,
)
from kbuild.choice.review.finding import findings
from kbuild.choice.review.glossary import Glossary
from kbuild.choice.review.judging import Judge, with_attitude
from kbuild.choice.review.prose import Prose
from kbuild.choice.review.reading import Reader, chances
from kbuild.choice.wishes import read_wishes

FOLDS = 5
CREDIT = "From edits by Wikipedia's editors, collected by Pryzant et al. (2020). CC BY-SA."


def read_edits(path, split):
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["split"] == split]


def holds_the_edit(edit, sentence, span):
    offset = sum(len(token) + 1 for token in edit["biased"].split(" ")[: int(edit["token_index"])])
    return sentence.starts[span.start] <= offset < sentence.end(span.end - 1)


def occurrences(edit, reader):
    """Each word of a biased sentence: its form, its setting, its senses' chances, and whether it went."""
    for sentence in Prose(edit["biased"], "text").sentences():
        for span in reader.spans(sentence.words):
            senses = list(zip(span.senses, chances(span, sentence.words), strict=True))
            place, likely = (
                setting(*span.neighbours(sentence.words)),
                [each for each in senses if each[1] > 0.02],
            )
            yield span.form, place, likely, holds_the_edit(edit, sentence, span)


def fit(edits):
    words = [(edit, *word) for edit in edits for word in edit["words"]]
    # A sense counts once in each setting, with the weight of all its occurrences.
    weight, senses = Counter(), {}
    for _, _, place, meant, went in words:
        for sense, chance in meant:
            weight[sense.iri, place, went] += chance
            senses[sense.iri] = sense
    columns = DictVectorizer()
    table = columns.fit_transform(traits(senses[iri], place) for iri, place, _ in weight)
    model = LogisticRegression(fit_intercept=False, max_iter=500)
    model.fit(table, [went for *_, went in weight], list(weight.values()))
    weights = {
        name: round(float(value), 2)
        for name, value in zip(columns.feature_names_, model.coef_[0], strict=True)
    }
    estimates = {(iri, place): estimate(senses[iri], place, weights) for iri, place, _ in weight}
    seen, removed, deleted, expected = Counter(), Counter(), Counter(), Counter()
    for edit, form, place, meant, went in words:
        seen[form] += 1
        removed[form] += went
        deleted[form] += went and edit["kind"] == "delete"
        expected[form] += sum(chance * estimates[sense.iri, place] for sense, chance in meant)
    added = Counter(edit["added"] for edit in edits)
    records = {
        form: Record(seen[form], removed[form], added[form], deleted[form], round(expected[form], 2))
        for form in sorted(seen)
        if removed[form] or expected[form] >= 0.1
    }
    return Editors(weights, records)


def write(editors):
    weights = (f"{name} = {value}" for name, value in editors.weights.items())
    WEIGHTS.write_text("\n".join([f"# The weight of each trait of a sense. {CREDIT}", *weights, ""]), "utf-8")
    rows = ("\t".join(map(str, (form, *record))) for form, record in editors.records.items())
    RECORDS.write_text("\n".join([CREDIT, "\t".join(("form", *Record._fields)), *rows, ""]), "utf-8")


def tally(edits, reader, judge):
    counts = Counter()
    for edit in edits:
        found = findings(Prose(edit["biased"], "text"), reader, judge)
        counts["found"] += any(holds_the_edit(edit, sentence, span) for sentence, span, _ in found)
        counts["marks"] += len(list(findings(Prose(edit["neutral"], "text"), reader, judge)))
        counts["words"] += sum(any(map(str.isalnum, token)) for token in edit["neutral"].split())
    return counts


def race(draft, kb, alex):
    ours = [sys.executable, "-m", "kbuild", "review", "--kb", kb, draft]
    commands = {"marks": [*ours, "--no-suggestions"], "alex --text": [alex, "--text", draft.name]}
    if len(draft.read_text("utf-8").split()) < 2000:
        commands["with replacements"] = ours
    times = {name: [] for name in commands}
    for _ in range(5):
        for name, command in commands.items():
            before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
            subprocess.run(command, capture_output=True, cwd=draft.parent)
            used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            times[name].append((used, time.perf_counter() - start))
    for name, runs in times.items():
        cpu, wall = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}: {cpu:.2f} s of CPU, {wall:.2f} s on the clock")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--kb", default="release")
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--beside")
    args = parser.parse_args()
    if args.beside:
        return race(args.file.resolve(), args.kb, args.beside)
    glossary, wishes = Glossary(kbuild.load(args.kb).store), with_attitude(read_wishes())
    reader, edits = Reader(glossary), read_edits(args.file, "test" if args.test else "dev")
    if args.test:
        counts = tally(edits, reader, Judge(glossary, wikipedia_editors(), wishes))
    else:
        for edit in edits:
            edit["words"] = list(occurrences(edit, reader))
            edit["fold"] = zlib.crc32(edit["biased"].encode()) % FOLDS
        if args.fit:
            return write(fit(edits))
        counts = Counter()
        for fold in range(FOLDS):
            judge = Judge(glossary, fit([edit for edit in edits if edit["fold"] != fold]), wishes)
            counts += tally([edit for edit in edits if edit["fold"] == fold], reader, judge)
    print(f"the editor's word is marked in {counts['found'] / len(edits):.3f} of {len(edits):,} edits")
    print(f"{100 * counts['marks'] / counts['words']:.2f} marks in 100 words of the mended sentences")
    return None


if __name__ == "__main__":
    main()
