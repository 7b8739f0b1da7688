"""The parts of everyday things, which texts seldom state: those that WordNet lists, and those that kin have.

No text says that a moose has legs. But many say it of other deer and mammals, and few of fish.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import networkx as nx
import numpy as np

from kbuild.attributes.data import listed, table
from kbuild.attributes.features import ATTRIBUTES, DEFINED, VALUE, WITH, Features, Floats
from kbuild.attributes.senses.inventory import common_senses, usual_shares
from kbuild.english.frequency import commonness
from kbuild.model.attributes import AttributeKind, AttributeLink, LinkBasis
from kbuild.wordnet import Relation, WordNet

MAX_LISTED, MAX_INHERITED = 12, 7
MIN_SHARE = 0.45
"""Of a thing's well-described kin, so many must be seen with a part."""

_MIN_USES_OF_A_SENSE = 0.2
_MIN_COMMONNESS = 2.2
_MIN_HOLDERS = 3
# A noun that is seen with so many parts is half described.
_HALF_DESCRIBED = 6
# A class takes after its parent as if that were so many more described members.
_SAY_OF_PARENT = 3.0
_MAX_VOICE = 3.0
# A part that WordNet gives a class must be seen with this share of the kin: clothes have no wardrobe.
_MIN_SHARE_OF_LISTED = 0.08


def everyday_senses(noun: str, main: str | None, wordnet: WordNet) -> list[str]:
    """The common senses in which a noun is a thing with parts."""
    lemmas = common_senses(noun, wordnet)
    if noun not in wordnet.synset(lemmas[0].synset).names:
        return []
    shares = dict(zip((lemma.synset for lemma in lemmas), usual_shares(noun, wordnet, lemmas), strict=True))
    senses = sorted(shares, key=lambda sense: (sense != main, -shares[sense]))
    senses = [sense for sense in senses if sense == main or shares[sense] >= _MIN_USES_OF_A_SENSE]
    return [sense for sense in senses if _field(sense, wordnet) in listed("links", "things")][:2]


