"""The wide vocabulary, in two modules: what choosing a word needs, and its alignment, which can wait."""

from base64 import b64encode
from itertools import chain, count, product

from kbuild.mapper.dictionary import CLUSTER_CLASSES
from kbuild.mapper.keywords import hints
from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import name, word_name
from kbuild.mapper.senses import SenseWriter
from kbuild.mapper.turtle import Properties, english, string, strings
from kbuild.model import Cluster, Pos, Sense, Vocabulary


def write_vocabulary(lexicon: Lexicon, vocabulary: Vocabulary) -> None:
    senses = SenseWriter(lexicon)
    parts_of_speech: dict[str, list[Pos]] = {}
    for cluster, label in zip(vocabulary.clusters, _distinct_labels(vocabulary), strict=True):
        subject = _cluster_name(cluster)
        properties: Properties = {
            "kb:pos": string(cluster.pos),
            "kb:member": sorted(map(_sense_name, (*cluster.senses, *cluster.neighbours))),
            "kb:signature": _signature(cluster.signature),
            "kb:hint": strings(hints(lexicon.wordnet, cluster)),
            "kb:cue": strings(cluster.cues),
            "kb:source": name("source", cluster.credited_source),
        }
        lexicon.turtle.individual(subject, CLUSTER_CLASSES, label, properties)
        for sense in cluster.senses:
            synset = lexicon.synset(sense.synset) if sense.synset else None
            senses.write(_sense_name(sense), sense, cluster.pos, subject, {"kb:synset": synset})
            if cluster.pos not in parts_of_speech.setdefault(sense.word, []):
                parts_of_speech[sense.word].append(cluster.pos)
    for word, spellings in sorted(vocabulary.variants.items()):
        for pos in parts_of_speech.get(word, ()):
            for spelling in spellings:
                lexicon.turtle.add(word_name(word, pos), {"skos:hiddenLabel": english(spelling)})
    for word, signature in sorted(vocabulary.word_signatures.items()):
        # A signature belongs to a spelling, so one of the word's entries is enough to carry it.
        known_as = parts_of_speech.get(word) or [lemma.pos for lemma in lexicon.wordnet.lemmas(word)]
        entry = lexicon.word(word, known_as[0] if known_as else Pos.NOUN)
        lexicon.turtle.add(entry, {"kb:signature": _signature(signature)})


def write_alignment(lexicon: Lexicon, vocabulary: Vocabulary) -> None:
    for cluster, label in zip(vocabulary.clusters, _distinct_labels(vocabulary), strict=True):
        subject = _cluster_name(cluster)
        properties: Properties = {
            "kb:core": lexicon.linked_synset(cluster.core),
            "kb:place": string(cluster.place or f"synset {cluster.core}"),
        }
        lexicon.turtle.individual(subject, CLUSTER_CLASSES, label, properties)
        for sense in cluster.senses:
            lexicon.linked_synset(sense.synset)
        if cluster.core and (concept_class := lexicon.concept_class(cluster.core)):
            lexicon.turtle.add(concept_class, {"kb:nearSynonyms": subject})


def _cluster_name(cluster: Cluster) -> str:
    return name("cluster", cluster.source, cluster.key)


def _sense_name(sense: Sense) -> str:
    return name("sense", sense.word, str(sense.synset))


def _signature(bits: bytes) -> str | None:
    return f'"{b64encode(bits).decode()}"' if bits else None


def _distinct_labels(vocabulary: Vocabulary) -> list[str]:
    """The labels, numbered where one word would show two alike: nothing else in `pick` tells them apart."""
    taken: set[tuple[str, str]] = set()
    labels = []
    for cluster in vocabulary.clusters:
        words = [sense.word for sense in cluster.senses]
        choices = chain([cluster.label], (f"{cluster.label} ({number})" for number in count(2)))
        label = next(each for each in choices if taken.isdisjoint(product([each], words)))
        taken.update(product([label], words))
        labels.append(label)
    return labels
