"""A dictionary's own cues: found by the decision-list learner, and sorted into classes with WordNet.

The sorting takes the place of the paper's manual step. What it cannot sort is listed for the user.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kbuild.english.tagging import stem
from kbuild.model import Pos
from kbuild.nuances.chunks import PLACEHOLDER, Chunk, count_chunks
from kbuild.nuances.cues import UNSORTED, Cues
from kbuild.nuances.decision_list import learn
from kbuild.nuances.grammar import grammar_rules
from kbuild.nuances.sentences import Sentence
from kbuild.nuances.tokens import Tag
from kbuild.wordnet.database import Relation, Synset, WordNet

# The paper trains on chunks that occur more than three times. A short file has next to none of those.
_THRESHOLD = 3
_CHUNKS_A_STEP_OF_THRESHOLD = 10_000
_MAIN_SENSES = 2
_MAX_UNSORTED = 20


class LearnedCue(NamedTuple):
    word: str
    list: str | None
    """Where it was sorted, which may be ``UNSORTED``. None if it was a cue already."""
    note: str


def learn_cues(sentences: Iterable[Sentence], known: Cues, wordnet: WordNet) -> list[LearnedCue]:
    examples = _training_set(sentences)
    known_words = {
        phrase.split()[0] for name, phrases in known.items() if name != UNSORTED for phrase in phrases
    }
    found: dict[str, LearnedCue] = {}
    for task in grammar_rules()["learning"]:
        main_tags, auxiliary_tags = (
            [Tag[name] for name in task[role]["tags"]] for role in ("main", "auxiliary")
        )
        lists = learn(examples, task["seeds"], main_tags, auxiliary_tags, stem)
        sightings = _sightings({chunk: examples[chunk] for chunk in lists.patterns}, task["beside"])
        for rules, target in ((lists.main, task["main"]), (lists.auxiliary, task["auxiliary"])):
            sorter = _Sorter(known, target, wordnet)
            for rank, (word, confidence) in enumerate(sorter.base_forms(rules, sightings).items()):
                if word in known_words:
                    found.setdefault(word, LearnedCue(word, None, ""))
                    continue
                name, like = sorter.sort(word)
                if like or (rules is lists.main and rank < _MAX_UNSORTED):
                    note = f"{f'like {like}' if like else task['name']}, confidence {confidence:.2f}"
                    found.setdefault(word, LearnedCue(word, name, note))
    return list(found.values())


def _training_set(sentences: Iterable[Sentence]) -> dict[Chunk, int]:
    counts = count_chunks(sentence.tokens for sentence in sentences)
    threshold = min(_THRESHOLD, counts.total() // _CHUNKS_A_STEP_OF_THRESHOLD)
    return {chunk: count for chunk, count in counts.items() if count > threshold}


def _sightings(patterns: Mapping[Chunk, int], beside: Sequence[str]) -> Counter[tuple[str, Tag]]:
    """How often each word shares a chunk with one of ``beside``. The lists grow until they hold much else."""
    sightings: Counter[tuple[str, Tag]] = Counter()
    for chunk, count in patterns.items():
        if any(word in beside for word, _ in chunk):
            sightings.update(dict.fromkeys(chunk, count))
    return sightings


class _Sorter:
    """Puts a word in the list of the cues that are closest to it in WordNet, where those agree."""

    def __init__(self, known: Cues, target: Mapping[str, Any], wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._pos = Pos(target["pos"])
        self._tags = [Tag[name] for name in target["tags"]]
        self._lists = {
            phrase: name
            for name, phrases in known.items()
            if {name, *name.split(".")} & set(target["lists"])
            for phrase in phrases
        }

    def base_forms(
        self, rules: Mapping[str, float], sightings: Mapping[tuple[str, Tag], int]
    ) -> dict[str, float]:
        """The rules' words of this part of speech with their confidence, the best attested first."""
        weights: Counter[str] = Counter()
        confidences: dict[str, float] = {}
        for form, confidence in rules.items():
            count = sum(sightings[form, tag] for tag in self._tags)
            if count and form != PLACEHOLDER and (bases := self._wordnet.base_forms(form, self._pos)):
                base = min(bases, key=len)
                weights[base] += round(100 * count * confidence)
                confidences[base] = max(confidence, confidences.get(base, 0))
        return {base: confidences[base] for base in sorted(weights, key=lambda base: (-weights[base], base))}

    def sort(self, word: str) -> tuple[str, str]:
        """The list for a word, and the cue that it is like."""
        closest = next(filter(None, self._related_cues(word)), [])
        names = {_for_a_guess(self._lists[cue]) for cue in closest}
        return (names.pop(), closest[0]) if len(names) == 1 else (UNSORTED, "")

    def _related_cues(self, word: str) -> Iterator[list[str]]:
        senses = [self._wordnet.synset(lemma.synset) for lemma in self._wordnet.lemmas(word, self._pos)]
        yield from map(self._cues_in, senses[:_MAIN_SENSES])
        # Looser ties are safe only for a word with few senses.
        if len(senses) <= _MAIN_SENSES:
            wider = senses[0].related(Relation.HYPERNYM, Relation.SIMILAR)[:1]
            yield from (self._cues_in(self._wordnet.synset(each)) for each in wider)
            if self._pos is Pos.ADJECTIVE and "not" not in (definition := senses[0].definition.split()):
                yield [
                    each
                    for each in definition
                    if self._lists.get(each, "").startswith(("pejorative", "favorable"))
                ]

    def _cues_in(self, synset: Synset) -> list[str]:
        # "Mean" is a cue in its first senses, but not where it is the same as "destine".
        return [
            word
            for word in synset.words
            if word in self._lists
            and any(
                lemma.synset == synset.id
                for lemma in self._wordnet.lemmas(word, self._pos)[: _MAIN_SENSES + 1]
            )
        ]


def _for_a_guess(name: str) -> str:
    """A guessed cue of attitude or style counts in fewer places than the cue that it is like."""
    section, _, kind = name.partition(".")
    if section == "reference" or kind not in ("labels", "adjectives", "nouns"):
        return name
    return f"{section}.{'adjectives' if kind == 'labels' else 'qualifiers'}"