class PartFinder:
    def __init__(
        self,
        things: Mapping[str, Sequence[str]],
        mined: Mapping[str, Sequence[AttributeLink]],
        features: Features,
        wordnet: WordNet,
    ) -> None:
        """``things`` has each noun's everyday senses."""
        self._wordnet = wordnet
        self._tree = self._taxonomy({sense for senses in things.values() for sense in senses})
        self._listed = {node: self._meronyms(node) for node in self._tree}
        self._holders: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        """By class and part, how many members have each sense of the part."""
        for link in (link for links in mined.values() for link in links):
            if link.kind is AttributeKind.PART and link.synset and link.concept_synset in self._tree:
                for node in (link.concept_synset, *nx.ancestors(self._tree, link.concept_synset)):
                    self._holders[str(node), link.attribute][link.synset] += 1
        shared = {word for (_, word), senses in self._holders.items() if senses.total() >= _MIN_HOLDERS}
        shared |= {
            link.attribute for links in self._listed.values() for link in links if " " not in link.attribute
        }
        self._common_to = {key for key in self._holders if self._is_common_to(*key)}
        self._words = sorted(shared - listed("links", "not_inherited"))
        self._columns = {word: column for column, word in enumerate(self._words)}
        self._shares = self._kin_shares(things, features)

    def parts(self, sense: str) -> Iterator[AttributeLink]:
        """WordNet's own parts of a sense, then the likeliest that it inherits. A word may come twice."""
        if sense not in self._tree:
            return
        own = self._listed[sense][:MAX_LISTED]
        above = list(nx.bfs_tree(self._tree, sense, reverse=True))[1:]
        ranked = sorted(
            [*self._handed_down(sense, above), *self._of_kin(sense, above)], key=lambda each: -each[0]
        )
        # A window is no part of a window, in whatever sense.
        taken = {word for node in above for word in self._wordnet.synset(node).words[:1]}
        taken |= {link.attribute for link in own}
        inherited: dict[str, AttributeLink] = {}
        for _, link in ranked:
            if link.attribute not in taken and link.synset not in (sense, *above):
                inherited.setdefault(link.attribute, link)
        for link in [*own, *list(inherited.values())[:MAX_INHERITED]]:
            yield replace(link, concept_synset=sense)

    def _handed_down(self, sense: str, above: list[str]) -> Iterator[tuple[float, AttributeLink]]:
        for node in above:
            for link in self._listed[node]:
                if (share := self._share(sense, link.attribute)) >= _MIN_SHARE_OF_LISTED:
                    yield share + MIN_SHARE, replace(link, basis=LinkBasis.INHERITED, inherited_from=node)

    def _of_kin(self, sense: str, above: list[str]) -> Iterator[tuple[float, AttributeLink]]:
        shares = self._shares[sense]
        for column in np.flatnonzero(shares >= MIN_SHARE):
            word = self._words[column]
            for node in above:
                if (node, word) in self._common_to:
                    synset = self._holders[node, word].most_common(1)[0][0]
                    link = AttributeLink(word, AttributeKind.PART, synset=synset, basis=LinkBasis.INHERITED)
                    yield float(shares[column]), replace(link, inherited_from=node)
                    break

    def _is_common_to(self, node: str, word: str) -> bool:
        """Whether enough of a class's members have a part, and not all of them in one branch."""
        total = self._holders[node, word].total()
        branches = (self._holders.get((child, word)) for child in self._tree[node])
        return total >= _MIN_HOLDERS and all(each.total() < total for each in branches if each)

    def _share(self, sense: str, word: str) -> float:
        return float(self._shares[sense][self._columns[word]]) if word in self._columns else 0.0

    def _taxonomy(self, senses: Collection[str]) -> "nx.DiGraph[str]":
        """From parents to children, without the classes that are too general to have parts in common."""
        tree: nx.DiGraph[str] = nx.DiGraph()
        nodes = sorted({above for sense in senses for above in self._wordnet.ancestors(sense)})
        tree.add_nodes_from(nodes)
        tree.add_edges_from(
            (parent, node) for node in nodes for parent in self._wordnet.synset(node).hypernyms
        )
        general = [
            lemma.synset for key in table("links")["too_general"] if (lemma := self._wordnet.lemma(key))
        ]
        tree.remove_nodes_from([each for top in general for each in self._wordnet.ancestors(top)])
        return tree

    def _meronyms(self, node: str) -> list[AttributeLink]:
        """The best known first. Meat is left out: WordNet makes *duck* a part of a duck."""
        whole, named = self._wordnet.synset(node), {}
        for part in map(self._wordnet.synset, whole.related(Relation.PART)):
            fields = _field(node, self._wordnet), _field(part.id, self._wordnet)
            names = [name for name in part.names if name.islower() and commonness(name) >= _MIN_COMMONNESS]
            if names and fields[1] in listed("links", "parts") and fields != ("animal", "food"):
                named[names[0]] = part.id
        return [
            AttributeLink(
                name, AttributeKind.PART, synset=named[name], basis=LinkBasis.WORDNET, source="wordnet"
            )
            for name in sorted(named, key=commonness, reverse=True)
        ]

    def _kin_shares(self, things: Mapping[str, Sequence[str]], features: Features) -> dict[str, Floats]:
        """For each class and part, the share of its members that are seen with the part, by any pattern."""
        nouns = [noun for noun, senses in things.items() if senses and senses[0] in self._tree]
        rows, columns = features.rows(nouns), features.rows(self._words)
        counts = features.pooled(*ATTRIBUTES, WITH, rows=rows) + 2 * features.pooled(DEFINED, rows=rows)
        counts = (counts + 0.5 * features.pooled(VALUE).T.tocsr()[rows])[:, columns].toarray()
        # One sighting says less of a noun that is seen with everything.
        seen = counts / (counts + 0.5 + 0.02 * counts.sum(axis=1, keepdims=True))
        described = seen.sum(axis=1) / (seen.sum(axis=1) + _HALF_DESCRIBED)
        # Upwards: each branch has one voice, so that guns alone cannot give every weapon a barrel.
        sums: dict[str, Floats] = {node: np.zeros(len(self._words), np.float32) for node in self._tree}
        voices = dict.fromkeys(self._tree, 0.0)
        for noun, own, voice in zip(nouns, seen, described, strict=True):
            sums[things[noun][0]] += own
            voices[things[noun][0]] += voice
        order = list(nx.topological_sort(self._tree))
        for node in reversed(order):
            scale = _MAX_VOICE / (_MAX_VOICE + voices[node])
            for parent in self._tree.predecessors(node):
                sums[parent] += scale * sums[node]
                voices[parent] += scale * voices[node]
        # Downwards: a class of which little is known takes after its parents.
        shares: dict[str, Floats] = {}
        for node in order:
            parents = [shares[parent] for parent in self._tree.predecessors(node)]
            prior = np.mean(parents, axis=0) if parents else 0
            shares[node] = (sums[node] + _SAY_OF_PARENT * prior) / (voices[node] + _SAY_OF_PARENT)
        return shares


def _field(synset: str, wordnet: WordNet) -> str:
    return wordnet.synset(synset).lexicographer_file.removeprefix("noun.")
