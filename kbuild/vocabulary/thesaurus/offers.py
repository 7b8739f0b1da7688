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
# A row's word is offered back only to the first few words of its list, which are the closest.
_CLOSE_PLACES = 3
_TOP_ANSWERS = 3
# What suits a synset's other words may not suit this one, so only the best few are taken.
_MILDER_WORDS_OF_THE_SYNSET = 2


def complete_offers(own: Offers, thesaurus: Thesaurus, modelled: Vocabulary, wordnet: WordNet) -> Offers:
    """The offers for every listed sense, and for the senses that they name and the model lacks."""
    listings = thesaurus.listings
    rows_naming: dict[Meaning, list[tuple[int, Meaning]]] = defaultdict(list)
    for head, offers in own.items():
        for place, offer in enumerate(offers):
            rows_naming[offer].append((place, head))
    milder = _milder_words(modelled, thesaurus)

    def named_by(meaning: Meaning, places: int = MAX_WORDS) -> list[Meaning]:
        return [head for place, head in sorted(rows_naming[meaning]) if place < places]

    def is_insult(meaning: Meaning) -> bool:
        return listings[meaning].blames and wordnet.synset(meaning.synset).lexicographer_file == "noun.person"

    def wanted(head: Meaning) -> list[Meaning]:
        offers = own[head]
        if listings[head].blames:
            unblaming = (each for each in named_by(head) if not listings[each].blames)
            of_the_synset = [each for each in milder[head] if each.word not in listings[head].near_synonyms]
            return [*offers, *unblaming, *of_the_synset[:_MILDER_WORDS_OF_THE_SYNSET]]
        close = [each for each in named_by(head, _CLOSE_PLACES) if not is_insult(each)]
        if not offers:
            return close[:_TOP_ANSWERS]
        # "Flee" gives "leave" a nuance to ask for. Only rarer words are added, so the default top three stay.
        bar = sorted(map(_commonness, offers), reverse=True)[:_TOP_ANSWERS][-1]
        nuanced = (each for each in close if listings[each].implies and _commonness(each) < bar)
        return [*offers, *nuanced] if len(offers) >= _TOP_ANSWERS else offers

    has_home = {meaning_of(sense, cluster) for cluster in modelled.clusters for sense in cluster.senses}
    without_cluster = [each for each in rows_naming if each not in own and each not in has_home]
    synsets = sorted({each.synset for each in (*own, *rows_naming)})
    rules = WordRules(antonym_pairs(wordnet, map(wordnet.synset, synsets)))

    def admitted(head: Meaning, offers: Iterable[Meaning]) -> list[Meaning]:
        is_full_length = head in listings and listings[head].blames
        length = MAX_WORDS - 1 if is_full_length else max(_USUAL_LENGTH, len(own.get(head, ())))
        return list(islice(rules.admit(offers, [head]), min(length, MAX_WORDS - 1)))

    return {head: admitted(head, wanted(head)) for head in own} | {
        each: admitted(each, named_by(each, _CLOSE_PLACES)) for each in without_cluster
    }


def _milder_words(modelled: Vocabulary, thesaurus: Thesaurus) -> Offers:
    """For a sense that ``milder.tsv`` treats, those words, best first, in the senses that the model chose."""
    listed = {contrast.synset: contrast.milder for contrast in read_contrasts()}
    milder: Offers = defaultdict(list)
    for cluster in modelled.clusters:
        members = {each.word: each for each in cluster.senses + cluster.neighbours}
        for sense in cluster.senses:
            milder[meaning_of(sense, cluster)] = [
                meaning_of(members[word], cluster)
                for word, _ in listed.get(str(sense.synset), ())
                if word in members and word not in thesaurus.non_words
            ]
    return milder


def _commonness(meaning: Meaning) -> float:
    return zipf_frequency(meaning.word, "en")
