"""What the language model makes of each word in a slot."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from kbuild.choice.context.slot import Slot
from kbuild.english.embeddings import Vectors
from kbuild.english.roberta import END, MASK, START, Roberta

# Tokens on each side of the slot. Time grows with them, and accuracy hardly does.
_REACH = 14


class Guesses:
    def __init__(self, model: Roberta, slot: Slot) -> None:
        self._model = model
        before, after = (" ".join(text.split()) for text in (slot.before[-300:], slot.after[:300]))
        self._space = " " if slot.before[-1:].isspace() or not before else ""
        self._before = model.tokens(" " + before)[-_REACH:] if before else []
        self._after = model.tokens(" " * slot.after[:1].isspace() + after)[:_REACH]
        self._shown: dict[str, Vectors] = {}

    def likelihood(self, forms: Sequence[str]) -> float:
        """That one of the forms fills the slot. Those that the model spells in pieces do not count."""
        return sum(
            float(np.exp(self._hidden[tokens[0]])) for tokens in map(self._tokens, forms) if len(tokens) == 1
        )

    def evidence(self, form: str, replaced: str) -> dict[str, float]:
        """For a form in the slot, in place of another unless that is empty."""
        tokens = self._tokens(form)
        guesses = {"anywhere": _anywhere(self._model)}
        found = {"pieces": float(len(tokens) > 1), "more pieces": float(min(2, max(0, len(tokens) - 2)))}
        if replaced:
            guesses["hinted"], guesses["shown"] = self._beside(replaced)
            found["alike"] = float(
                _meaning(self._model, tokens) @ _meaning(self._model, self._tokens(replaced))
            )
            found["alike in pieces"] = found["alike"] * found["pieces"]
        else:
            guesses["hidden"] = self._hidden
        for name, guess in guesses.items():
            found[name] = float(guess[tokens[0]]) / 10 + 1
            found[f"{name}, first piece"] = found[name] * found["pieces"]
            found[f"{name}, other pieces"] = (
                float(guess[list(tokens[1:])].mean()) / 10 + 1 if tokens[1:] else 0
            )
        return found

    @cached_property
    def _hidden(self) -> Vectors:
        guess: Vectors = self._model.guess(
            [START, *self._before, MASK, *self._after, END], [1 + len(self._before)]
        )[0]
        return guess

    def _beside(self, form: str) -> Vectors:
        """Having read the sentence whole, the model guesses words that keep its meaning."""
        if form not in self._shown:
            whole = [START, *self._before, *self._tokens(form), *self._after, END, END]
            places = [len(whole) + len(self._before), 1 + len(self._before)]
            self._shown[form] = self._model.guess([*whole, *self._before, MASK, *self._after, END], places)
        return self._shown[form]

    def _tokens(self, form: str) -> tuple[int, ...]:
        return _tokens(self._model, self._space + (form.lower() if form.isupper() else form))


@lru_cache(maxsize=20_000)
def _tokens(model: Roberta, text: str) -> tuple[int, ...]:
    return tuple(model.tokens(text)[:_REACH])


@lru_cache(maxsize=2_000)
def _meaning(model: Roberta, tokens: tuple[int, ...]) -> Vectors:
    total: Vectors = model.vectors(tokens).sum(axis=0)
    return total / np.linalg.norm(total)


@cache
def _anywhere(model: Roberta) -> Vectors:
    """How likely each token is with next to no sentence."""
    guess: Vectors = model.guess([START, MASK, MASK, MASK, MASK, MASK, END], [3])[0]
    return guess
