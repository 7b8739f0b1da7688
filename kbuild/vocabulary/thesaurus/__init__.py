"""Our own lists of near-synonyms for the commonest and the harshest words, which overrule the model's."""

from kbuild.model import Vocabulary
from kbuild.vocabulary.thesaurus.clusters import regroup
from kbuild.vocabulary.thesaurus.listings import Thesaurus
from kbuild.vocabulary.thesaurus.offers import complete_offers
from kbuild.vocabulary.thesaurus.senses import senses_meant
from kbuild.wordnet import WordNet


def apply_thesaurus(modelled: Vocabulary, thesaurus: Thesaurus, wordnet: WordNet) -> Vocabulary:
    offers = senses_meant(thesaurus, modelled, wordnet)
    return regroup(modelled, thesaurus, complete_offers(offers, thesaurus, modelled, wordnet), wordnet)
