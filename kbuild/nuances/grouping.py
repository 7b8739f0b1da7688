"""Clusters of different dictionaries that treat the same sense."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from kbuild.model import Cluster, ClusterGroup, Sense
from kbuild.wordnet.database import Relation, WordNet

_LEAST_OVERLAP = 0.6


def group_clusters(clusters: Sequence[Cluster], wordnet: WordNet) -> tuple[ClusterGroup, ...]:
    """Groups in which every two clusters match, the best first. A mere chain would join distant meanings."""
    import networkx  # Only a build groups, and `extract` need not wait for it.

    by_name = {(cluster.source, cluster.key): cluster for cluster in clusters}
    holders = defaultdict(list)
    for name, cluster in sorted(by_name.items()):
        for sense in cluster.senses:
            holders[sense.word, cluster.pos].append(name)
    graph = networkx.Graph()
    for one, other in {pair for names in holders.values() for pair in combinations(names, 2)}:
        if one[0] != other[0] and (score := _match(by_name[one], by_name[other], wordnet)):
            graph.add_edge(one, other, weight=round(100 * score))
        elif _same_core(by_name[one], by_name[other]):
            graph.add_edge(one, other, weight=0)

    def merit(names: list[tuple[str, str]]) -> int:
        return int(graph.subgraph(names).size("weight"))

    groups = []
    for clique in sorted(sorted(map(sorted, networkx.find_cliques(graph))), key=merit, reverse=True):
        if merit(free := [name for name in clique if name in graph]):
            groups.append(tuple(free))
            graph.remove_nodes_from(free)
    return tuple(map(ClusterGroup, sorted(groups)))


def _same_core(one: Cluster, other: Cluster) -> bool:
    return one.core is not None and one.core == other.core


def _match(one: Cluster, other: Cluster, wordnet: WordNet) -> float:
    """How well two clusters match; 0 if they treat different senses."""
    ours, theirs = ({sense.word: sense for sense in cluster.senses} for cluster in (one, other))
    shared = {word for word in ours.keys() & theirs.keys() if _agree(ours[word], theirs[word], wordnet)}
    headings = {one.senses[0].word, other.senses[0].word}
    overlap = len(shared) / min(len(ours), len(theirs))
    same_heading = len(headings) == 1 and headings <= shared
    mostly_within = overlap >= _LEAST_OVERLAP and not headings.isdisjoint(shared)
    if not (_same_core(one, other) or (len(shared) > 1 and (same_heading or mostly_within))):
        return 0
    return _same_core(one, other) + same_heading + overlap + len(shared) / len(ours | theirs)


def _agree(one: Sense, other: Sense, wordnet: WordNet) -> bool:
    if one.synset is None or other.synset is None:
        return True
    close = wordnet.synset(one.synset).related(
        Relation.HYPERNYM, Relation.HYPONYM, Relation.VERB_GROUP, Relation.SIMILAR
    )
    return other.synset in (one.synset, *close) or not set(one.sense_keys).isdisjoint(other.sense_keys)
