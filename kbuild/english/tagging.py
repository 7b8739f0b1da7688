"""Parts of speech as Penn Treebank tags, from a lexicon and an NLTK tagger that ``scripts/tagger.py`` makes.

NLTK takes a second to import, so only the calls that need it do so.
"""

import gzip
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

LEXICON = Path(__file__).with_name("usual-tags.tsv")
WEIGHTS = Path(__file__).with_name("tagger.json.gz")


@cache
def usual_tags() -> Mapping[str, str]:
    """Each word's commonest tag, the commonest words first. Only a name has a capital: "Paris", "NATO"."""
    return dict(line.split("\t") for line in LEXICON.read_text("utf-8").splitlines()[1:])


def usual_tag(word: str) -> str:
    """A word's commonest tag, such as "VBZ" for "implies". Empty if the lexicon lacks the word."""
    return usual_tags().get(word, "")


def tag_words(words: Sequence[str]) -> list[str]:
    """The tag of each word in its sentence or phrase, which is in lower case."""
    return [tag for _, tag in _tagger().tag(words)]


@cache
def stem(word: str) -> str:
    """What the forms of a word share: "suggest" for "suggests" and "suggestion"."""
    return str(_stemmer().stem(word))


@cache
def _tagger() -> Any:
    from nltk.tag import PerceptronTagger

    return PerceptronTagger.decode_json_obj(json.loads(gzip.decompress(WEIGHTS.read_bytes())))


@cache
def _stemmer() -> Any:
    from nltk.stem import SnowballStemmer

    return SnowballStemmer("english")
