"""An entry's text as the tagger of ``statements.py`` sees it: tokens with their traits and mentions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbuild.english.tagging import usual_tag
from kbuild.model import ALL_WORDS, Entry
from kbuild.nuances.clauses import Clause
from kbuild.nuances.coreference import Words
from kbuild.nuances.grammar import Grammar
from kbuild.nuances.remarks import Remark
from kbuild.nuances.sentences import Sentence
from kbuild.nuances.tokens import Tag, Token

Traits = tuple[str, ...]
# The work on a passage grows with the square of its length. Next to no entry is this long.
_MAX_TOKENS = 1000
_NUMBER_IN_BRACKETS = len(" (10) ")


class Place(NamedTuple):
    """A token, with how many tokens, mentions, semicolons or sentences, and sentences there are up to it."""

    token: Token
    sentence: Sentence
    traits: Traits
    counts: tuple[int, int, int, int]
    about: Words
    """The words that the grammar takes its clause to be about."""
    mentions: Words
    """The words that it names or refers to."""


class Passage(NamedTuple):
    entry: Entry
    places: list[Place]

    @property
    def words(self) -> Words:
        """The entry's, and last what stands for them all."""
        words = self.entry.words
        return (*words, ALL_WORDS if len(words) > 1 else words[0])

    def layout(self) -> dict[str, NDArray[np.int64]]:
        """The network's inputs, but for the traits. All the words together are mentioned at the start."""
        numbers = {word: number for number, word in enumerate(self.entry.words)}
        mentions = [(at, numbers[word]) for at, place in enumerate(self.places) for word in place.mentions]
        about = np.zeros((len(self.places), len(self.words)), dtype=np.int64)
        about[:, -1] = 2
        for at, place in enumerate(self.places):
            for word in place.about:
                about[at, numbers[word]] = 1
        about[:, -1] += about[:, :-1].all(axis=1)
        return {
            "counts": np.array([place.counts for place in self.places], dtype=np.int64),
            "mentions": np.array([*mentions, (0, len(self.entry.words))], dtype=np.int64),
            "about": about,
        }


class PassageWriter:
    """Takes an entry's sentences in their order, with what the grammar found in them."""

    def __init__(self, entry: Entry, grammar: Grammar) -> None:
        self._entry = entry
        self._cue_lists = grammar.cue_lists
        self._places: list[Place] = []
        self._last_mentioned: dict[str, int] = {}
        self._mentions = self._segments = self._sentences = 0
        self._word = ""

    def add(self, sentence: Sentence, clauses: Sequence[tuple[Clause, Sequence[Remark]]]) -> None:
        tokens = sentence.tokens
        about: list[Words] = [()] * len(tokens)
        mentions: list[Words] = [(token.word,) if token.word else () for token in tokens]
        roles, tones = ["role"] * (len(tokens) + 1), ["tone"] * len(tokens)
        for clause, remarks in clauses:
            for at in range(*clause.span):
                about[at], roles[at] = clause.words, "role clause"
            for at in range(*clause.subject):
                roles[at] = f"role subject {clause.frame.name}"
            for span, link in clause.predicates:
                roles[span.start] = f"role predicate {link}"
            for at in (at for remark in remarks for at in range(*remark.span)):
                tones[at] = "tone remark"
            if not any(mentions[slice(*clause.subject)]):
                mentions[clause.subject.start or clause.span.start] = clause.words
        self._sentences += 1
        setting = f"entry {min(len(self._entry.words), 4)} {self._sentences == 1}"
        end = tokens[0].start
        for at, token in enumerate(tokens):
            self._mentions += bool(mentions[at])
            self._segments += not at or token.text in (";", ":")
            # A bracket leaves no token, and "(1)" or "(2)" is all that marks a numbered sense.
            gap = self._entry.text[end : token.start]
            bracket = 0 if "(" not in gap else 1 if len(gap) <= _NUMBER_IN_BRACKETS else 2
            edge = f"edge {not at} {at == len(tokens) - 1} {bracket}"
            cues = None if token.word else self._cue_lists.get(token.text, "")
            history = self._history(token.word) if token.word else "mention"
            traits = (
                *_word_traits(token.text, token.tag, token.marked, cues),
                history,
                edge,
                roles[at],
                tones[at],
                setting,
            )
            counts = (len(self._places), self._mentions, self._segments, self._sentences)
            self._places.append(Place(token, sentence, traits, counts, about[at], mentions[at]))
            end = token.end

    def passages(self) -> Iterator[Passage]:
        for start in range(0, len(self._places), _MAX_TOKENS):
            yield Passage(self._entry, self._places[start : start + _MAX_TOKENS])

    def _history(self, word: str) -> str:
        """Whether a near-synonym was met before, in this sentence, or last of all, and is the heading."""
        last, is_repeated = self._last_mentioned.get(word, 0), word == self._word
        self._last_mentioned[word], self._word = self._sentences, word
        return f"mention {last > 0} {last == self._sentences} {is_repeated} {word == self._entry.words[0]}"


@lru_cache(maxsize=2**14)
def _word_traits(text: str, tag: Tag, marked: bool, cues: str | None) -> Traits:
    """The tagger never sees a near-synonym itself, which has None for ``cues``, nor a cue in a new list."""
    name = "word" if cues is None else f"word {text} {cues}"
    return (
        name,
        f"marked {marked}",
        f"cue {cues or ''}",
        f"tag {tag}",
        f"usual {usual_tag(text)}",
        f"ends {text[-2:]}",
    )
