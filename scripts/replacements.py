"""Makes kbuild/english/replacements.tsv: python scripts/replacements.py NEUTRALITY-EDITS.TSV"""

import csv
import sys
from collections import Counter
from pathlib import Path

from kbuild.english.embeddings import embed
from kbuild.english.replacements import TABLE
from kbuild.english.spelling import spelling_key
from kbuild.english.tagging import tag_words, usual_tag
from kbuild.model import Pos
from kbuild.wordnet import Relation, load_wordnet

CREDIT = "Counted from edits by Wikipedia's editors, collected by Pryzant et al. (2020). CC BY-SA"
POS = {"NN": Pos.NOUN, "VB": Pos.VERB, "JJ": Pos.ADJECTIVE, "RB": Pos.ADVERB}
# A pair must be made this many times as often as it is undone.
ONE_SIDED = 3
# The cosine of two definitions below which an edit changes the facts. More editors need less.
ALIKE = {1: 0.42, 2: 0.3, 3: 0.15}
SENSES = 4


def base(wordnet, form, pos):
    def uses(word):
        return sum(lemma.count for lemma in wordnet.lemmas(word, pos))

    return max(wordnet.base_forms(form, pos), key=uses, default=None)


def pairs(wordnet, path):
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    # An edit war repeats one sentence.
    for row in {
        row["biased"]: row for row in rows if (row["split"], row["kind"]) == ("dev", "replace")
    }.values():
        tagged = POS.get(tag_words(row["biased"].split())[int(row["token_index"])][:2])
        for pos in [tagged, *Pos] if tagged else []:
            word, replacement = (base(wordnet, row[column], pos) for column in ("removed", "added"))
            if word and replacement:
                yield word, pos, replacement
                break


def keeps_the_facts(wordnet, word, pos, replacement, count):
    ours, theirs = (
        [wordnet.synset(lemma.synset) for lemma in wordnet.lemmas(each, pos)[:SENSES]]
        for each in (word, replacement)
    )
    names_or_counts = any(
        each not in senses[0].names or usual_tag(each) == "CD"
        for each, senses in ((word, ours), (replacement, theirs))
    )
    if names_or_counts or replacement in wordnet.linked_words(word, pos, Relation.ANTONYM):
        return False
    if pos is not Pos.NOUN and any(each.id in wordnet.ancestors(one.id) for one in ours for each in theirs):
        return True
    one, other = (embed([each.description for each in senses]) for senses in (ours, theirs))
    return (one @ other.T).max() >= ALIKE[min(count, max(ALIKE))]


def main(path):
    wordnet = load_wordnet()
    counts = Counter(pairs(wordnet, path))
    lines = [
        f"{word}\t{pos.value}\t{replacement}\t{count}"
        for (word, pos, replacement), count in sorted(counts.items())
        if spelling_key(word) != spelling_key(replacement)
        and count >= ONE_SIDED * counts[replacement, pos, word]
        and keeps_the_facts(wordnet, word, pos, replacement, count)
    ]
    TABLE.write_text("\n".join([CREDIT, *lines, ""]), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
