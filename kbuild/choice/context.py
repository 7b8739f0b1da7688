"""How well each sense of a word suits a sentence."""

import math
import re
from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kbuild.choice.lookup import WORD_MODULES, WordSense, base_forms
from kbuild.errors import KbuildError
from kbuild.signatures import closeness
from kbuild.store.queries import ask
from kbuild.store.results import Store

MAX_CONTEXT_LENGTH = 10_000

_WINDOW = 12
# The word before says something of a word's part of speech.
_BEFORE_A_NOUN_PHRASE = re.compile("an?|the|my|your|his|its|our|their|every")
_BEFORE_A_VERB = re.compile("i|s?he|we|they|will|would|shall|should|can|could|may|might|must")
_WRONG_POS_PENALTY = 3.0
_SHARPNESS = 14.0
_MEANING_WEIGHT = 12.0
_CUE_WEIGHT = 9.0
_ORDINARY_CUE_FIT = 0.15


def context_fits(
    store: Store, senses: Sequence[WordSense], signatures: Mapping[str, bytes], context: str
) -> dict[str, float]:
    """By the sense's IRI, what the sentence adds to the logarithm of its likelihood."""
    if len(context) > MAX_CONTEXT_LENGTH:
        raise KbuildError(
            f"A context may have {MAX_CONTEXT_LENGTH:,} characters at most. Give just the sentence."
        )
    words = sorted({sense.word for sense in senses})
    before, nearby = _surroundings(store, words, context)
    cues = defaultdict(list)
    for _, _, cue, iri in ask(store, "pick/cues", WORD_MODULES, word=words):
        cues[iri].append(cue)
    of_words = _word_signatures(store, [*nearby, *(cue for each in cues.values() for cue in each)])
    clues = [of_words[word] for word in nearby if word in of_words]

    def fit(sense: WordSense) -> float:
        of_cues = [of_words[cue] for cue in cues[sense.iri] if cue in of_words]
        is_wrong_pos = (_BEFORE_A_NOUN_PHRASE if sense.pos == "v" else _BEFORE_A_VERB).fullmatch(before)
        return (
            _MEANING_WEIGHT * _nearness([signatures[sense.iri]], clues)
            + _CUE_WEIGHT * (_nearness(of_cues, clues) if of_cues and clues else _ORDINARY_CUE_FIT)
            - _WRONG_POS_PENALTY * bool(is_wrong_pos)
        )

    return {sense.iri: fit(sense) for sense in senses}


def _surroundings(store: Store, words: Iterable[str], context: str) -> tuple[str, list[str]]:
    """The token before the word, and all the tokens near it."""
    tokens = re.findall(r"\w+(?:-\w+)*", context.lower())
    heads = {word.split()[0] for word in words}
    forms = {token for token in tokens if heads & base_forms(token).keys()}
    if not forms:
        forms = {form for (form,) in ask(store, "pick/other-forms", WORD_MODULES, word=sorted(heads))}
    place = next((place for place, token in enumerate(tokens) if token in forms), 0)
    nearby = tokens[max(0, place - _WINDOW) : place + _WINDOW + 1]
    return tokens[place - 1] if place else "", [token for token in nearby if token not in forms]


def _nearness(ours: Sequence[bytes], theirs: Sequence[bytes]) -> float:
    """A soft maximum of their closeness: one telling word counts for more than several idle ones."""
    terms = [math.exp(_SHARPNESS * closeness(one, other)) for one in ours for other in theirs]
    return math.log(sum(terms) / len(terms)) / _SHARPNESS if terms else 0.0


def _word_signatures(store: Store, tokens: Iterable[str]) -> dict[str, bytes]:
    guesses = {token: list(base_forms(token)) for token in tokens}
    forms = sorted({guess for each in guesses.values() for guess in each}) or [""]
    known = {word: b64decode(bits) for word, bits in ask(store, "pick/signatures", WORD_MODULES, word=forms)}
    found = {token: [known[guess] for guess in each if guess in known] for token, each in guesses.items()}
    return {token: signatures[0] for token, signatures in found.items() if signatures}
