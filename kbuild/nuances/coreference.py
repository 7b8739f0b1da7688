"""Which near-synonyms "both", "the latter", "it" and "the remaining words" stand for."""

from collections.abc import Sequence

from kbuild.nuances.cues import Cues
from kbuild.nuances.tokens import Tag, Token

Words = tuple[str, ...]
_NUMBERS = {"two": 2, "both": 2, "three": 3, "four": 4, "five": 5}


def mentioned(tokens: Sequence[Token]) -> Words:
    """The words that are named outright. One from outside the entry is an empty string."""
    return tuple(dict.fromkeys(token.word for token in tokens if token.word or token.tag is Tag.OUTSIDER))


class Discourse:
    """What an entry has talked about so far."""

    def __init__(self, words: Words, cues: Cues, *, resolving: bool = True) -> None:
        self.words = words
        self.subject: Words = ()
        """The words of the latest statement."""
        self.named = True
        """Whether that statement spoke of the words themselves, and not of the things that they name."""
        self._cues = cues
        self._resolving = resolving
        self._treated: dict[str, None] = {}
        self._pair: Words = words
        self._joint: Words = ()

    def note(self, subject: Words, others: Words = ()) -> None:
        """Record a statement's subject, and any words that it is named together with."""
        for word in subject:
            self._treated.pop(word, None)
            self._treated[word] = None
        self.subject = subject
        self._joint = subject if len(subject) > 1 else self._joint if set(subject) <= set(self._joint) else ()
        together = tuple(dict.fromkeys(subject + others))
        if len(together) == 2 or len(subject) > 1:
            self._pair = together
        elif len(self._treated) > 1:
            self._pair = self._latest(2)

    def follow(self, subject: Words) -> None:
        """Record a subject that was only referred to. "The former" and "the latter" stay as they are."""
        self.subject = subject

    def resolve(self, tokens: Sequence[Token], apart_from: Words = ()) -> Words:
        """The words that a referring expression means. "The others" are all ``apart_from`` some."""
        if not self._resolving:
            return ()
        texts = [token.text for token in tokens]
        roles = {role for role in ("all", "pair", "rest", "first", "last") if self._has(role, texts)}
        count = next((_NUMBERS[text] for text in texts if text in _NUMBERS), None)
        if "first" in roles:
            return self.words[:count] if count else self._pair[:1]
        if "last" in roles:
            return self.words[-count:] if count else self._pair[1:2] if "second" in texts else self._pair[-1:]
        if "rest" in roles or apart_from:
            pool = self._pair if texts[-1] in ("other", "either") else self.words
            excluded = apart_from or (self.subject if pool is self._pair else self._treated)
            return tuple(word for word in pool if word not in excluded)
        if count and count > 2:
            return self._latest(count) if len(self._treated) >= count else self.words
        if "pair" in roles and "these" in texts and not self._treated:
            return self.words
        if "pair" in roles:
            return self._pair if len(self._pair) == 2 or "each" in texts else self._pair[:2]
        if "all" in roles or (not self.subject and texts[0] == "they"):
            return self.subject if len(self.subject) > 1 and "all" not in texts else self.words
        if texts[0] == "they":
            return self._pair
        return self.subject or self.words[:1]

    def companions(self, subject: Words, earlier: Words) -> Words:
        """What "the stronger word" is stronger than. ``earlier`` are the words of its sentence so far."""
        for group in (earlier, self._joint, self.words):
            others = tuple(word for word in group if word and word not in subject)
            if len(others) == 1 and len(others) < len(group):
                return others
        return ()

    def _has(self, role: str, texts: Sequence[str]) -> bool:
        return any(text in self._cues[f"reference.{role}"] for text in texts)

    def _latest(self, count: int) -> Words:
        return tuple(self._treated)[-count:]
