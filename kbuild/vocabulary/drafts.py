"""A draft cluster for each synset, with the offers that are good enough to consider."""

from collections import defaultdict

import numpy as np
from scipy import sparse

from kbuild.vocabulary.candidates import Pairs
from kbuild.vocabulary.clusters import POOR_FIT, Draft, Offer
from kbuild.vocabulary.inventory import KNOWN_WORD, Member
from kbuild.vocabulary.matrices import Sparse, Values, best_in_groups
from kbuild.vocabulary.meanings import BLAMES, Meanings
from kbuild.vocabulary.word_rules import MAX_WORDS, WordRules

_MAX_MEMBERS = 12
_MAX_OFFERS = 2 * MAX_WORDS
# Above any judged fit, so that a full cluster keeps its milder words.
_LISTED_FIT = 1.2
_LESS_BLAME = 0.15
_MILDER_BONUS = 0.12
_WRONG_KIND_PENALTY = 0.2


def draft_clusters(
    meanings: Meanings, pairs: Pairs, fit: Values, milder: Sparse, rules: WordRules
) -> list[Draft]:
    links, inventory = meanings.links, meanings.links.inventory
    members: dict[str, list[Member]] = defaultdict(list)
    for member in sorted(inventory.members, key=lambda member: -member.usage):
        members[member.synset].append(member)
    drafts = [
        Draft([synset], list(rules.admit(members[synset], []))[:_MAX_MEMBERS], blames=blame > BLAMES)
        for synset, blame in zip(inventory.synset_rows, meanings.blame.tolist(), strict=True)
    ]
    placed = {member for draft in drafts for member in draft.members}

    # The judge holds a change of attitude against a pair, but offering one is what the clusters are for.
    relief = meanings.blame[pairs.synsets] - meanings.blame[links.synset_of[pairs.members]]
    is_listed = milder.max(axis=1).toarray() == 1
    is_milder = (relief > _LESS_BLAME) | is_listed[pairs.synsets] & ~is_listed[links.synset_of[pairs.members]]
    fit = fit + _MILDER_BONUS * is_milder
    is_person = np.array([synset.lexicographer_file == "noun.person" for synset in inventory.synsets])
    # A bungler is no blunder, however alike their glosses are.
    fit[is_person[pairs.synsets] != is_person[links.synset_of[pairs.members]]] -= _WRONG_KIND_PENALTY
    offers = sparse.csr_array((fit, pairs), shape=milder.shape).maximum(milder * _LISTED_FIT).tocoo()
    is_known = np.array([member.commonness >= KNOWN_WORD for member in inventory.members])
    offers.data *= is_known[offers.col]
    # Of two words that fit as well, the commoner is the more use.
    worth = offers.data + 0.08 * meanings.usage[offers.col].clip(max=3.5)
    for at in best_in_groups(offers.row, worth, _MAX_OFFERS):
        if offers.data[at] >= POOR_FIT and (member := inventory.members[offers.col[at]]) in placed:
            drafts[offers.row[at]].offers.append(Offer(member, float(offers.data[at])))
    return drafts
