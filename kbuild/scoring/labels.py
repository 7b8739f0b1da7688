"""Usage labels: what each one means, and which of them WordNet gives to a sense."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.model import Basis, Dimension, Meaning, Score
from kbuild.wordnet import Relation, WordNet

_TITLES = {"wordnet": "WordNet", "wiktionary": "Wiktionary"}
# WordNet also writes labels into its glosses: "(British informal) ...", "an offensive term for ...".
_LABEL_IN_GLOSS = re.compile(
    r"^\(([^)]*)\)|\((used \w+ly)\)"
    r"|\b(\w+) (?:terms?|names?|words?) (?:for|of|used)\b|^(?:\w+ )?(slang) for\b"
)
_WORD_IN_GLOSS = re.compile(r"`([^']+)' is ")


class Label(NamedTuple):
    name: str
    """A key of ``labels.toml``."""
    source: str
    hedged: bool = False


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))


@cache
def parse_label(written: str, source: str) -> tuple[Label, ...]:
    """The known labels in a dictionary's own wording, such as "now often offensive slang"."""
    words = f" {' '.join(re.findall(r'[a-z-]+', written.lower()))} "

    def holds(cues: list[str]) -> bool:
        return any(f" {cue} " in words for cue in cues)

    table = _table()
    if words.startswith((" of ", " used of ")) or holds(
        table["voiding"]
    ):  # "Of a literary work" names a subject.
        return ()
    hedged = holds(table["hedges"])
    return tuple(Label(name, source, hedged) for name, row in table["labels"].items() if holds(row["cues"]))


def wordnet_labels(wordnet: WordNet, meaning: Meaning) -> list[Label]:
    """A word that the synset lacks has none: the synset's labels are about its own words."""
    word = meaning.word
    synset = wordnet.synset(meaning.tag) if meaning.synset else None
    if synset is None or word not in synset.words:
        return []
    # A gloss that remarks on one of the words means its labels for that word alone.
    singled_out = {
        each.lower() for each in _WORD_IN_GLOSS.findall(" ".join((synset.definition, *synset.examples)))
    }
    is_meant = singled_out.isdisjoint(synset.words) or word in singled_out
    numbers = [0] * is_meant + [number for number, each in enumerate(synset.words, start=1) if each == word]
    written = [
        wordnet.synset(pointer.target).words[0]
        for pointer in synset.pointers
        if pointer.symbol == Relation.USAGE and pointer.source_word in numbers
    ]
    if is_meant:
        written += ["".join(groups) for groups in _LABEL_IN_GLOSS.findall(synset.definition)]
    return [label for each in written for label in parse_label(each, "wordnet")]


def is_offensive(labels: Iterable[Label]) -> bool:
    return any(label.name in _table()["offensive"] and not label.hedged for label in labels)


def label_scores(labels: Iterable[Label]) -> dict[Dimension, Score]:
    """In each dimension, the strongest label's."""
    scores: dict[Dimension, Score] = {}
    for label in labels:
        evidence = f"{_TITLES[label.source]} label: {'sometimes ' * label.hedged}{label.name}"
        for name, whole in _table()["labels"][label.name]["scores"].items():
            dimension, value = Dimension(name), whole // 2 if label.hedged else whole
            if dimension not in scores or abs(value) > abs(scores[dimension].value):
                scores[dimension] = Score(value, Basis.LABELLED, label.source, evidence)
    return scores
