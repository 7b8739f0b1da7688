"""What modules have in common: words, synsets and the class tree. Each is written on first use."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property

from kbuild.mapper.names import name, word_name
from kbuild.mapper.turtle import Turtle, english
from kbuild.model import Meaning, Pos
from kbuild.wordnet import Synset, WordNet


class Lexicon:
    def __init__(
        self, turtle: Turtle, wordnet: WordNet, *, quotes: bool, offensive: Container[Meaning] = ()
    ) -> None:
        self.turtle = turtle
        self.wordnet = wordnet
        self.quotes = quotes
        self._offensive = offensive
        self.class_labels: dict[str, str] = {}
        """By synset, the word that was mined for it, which its class bears in place of WordNet's first."""

    def word(self, word: str, pos: Pos, spellings: Sequence[str] = ()) -> str:
        entry = word_name(word, pos)
        if self.turtle.is_new(entry):
            form = name("form", word, pos)
            self.turtle.individual(
                entry,
                "ontolex:LexicalEntry",
                word,
                {"lexinfo:partOfSpeech": f"lexinfo:{pos.name.lower()}", "ontolex:canonicalForm": form},
            )
            self.turtle.individual(form, "ontolex:Form", word, {"ontolex:writtenRep": english(word)})
            for other in dict.fromkeys([*self._irregular_forms.get((word, pos), ()), *spellings]):
                self.turtle.add(entry, {"skos:hiddenLabel": english(other)})
        return entry

    def synset(self, identifier: str) -> str:
        """A synset without its links to other resources."""
        subject = f"synset:{identifier}"
        if self.turtle.is_new(subject):
            synset = self.wordnet.synset(identifier)
            gloss = english(synset.definition) if self.quotes else None
            label = ", ".join(self._names(synset)[:4])
            self.turtle.individual(subject, "kb:Synset, ontolex:LexicalConcept", label, {"kb:gloss": gloss})
        return subject

    def linked_synset(self, identifier: str | None) -> str | None:
        """A synset with its links to the Interlingual Index and to WordNet's own RDF."""
        if identifier is None:
            return None
        subject = self.synset(identifier)
        if self.turtle.is_new(published := f"wn30:{identifier}"):
            ili = self.wordnet.synset(identifier).ili
            matches = [f"ili:i{ili}", f"gwn:i{ili}", published]
            self.turtle.add(subject, {"kb:sameSynset": matches})
            for match in matches:
                self.turtle.add(match, {"a": "owl:NamedIndividual"})
        return subject

    def concept_class(self, identifier: str) -> str | None:
        """The class of a noun or verb synset, with every class above it. Other synsets have none."""
        synset = self.wordnet.synset(identifier)
        if synset.pos not in (Pos.NOUN, Pos.VERB):
            return None
        subject = name("concept", synset.words[0], identifier)
        if self.turtle.is_new(subject):
            parents = self._nearest_hypernyms(identifier)
            superclasses = [str(self.concept_class(parent)) for parent in parents]
            self.turtle.add(
                subject,
                {
                    "a": "owl:Class",
                    "rdfs:label": english(self.class_labels.get(identifier) or self._names(synset)[0]),
                    "rdfs:subClassOf": superclasses or ("kb:Action" if synset.pos is Pos.VERB else None),
                    "kb:classOf": self.linked_synset(identifier),
                    "kb:gloss": english(synset.definition) if self.quotes else None,
                },
            )
            self.turtle.add(
                f"synset:{identifier}", {"kb:hypernym": [f"synset:{parent}" for parent in parents]}
            )
        return subject

    def _names(self, synset: Synset) -> list[str]:
        polite = [each for each in synset.names if Meaning(each.lower(), synset.id) not in self._offensive]
        return polite or [f"synset {synset.id}"]

    def _nearest_hypernyms(self, identifier: str) -> list[str]:
        """Hypernyms less those that another of them implies, which would only clutter the tree."""
        parents = self.wordnet.synset(identifier).hypernyms
        if len(parents) < 2:
            return parents
        implied = {above for parent in parents for above in self.wordnet.ancestors(parent) if above != parent}
        return [parent for parent in parents if parent not in implied]

    @cached_property
    def _irregular_forms(self) -> dict[tuple[str, Pos], list[str]]:
        forms = defaultdict(list)
        for pos, bases_by_form in self.wordnet.irregular_forms.items():
            for form, bases in bases_by_form.items():
                for base in dict.fromkeys(bases):
                    if base != form:
                        forms[base, pos].append(form)
        return forms
