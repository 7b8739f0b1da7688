"""Distinctions, and the peripheral concepts that they are about."""

from kbuild.mapper.keywords import keywords
from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import digest, name, slug
from kbuild.mapper.turtle import Properties, english, string, strings
from kbuild.model import Basis, Cluster, Distinction, DistinctionClass, Origin, PeripheralConcept

_NO_QUOTATION_WORDS = 4
_SHORT_DIGEST = 5


class DistinctionWriter:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._turtle = lexicon.turtle

    def write(self, distinction: Distinction, cluster: Cluster, cluster_name: str) -> str:
        concept, word, kind = distinction.concept, distinction.word, distinction.kind
        nuance = self.concepts(concept, cluster_name)[0] if concept else None
        content = [kind, distinction.frequency, distinction.strength, distinction.degree, nuance]
        content += [distinction.phrase, *filter(None, [distinction.condition])]
        entry = cluster_name.removeprefix("cluster:")
        if distinction.origin and concept:  # A shared concept is said of a sense just once.
            subject = f"distinction:{entry}.{digest(concept.label)[:_SHORT_DIGEST]}"
        else:
            subject = f"distinction:{entry}.{slug(word)}.{digest(*content)}"
        if not self._turtle.is_new(subject):
            return subject
        basis, source, place = distinction.origin or Origin(Basis.STATED, cluster.source, cluster.place)
        phrase, quote, reason = (
            (distinction.phrase, distinction.sentence, distinction.reason)
            if self._lexicon.quotes
            else ("",) * 3
        )
        is_a_ban = kind is DistinctionClass.DISCOURAGED and not distinction.condition
        properties: Properties = {
            "kb:kind": string(kind),
            "kb:frequency": string(distinction.frequency),
            "kb:strength": string(distinction.strength),
            "kb:degree": string(distinction.degree),
            "kb:condition": string(self._condition(distinction.condition)),
            "kb:discourages": english(word) if is_a_ban else None,
            "kb:peripheralConcept": nuance,
            "kb:conceptName": string(concept and concept.label),
            "kb:keyword": strings(keywords(self._lexicon.wordnet, concept, phrase)),
            "kb:basis": string(basis),
            "kb:source": name("source", source),
            "kb:place": string(place),
            "kb:phrase": string(phrase),
            "kb:quote": string(quote),
            "kb:reason": string(reason),
        }
        level = "" if kind.is_advice else f" ({distinction.frequency or distinction.strength})"
        label = f"{word}: {kind}{f' of {concept.label}' if concept else ''}{level}"
        self._turtle.individual(subject, f"kb:{kind.title()}", label, properties)
        return subject

    def _condition(self, text: str) -> str:
        return text if self._lexicon.quotes or len(text.split()) <= _NO_QUOTATION_WORDS else "in some uses"

    def concepts(self, concept: PeripheralConcept, cluster_name: str) -> list[str]:
        """A concept, then those that it is an aspect of."""
        wholes = self.concepts(concept.attribute_of, cluster_name) if concept.attribute_of else []
        within = "nuance:" if concept.is_shared else f"nuance:{cluster_name.removeprefix('cluster:')}."
        subject = (f"{wholes[0]}." if wholes else within) + slug(concept.label)
        if self._turtle.is_new(subject):
            properties: Properties = {
                "kb:synset": self._lexicon.synset(concept.synset) if concept.synset else None,
                "kb:attributeOf": wholes[:1],
            }
            self._turtle.individual(subject, "kb:PeripheralConcept", concept.label, properties)
        return [subject, *wholes]
