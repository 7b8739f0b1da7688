"""What a knowledge base holds about some meanings, and the triples that it takes to say so."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pyoxigraph import NamedNode, Quad

from kbuild.mapper.names import slug
from kbuild.sources.catalog import SOURCES
from kbuild.store.embedded import EmbeddedStore
from kbuild.support.manifest import module_files, read_manifest
from kbuild.support.rdf import DCTERMS, KB, RDF, RDFS, SCHEMA_IRI, read_header

if TYPE_CHECKING:
    from kbuild.merging.matching import Match

_ONTOLEX = "http://www.w3.org/ns/lemon/ontolex#"
_PREFIXES = f"PREFIX kb: <{KB}> PREFIX rdfs: <{RDFS}> PREFIX ontolex: <{_ONTOLEX}>"
_WORDS, _ATTRIBUTES = ("dictionary", "vocabulary"), ("attributes",)
_MAX_CONCEPTS_OF_A_DOMAIN = 2000
# Exports of format 1 have no flag, and give an offensive sense the lowest score.
_OFFENSIVE = "{ ?sense kb:offensive 1 } UNION { ?sense kb:attitudeScore -100 }"
_MEMBERS = """
    VALUES ?meaning { %s }
    { ?cluster kb:core ?meaning } UNION { ?own kb:synset ?meaning ; ontolex:isLexicalizedSenseOf ?cluster }
    ?cluster kb:member ?sense . ?sense rdfs:label ?word .
    OPTIONAL { ?cluster kb:membership ?membership . ?membership kb:sense ?sense ; kb:closeness ?closeness }
    OPTIONAL { ?cluster kb:heading ?heading ; kb:source ?book }
    OPTIONAL { ?sense kb:synset ?synset }
    OPTIONAL { ?sense kb:attitudeScore ?attitude }
    OPTIONAL { ?sense kb:formalityScore ?formality }"""
_LINKS = """
    VALUES ?meaning { %s }
    ?link kb:concept ?meaning ; kb:kind ?kind ; kb:attributeName ?name .
    OPTIONAL { ?link kb:attribute ?attribute }
    OPTIONAL { ?link kb:linkBasis ?basis }
    OPTIONAL { ?link kb:weight ?weight }"""
_SENSE = NamedNode(f"{_ONTOLEX}sense")
# Following these from everything that is reached would reach the whole knowledge base.
_SPREADING = {
    _SENSE.value,
    *(
        KB + name
        for name in (
            "member",
            "membership",
            "concerns",
            "distinction",
            "nearSynonyms",
            "typicalAttribute",
            "hasPart",
        )
    ),
    *(KB + name for name in ("hasQuality", "hasActivity", "hasRelatedObject", "hasRelatedAgent")),
}


class Member(NamedTuple):
    cluster: str
    word: str
    synset: str
    is_users: bool
    """Whether a dictionary of the user's own offers it."""
    attitude: int
    formality: int
    closeness: int


class Link(NamedTuple):
    iri: str
    word: str
    basis: str
    attribute: str
    """The IRI of its meaning, if that is known."""
    weight: float
    is_users: bool
    """Whether the user stated it, or mined it from one domain's text, in which a word has one sense."""

    @property
    def synset(self) -> str:
        return _identifier(self.attribute)


