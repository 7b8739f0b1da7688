"""Words that Wiktionary has and WordNet lacks, each put in the synset that it is closest to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from wordfreq import zipf_frequency

from kbuild.english.embeddings import embed
from kbuild.model import Pos
from kbuild.vocabulary.dictionaries import Definition, Entry
from kbuild.vocabulary.glosses import defining_words
from kbuild.vocabulary.inventory import KNOWN_WORD, Inventory, Member
from kbuild.vocabulary.spellings import spelling_key
from kbuild.wordnet import WordNet

# A word that is as common as this and not in WordNet is a function word or a name.
_TOO_COMMON = 3.4
_CLOSE_TO_A_SYNONYM = 0.5
_CLOSE_TO_A_MENTION = 0.64
# The rest of a new word's uses are as a name, or in senses that are left out.
_LIKELIHOOD = 500
_GLOSS_CHARACTERS = 100
_PLAIN_WORD = re.compile(r"\b[a-z]{4,}\b")


def added_members(inventory: Inventory, definitions: list[Definition]) -> list[Member]:
    wordnet = inventory.wordnet
    synsets_of: dict[Entry, list[str]] = defaultdict(list)
    for member in inventory.members:
        synsets_of[member.entry].append(member.synset)
    respelled = {spelling for spelling, _ in inventory.spellings}
    added = []
    for definition in _new_words(wordnet, definitions):
        word = definition.entry.word
        if word in respelled or not (bars := _cosines_needed(definition, synsets_of)):
            continue
        own, *others = embed(
            [
                f"{word}: {definition.gloss[:_GLOSS_CHARACTERS]}",
                *(wordnet.synset(s).description for s in bars),
            ]
        )
        margin, best = max(
            (other @ own - bars[synset], synset) for synset, other in zip(bars, others, strict=True)
        )
        if margin >= 0 and spelling_key(word) not in map(spelling_key, wordnet.synset(best).words):
            added.append(Member(definition.entry, best, _LIKELIHOOD, zipf_frequency(word, "en")))
    return added


def _cosines_needed(definition: Definition, synsets_of: dict[Entry, list[str]]) -> dict[str, float]:
    """The synsets of the words that define a word, each with how close it has to be."""
    pos = definition.entry.pos
    found = defining_words(definition.gloss, pos, synsets_of)
    # What a noun's gloss mentions is too far from its meaning.
    bars = dict.fromkeys([] if pos is Pos.NOUN else found.mentions, _CLOSE_TO_A_MENTION)
    bars |= dict.fromkeys((*found.equivalents, *definition.synonyms), _CLOSE_TO_A_SYNONYM)
    return {synset: bar for word, bar in bars.items() for synset in synsets_of.get(Entry(word, pos), ())}


def _new_words(wordnet: WordNet, definitions: list[Definition]) -> Iterator[Definition]:
    """The first sense of each. wordfreq counts "Jake" for "jake", so other entries have to use the word."""
    uses = Counter(
        word for each in definitions for word in set(_PLAIN_WORD.findall(each.gloss)) - {each.entry.word}
    )
    first = {definition.entry.word: definition for definition in reversed(definitions)}
    for word, definition in sorted(first.items()):
        is_used = (
            definition.is_current and uses[word] and KNOWN_WORD <= zipf_frequency(word, "en") < _TOO_COMMON
        )
        if is_used and not any(wordnet.base_forms(word, pos) for pos in Pos):
            yield definition
