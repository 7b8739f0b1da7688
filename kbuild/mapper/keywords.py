"""The words by which a nuance can be asked for, as in `pick --implies haste`."""

import re
from functools import cache

from kbuild.model import Cluster, PeripheralConcept, Pos
from kbuild.wordnet import Lemma, Relation, WordNet

# What follows these in a phrase is what the word does not convey.
_DENIAL = re.compile(
    r"\b(?:not|no|nor|never|without|rather than|instead of|free from|\w+ of no|(?:lack|want|absence) of)\b"
)
_QUALITY_FILES = ("noun.attribute", "noun.feeling", "noun.state")
# Words tagged more often than this in WordNet's concordance, such as "way" and "large", tell nothing apart.
_COMMONPLACE = 60


def keywords(wordnet: WordNet, concept: PeripheralConcept | None, phrase: str) -> list[str]:
    found = _content_words(wordnet, phrase)
    if concept:
        found |= {concept.label.lower(), *_content_words(wordnet, concept.label)}
        if concept.synset and not _DENIAL.search(concept.label):
            found |= _kindred_words(wordnet, concept.synset)
    return sorted(found)


def _content_words(wordnet: WordNet, phrase: str) -> set[str]:
    affirmed = _DENIAL.split(phrase.lower())[0]
    words = [word for word in re.findall(r"[\w-]+", affirmed) if len(word) > 2]
    return {base for word in words for base in _bases(wordnet, word)}


@cache
def _bases(wordnet: WordNet, word: str) -> frozenset[str]:
    return frozenset(base for pos in Pos for base in wordnet.base_forms(word, pos)[:1])


@cache
def _kindred_words(wordnet: WordNet, identifier: str) -> set[str]:
    """A synset's words and those derived from them, so that "hurry" and "hasty" both find haste."""
    synset = wordnet.synset(identifier)
    derivations = [pointer for pointer in synset.pointers if pointer.symbol == Relation.DERIVATION]
    return {*synset.words, *(wordnet.synset(each.target).words[each.target_word - 1] for each in derivations)}


def hints(wordnet: WordNet, cluster: Cluster) -> list[str]:
    """A cluster's own or else the qualities that its core's definition affirms, or its verbs derive from."""
    if cluster.hints is not None or cluster.core is None:
        return sorted(cluster.hints or ())
    synset = wordnet.synset(cluster.core)
    affirmed = _DENIAL.split(synset.definition.lower())[0]
    found = {hint for word in re.findall(r"[a-z]{4,}", affirmed) for hint in _qualities(wordnet, word)}
    if synset.pos is Pos.VERB:
        nouns = (wordnet.synset(each) for each in synset.related(Relation.DERIVATION))
        found |= {noun.words[0] for noun in nouns if noun.lexicographer_file in _QUALITY_FILES}
    return sorted(found)


@cache
def _qualities(wordnet: WordNet, word: str) -> frozenset[str]:
    """From "hastily" or "hasty": hasty and haste. Nothing for a word that names no quality."""
    lemmas = wordnet.lemmas(word)
    uses = sum(lemma.count for lemma in lemmas)
    found: set[str] = set()
    for lemma in lemmas if uses < _COMMONPLACE else ():
        if lemma.number > 1 or lemma.count < uses // 5:
            continue
        if lemma.pos is Pos.ADVERB:
            adjectives = set(_linked_words(wordnet, lemma, Relation.PERTAINS_TO)) - {word}
            found = found.union(*(_qualities(wordnet, each) for each in adjectives))
        elif lemma.pos is Pos.ADJECTIVE and wordnet.synset(lemma.synset).lexicographer_file == "adj.all":
            found |= {word, *_linked_words(wordnet, lemma, Relation.DERIVATION)}
        elif wordnet.synset(lemma.synset).lexicographer_file in _QUALITY_FILES:
            found.add(word)
    # Whoever asks for "clumsiness" is also taken to ask for "clumsy".
    return frozenset(each for each in found if each == word or not each.endswith("ness"))


def _linked_words(wordnet: WordNet, lemma: Lemma, relation: Relation) -> list[str]:
    synset = wordnet.synset(lemma.synset)
    own = [
        each
        for each in synset.pointers
        if each.symbol == relation and synset.words[each.source_word - 1] == lemma.word
    ]
    return [wordnet.synset(each.target).words[each.target_word - 1] for each in own]
