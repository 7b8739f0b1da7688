import re
from dataclasses import replace

import pytest
import rdflib
import sample
from hypothesis import example, given
from hypothesis import strategies as st
from pyoxigraph import NamedNode, RdfFormat, parse, serialize
from rdflib import OWL, RDF, RDFS

from kbuild.mapper.modules import MODULES, map_modules
from kbuild.mapper.names import slug
from kbuild.mapper.presentation import Presentation
from kbuild.model import Cluster, Distinction, DistinctionClass, Frequency, Knowledge, Pos, Sense, Source
from kbuild.support.rdf import KB

storable_text = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.just("\n"), min_size=1)


def modules(knowledge, wordnet, **options):
    return dict(map_modules(knowledge, wordnet, Presentation(**options)))


def iris(turtle):
    return {quad.subject.value for quad in parse(turtle, RdfFormat.TURTLE)}


@pytest.mark.parametrize("module", MODULES)
def test_a_module_declares_all_that_it_uses_and_labels_all_of_ours(sample_export, module):
    graph = rdflib.Graph().parse(sample_export / f"{module}.owl", format="xml")
    header = graph.value(predicate=RDF.type, object=OWL.Ontology)
    used = {
        term for triple in graph if triple[0] != header for term in triple if isinstance(term, rdflib.URIRef)
    }
    ours = {term for term in used if "w3id.org/kbuild" in term}
    assert [term for term in ours if (term, RDF.type, None) not in graph] == []
    assert [term for term in ours if (term, RDFS.label, None) not in graph] == []
    assert not any(isinstance(term, rdflib.BNode) for triple in graph for term in triple)


def test_synsets_link_to_the_interlingual_index(wordnet):
    turtle = modules(sample.knowledge(), wordnet)["attributes"]
    ship = NamedNode(f"https://w3id.org/kbuild/synset/{sample.SHIP}")
    objects = {quad.object.value for quad in parse(turtle, RdfFormat.TURTLE) if quad.subject == ship}
    ili = wordnet.synset(sample.SHIP).ili
    assert {
        f"http://globalwordnet.org/ili/i{ili}",
        f"http://wordnet-rdf.princeton.edu/wn30/{sample.SHIP}",
    } <= objects


def test_a_term_that_wordnet_lacks_hangs_under_its_head_noun(kb):
    rows = kb.query("""PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
        SELECT ?parent { ?class rdfs:label "bilge pump"@en ; rdfs:subClassOf/rdfs:label ?parent }""")
    assert rows == [{"parent": "pump"}]


def test_without_quotes_no_sentence_phrase_or_gloss_is_left(wordnet):
    quoted, bare = (
        "".join(modules(sample.knowledge(), wordnet, quotes=each).values()) for each in (True, False)
    )
    for text in (sample.QUOTE, "great haste", wordnet.synset(sample.SHIP).definition):
        assert text in quoted
        assert text not in bare


def test_another_base_iri_moves_the_data_but_not_the_schema(wordnet):
    turtle = modules(sample.knowledge(), wordnet, base_iri="https://example.org/kb/")["dictionary"]
    assert "https://example.org/kb/cluster/guide.error" in iris(turtle)
    assert all(iri.startswith(KB) for iri in iris(turtle) if "w3id.org" in iri)


def test_a_new_entry_renames_nothing(wordnet):
    before = sample.knowledge()
    added = Cluster("guide", "aim", "aim", Pos.NOUN, (Sense("aim"), Sense("slip")), "entry aim, line 1")
    moved = [replace(cluster, place=cluster.place + "0") for cluster in before.clusters]
    after = replace(before, clusters=(added, *moved))
    assert iris(modules(before, wordnet)["dictionary"]) < iris(modules(after, wordnet)["dictionary"])


@given(storable_text)
@example('"""\\ <a> & ]]> o\'clock.')
def test_any_text_survives_the_trip_through_rdf(wordnet, text):
    said = Distinction(text, DistinctionClass.DENOTATION, Frequency.USUALLY, sentence=text)
    cluster = Cluster("guide", text, text, Pos.NOUN, (Sense(text),), "line 1", distinctions=(said,))
    turtle = modules(Knowledge(sources=(Source("guide", text),), clusters=(cluster,)), wordnet)["dictionary"]
    xml = serialize(parse(turtle, RdfFormat.TURTLE), format=RdfFormat.RDF_XML)
    assert [q.object.value for q in parse(xml, RdfFormat.RDF_XML) if q.predicate.value == f"{KB}quote"] == [
        text
    ]


@given(storable_text, storable_text)
@example("a b", "a_b")
def test_slugs_are_distinct_and_safe_for_owl_tools(one, other):
    assert (slug(one) == slug(other)) == (one == other)
    assert re.fullmatch(r"[\w%][\w%-]*", slug(one), re.ASCII)
