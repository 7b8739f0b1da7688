"""What the language model makes of a slot, and of each word in it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from kbuild.choice.context.slot import Slot
from kbuild.choice.context.weights import Evidence
from kbuild.english.embeddings import Vectors
from kbuild.english.forms import pos_of_tag
from kbuild.english.inflection import content_words
from kbuild.english.roberta import END, MASK, START, WIDTH, Roberta
from kbuild.english.tagging import usual_tag

# Tokens on each side of the slot. Time grows with them, and accuracy hardly does.
_REACH = 14
_TOPIC_WORDS = 8
_BEST_GUESSES = 30
# Cosines are small, and the fit holds all weights down alike.
_COSINE = 5


class _Guess(NamedTuple):
    of_tokens: Vectors
    """The logarithm of each one's probability."""
    drift: Vectors
    """What the likeliest words mean together."""
    parts_of_speech: dict[str, float]
    """The share of each among those words."""


class Guesses:
    """The model guesses what stands in the slot, with the word ``hidden`` and with it ``shown``.

    It also guesses an ``alternative``, as in "She claimed (or ___) that", which tends to keep the meaning.
    """

    def __init__(self, model: Roberta, slot: Slot) -> None:
        self._model, self._slot = model, slot
        before, after = (" ".join(text.split()) for text in (slot.before[-300:], slot.after[:300]))
        self._space = " " if slot.before[-1:].isspace() or not before else ""
        self._before = model.tokens(" " + before)[-_REACH:] if before else []
        self._after = model.tokens(" " * slot.after[:1].isspace() + after)[:_REACH]
        self._guesses = cache(self._guesses_beside)

    def likelihood(self, forms: Sequence[str]) -> float:
        """That one of the forms fills the slot. Those that the model spells in pieces do not count."""
        whole = [tokens[0] for tokens in map(self._tokens, forms) if len(tokens) == 1]
        return float(np.exp(self._hidden.of_tokens[whole]).sum())

    def meaning(self, words: Iterable[tuple[str, float]]) -> Vectors:
        """Of some words together, each with its weight."""
        return _unit(sum(weight * _meaning(self._model, word) for word, weight in words))

    def of_a_sense(self, meaning: Vectors, pos: str, forms: dict[str, float], replaced: str) -> Evidence:
        """A sense is likely where its near-synonyms are. Their ``forms`` have weights that are at most 1."""
        # The model's guess at a first piece says little of the word.
        whole = {pieces[0]: forms[form] for form in forms if len(pieces := self._tokens(form)) == 1}
        tokens, weights = list(whole), np.array(list(whole.values()))
        found = {"near the topic": _cosine(meaning, self._topic), "guessed": bool(whole)}
        for name, guess in self._guesses(replaced).items():
            found[f"near the {name}"] = _cosine(meaning, guess.drift)
            found[f"part of speech, {name}"] = math.log(0.03 + guess.parts_of_speech.get(pos, 0))
            if whole:
                lifts = guess.of_tokens[tokens] - _anywhere(self._model)[tokens]
                found[f"lifted, {name}"] = float(lifts @ weights / weights.sum()) / 3
                found[f"likely, {name}"] = math.log(np.exp(guess.of_tokens[tokens]) @ weights + 1e-6) / 3 + 2
        return found

    def of_a_word(self, word: str, form: str, replaced: str, meanings: dict[str, Vectors]) -> Evidence:
        """For its form in the slot, in place of another unless that is empty."""
        first, *rest = self._tokens(form)
        guesses = self._guesses(replaced)
        found = {"pieces": float(bool(rest))}
        by_token = {name: guess.of_tokens for name, guess in guesses.items()}
        for name, of_tokens in (by_token | {"anywhere": _anywhere(self._model)}).items():
            found[name] = float(of_tokens[first]) / 10 + 1
            if rest:
                found[f"{name}, first piece"] = found[name]
                found[f"{name}, other pieces"] = sum(of_tokens[rest].tolist()) / len(rest) / 10 + 1
        for name, meaning in (meanings | {name: guess.drift for name, guess in guesses.items()}).items():
            found[f"near the {name}"] = _cosine(_meaning(self._model, word), meaning)
        return found

    @cached_property
    def _topic(self) -> Vectors:
        near = [*self._slot.words_before[:_TOPIC_WORDS], *self._slot.words_after[:_TOPIC_WORDS]]
        return self.meaning((word, 1) for word in content_words(" ".join(near)))

    @cached_property
    def _hidden(self) -> _Guess:
        masked = [START, *self._before, MASK, *self._after, END]
        return self._summed_up(self._model.guess(masked, [1 + len(self._before)])[0], self._slot.form)

    def _guesses_beside(self, form: str) -> dict[str, _Guess]:
        if not form:
            return {"hidden": self._hidden}
        start = [START, *self._before, *self._tokens(form), *_tokens(self._model, " (or")]
        aside = [*start, MASK, *_tokens(self._model, ")"), *self._after, END]
        shown, alternative = self._model.guess(aside, [1 + len(self._before), len(start)])
        return {
            "hidden": self._hidden,
            "shown": self._summed_up(shown, form),
            "alternative": self._summed_up(alternative, form),
        }

    def _summed_up(self, of_tokens: Vectors, form: str) -> _Guess:
        """The word itself would drown the other guesses, and suits all its senses alike."""
        words = {
            token: self._model.word(token)
            for token in np.argpartition(-of_tokens, _BEST_GUESSES)[:_BEST_GUESSES].tolist()
        }
        best = [token for token, word in words.items() if not form or word[:4] != form[:4].lower()]
        weights = np.exp(of_tokens[best] / 2)
        shares: dict[str, float] = defaultdict(float)
        for token, weight in zip(best, weights / weights.sum(), strict=True):
            shares[pos_of_tag(usual_tag(words[token]))] += float(weight)
        return _Guess(of_tokens, _unit(weights @ self._model.directions(best)), shares)

    def _tokens(self, form: str) -> tuple[int, ...]:
        return _tokens(self._model, self._space + (form.lower() if form.isupper() else form))


@lru_cache(maxsize=20_000)
def _tokens(model: Roberta, text: str) -> tuple[int, ...]:
    return tuple(model.tokens(text)[:_REACH])


@lru_cache(maxsize=5_000)
def _meaning(model: Roberta, word: str) -> Vectors:
    return _unit(model.directions(_tokens(model, " " + word)).sum(axis=0))


@cache
def _anywhere(model: Roberta) -> Vectors:
    """How likely each token is with next to no sentence."""
    guess: Vectors = model.guess([START, MASK, MASK, MASK, MASK, MASK, END], [3])[0]
    return guess


def _unit(vector: Vectors | int) -> Vectors:
    return np.zeros(WIDTH, np.float32) + vector / (np.linalg.norm(vector) or 1)


def _cosine(one: Vectors, other: Vectors) -> float:
    return _COSINE * float(one @ other)
