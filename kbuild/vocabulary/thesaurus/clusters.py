"""Giving each listed sense a cluster of its own, ahead of those that the model made for its word."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from kbuild.model import Cluster, Pos, Sense, Vocabulary
from kbuild.sources.catalog import WORDNET
from kbuild.vocabulary.inventory import sense_keys
from kbuild.vocabulary.thesaurus.listings import Listing, Meaning, Offers, Thesaurus, meaning_of
from kbuild.vocabulary.word_rules import LABEL_WORDS
from kbuild.wordnet import WordNet
from kbuild.wordnet.likelihood import likelihood

# The thesaurus gives only the order of a word's senses, so each weighs this much of the one before.
_NEXT_SENSE = 0.6
# The gaps that these leave, from 51 to 99 and above 900, are for the dictionaries' clusters.
_LISTED_SHARE = 900
_LEAST_LISTED = 100
_MOST_UNLISTED = 50
_NEIGHBOURS_OF_A_RARE_SENSE = 3


def regroup(modelled: Vocabulary, thesaurus: Thesaurus, offers: Offers, wordnet: WordNet) -> Vocabulary:
    senses = _senses(modelled, thesaurus, offers, wordnet)
    listed = {head.word for head in thesaurus.listings}
    # Where a word's everyday senses have no near-synonym, a far-fetched one must not answer for it.
    silent = listed - {head.word for head in thesaurus.listings if offers[head]}
    offers = offers | {
        each: [] for each, sense in senses.items() if each.word in silent or not sense.likelihood
    }
    clusters = {cluster.key: cluster for cluster in _remainders(modelled, senses, offers, listed)}
    signatures = {
        sense.synset: cluster.signature for cluster in modelled.clusters for sense in cluster.senses
    }
    for head, others in sorted(offers.items()):
        listing = thesaurus.listings.get(head, Listing())
        # The synset's name stays in use, even when the thesaurus has taken all its words.
        key = f"{head.synset} {head.word}" if head.synset in clusters else head.synset
        signed = (signatures.get(each.synset) for each in [head, *others] if senses[head].likelihood)
        clusters[key] = Cluster(
            source=WORDNET.id,
            key=key,
            label=", ".join(each.word for each in [head, *others][:LABEL_WORDS]),
            pos=head.pos,
            senses=(senses[head],),
            core=head.synset,
            neighbours=tuple(senses[each] for each in others),
            signature=next(filter(None, signed), b""),
            hints=listing.implies if head in thesaurus.listings else None,
            cues=listing.cues,
            milder=listing.milder,
        )
    return replace(modelled, clusters=tuple(clusters[key] for key in sorted(clusters)))


def _senses(
    modelled: Vocabulary, thesaurus: Thesaurus, offers: Offers, wordnet: WordNet
) -> dict[Meaning, Sense]:
    """The model's senses and the new ones, each with its likelihood."""
    senses = {meaning_of(sense, cluster): sense for cluster in modelled.clusters for sense in cluster.senses}
    for head in offers:
        if head not in senses:
            word, synset = head.word, head.synset
            senses[head] = Sense(
                word, synset, sense_keys(wordnet, word, synset), likelihood(wordnet, word, synset)
            )
    listed = defaultdict(list)
    for head in thesaurus.listings:
        listed[head.word].append(head)

    def share(meaning: Meaning, modelled_share: int) -> int:
        if heads := listed.get(meaning.word):
            if meaning in heads:
                return _shares(len(heads))[heads.index(meaning)]
            return max(1, modelled_share * _MOST_UNLISTED // 1000)
        if meaning.word in thesaurus.non_words or _is_only_an_inflection(meaning.word, wordnet):
            return 0
        return min(modelled_share, _LISTED_SHARE)

    return {each: replace(sense, likelihood=share(each, sense.likelihood)) for each, sense in senses.items()}


def _is_only_an_inflection(word: str, wordnet: WordNet) -> bool:
    """A list may offer "children", but whoever asks about it means "child"."""
    return not wordnet.lemmas(word) and any(wordnet.base_forms(word, pos) for pos in Pos)


def _shares(count: int) -> list[int]:
    weights = [_NEXT_SENSE**place for place in range(count)]
    spare = max(_LISTED_SHARE - count * _LEAST_LISTED, _LEAST_LISTED)
    return [_LEAST_LISTED + round(spare * weight / sum(weights)) for weight in weights]


def _remainders(
    modelled: Vocabulary, senses: Mapping[Meaning, Sense], moved: Offers, listed_words: set[str]
) -> Iterator[Cluster]:
    """The model's clusters, for the senses that have none of their own now."""
    offered = {each for others in moved.values() for each in others}
    for cluster in modelled.clusters:
        members = [meaning_of(each, cluster) for each in cluster.senses + cluster.neighbours]
        staying = [each for each in members[: len(cluster.senses)] if each not in moved]
        others = [each for each in members if senses[each].likelihood and each not in staying]
        if all(each.word in listed_words for each in staying):
            others = others[:_NEIGHBOURS_OF_A_RARE_SENSE]
            if offered.isdisjoint(staying):
                # No sentence and no other word should lead to a sense that the thesaurus passed over.
                cluster = replace(cluster, signature=b"", hints=())
        if staying:
            words = [each.word for each in staying + others]
            usual = [word for word in cluster.label.split(", ") if word in words]
            yield replace(
                cluster,
                label=", ".join(list(dict.fromkeys(usual + words))[:LABEL_WORDS]),
                senses=tuple(senses[each] for each in staying),
                neighbours=tuple(senses[each] for each in others),
            )
