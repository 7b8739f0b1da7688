"""The axioms that a merge adds."""

from collections.abc import Sequence

from pyoxigraph import NamedNode, Quad, RdfFormat, parse

from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.modules import preamble
from kbuild.mapper.names import name
from kbuild.mapper.turtle import Turtle
from kbuild.merging.matching import BROAD_MATCH, Match
from kbuild.merging.sssom import EQUIVALENT, SUBCLASS, SYNSET_ID
from kbuild.merging.survey import TYPE, Survey
from kbuild.support.rdf import KB
from kbuild.wordnet import WordNet

_PROPERTY_TYPES = {
    f"http://www.w3.org/2002/07/owl#{kind}Property" for kind in ("Annotation", "Object", "Datatype")
}


def additions(
    matches: Sequence[Match], survey: Survey, wordnet: WordNet, theirs: Sequence[Quad]
) -> list[Quad]:
    turtle = Turtle()
    lexicon = Lexicon(turtle, wordnet, quotes=False)
    borrowed: set[str] = set()
    for match in matches:
        if SYNSET_ID.fullmatch(match.meaning):
            # The knowledge base may not have met this synset, so its class comes from WordNet.
            meaning, concept_class = f"synset:{match.meaning}", lexicon.concept_class(match.meaning)
        else:
            meaning, concept_class = name("term", match.meaning), name("concept", match.meaning)
        iri = survey.base_iri + meaning.replace(":", "/")
        is_narrower = match.predicate in (BROAD_MATCH, SUBCLASS)
        # A kind of pump has a pump's attributes, but not its names.
        clusters = [] if is_narrower else survey.clusters(iri, match.label)
        links = survey.links(iri)
        attributes = [
            each
            for link in links
            if survey.objects(link, f"{KB}kind")
            for each in survey.objects(link, f"{KB}attribute")
        ]
        attribute_classes = sorted(
            {each for attribute in attributes for each in survey.subjects(f"{KB}classOf", attribute)}
        )
        borrowed |= {iri, *survey.subjects(f"{KB}classOf", iri), *clusters, *links, *attribute_classes}
        turtle.add(
            f"<{match.owl_class}>",
            {
                "kb:narrowerThan" if is_narrower else "kb:matches": meaning,
                "kb:nearSynonyms": [f"<{cluster}>" for cluster in clusters],
                "kb:typicalAttribute": [f"<{each}>" for each in attribute_classes],
                # Only a user's edit of the table asks for a logical axiom.
                match.predicate: concept_class if match.predicate in (EQUIVALENT, SUBCLASS) else None,
            },
        )
    ours = [*parse(preamble(survey.base_iri) + turtle.text(), RdfFormat.TURTLE), *survey.describe(borrowed)]
    return _without_clashes(list(dict.fromkeys(ours)), theirs)


def _without_clashes(ours: list[Quad], theirs: Sequence[Quad]) -> list[Quad]:
    """OWL 2 lets a property have one type, so leave out those to which the user's ontology gives another."""
    our_types, their_types = _property_types(ours), _property_types(theirs)
    clashing = {each for each, kind in our_types.items() if their_types.get(each, kind) != kind}
    return [quad for quad in ours if quad.subject not in clashing and quad.predicate not in clashing]


def _property_types(triples: Sequence[Quad]) -> dict[object, str]:
    declarations = (quad for quad in triples if quad.predicate.value == TYPE)
    return {
        quad.subject: quad.object.value
        for quad in declarations
        if isinstance(quad.object, NamedNode) and quad.object.value in _PROPERTY_TYPES
    }
