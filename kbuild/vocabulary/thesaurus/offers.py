"""Filling out each list from the lists that name its word, and keeping it to the rules of a cluster."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from wordfreq import zipf_frequency

from kbuild.model import Vocabulary
from kbuild.vocabulary.dictionaries import read_contrasts
from kbuild.vocabulary.thesaurus.listings import Meaning, Offers, Thesaurus, meaning_of
from kbuild.vocabulary.word_rules import MAX_WORDS, WordRules, antonym_pairs
from kbuild.wordnet import WordNet

_USUAL_LENGTH = 10
# Further down a list, a word is too loose a match for the favour to be returned.
_CLOSE_PLACES = 3
_HEAD_OF_LIST = 3


def complete_offers(own: Offers, thesaurus: Thesaurus, modelled: Vocabulary, wordnet: WordNet) -> Offers:
    """The offers for every listed sense, and for the senses that they name and the model lacks."""
    listings = thesaurus.listings
    namers: dict[Meaning, list[tuple[int, Meaning]]] = defaultdict(list)
    for head, offers in own.items():
        for place, offer in enumerate(offers):
            namers[offer].append((place, head))
    milder = _milder_words(modelled, thesaurus)

    def named_by(meaning: Meaning, places: int = MAX_WORDS) -> list[Meaning]:
        return [head for place, head in sorted(namers[meaning]) if place < places]

    def is_insult(meaning: Meaning) -> bool:
        return listings[meaning].blames and wordnet.synset(meaning.synset).lexicographer_file == "noun.person"

    def wanted(head: Meaning) -> list[Meaning]:
        offers = own[head]
        if listings[head].blames:
            return [*offers, *(each for each in named_by(head) if not listings[each].blames), *milder[head]]
        close = [each for each in named_by(head, _CLOSE_PLACES) if not is_insult(each)]
        if not offers:
            return close[:_HEAD_OF_LIST]
        # "Flee" gives "leave" a nuance to ask for. The commonest words head a list, so it has to be rarer.
        bar = sorted(map(_commonness, offers), reverse=True)[:_HEAD_OF_LIST][-1]
        nuanced = (each for each in close if listings[each].implies and _commonness(each) < bar)
        return [*offers, *nuanced] if len(offers) >= _HEAD_OF_LIST else offers

    has_home = {meaning_of(sense, cluster) for cluster in modelled.clusters for sense in cluster.senses}
    strays = [each for each in namers if each not in own and each not in has_home]
    synsets = sorted({each.synset for each in (*own, *namers)})
    rules = WordRules(antonym_pairs(wordnet, map(wordnet.synset, synsets)))

    def admitted(head: Meaning, offers: Iterable[Meaning]) -> list[Meaning]:
        is_full_length = head in listings and listings[head].blames
        length = MAX_WORDS - 1 if is_full_length else max(_USUAL_LENGTH, len(own.get(head, ())))
        return list(islice(rules.admit(offers, [head]), min(length, MAX_WORDS - 1)))

    return {head: admitted(head, wanted(head)) for head in own} | {
        stray: admitted(stray, named_by(stray, _CLOSE_PLACES)) for stray in strays
    }


def _milder_words(modelled: Vocabulary, thesaurus: Thesaurus) -> Offers:
    """For a sense that ``milder.tsv`` treats, those words in the senses that the model chose."""
    listed = {contrast.synset: {each.word for each in contrast.milder} for contrast in read_contrasts()}
    milder: Offers = defaultdict(list)
    for cluster in modelled.clusters:
        for sense in cluster.senses:
            words = listed.get(str(sense.synset), set()) - thesaurus.non_words
            members = (each for each in cluster.senses + cluster.neighbours if each.word in words)
            milder[meaning_of(sense, cluster)] = [meaning_of(each, cluster) for each in members]
    return milder


def _commonness(meaning: Meaning) -> float:
    return zipf_frequency(meaning.word, "en")
