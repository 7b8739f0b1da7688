"""Giving each listed sense a cluster of its own, ahead of those that the model made for its word."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kbuild.model import Cluster, Sense, Vocabulary
from kbuild.sources.catalog import WORDNET
from kbuild.vocabulary.thesaurus.listings import Listing, Meaning, Offers, Thesaurus, meaning_of
from kbuild.wordnet import WordNet
from kbuild.wordnet.likelihood import likelihood

# The thesaurus gives only the order of a word's senses. Each has this part of the likelihood of the last.
_NEXT_SENSE = 0.6
# The gaps that these leave, from 51 to 99 and above 900, are for the dictionaries' clusters.
_LISTED_SHARE = 900
_LEAST_LISTED = 100
_MOST_UNLISTED = 50
_LABEL_WORDS = 3
_NEIGHBOURS_OF_A_RARE_SENSE = 4


def regroup(modelled: Vocabulary, thesaurus: Thesaurus, offers: Offers, wordnet: WordNet) -> Vocabulary:
    senses = _senses(modelled, thesaurus, offers, wordnet)
    listed_words = {head.word for head in thesaurus.listings}
    silent_words = listed_words - {head.word for head in thesaurus.listings if offers[head]}
    # Where a word's everyday senses have no near-synonym, a far-fetched one must not answer for it.
    silent_words |= thesaurus.non_words
    offers = offers | {each: [] for each in senses if each.word in silent_words}
    remaining = list(_remainders(modelled, senses, offers, listed_words))
    signatures = {
        sense.synset: cluster.signature for cluster in modelled.clusters for sense in cluster.senses
    }
    taken = {cluster.key for cluster in remaining}
    clusters = []
    for head, others in sorted(offers.items()):
        listing = thesaurus.listings.get(head, Listing())
        key = f"{head.synset} {head.word}" if head.synset in taken else head.synset
        taken.add(key)
        cluster = Cluster(
            source=WORDNET.id,
            key=key,
            label=", ".join(each.word for each in [head, *others][:_LABEL_WORDS]),
            pos=head.pos,
            senses=(senses[head],),
            core=head.synset,
            neighbours=tuple(senses[each] for each in others),
            signature=next(filter(None, (signatures.get(each.synset) for each in [head, *others])), b""),
            hints=listing.implies if head in thesaurus.listings else None,
            cues=listing.cues,
        )
        clusters.append(cluster)
    words = {meaning.word for meaning in senses}
    variants = {word: spellings for word, spellings in modelled.variants.items() if word in words}
    ordered = sorted(clusters + remaining, key=lambda cluster: cluster.key)
    return replace(modelled, clusters=tuple(ordered), variants=variants)


def _senses(
    modelled: Vocabulary, thesaurus: Thesaurus, offers: Offers, wordnet: WordNet
) -> dict[Meaning, Sense]:
    """Every sense that stays or is new, with its likelihood."""
    offered = {each for others in offers.values() for each in others}
    senses = {
        meaning_of(sense, cluster): sense
        for cluster in modelled.clusters
        for sense in cluster.senses
        if sense.word not in thesaurus.non_words or meaning_of(sense, cluster) in offered
    }
    for head in offers:
        if head not in senses:
            keys = tuple(lemma.key for lemma in wordnet.lemmas(head.word) if lemma.synset == head.synset)
            senses[head] = Sense(head.word, head.synset, keys, likelihood(wordnet, head.word, head.synset))
    listed = defaultdict(list)
    for head in thesaurus.listings:
        listed[head.word].append(head)
    shares = {
        head: share
        for heads in listed.values()
        for head, share in zip(heads, _shares(len(heads)), strict=True)
    }
    for meaning, sense in senses.items():
        if meaning.word in listed:
            unlisted = max(1, sense.likelihood * _MOST_UNLISTED // 1000)
            senses[meaning] = replace(sense, likelihood=shares.get(meaning, unlisted))
        elif sense.likelihood > _LISTED_SHARE:
            senses[meaning] = replace(sense, likelihood=_LISTED_SHARE)
    return senses


def _shares(count: int) -> list[int]:
    weights = [_NEXT_SENSE**place for place in range(count)]
    spare = max(_LISTED_SHARE - count * _LEAST_LISTED, _LEAST_LISTED)
    return [_LEAST_LISTED + round(spare * weight / sum(weights)) for weight in weights]


def _remainders(
    modelled: Vocabulary, senses: dict[Meaning, Sense], moved: Offers, listed_words: set[str]
) -> Iterator[Cluster]:
    """The model's clusters, for the senses that have none of their own now."""
    for cluster in modelled.clusters:
        members = [meaning_of(each, cluster) for each in cluster.senses + cluster.neighbours]
        staying = [each for each in members[: len(cluster.senses)] if each in senses and each not in moved]
        others = [each for each in members if each in senses and each not in staying]
        if all(each.word in listed_words for each in staying):
            others = others[:_NEIGHBOURS_OF_A_RARE_SENSE]
        if staying:
            words = [each.word for each in staying + others]
            usual = [word for word in cluster.label.split(", ") if word in words]
            yield replace(
                cluster,
                label=", ".join(list(dict.fromkeys(usual + words))[:_LABEL_WORDS]),
                senses=tuple(senses[each] for each in staying),
                neighbours=tuple(senses[each] for each in others),
            )
