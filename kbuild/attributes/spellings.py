"""Which words of a corpus are spellings of one word."""

from collections import defaultdict

from kbuild.attributes.features import Features
from kbuild.attributes.senses.inventory import common_senses
from kbuild.english.spelling import american_spellings, spelling_key
from kbuild.model import Pos
from kbuild.wordnet import WordNet


def other_spellings(features: Features, wordnet: WordNet) -> dict[str, str]:
    """For each lesser spelling, the one to count it as: the American one, or else the commoner."""
    known = wordnet.words(Pos.NOUN) | wordnet.words(Pos.ADJECTIVE)
    alike = defaultdict(list)
    for word, times in zip(features.words, features.frequencies.tolist(), strict=True):
        if word in known:
            alike[spelling_key(word)].append((-times, word))

    def senses(word: str) -> list[str]:
        return [lemma.synset for lemma in common_senses(word, wordnet) or wordnet.lemmas(word, Pos.ADJECTIVE)]

    found = {}
    for group in (group for group in alike.values() if len(group) > 1):
        words = [word for _, word in sorted(group)]
        words.sort(key=lambda word: not set(words).isdisjoint(american_spellings(word)))
        for word in words[1:]:
            # A "storey" is a "story", but seldom the one that is meant.
            reach = None if words[0] in american_spellings(word) else 2
            if senses(word)[0] in senses(words[0])[:reach]:
                found[word] = words[0]
    return found
