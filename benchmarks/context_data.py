"""Words in sentences, with what people made of them. Each item has a ``word`` and a ``sentence``."""

import argparse
import json
import random
import re
from pathlib import Path
from typing import NamedTuple

import swords
from xopen import xopen

import kbuild
from kbuild.english.forms import TAGS, inflect
from kbuild.model import Pos

TRAINING_SHARDS, HELD_BACK_SHARDS = slice(0, None, 2), slice(1, None, 2)
KEY_POS = dict(zip("12345", "nvara", strict=True))
# Edmonds's seven sets, on which the published figures for filling a blank were measured.
BLANK_SETS = {
    "a": ["difficult hard tough"],
    "n": [
        "error mistake oversight",
        "job task duty",
        "responsibility commitment obligation burden",
        "material stuff substance",
    ],
    "v": ["give provide offer", "settle resolve"],
}


class Tagged(NamedTuple):
    before: str
    word: str
    after: str
    pos: str
    synset: str | None

    @property
    def sentence(self):
        return self.before + self.word + self.after


class Edit(NamedTuple):
    word: str
    sentence: str
    added: str


class Blank(NamedTuple):
    words: list[str]
    sentence: str
    answer: str
    form: str


def joined(tokens):
    text = " ".join(tokens).replace("_", " ").replace("`` ", '"').replace(" ''", '"')
    return re.sub(r" (?=[.,;:?!)]|'s\b|n't\b)|(?<=\() ", "", text)


def semcor(data, wordnet, count):
    with xopen(data / "people" / "semcor.tsv.zst", encoding="utf-8") as file:
        rows = [line.rstrip("\n").split("\t") for line in file][1:]
    tags = [(row[2], tag) for row in rows for tag in row[3].split()]
    for sentence, tag in random.Random(1).sample(tags, count):
        place, key = tag.split("=")
        tokens, place, lemma = sentence.split(), int(place), wordnet.lemma(key)
        if tokens[place].isalpha():
            before, after = joined([*tokens[:place], "\0", *tokens[place + 1 :]]).split("\0")
            yield Tagged(
                before, tokens[place], after, KEY_POS[key.partition("%")[2][0]], lemma and lemma.synset
            )


def edits(data, split):
    for row in swords.rows(data / "people" / "neutrality-edits.tsv"):
        if (row["split"], row["kind"]) == (split, "replace"):
            yield Edit(row["removed"], joined(row["biased"].split()), row["added"])


def is_form_of(wordnet, form, word):
    return form == word.lower() or any(word.lower() in wordnet.base_forms(form, pos) for pos in Pos)


def blanks(data, sets, count, shards):
    """Sentences of the corpus, one from an article, with a word of one of the sets left out."""
    forms = {inflect(word, tag): (words, word) for pos, words in sets for word in words for tag in TAGS[pos]}
    chance, found = random.Random(2), []
    for path in sorted((data / "corpus").glob("*.jsonl*"))[shards]:
        with xopen(path, encoding="utf-8") as file:
            texts = [json.loads(line)["text"] for line, _ in zip(file, range(250), strict=False)]
        for text in texts:
            sentences = [each for each in re.split(r"(?<=[.?!])\s+", text) if 40 < len(each) < 300]
            places = [
                (each, word)
                for each in sentences
                for word in re.finditer(r"(?<= )[a-z]+(?=[ ,.])", each)
                if word[0] in forms
            ]
            for sentence, word in chance.sample(places, min(2, len(places))):
                words, answer = forms[word[0]]
                found.append(
                    Blank(words, f"{sentence[: word.start()]}___{sentence[word.end() :]}", answer, word[0])
                )
    return chance.sample(found, min(count, len(found)))


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--kb", action="append", help="an export; the bundled release by default")
    return parser


def offered(kb, word, **options):
    """The words of all the clusters in order, without the word asked about."""
    try:
        choices = kb.pick(word, **options)
    except kbuild.UnknownWordError:
        return []
    own = {word, *(each.word for each in choices if each.closeness == 100)}
    return list(dict.fromkeys(each.word for each in choices if each.word not in own))
