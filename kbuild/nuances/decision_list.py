"""The decision-list learner of Inkpen and Hirst's Figure 5. The comments number its steps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from kbuild.nuances.chunks import Chunk
from kbuild.nuances.tokens import Tag

RULES_A_STEP = 10
SEED_CONFIDENCE = 0.99
_ALPHA = 0.1
_CLASSES = 2


class DecisionLists(NamedTuple):
    """The words that are significant for a class, with their confidence, and the chunks that they select."""

    main: dict[str, float]
    auxiliary: dict[str, float]
    patterns: set[Chunk]


def confidence(in_selected: int, in_all: int) -> float:
    """Equation 1."""
    return (in_selected + _ALPHA) / (in_all + _CLASSES * _ALPHA)


def learn(
    examples: Mapping[Chunk, int],
    seeds: Iterable[str],
    main_tags: Collection[Tag],
    auxiliary_tags: Collection[Tag],
    stem: Callable[[str], str],
) -> DecisionLists:
    """``examples`` is the training set E: chunks, with how often each occurs."""
    selection = _Selection(examples)
    main = dict.fromkeys(seeds, SEED_CONFIDENCE)  # 2
    auxiliary: dict[str, float] = {}
    stems = {word: stem(word) for word in sorted(selection.words)}
    while True:
        known = {stem(word): value for word, value in reversed(main.items())}
        new = (word for word in stems if word not in main and word not in auxiliary)
        main |= {word: known[stems[word]] for word in new if stems[word] in known}  # 3
        grew = selection.select(main)  # 4
        auxiliary |= selection.best(auxiliary_tags, main | auxiliary)  # 5
        if not selection.select(auxiliary) and not grew:  # 6 and 8
            return DecisionLists(main, auxiliary, selection.chunks)
        main |= selection.best(main_tags, main | auxiliary)  # 7


class _Selection:
    """The set E′ of chunks selected so far, with the counts that equation 1 needs."""

    def __init__(self, examples: Mapping[Chunk, int]) -> None:
        self.chunks: set[Chunk] = set()
        self.words: Counter[str] = Counter()
        self._examples = examples
        self._selected: Counter[tuple[str, Tag]] = Counter()
        self._holding: dict[str, list[Chunk]] = defaultdict(list)
        for chunk, count in examples.items():
            for word, _ in chunk:
                self.words[word] += count
                self._holding[word].append(chunk)

    def select(self, words: Iterable[str]) -> bool:
        """Add the chunks that hold any of the words, and tell whether any was new."""
        fresh = {chunk for word in words for chunk in self._holding.pop(word, ())} - self.chunks
        self.chunks |= fresh
        for chunk in fresh:
            for tagged in chunk:
                self._selected[tagged] += self._examples[chunk]
        return bool(fresh)

    def best(self, tags: Collection[Tag], known: Collection[str]) -> dict[str, float]:
        counts: Counter[str] = Counter()
        for (word, tag), count in self._selected.items():
            if tag in tags and word not in known:
                counts[word] += count
        rules = {word: confidence(count, self.words[word]) for word, count in counts.items()}
        return dict(sorted(rules.items(), key=lambda rule: (-rule[1], rule[0]))[:RULES_A_STEP])
