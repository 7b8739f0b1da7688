"""What a knowledge base holds about some meanings, and the triples that it takes to say so."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, Quad

from kbuild.mapper.names import slug
from kbuild.merging.matching import SYNSET_ID, Match
from kbuild.model import Meaning
from kbuild.sources.catalog import SOURCES
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.results import About, Needs, Reach
from kbuild.support.manifest import module_files, read_manifest
from kbuild.support.rdf import DCTERMS, KB, RDF, RDFS, SCHEMA_IRI, read_header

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
    FILTER NOT EXISTS { ?sense kb:offensive 1 } FILTER NOT EXISTS { ?sense kb:attitudeScore -100 }
    OPTIONAL { ?cluster ?membership ?sense . ?membership kb:closeness ?closeness }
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
_TYPE = f"{RDF}type"
_SENSE = NamedNode(f"{_ONTOLEX}sense")
# Following these from everything that is reached would reach the whole knowledge base.
_SPREADING = {
    _SENSE.value,
    *(KB + name for name in ("member", "concerns", "distinction", "nearSynonyms", "typicalAttribute")),
    *(f"{KB}has{kind}" for kind in ("Part", "Quality", "Activity", "RelatedObject", "RelatedAgent")),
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

    def offensive(self, words: Collection[str] | None = None) -> set[Meaning]:
        """The slurs and obscenities among the senses of some words, or of all."""
        pattern = f"{_OFFENSIVE} ?sense rdfs:label ?word OPTIONAL {{ ?sense kb:synset ?synset }}"
        needs = None if words is None else About(_WORDS, words, Reach.SENSES)
        rows = self._select("?word ?synset", pattern, needs)
        return {Meaning(word.lower(), _identifier(synset)) for word, synset in rows}

    def credits(self) -> list[str]:
        headers = filter(None, map(read_header, self._files.values()))
        return [credit for _, facts in headers for credit in sorted(facts[f"{DCTERMS}rights"])]

    def iri(self, meaning: str) -> str:
        is_synset = SYNSET_ID.fullmatch(meaning)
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

    def members(self, matches: Sequence[Match]) -> dict[Match, list[Member]]:
        """The inoffensive senses of the clusters about a match's meaning, or with a sense that has it."""
        needs = About(
            _WORDS, {key for match in matches for key in (match.meaning, match.label)}, Reach.MEMBERS
        )
        variables = "?meaning ?cluster ?word ?synset ?book ?attitude ?formality ?closeness"
        found = defaultdict(list)
        for meaning, cluster, word, synset, book, *scores in self._about(matches, variables, _MEMBERS, needs):
            is_users = bool(book) and _identifier(book) not in SOURCES
            found[meaning].append(
                Member(cluster, word, _identifier(synset), is_users, *(each or 0 for each in scores))
            )
        return {match: found[self.iri(match.meaning)] for match in matches}

    def links(self, matches: Sequence[Match]) -> dict[Match, list[Link]]:
        found = defaultdict(list)
        variables = "?meaning ?link ?name ?basis ?attribute ?weight"
        for meaning, link, name, basis, attribute, weight in self._about(
            matches, variables, _LINKS, _ATTRIBUTES
        ):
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
        unwanted = {sense for (sense,) in self._select("?sense", _OFFENSIVE, None)}
        spreading = _SPREADING | {
            kind for (kind,) in self._select("?kind", "?kind rdfs:subPropertyOf kb:member", None)
        }
        not_followed = {_TYPE, *spreading}

        def about(iri: str) -> list[Any]:
            quads = index.quads_for_pattern(NamedNode(iri), None, None)
            return [quad for quad in quads if quad.object.value not in unwanted]

        whole = set(resources)
        for part in ("member", "distinction"):
            whole |= {
                quad.object.value for iri in whole for quad in about(iri) if quad.predicate.value == KB + part
            }
        reached = {iri: about(iri) for iri in whole}
        queue = list(reached)
        for iri in queue:
            words = [quad.subject.value for quad in index.quads_for_pattern(None, _SENSE, NamedNode(iri))]
            named = [quad.predicate for quad in reached[iri]]
            named += [quad.object for quad in reached[iri] if quad.predicate.value not in not_followed]
            for other in (*(term.value for term in named if isinstance(term, NamedNode)), *words):
                if other not in reached and not other.startswith(SCHEMA_IRI):
                    reached[other] = about(other)
                    queue.append(other)
        kept = (
            quad
            for quads in reached.values()
            for quad in quads
            if quad.predicate.value not in spreading or quad.object.value in reached
        )
        return sorted(kept, key=str)

    def _about(self, matches: Sequence[Match], variables: str, pattern: str, needs: Needs) -> list[Any]:
        meanings = _listed({self.iri(match.meaning) for match in matches})
        return sorted(self._select(variables, pattern % meanings, needs), key=str)

    def _select(self, variables: str, pattern: str, needs: Needs, limit: str = "") -> list[Any]:
        return self._store.query(
            f"{_PREFIXES} SELECT DISTINCT {variables} {{ {pattern} }} {limit}", needs
        ).rows


def offensive_senses(surveys: Iterable[Survey], words: Collection[str] | None) -> set[Meaning]:
    """What one knowledge base marks stays out of what any other gives."""
    return {sense for survey in surveys for sense in survey.offensive(words)}


def _listed(iris: Iterable[str]) -> str:
    return " ".join(str(NamedNode(iri)) for iri in iris)


def _identifier(iri: str | None) -> str:
    return (iri or "").rpartition("/")[2]
