"""Which senses of which words are common enough to be asked about or offered."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wordfreq import zipf_frequency

from kbuild.model import Pos, Sense
from kbuild.vocabulary.cues import CUES
from kbuild.vocabulary.dictionaries import Dictionaries, Entry
from kbuild.vocabulary.spellings import look_alike, usual_spellings
from kbuild.wordnet import Synset, WordNet
from kbuild.wordnet.likelihood import likelihood

# On the Zipf scale, where 3 is once in a million words.
_LISTED_WORD = 1.0
KNOWN_WORD = 1.4
COMMON_WORD = 3.2
_KNOWN_THING = 2.3
_MOSTLY = 600
_USUAL_SENSE = 120
_FAR_FETCHED = 20
_FIRST_SENSES = 6


class Member(NamedTuple):
    """A word in one synset."""

    entry: Entry
    synset: str
    likelihood: int
    commonness: float
    """Of the word in all its senses, on the Zipf scale."""
    sense_keys: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.entry.word

    @property
    def usage(self) -> float:
        """How common the word is in this sense, on the Zipf scale."""
        return self.commonness + math.log10(self.likelihood / 1000)

    @property
    def sense(self) -> Sense:
        return Sense(self.word, self.synset, self.sense_keys, self.likelihood)


@dataclass
class Inventory:
    """The position of a member, an entry or a synset is its row in every matrix."""

    wordnet: WordNet
    members: list[Member]
    names: list[Member]
    """Proper names and abbreviations. They stand in only for the other names of the same thing."""
    spellings: set[tuple[str, str]]

    @cached_property
    def synsets(self) -> list[Synset]:
        return [self.wordnet.synset(synset) for synset in self.synset_rows]

    @cached_property
    def synset_rows(self) -> dict[str, int]:
        return {synset: row for row, synset in enumerate(sorted({each.synset for each in self.members}))}

    @cached_property
    def entry_rows(self) -> dict[Entry, int]:
        return {entry: row for row, entry in enumerate(sorted({each.entry for each in self.members}))}


def take_inventory(wordnet: WordNet, synsets: Iterable[Synset], dictionaries: Dictionaries) -> Inventory:
    synsets = list(synsets)
    commonness = _commonness(wordnet, {word for synset in synsets for word in synset.words}, dictionaries)
    # WordNet gives "Draconian" a capital that writers have dropped.
    also_plain = {each.entry for each in dictionaries.wiktionary if each.entry.pos is Pos.ADJECTIVE}
    found: list[Member] = []
    names: list[Member] = []
    spellings = {pair for pair in dictionaries.spellings if look_alike(*pair)}
    respelled: Counter[str] = Counter()
    for synset in synsets:
        words = list(dict.fromkeys(synset.words))
        if all(commonness[word] < _LISTED_WORD for word in words):
            continue
        members = [_member(wordnet, word, synset, commonness[word]) for word in words]
        usual = usual_spellings(
            {member.word: _standing(wordnet, member) for member in members}, dictionaries.spellings
        )
        spellings.update(usual.items())
        respelled.update({member.word: member.likelihood for member in members if member.word in usual})
        members = [member for member in members if member.word not in usual]
        plain = [
            each
            for each in members
            if (each.word in synset.names or each.entry in also_plain) and _is_known(each, synset)
        ]
        common = [each for each in members if each.commonness >= COMMON_WORD]
        if not plain:
            names += members if any(each.likelihood >= _USUAL_SENSE for each in common) else []
        elif _is_worth_asking(synset, plain):
            # Beside a plain word, one that always has capitals is an abbreviation or a brand: "TV".
            found += plain + [
                each for each in common if each not in plain and _is_only_a_name(wordnet, each.word)
            ]
    members = [
        each for each in found if respelled[each.word] < _MOSTLY and not _is_far_fetched(wordnet, each)
    ]
    return Inventory(wordnet, members, names, spellings)


def _is_known(member: Member, synset: Synset) -> bool:
    """A rare word that passes judgement keeps its usual sense, so that it can be compared with others."""
    judges = synset.lexicographer_file in CUES.judging_files and member.word.isalpha()
    return member.commonness >= (_LISTED_WORD if judges and member.likelihood >= _MOSTLY else KNOWN_WORD)


def _is_worth_asking(synset: Synset, members: list[Member]) -> bool:
    """A rare name of a thing has no near-synonyms worth having, where a rare adjective or verb may."""
    if synset.lexicographer_file not in CUES.concrete_files:
        return True
    return any(member.commonness >= COMMON_WORD or member.usage >= _KNOWN_THING for member in members)


def _is_far_fetched(wordnet: WordNet, member: Member) -> bool:
    """Readers would not think of the thirtieth sense of "get", though it is commoner than most words."""
    senses = [lemma.synset for lemma in wordnet.lemmas(*member.entry)]
    return member.likelihood < _FAR_FETCHED and senses.index(member.synset) >= _FIRST_SENSES


def _standing(wordnet: WordNet, member: Member) -> float:
    """Of two spellings the commoner is the usual one, unless it is common as another part of speech."""
    part = len(wordnet.lemmas(*member.entry)) / len(wordnet.lemmas(member.word))
    return member.commonness + 2 * math.log10(part)


def sense_keys(wordnet: WordNet, word: str, synset: str) -> tuple[str, ...]:
    return tuple(lemma.key for lemma in wordnet.lemmas(word) if lemma.synset == synset)


def _member(wordnet: WordNet, word: str, synset: Synset, commonness: float) -> Member:
    keys = sense_keys(wordnet, word, synset.id)
    return Member(Entry(word, synset.pos), synset.id, likelihood(wordnet, word, synset.id), commonness, keys)


def _is_only_a_name(wordnet: WordNet, word: str) -> bool:
    return all(word not in wordnet.synset(lemma.synset).names for lemma in wordnet.lemmas(word))


def _commonness(wordnet: WordNet, words: set[str], dictionaries: Dictionaries) -> dict[str, float]:
    in_use: dict[str, list[bool]] = defaultdict(list)
    for definition in dictionaries.wiktionary:
        in_use[definition.entry.word].append(definition.is_current)
    scornful = {each.entry.word for each in dictionaries.wiktionary if each.is_pejorative and each.is_current}
    scornful |= {entry.word for contrast in dictionaries.contrasts for entry in contrast.harsher}
    commonness = {}
    for word in words:
        zipf = zipf_frequency(word, "en")
        if not word.isalpha():
            zipf = _phrase_commonness(wordnet, word, zipf, is_listed=word in in_use)
        if word in in_use and not any(in_use[word]) and zipf < COMMON_WORD:
            zipf -= 1
        # A writer who has one of these in hand needs a better one, however rare it is.
        commonness[word] = max(zipf, KNOWN_WORD) if word in scornful else zipf
    return commonness


def _phrase_commonness(wordnet: WordNet, phrase: str, of_its_words: float, *, is_listed: bool) -> float:
    """wordfreq knows only a phrase's words, so WordNet's concordance and Wiktionary have to vouch for it."""
    lemmas = wordnet.lemmas(phrase)
    if tagged := sum(lemma.count for lemma in lemmas):
        return min(of_its_words - 0.8, 2.2 + 0.9 * math.log10(tagged))
    is_term = all(lemma.pos == "n" for lemma in lemmas)
    return min(of_its_words - 1, 1.9 if is_listed else 1.0 if is_term else 1.5)
