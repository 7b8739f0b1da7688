"""The measures that need a judge, who has not seen the lexicon.

judging.py ask FOLDER [EXPORT] reads the judge's requests.tsv (measure, word, pos, detail), and writes
questions.tsv, in which one answer in six is a wrong one, and key.tsv, which the judge must not see.
judging.py score FOLDER reads the judge's verdicts.tsv (number, verdict).
"""

import random
import sys
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import fmean

from swords import rows
from vocabulary import picked, trios

import kbuild

DISTINCTIONS, NOTES = 240, 80
DECOY_EVERY = 6


def answer(kb, request, is_decoy):
    """A decoy is another word of the same cluster: the last."""
    choices = picked(kb, request["word"], pos=request["pos"], least="pejorative")
    first = [each for each in choices if each.cluster == choices[0].cluster]
    if not first:
        return "(no answer)"
    return " ".join(filter(None, (first[-is_decoy].word, first[-is_decoy].verdict)))


def questions(kb, requests, seed):
    """The measure, whether it is a decoy, the question, and the right verdict."""
    chance = random.Random(seed)
    for request in requests:
        for is_decoy in [False] + [True] * (chance.randrange(DECOY_EVERY - 1) == 0):
            given = answer(kb, request, is_decoy)
            text = f"{request['word']} ({request['pos']}) | {request['detail']} | {given}"
            yield request["measure"], is_decoy, text, "yes"
    drawn = trios(kb, seed)
    said = (
        (trio, *chance.choice(every))
        for trio in drawn
        if (every := [(profile, each) for profile in trio for each in profile.statements if each.concept])
    )
    facts = list(islice(said, DISTINCTIONS))
    for number, (trio, profile, fact) in enumerate(facts):
        is_decoy = number % DECOY_EVERY == 0
        concept = chance.choice(facts)[2].concept if is_decoy else fact.concept
        words = ", ".join(each.word for each in trio)
        yield (
            "distinction",
            is_decoy,
            f"{words} ({profile.pos}) | {profile.word}: {fact.frequency} {fact.kind} of {concept}",
            "yes",
        )
    for trio in islice(drawn, NOTES):
        shuffled = chance.sample(trio, 3)
        notes = " | ".join(f"{at}. It{each.note[len(each.word) :]}" for at, each in enumerate(shuffled, 1))
        words = ", ".join(sorted(each.word for each in trio))
        yield "notes", False, f"{words} ({trio[0].pos}) | {notes}", ", ".join(each.word for each in shuffled)


def ask(folder, export=None, seed=2027):
    found = list(questions(kbuild.load(export), rows(folder / "requests.tsv"), seed))
    random.Random(seed).shuffle(found)
    numbered = list(enumerate(sorted(found, key=lambda each: each[0])))
    lines = [f"{at}\t{measure}\t{text}\n" for at, (measure, _, text, _) in numbered]
    (folder / "questions.tsv").write_text("number\tmeasure\tquestion\n" + "".join(lines), "utf-8")
    lines = [
        f"{at}\t{measure}{' (wrong answers)' * decoy}\t{right}\n"
        for at, (measure, decoy, _, right) in numbered
    ]
    (folder / "key.tsv").write_text("number\tmeasure\tright\n" + "".join(lines), "utf-8")


def score(folder):
    verdicts = {row["number"]: row["verdict"] for row in rows(folder / "verdicts.tsv")}
    results = defaultdict(list)
    for row in rows(folder / "key.tsv"):
        pairs = zip(row["right"].split(", "), verdicts[row["number"]].split(", "), strict=True)
        results[row["measure"]] += [right.lower() == given.lower() for right, given in pairs]
    for measure, passed in sorted(results.items()):
        print(f"{measure:32}{fmean(passed):.3f} of {len(passed)}")


if __name__ == "__main__":
    {"ask": ask, "score": score}[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
