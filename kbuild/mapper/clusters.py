"""Clusters, whatever their source, and the module that aligns the wide vocabulary's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from kbuild.mapper.distinctions import DistinctionWriter
from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import name
from kbuild.mapper.senses import SenseWriter
from kbuild.mapper.turtle import Properties, english, string
from kbuild.model import ALL_WORDS, Cluster, ClusterGroup, Meaning, PeripheralConcept, Sense, Vocabulary

_CLASSES = "kb:Cluster, ontolex:LexicalConcept"
_TITLE_WORDS = 3


def write_dictionary(lexicon: Lexicon, clusters: Sequence[Cluster], groups: Sequence[ClusterGroup]) -> None:
    writer = _ClusterWriter(lexicon, {})
    for cluster in clusters:
        writer.write(cluster, f"{cluster.source}: {cluster.key}")
        lexicon.turtle.add(_cluster_name(cluster), {"kb:heading": string(cluster.label)})
        _align(lexicon, cluster)
    for group in groups:
        members = sorted(group.clusters)
        label = " + ".join(f"{source}: {key}" for source, key in members)
        grouped = [name("cluster", *member) for member in members]
        lexicon.turtle.individual(
            name("group", *members[0]), "kb:ClusterGroup", label, {"kb:groups": grouped}
        )


def write_vocabulary(lexicon: Lexicon, vocabulary: Vocabulary) -> None:
    writer = _ClusterWriter(lexicon, vocabulary.variants)
    for cluster, title in _titled(vocabulary.clusters):
        writer.write(cluster, title)


def write_alignment(lexicon: Lexicon, vocabulary: Vocabulary) -> None:
    """What choosing a word does not need."""
    for cluster, title in _titled(vocabulary.clusters):
        if _align(lexicon, cluster):
            lexicon.turtle.individual(_cluster_name(cluster), _CLASSES, title, {})


class _ClusterWriter:
    def __init__(self, lexicon: Lexicon, variants: Mapping[str, Sequence[str]]) -> None:
        self._lexicon, self._turtle = lexicon, lexicon.turtle
        self._senses, self._distinctions = SenseWriter(lexicon, variants), DistinctionWriter(lexicon)

    def write(self, cluster: Cluster, title: str) -> None:
        subject = _cluster_name(cluster)
        said_of = defaultdict(list)
        for distinction in cluster.distinctions:
            said_of[distinction.word].append(self._distinctions.write(distinction, cluster, subject))
        concepts = [*cluster.concepts, *(each.concept for each in cluster.distinctions if each.concept)]
        concerns = (each for concept in concepts for each in self._distinctions.concepts(concept, subject))
        members: dict[str, list[str]] = defaultdict(list)
        for sense in cluster.senses:
            member = _sense_name(sense, cluster)
            self._senses.write(member, sense, cluster.pos, subject, said_of[sense.word])
            members[self._membership(sense.closeness, cluster.source)].append(member)
        for meaning, closeness, source in cluster.neighbours:
            members[self._membership(closeness, source)].append(name("sense", *meaning))
        properties: Properties = {
            "kb:pos": string(cluster.pos),
            "kb:core": self._lexicon.synset(cluster.core) if cluster.core else None,
            "kb:precedence": int(cluster.precedence),
            "kb:definition": english(cluster.definition),
            "kb:coreName": string(cluster.core_label),
            "kb:member": list(chain.from_iterable(members.values())),
            **members,
            "kb:concerns": list(dict.fromkeys(concerns)),
            "kb:distinction": list(dict.fromkeys(said_of[ALL_WORDS])),
            "kb:source": name("source", cluster.source),
            "kb:place": string(cluster.place),
        }
        self._turtle.individual(subject, _CLASSES, title, properties)

    def _membership(self, closeness: int, source: str) -> str:
        """A kind of ``kb:member``. An individual for each membership would double the module's size."""
        subject = name("member", source, str(closeness))
        if self._turtle.is_new(subject):
            properties: Properties = {
                "a": "owl:ObjectProperty",
                "rdfs:subPropertyOf": "kb:member",
                "rdfs:label": english(f"member, closeness {closeness} ({source})"),
                "kb:closeness": closeness,
                "dcterms:source": name("source", source),
            }
            self._turtle.add(subject, properties)
        return subject


def _align(lexicon: Lexicon, cluster: Cluster) -> bool:
    """Link its synsets to other wordnets, and put its core in the tree. Whether a class now names it."""
    concepts = (each.concept for each in cluster.distinctions if each.concept)
    aligned: list[Sense | PeripheralConcept] = [*cluster.senses, *cluster.concepts, *concepts]
    for synset in (cluster.core, *(each.synset for each in aligned)):
        lexicon.linked_synset(synset)
    if not cluster.core or all(sense.is_offensive for sense in cluster.senses):
        return False
    concept_class = lexicon.concept_class(cluster.core)
    if concept_class:
        lexicon.turtle.add(concept_class, {"kb:nearSynonyms": _cluster_name(cluster)})
    return bool(concept_class)


def _cluster_name(cluster: Cluster) -> str:
    own = cluster.senses[0].meaning if cluster.senses else None
    return name("cluster", cluster.source, *(own or [cluster.key]))


def _sense_name(sense: Sense, cluster: Cluster) -> str:
    return name("sense", *(sense.meaning or (cluster.source, cluster.key, sense.word)))


def _titled(clusters: Sequence[Cluster]) -> Iterator[tuple[Cluster, str]]:
    """A title is the word and its closest inoffensive ones, numbered if two of the word's are alike."""
    senses: dict[Meaning | None, Sense] = {each.meaning: each for one in clusters for each in one.senses}
    taken = set()
    for cluster in clusters:
        offered = (senses[each.meaning] for each in cluster.neighbours)
        shown = [*cluster.senses, *(each for each in offered if not each.is_offensive)][:_TITLE_WORDS]
        words = ", ".join(each.spelling or each.word for each in shown)
        titles = chain([words], (f"{words} ({number})" for number in count(2)))
        title = next(each for each in titles if each not in taken)
        taken.add(title)
        yield cluster, title
