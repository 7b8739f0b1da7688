"""How well each sense of a word suits a sentence."""

import re
from collections.abc import Sequence

from kbuild.choice.lookup import WordSense, base_forms
from kbuild.errors import KbuildError

MAX_CONTEXT_LENGTH = 10_000

# The word before says something of a word's part of speech.
_BEFORE_A_NOUN_PHRASE = re.compile("an?|the|my|your|his|its|our|their|every")
_BEFORE_A_VERB = re.compile("i|s?he|we|they|will|would|shall|should|can|could|may|might|must")
_WRONG_POS_PENALTY = 3.0


def context_fits(senses: Sequence[WordSense], context: str | None) -> dict[str, float]:
    """By the sense's IRI, what the sentence adds to the logarithm of its likelihood."""
    if len(context or "") > MAX_CONTEXT_LENGTH:
        raise KbuildError(
            f"A context may have {MAX_CONTEXT_LENGTH:,} characters at most. Give just the sentence."
        )
    tokens = re.findall(r"\w+(?:-\w+)*", (context or "").lower())
    heads = {sense.word.split()[0] for sense in senses}
    place = next((place for place, token in enumerate(tokens) if heads & base_forms(token).keys()), 0)
    before = tokens[place - 1] if place else ""
    return {
        sense.iri: -_WRONG_POS_PENALTY
        * bool((_BEFORE_A_NOUN_PHRASE if sense.pos == "v" else _BEFORE_A_VERB).fullmatch(before))
        for sense in senses
    }
