"""The axioms that a merge adds."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import networkx as nx
from pyoxigraph import NamedNode, Quad, RdfFormat, parse

from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.modules import preamble
from kbuild.mapper.names import DEFAULT_BASE_IRI, name
from kbuild.mapper.turtle import Properties, Turtle, english, strings
from kbuild.merging.choosing import best_attributes, best_near_synonyms
from kbuild.merging.matching import BROAD_MATCH, Match
from kbuild.merging.sssom import EQUIVALENT, SUBCLASS
from kbuild.merging.survey import Link, Survey, offensive_senses
from kbuild.support.rdf import KB, OWL
from kbuild.wordnet import WordNet

_NARROWER, _LOGICAL = (BROAD_MATCH, SUBCLASS), (EQUIVALENT, SUBCLASS)
_PROPERTY_TYPES = {NamedNode(f"{OWL}{kind}Property") for kind in ("Annotation", "Object", "Datatype")}
# Published ontologies disagree on its type, so any use of it would clash with some import.
_EXACT_MATCH = NamedNode("http://www.w3.org/2004/02/skos/core#exactMatch")


def additions(
    matches: Sequence[Match],
    surveys: Sequence[Survey],
    wordnet: WordNet,
    theirs: Sequence[Quad],
    credits: list[str],
    *,
    full: bool,
    inherit: bool,
) -> list[Quad]:
    turtle = Turtle()
    adds_classes = full or any(match.predicate in _LOGICAL for match in matches)
    offensive = offensive_senses(surveys, None) if adds_classes else set()
    lexicon = Lexicon(turtle, wordnet, quotes=False, offensive=offensive)
    turtle.add("kb:matches", {"kb:credit": strings(credits)})
    # A kind of pump may have a pump's attributes, but never its names.
    same = [match for match in matches if match.predicate not in _NARROWER]
    described = matches if inherit else same
    members = _first_known(surveys, (survey.members(same) for survey in surveys))
    links = _first_known(surveys, (_decent(survey.links(described), surveys) for survey in surveys))
    near_synonyms = best_near_synonyms({match: found for match, (_, found) in members.items()}, wordnet)
    attributes = best_attributes({match: found for match, (_, found) in links.items()}, wordnet)
    borrowed: dict[Survey, set[str]] = {survey: set() for survey in surveys}
    for match in matches:
        is_same = match.predicate not in _NARROWER
        meaning = f"synset:{match.meaning}" if match.is_synset else name("term", match.meaning)
        definition = wordnet.synset(match.meaning).definition if match.is_synset else None
        said: Properties = {
            "kb:matches" if is_same else "kb:narrowerThan": meaning,
            "kb:matchedSense": english(definition) if is_same else None,
            "kb:nearSynonym": _texts(near_synonyms.get(match, ())),
            "kb:typicalAttribute": _texts(attributes.get(match, ())),
        }
        if full or match.predicate in _LOGICAL:
            # The knowledge base may not have met this synset, so its class comes from WordNet.
            concept = (
                lexicon.concept_class(match.meaning) if match.is_synset else name("concept", match.meaning)
            )
            for survey in surveys if not match.is_synset else ():
                borrowed[survey] |= survey.classes_of([survey.iri(match.meaning)])
            # Only a user's edit of the table asks for a logical axiom.
            if match.predicate in _LOGICAL:
                said[match.predicate] = concept
        if full and match in members:
            survey, found = members[match]
            clusters = {member.cluster for member in found}
            borrowed[survey] |= clusters
            said["kb:nearSynonyms"] = [f"<{cluster}>" for cluster in sorted(clusters)]
        if full and match in links:
            survey, own_links = links[match]
            classes = survey.classes_of(link.attribute for link in own_links)
            borrowed[survey] |= {*classes, *(link.iri for link in own_links)}
            said["kb:typicalAttribute"] = [f"<{each}>" for each in sorted(classes)]
        turtle.add(f"<{match.owl_class}>", said)
    schema = schema_triples()
    ours = [*parse(preamble(surveys[0].base_iri) + turtle.text(), RdfFormat.TURTLE)][len(schema) :]
    ours += [quad for survey, iris in borrowed.items() if iris for quad in survey.describe(iris)]
    if not full:
        used = needed_by({quad.subject for quad in ours}, [*schema, *ours])
        schema = [quad for quad in schema if quad.subject in used]
    return _without_clashes(list(dict.fromkeys([*schema, *ours])), theirs)


def schema_triples() -> list[Quad]:
    return list(parse(preamble(DEFAULT_BASE_IRI), RdfFormat.TURTLE))


def needed_by(resources: Collection[Any], triples: Iterable[Quad]) -> set[Any]:
    """The resources, with the properties and resources that the triples about them lead to, and so on."""
    edges = ((quad.subject, term) for quad in triples for term in (quad.predicate, quad.object))
    graph = nx.from_edgelist((edge for edge in edges if isinstance(edge[1], NamedNode)), nx.DiGraph)
    graph.add_nodes_from(resources)
    return {term for layer in nx.bfs_layers(graph, list(resources)) for term in layer}


def _first_known(surveys: Sequence[Survey], answers: Iterable[dict[Match, Any]]) -> dict[Match, Any]:
    """For each match, the first knowledge base with an answer, and that answer."""
    known: dict[Match, Any] = {}
    for survey, answer in zip(surveys, answers, strict=True):
        known = {match: (survey, found) for match, found in answer.items() if found} | known
    return known


def _decent(links: dict[Match, list[Link]], surveys: Sequence[Survey]) -> dict[Match, list[Link]]:
    offensive = offensive_senses(surveys, {link.word for found in links.values() for link in found})
    words = {sense.word for sense in offensive}
    return {
        match: [
            link
            for link in found
            if not ((link.word, link.synset) in offensive if link.synset else link.word in words)
        ]
        for match, found in links.items()
    }


def _texts(words: Iterable[str]) -> list[str]:
    return [str(english(word)) for word in words]


def _without_clashes(ours: list[Quad], theirs: Sequence[Quad]) -> list[Quad]:
    """Leave out each borrowed property that the user's ontology mentions without our very declaration.

    OWL 2 lets a property have one type, and a declaration changes how an undeclared one is read.
    """
    stated, mentioned = set(theirs), {term for quad in theirs for term in quad.triple}
    clashing = {_EXACT_MATCH} | {
        quad.subject
        for quad in ours
        if quad.object in _PROPERTY_TYPES and quad.subject in mentioned and quad not in stated
        if not str(quad.subject).startswith(f"<{KB}")
    }
    return [quad for quad in ours if quad not in stated and clashing.isdisjoint(quad.triple)]
