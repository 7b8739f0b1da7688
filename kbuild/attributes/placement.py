"""Where the terms that WordNet lacks go in the tree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import networkx as nx

from kbuild.attributes.kinds import never_attributes
from kbuild.attributes.links import Linker
from kbuild.attributes.senses.inventory import head_noun
from kbuild.model.attributes import Concept


def place_terms(
    concepts: Sequence[Concept], kinds: Mapping[str, Sequence[str]], linker: Linker
) -> list[Concept]:
    """A term goes under its head. One with none goes under what the text calls it: "cells such as podocytes".

    ``kinds`` has those names for each term, the commonest first.
    """
    wordnet = linker.inventory.wordnet
    terms = {concept.word for concept in concepts if not concept.synset}
    tree: nx.DiGraph[str] = nx.DiGraph()
    tree.add_nodes_from(terms)
    for term in sorted(terms, key=lambda term: (len(term.split()), term)):
        head, words = head_noun(term, wordnet), term.split()
        ends = (" ".join(words[start:]) for start in range(1, len(words)))
        named = (kind for kind in kinds.get(term, ()) if kind not in never_attributes())
        for parent in [*ends, *([head] if head else named)]:
            is_known = parent in terms or head_noun(parent, wordnet) == parent
            if is_known and not (parent in tree and nx.has_path(tree, parent, term)):
                tree.add_edge(term, parent)
                break

    def placed(concept: Concept) -> Concept:
        line = list(nx.dfs_preorder_nodes(tree, concept.word))
        if line[-1] in terms:
            parent = None
        else:
            # The term just below the noun tells which sense of it is meant, if the noun is its head.
            parent = linker.main_sense(line[-2] if linker.inventory.heads[line[-2]] == line[-1] else line[-1])
        return replace(
            concept, parent=parent, parent_term=next((each for each in line[1:] if each in terms), None)
        )

    return [placed(concept) if concept.word in terms else concept for concept in concepts]
