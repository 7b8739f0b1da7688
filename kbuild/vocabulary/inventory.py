"""Which senses the vocabulary has, and which others each of them names."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kbuild.english.frequency import commonness
from kbuild.english.spelling import spelling_key
from kbuild.model import Meaning, Pos
from kbuild.sources.catalog import WIKTIONARY, WORDNET
from kbuild.sources.lexicon import SOURCE, Lexicon
from kbuild.vocabulary.definitions import CUES, Definitions, equivalents, narrowings
from kbuild.vocabulary.resolving import Listing, Resolver
from kbuild.wordnet import Relation, Synset, WordNet
from kbuild.wordnet.likelihood import likelihood

# On the Zipf scale.
_IN_USE = 2.2
_PLAIN_SENSES = 2
_PLAIN_WORDS = 3
# A shorter string that only Wiktionary knows owes its frequency to names and abbreviations.
_SHORTEST_NEW_WORD = 6
# How fast the use of a word's listed senses falls with their order, and the share left to all others.
_FALL = 1.3
_UNLISTED_SHARE = 0.05


@dataclass
class Inventory:
    lexicon: Lexicon
    wordnet: WordNet
    listings: dict[Meaning, Listing]
    resolver: Resolver
    named: dict[Meaning, list[Meaning]]
    """The senses of each listing's words."""

    @cached_property
    def likelihoods(self) -> dict[Meaning, int]:
        """Of every sense. The lexicon's order is better evidence than WordNet's small concordance."""
        by_word = defaultdict(list)
        for meaning in dict.fromkeys([*self.named, *(each for row in self.named.values() for each in row)]):
            by_word[meaning.word].append(meaning)
        return {meaning: share for senses in by_word.values() for meaning, share in self._shares(senses)}

    def is_in_lexicon(self, meaning: Meaning) -> bool:
        return meaning in self.listings and self.listings[meaning].source == SOURCE.id

    def commonness(self, word: str) -> float:
        return commonness(word, sum(lemma.count for lemma in self.wordnet.lemmas(word)))

    def _shares(self, senses: list[Meaning]) -> Iterator[tuple[Meaning, int]]:
        weights = {each: 1 / rank**_FALL for rank, each in enumerate(filter(self.is_in_lexicon, senses), 1)}
        left = 0 if senses[0].word in self.lexicon.forms else _UNLISTED_SHARE if weights else 1
        for each in senses:
            if each in weights:
                yield each, round(1000 * (1 - left) * weights[each] / sum(weights.values()))
            else:
                yield each, math.ceil(left * likelihood(self.wordnet, each.word, each.synset))


def take_inventory(lexicon: Lexicon, wordnet: WordNet, definitions: Definitions) -> Inventory:
    listings = {
        meaning: Listing(SOURCE.id, tuple(word.lower() for word in row.near + row.looser))
        for meaning, row in lexicon.rows.items()
        if row.is_listed
    }
    covered = {(meaning.word, meaning.pos) for meaning in listings}
    entries = {(word, pos) for pos in Pos for word in wordnet.words(pos)}.union(definitions)
    for word, pos in sorted(entries):
        if (word, pos) not in covered and word not in lexicon.forms and commonness(word) >= _IN_USE:
            listings |= {
                meaning: listing
                for meaning, listing in _plain_listings(word, pos, wordnet, definitions)
                if listing.words
            }
    resolver = Resolver(listings, lexicon, wordnet)

    def meant(head: Meaning, word: str) -> Meaning:
        mate = Meaning(word, head.tag)
        is_mate = listings[head].source == WORDNET.id and mate in resolver.senses_of(word, head.pos)
        return mate if is_mate else resolver.meant(head, word)

    named = {head: [meant(head, word) for word in listing.words] for head, listing in listings.items()}
    return Inventory(lexicon, wordnet, listings, resolver, named)


def other_spellings(inventory: Inventory) -> dict[str, tuple[str, ...]]:
    """By word, its spellings in WordNet that are not themselves in the vocabulary."""
    words = {meaning.word for meaning in inventory.likelihoods}
    found = defaultdict(set)
    for meaning in inventory.likelihoods:
        for mate in inventory.wordnet.synset(meaning.synset).words if meaning.synset else ():
            if mate not in words and spelling_key(mate) == spelling_key(meaning.word):
                found[meaning.word].add(mate)
    return {word: tuple(sorted(found[word])) for word in sorted(found)}


def _plain_listings(
    word: str, pos: Pos, wordnet: WordNet, definitions: Definitions
) -> Iterator[tuple[Meaning, Listing]]:
    lemmas, defined = wordnet.lemmas(word, pos), definitions.get((word, pos), [])
    is_attested = any(lemma.count for lemma in lemmas) or (defined and (pos is not Pos.NOUN or not lemmas))
    if not word.isalpha() and not is_attested:
        return
    for lemma in lemmas[:_PLAIN_SENSES]:
        synset = wordnet.synset(lemma.synset)
        is_rarer_spelling = any(
            spelling_key(mate) == spelling_key(word) and (commonness(mate), mate) > (commonness(word), word)
            for mate in synset.words
        )
        is_a_name = word not in synset.names and (lemma.number > 1 or synset.related(Relation.INSTANCE_OF))
        if not is_rarer_spelling and not is_a_name and (lemma.number == 1 or lemma.count):
            words = _usable(word, pos, _related_words(synset, wordnet), wordnet)
            yield Meaning(word, synset.id), Listing(WORDNET.id, words)
    is_new = not any(wordnet.base_forms(word, each) for each in Pos)
    if (
        is_new
        and word.isalpha()
        and len(word) >= _SHORTEST_NEW_WORD
        and defined
        and defined[0].source == WIKTIONARY.id
    ):
        words = _usable(word, pos, equivalents(defined[0].gloss), wordnet)
        yield Meaning(word, pos.value), Listing(WIKTIONARY.id, words, defined[0].gloss)


def _related_words(synset: Synset, wordnet: WordNet) -> list[str]:
    """Its own words, then those that define it."""
    words = [*sorted(synset.words, key=commonness, reverse=True), *equivalents(synset.definition)]
    if synset.lexicographer_file not in CUES["concrete_files"]:
        words += [each.kind for each in narrowings(synset.definition, synset.pos)]
        if synset.id.endswith("s") or synset.pos is Pos.VERB:
            above = synset.related(Relation.SIMILAR, Relation.HYPERNYM)
            words += [wordnet.synset(each).words[0] for each in above[:1]]
    return words


def _usable(head: str, pos: Pos, words: list[str], wordnet: WordNet) -> tuple[str, ...]:
    by_spelling = {spelling_key(head): head}
    for word in words:
        if wordnet.lemmas(word, pos) and commonness(word) >= _IN_USE:
            by_spelling.setdefault(spelling_key(word), word)
    return tuple(by_spelling.values())[1 : _PLAIN_WORDS + 1]
