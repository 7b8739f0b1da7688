"""The thesaurus lists bare words. This finds the sense in which each is meant."""

from collections import defaultdict
from functools import partial

from wordfreq import zipf_frequency

from kbuild.english.embeddings import embed
from kbuild.model import Vocabulary
from kbuild.vocabulary.dictionaries import Entry
from kbuild.vocabulary.thesaurus.listings import Meaning, Offers, Thesaurus, meaning_of
from kbuild.wordnet import WordNet
from kbuild.wordnet.likelihood import likelihood

# What each kind of evidence adds to the cosine of two senses' glosses.
_SAME_SYNSET = 0.1
_LISTED = 0.2
_NAMES_IT_BACK = 0.3
_SHARED_WORDS = 0.6
_LIKELY = 0.1

_RARE_WORDS_SENSES = 4
# On the Zipf scale.
_ESTABLISHED_WORD = 1.8


def senses_meant(thesaurus: Thesaurus, modelled: Vocabulary, wordnet: WordNet) -> Offers:
    named = _named_entries(thesaurus, modelled)
    choices = _senses_to_choose_from(named, modelled, wordnet)
    synsets = sorted({each.synset for senses in (named, *choices.values()) for each in senses})
    glosses = dict(zip(synsets, embed([wordnet.synset(each).description for each in synsets]), strict=True))
    company = {
        each: {*wordnet.synset(each.synset).words, *(entry.word for entry in named.get(each, ()))}
        for senses in (named, *choices.values())
        for each in senses
    }
    prior = {
        each: _LISTED * (each in named)
        + _LIKELY * (likelihood(wordnet, each.word, each.synset) / 1000) ** 0.5
        for senses in choices.values()
        for each in senses
    }

    def fit(head: Meaning, sense: Meaning) -> float:
        ours, theirs = company[head], company[sense]
        shared = len(ours & theirs - {head.word, sense.word}) / (len(ours) * len(theirs)) ** 0.5
        return float(
            glosses[head.synset] @ glosses[sense.synset]
            + _SAME_SYNSET * (head.synset == sense.synset)
            + _NAMES_IT_BACK * (head.word in theirs)
            + _SHARED_WORDS * shared
            + prior[sense]
        )

    found = {
        head: {entry: max(choices[entry], key=partial(fit, head)) for entry in entries if choices[entry]}
        for head, entries in named.items()
    }
    new = _senses_of_new_words(named, found, thesaurus)
    return {
        head: [sense for entry in entries if (sense := found[head].get(entry) or new.get(entry))]
        for head, entries in named.items()
    }


def _named_entries(thesaurus: Thesaurus, modelled: Vocabulary) -> dict[Meaning, list[Entry]]:
    usual = {spelling: word for word, spellings in modelled.variants.items() for spelling in spellings}
    return {
        head: [Entry(usual.get(word, word), head.pos) for word in listing.near_synonyms]
        for head, listing in thesaurus.listings.items()
    }


def _senses_to_choose_from(
    named: dict[Meaning, list[Entry]], modelled: Vocabulary, wordnet: WordNet
) -> dict[Entry, list[Meaning]]:
    """A word's listed and modelled senses or, if it has neither, WordNet's first few."""
    known = defaultdict(list)
    senses = (meaning_of(sense, cluster) for cluster in modelled.clusters for sense in cluster.senses)
    for meaning in dict.fromkeys([*named, *senses]):
        known[meaning.entry].append(meaning)
    return {
        entry: known[entry]
        or [Meaning(entry, lemma.synset) for lemma in wordnet.lemmas(*entry)[:_RARE_WORDS_SENSES]]
        for entry in {entry for entries in named.values() for entry in entries}
    }


def _senses_of_new_words(
    named: dict[Meaning, list[Entry]], found: dict[Meaning, dict[Entry, Meaning]], thesaurus: Thesaurus
) -> dict[Entry, Meaning]:
    """A word that WordNet lacks joins the synset of the row that names it soonest.

    A row that blames runs from mild to harsh, so there it joins the word beside it, whose tone it shares.
    """
    homes = defaultdict(list)
    for head, entries in named.items():
        blames = thesaurus.listings[head].blames
        known = {place: found[head][entry] for place, entry in enumerate(entries) if entry in found[head]}
        for place, entry in enumerate(entries):
            if place not in known and (known or not blames):
                beside = known[min(known, key=lambda other: abs(other - place))] if blames else head
                homes[entry].append((blames, place, beside.synset))
    senses = {}
    for entry, mentions in homes.items():
        _, place, synset = min(mentions)
        if len(mentions) > 1 or place == 0 or _is_established(entry.word):
            senses[entry] = Meaning(entry, synset)
    return senses


def _is_established(word: str) -> bool:
    """wordfreq rates a phrase by its words, so it can vouch only for single ones."""
    return word.isalpha() and zipf_frequency(word, "en") >= _ESTABLISHED_WORD
