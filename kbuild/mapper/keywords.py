"""The words by which a nuance can be asked for, as in `pick --implies haste`."""

import re
from functools import cache

from kbuild.english.inflection import content_words, plainer_forms
from kbuild.model import PeripheralConcept, Pos
from kbuild.wordnet import Relation, WordNet

# What follows these in a phrase is what the word does not convey.
_DENIAL = re.compile(
    r"\b(?:not|no|nor|never|without|rather than|instead of|free from|\w+ of no"
    r"|(?:lack|want|absence|loss|avoidance) of|freedom from)\b"
)


def keywords(wordnet: WordNet, concept: PeripheralConcept | None, phrase: str) -> list[str]:
    found = {base for word in _affirmed(phrase) for base in _bases(wordnet, word)}
    if concept:
        if _DENIAL.search(concept.label):
            found.add(concept.label.lower())
        for word in _affirmed(concept.label):
            found.update(_family(wordnet, word))
        if concept.synset and not concept.is_shared and not _DENIAL.search(concept.label):
            found.update(
                each for word in wordnet.synset(concept.synset).words for each in _family(wordnet, word)
            )
    return sorted(found)


@cache
def _family(wordnet: WordNet, word: str) -> list[str]:
    """A word and those of its root, so that "secret" finds secrecy."""
    bases = _bases(wordnet, word)
    linked = (
        each for base in bases for pos in Pos for each in wordnet.linked_words(base, pos, Relation.DERIVATION)
    )
    plainer = (each for each in plainer_forms(word) if wordnet.lemmas(each, Pos.ADJECTIVE))
    return sorted({*bases, *plainer, *(each for each in linked if not each.endswith(("er", "or", "ist")))})


def _affirmed(phrase: str) -> list[str]:
    return content_words(_DENIAL.split(phrase.lower())[0])


def _bases(wordnet: WordNet, word: str) -> set[str]:
    return {base for pos in Pos for base in wordnet.base_forms(word, pos)[:1]} or {word}
