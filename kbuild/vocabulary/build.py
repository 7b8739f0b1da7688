"""The wide vocabulary, stage by stage."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from kbuild.model import Cluster, Vocabulary
from kbuild.sources.catalog import MODEL, WORDNET
from kbuild.vocabulary.additions import added_members
from kbuild.vocabulary.antonyms import opposed_words
from kbuild.vocabulary.candidates import Pairs
from kbuild.vocabulary.clusters import Draft, answer_lonely_words, choose_neighbours, merge_twins
from kbuild.vocabulary.cues import CUES
from kbuild.vocabulary.dictionaries import Dictionaries
from kbuild.vocabulary.drafts import draft_clusters
from kbuild.vocabulary.inventory import Member, take_inventory
from kbuild.vocabulary.judge import judge_candidates
from kbuild.vocabulary.links import Links
from kbuild.vocabulary.matrices import Values
from kbuild.vocabulary.meanings import Meanings
from kbuild.vocabulary.milder import milder_offers
from kbuild.vocabulary.network import between_synsets
from kbuild.vocabulary.signing import Signatures
from kbuild.vocabulary.spellings import variants_by_word
from kbuild.vocabulary.word_rules import LABEL_WORDS, MAX_WORDS, WordRules
from kbuild.wordnet import Synset, WordNet

log = logging.getLogger(__name__)


def make_vocabulary(wordnet: WordNet, synsets: Iterable[Synset], dictionaries: Dictionaries) -> Vocabulary:
    """Clusters for the words of ``synsets``, among which there have to be some labelled pairs."""
    log.info("Linking the words of the wide vocabulary")
    inventory = take_inventory(wordnet, synsets, dictionaries)
    inventory = replace(
        inventory, members=inventory.members + added_members(inventory, dictionaries.wiktionary)
    )
    meanings = Meanings(Links(inventory, dictionaries))
    return assemble(meanings, *judge_candidates(meanings))


def assemble(meanings: Meanings, pairs: Pairs, fit: Values) -> Vocabulary:
    links = meanings.links
    inventory, dictionaries = links.inventory, links.dictionaries
    rules = WordRules(opposed_words(links) | inventory.spellings)
    drafts = draft_clusters(meanings, pairs, fit, milder_offers(meanings, pairs, fit), rules)
    for draft in drafts:
        choose_neighbours(draft, rules)
    drafts = merge_twins(drafts, rules)
    answer_lonely_words(drafts, rules)
    drafts = _in_use(drafts, inventory.wordnet) + _name_drafts(inventory.names, rules)

    signatures = Signatures(meanings, between_synsets(links, pairs, fit))
    coarse = {each.entry.word for each in dictionaries.wiktionary if not CUES.coarse.isdisjoint(each.labels)}
    clusters = [
        Cluster(
            source=WORDNET.id,
            key=draft.core,
            label=_label(draft, inventory.wordnet.synset(draft.core), coarse),
            pos=draft.members[0].entry.pos,
            senses=tuple(member.sense for member in draft.members),
            core=draft.core,
            neighbours=tuple(member.sense for member in draft.neighbours),
            signature=signatures.of_synset(draft.core),
        )
        for draft in sorted(drafts, key=lambda draft: draft.core)
    ]
    words = {member.word for draft in drafts for member in draft.members}
    sources = (WORDNET, *dictionaries.sources, MODEL)
    return Vocabulary(
        tuple(clusters), sources, signatures.of_words, variants_by_word(inventory.spellings, words)
    )


def _in_use(drafts: list[Draft], wordnet: WordNet) -> list[Draft]:
    """The drafts that have two words, are somebody's neighbour, or keep a word there to be compared."""
    # Merging has replaced some members, and a neighbour has to be the member that its own cluster holds.
    held = {
        (member.word, synset): member for each in drafts for member in each.members for synset in each.synsets
    }
    for draft in drafts:
        draft.neighbours = [held[member.word, member.synset] for member in draft.neighbours]
    offered = {member for draft in drafts for member in draft.neighbours}
    kept = [draft for draft in drafts if len(draft.words) > 1 or draft.members[0] in offered]
    present = {member.entry for draft in kept for member in draft.members}
    for draft in sorted(drafts, key=lambda draft: -draft.demand):
        member = draft.members[0]
        if (
            member.entry not in present
            and wordnet.synset(draft.core).lexicographer_file in CUES.judging_files
        ):
            present.add(member.entry)
            kept.append(draft)
    return kept


def _name_drafts(names: list[Member], rules: WordRules) -> list[Draft]:
    by_synset = defaultdict(list)
    for name in sorted(names, key=lambda name: -name.usage):
        by_synset[name.synset].append(name)
    drafts = [Draft([synset], list(rules.admit(same, []))[:MAX_WORDS]) for synset, same in by_synset.items()]
    return [draft for draft in drafts if len(draft.members) > 1]


def _label(draft: Draft, core: Synset, coarse: set[str]) -> str:
    """The words that call this meaning to mind soonest, and give no offence."""

    def aptness(member: Member) -> float:
        is_usual = member.word == core.words[0]
        return member.usage + math.log10(member.likelihood) / 2 + is_usual - 1.5 * (member.word in coarse)

    words = sorted(draft.members, key=aptness, reverse=True) + sorted(
        draft.neighbours[:4], key=aptness, reverse=True
    )
    return ", ".join(member.word for member in words[:LABEL_WORDS])
