"""The dictionary module: clusters as their sources describe them."""

from collections import defaultdict
from collections.abc import Sequence

from kbuild.mapper.keywords import keywords
from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import digest, name, slug
from kbuild.mapper.senses import SenseWriter
from kbuild.mapper.turtle import Properties, string, strings
from kbuild.model import ALL_WORDS, Cluster, ClusterGroup, Distinction, PeripheralConcept

CLUSTER_CLASSES = "kb:Cluster, ontolex:LexicalConcept"


def write_dictionary(lexicon: Lexicon, clusters: Sequence[Cluster], groups: Sequence[ClusterGroup]) -> None:
    senses = SenseWriter(lexicon)
    for cluster in clusters:
        _write_cluster(lexicon, senses, cluster)
    for group in groups:
        members = sorted(group.clusters)
        label = " + ".join(f"{source}: {key}" for source, key in members)
        grouped = [name("cluster", *member) for member in members]
        lexicon.turtle.individual(
            name("group", *members[0]), "kb:ClusterGroup", label, {"kb:groups": grouped}
        )


def _write_cluster(lexicon: Lexicon, senses: SenseWriter, cluster: Cluster) -> None:
    subject = name("cluster", cluster.source, cluster.key)
    said_of = defaultdict(list)
    for distinction in cluster.distinctions:
        said_of[distinction.word].append(_write_distinction(lexicon, cluster, distinction))
    for concept in cluster.concepts:
        _write_concept(lexicon, cluster, concept)
    members = [name("sense", cluster.source, cluster.key, sense.word) for sense in cluster.senses]
    lexicon.turtle.individual(
        subject,
        CLUSTER_CLASSES,
        f"{cluster.source}: {cluster.key}",
        {
            "kb:pos": string(cluster.pos),
            "kb:core": lexicon.linked_synset(cluster.core),
            "kb:heading": string(cluster.label),
            "kb:coreName": string(cluster.core_label),
            "kb:member": members,
            "kb:distinction": said_of[ALL_WORDS],
            **_provenance(cluster),
        },
    )
    for member, sense in zip(members, cluster.senses, strict=True):
        alignment: Properties = {
            "kb:synset": lexicon.linked_synset(sense.synset),
            "kb:senseKey": strings(sense.sense_keys[:1]),
            "kb:distinction": said_of[sense.word],
        }
        senses.write(member, sense, cluster.pos, subject, alignment)
    if cluster.core and (concept_class := lexicon.concept_class(cluster.core)):
        lexicon.turtle.add(concept_class, {"kb:nearSynonyms": subject})


def _write_distinction(lexicon: Lexicon, cluster: Cluster, distinction: Distinction) -> str:
    concept = distinction.concept
    idea = concept.label if concept else ""
    nuance = _write_concept(lexicon, cluster, concept) if concept else None
    content: tuple[object, ...] = (
        distinction.kind,
        distinction.frequency,
        distinction.strength,
        distinction.degree,
        nuance,
    )
    content += (distinction.condition,) if distinction.condition else ()
    subject = name(
        "distinction", cluster.source, cluster.key, distinction.word, digest(*content, distinction.phrase)
    )
    if lexicon.turtle.is_new(subject):
        level = distinction.frequency or distinction.strength
        properties: Properties = {
            "kb:kind": string(distinction.kind),
            "kb:frequency": string(distinction.frequency),
            "kb:strength": string(distinction.strength),
            "kb:degree": string(distinction.degree),
            "kb:condition": string(distinction.condition),
            "kb:peripheralConcept": nuance,
            "kb:conceptName": string(idea),
            "kb:keyword": strings(
                keywords(lexicon.wordnet, concept, distinction.phrase if lexicon.quotes else "")
            ),
            **_provenance(cluster),
        }
        if lexicon.quotes:
            properties["kb:phrase"] = string(distinction.phrase)
            properties["kb:quote"] = string(distinction.sentence)
            properties["kb:reason"] = string(distinction.reason)
        label = f"{distinction.word}: {distinction.kind}{' of ' if idea else ''}{idea} ({level})"
        lexicon.turtle.individual(subject, f"kb:{distinction.kind.title()}", label, properties)
    return subject


def _write_concept(lexicon: Lexicon, cluster: Cluster, concept: PeripheralConcept) -> str:
    whole = _write_concept(lexicon, cluster, concept.attribute_of) if concept.attribute_of else None
    subject = (
        f"{whole}.{slug(concept.label)}"
        if whole
        else name("nuance", cluster.source, cluster.key, concept.label)
    )
    if lexicon.turtle.is_new(subject):
        properties: Properties = {"kb:synset": lexicon.linked_synset(concept.synset), "kb:attributeOf": whole}
        lexicon.turtle.add(name("cluster", cluster.source, cluster.key), {"kb:concerns": subject})
        lexicon.turtle.individual(subject, "kb:PeripheralConcept", concept.label, properties)
    return subject


def _provenance(cluster: Cluster) -> Properties:
    return {"kb:source": name("source", cluster.source), "kb:place": string(cluster.place)}