class Survey:
    def __init__(self, location: Path) -> None:
        self.base_iri = read_manifest(location).base_iri
        self._files = module_files(location)
        self._store = EmbeddedStore(location)
        rows = self._select(
            "?sense ?word ?synset",
            f"{_OFFENSIVE} ?sense rdfs:label ?word OPTIONAL {{ ?sense kb:synset ?synset }}",
            _WORDS,
        )
        self._offensive_senses = {sense for sense, _, _ in rows}
        self.offensive = {(word.lower(), _identifier(synset)) for _, word, synset in rows}
        """Each slur or obscenity, with its synset."""

    def credits(self) -> list[str]:
        headers = filter(None, map(read_header, self._files.values()))
        return [credit for _, facts in headers for credit in sorted(facts[f"{DCTERMS}rights"])]

    def iri(self, meaning: str) -> str:
        is_synset = meaning[:8].isdigit() and meaning[8:] == "-n"
        return f"{self.base_iri}synset/{meaning}" if is_synset else f"{self.base_iri}term/{slug(meaning)}"

    def terms(self, words: Iterable[str]) -> set[str]:
        """Those of the words that the corpus uses and WordNet lacks."""
        iris = {self.iri(word): word for word in words}
        rows = self._select(
            "?term", f"VALUES ?term {{ {_listed(iris)} }} ?term rdfs:label ?label", _ATTRIBUTES
        )
        return {iris[term] for (term,) in rows}

    @cached_property
    def subject_matter(self) -> set[str]:
        """The synsets that have attributes, if they are so few that they must be those of one domain."""
        rows = self._select(
            "?meaning", "?link kb:concept ?meaning", _ATTRIBUTES, f"LIMIT {_MAX_CONCEPTS_OF_A_DOMAIN + 1}"
        )
        return set() if len(rows) > _MAX_CONCEPTS_OF_A_DOMAIN else {_identifier(each) for (each,) in rows}

    def members(self, matches: Sequence["Match"]) -> dict["Match", list[Member]]:
        """The senses of the clusters that are about a match's meaning, or that hold a sense with it."""
        found = defaultdict(list)
        variables = "?meaning ?sense ?cluster ?word ?synset ?book ?attitude ?formality ?closeness"
        for meaning, sense, cluster, word, synset, book, *scores in self._about(
            matches, variables, _MEMBERS, _WORDS
        ):
            is_users = bool(book) and _identifier(book) not in SOURCES
            if sense not in self._offensive_senses:
                found[meaning].append(
                    Member(cluster, word, _identifier(synset), is_users, *(each or 0 for each in scores))
                )
        return {match: found[self.iri(match.meaning)] for match in matches}

    def links(self, matches: Sequence["Match"]) -> dict["Match", list[Link]]:
        found = defaultdict(list)
        variables = "?meaning ?link ?name ?basis ?attribute ?weight"
        for meaning, link, name, basis, attribute, weight in self._about(
            matches, variables, _LINKS, _ATTRIBUTES
        ):
            if (name, _identifier(attribute)) not in self.offensive:
                basis = basis or "mined"
                is_users = basis == "stated" or (basis == "mined" and bool(self.subject_matter))
                found[meaning].append(Link(link, name, basis, attribute or "", weight or 0, is_users))
        return {match: found[self.iri(match.meaning)] for match in matches}

    def classes_of(self, meanings: Iterable[str]) -> set[str]:
        pattern = f"VALUES ?meaning {{ {_listed(filter(None, meanings))} }} ?class kb:classOf ?meaning"
        return {each for (each,) in self._select("?class", pattern, None)}

    def describe(self, resources: Iterable[str]) -> list[Quad]:
        """The triples about some resources, and about all that those triples need in order to stand."""
        index: Any = self._store.index()

        offers = self._select("?offer", f"{_OFFENSIVE} ?offer kb:sense ?sense", None)
        unwanted = self._offensive_senses | {offer for (offer,) in offers}

        def about(iri: str) -> list[Any]:
            quads = index.quads_for_pattern(NamedNode(iri), None, None)
            return [quad for quad in quads if quad.object.value not in unwanted]

        whole = set(resources)
        for part in ("member", "membership", "distinction"):
            whole |= {
                quad.object.value for iri in whole for quad in about(iri) if quad.predicate.value == KB + part
            }
        reached = {iri: about(iri) for iri in whole}
        queue = list(reached)
        for iri in queue:
            words = [quad.subject.value for quad in index.quads_for_pattern(None, _SENSE, NamedNode(iri))]
            for other in (*(quad.object.value for quad in reached[iri] if _leads_on(quad)), *words):
                if other not in reached and not other.startswith(SCHEMA_IRI):
                    reached[other] = about(other)
                    queue.append(other)
        kept = (
            quad
            for quads in reached.values()
            for quad in quads
            if quad.predicate.value not in _SPREADING or quad.object.value in reached
        )
        return sorted(kept, key=str)

    def _about(
        self, matches: Sequence["Match"], variables: str, pattern: str, modules: Collection[str]
    ) -> list[Any]:
        meanings = _listed({self.iri(match.meaning) for match in matches})
        return sorted(self._select(variables, pattern % meanings, modules), key=str)

    def _select(
        self, variables: str, pattern: str, modules: Collection[str] | None, limit: str = ""
    ) -> list[Any]:
        return self._store.query(
            f"{_PREFIXES} SELECT DISTINCT {variables} {{ {pattern} }} {limit}", modules
        ).rows


def _listed(iris: Iterable[str]) -> str:
    return " ".join(str(NamedNode(iri)) for iri in iris)


def _identifier(iri: str | None) -> str:
    return (iri or "").rpartition("/")[2]


def _leads_on(quad: Quad) -> bool:
    return isinstance(quad.object, NamedNode) and quad.predicate.value not in (f"{RDF}type", *_SPREADING)
