"""Make the lexicon and the tagger of kbuild/english/tagging.py from a sample of prose that spaCy tags.

    python scripts/tagger.py [../shared/data]

It needs spaCy and its model en_core_web_sm (MIT licence), and takes about five minutes.
"""

import gzip
import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from nltk.tag import PerceptronTagger
from xopen import xopen

from kbuild.english.tagging import LEXICON, WEIGHTS

Tagged = list[tuple[str, str]]

SHARES = {"corpus": 0.028, "fiction": 0.11}
TRAINING_PARAGRAPHS = 9000
SMALLEST_WEIGHT = 1.5
WORD = re.compile(r"[A-Za-z]+(?:['-][A-Za-z]+)*")
# The tagger sees no capitals, and one tag serves for all punctuation.
MERGED = {
    "NNP": "NN",
    "NNPS": "NNS",
    **dict.fromkeys([".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"], ","),
}


def sample(shared: Path) -> Iterator[str]:
    for folder, share in SHARES.items():
        for file in sorted((shared / folder).glob("*.jsonl.zst")):
            with xopen(file) as lines:
                paragraphs = (each for line in lines for each in json.loads(line)["text"].split("\n"))
                yield from (each for each in paragraphs if random.random() < share and len(each) > 40)


def tag_with_spacy(paragraphs: list[str]) -> list[Tagged]:
    import spacy

    documents = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"]).pipe(paragraphs)
    return [[(token.text, token.tag_) for token in each if not token.is_space] for each in documents]


def count_tags(paragraphs: list[Tagged]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in (pair for paragraph in paragraphs for pair in paragraph if WORD.fullmatch(pair[0])):
        if word.islower() or not tag.startswith("NNP"):
            word, tag = word.lower(), MERGED.get(tag, tag)
        counts[word][tag] += 1
    return counts


def write_lexicon(counts: dict[str, Counter[str]]) -> None:
    words = sorted(counts, key=lambda word: (-counts[word].total(), word))
    # A word that is seen once is too often misspelt or mistagged, and there is no end to names.
    kept = (word for word in words if counts[word].total() >= (2 if word.islower() else 5))
    rows = "".join(f"{word}\t{counts[word].most_common(1)[0][0]}\n" for word in kept)
    LEXICON.write_text("Model-labelled: spaCy's commonest tag in Wikipedia and LitBank\n" + rows, "utf-8")


def write_tagger(paragraphs: list[Tagged], counts: dict[str, Counter[str]]) -> None:
    lower = [[(word.lower(), MERGED.get(tag, tag)) for word, tag in each] for each in paragraphs]
    tagger = PerceptronTagger(load=False)
    tagger.train(lower[:TRAINING_PARAGRAPHS], nr_iter=4)
    weights, certain, tags = tagger.encode_json_obj()
    # The whole sample knows more words with a single tag than the part that there is time to train on.
    certain |= {
        word: next(iter(seen))
        for word, seen in counts.items()
        if len(seen) == 1 and seen.total() > 2 and word.islower()
    }
    large = {
        feature: kept
        for feature, row in weights.items()
        if (kept := {tag: round(weight, 1) for tag, weight in row.items() if abs(weight) >= SMALLEST_WEIGHT})
    }
    model = [large, certain, sorted(tags)]
    WEIGHTS.write_bytes(gzip.compress(json.dumps(model, separators=(",", ":")).encode(), mtime=0))
    agreement = PerceptronTagger.decode_json_obj(model).accuracy(lower[-500:])
    print(f"agrees with spaCy on {agreement:.3f} of the words of unseen paragraphs")


def main(shared: Path) -> None:
    random.seed(0)
    paragraphs = list(sample(shared))
    random.shuffle(paragraphs)
    tagged = tag_with_spacy(paragraphs)
    counts = count_tags(tagged[:-500])
    write_lexicon(counts)
    write_tagger(tagged, counts)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[2] / "shared" / "data")
