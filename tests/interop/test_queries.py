"""Every bundled query gives the same rows on rdflib, Oxigraph and Virtuoso."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import rdflib
import sample
from pyoxigraph import DefaultGraph, NamedNode, RdfFormat, Store

import kbuild
from kbuild.evaluation.distinctions import EXTRACTION, Evaluation
from kbuild.knowledge_base import KnowledgeBase
from kbuild.model import DistinctionClass
from kbuild.store.embedded import to_table
from kbuild.store.graph_store import GraphStore
from kbuild.store.loading import load_export
from kbuild.store.queries import bundled_queries, bundled_query
from kbuild.store.results import Table, literal_cell
from kbuild.support.manifest import module_files

EXPORT, WITH_FAULTS = "urn:test:export", "urn:test:export-with-faults"
# What the defaults of some queries ask about, and the sample lacks.
ADDITIONS = """
@prefix kb: <https://w3id.org/kbuild/ontology#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<urn:mouse> rdfs:label "mouse"@en ; <http://www.w3.org/2004/02/skos/core#hiddenLabel> "mice"@en .
<https://w3id.org/kbuild/link/ship.value.red> kb:citation <urn:citation> .
<urn:citation> kb:place "notes.txt" ; kb:quote "The red ship sank." .
<urn:cluster> rdfs:label "webster: blunder-n"@en ; kb:pos "n" ;
    kb:source <https://w3id.org/kbuild/source/guide> .
<urn:strong> rdfs:label "strong"@en ; kb:collocation <urn:liked> ;
    <http://www.lexinfo.net/ontology/3.0/lexinfo#partOfSpeech> <urn:adjective> .
<urn:powerful> rdfs:label "powerful"@en ; kb:collocation <urn:shunned> ;
    <http://www.lexinfo.net/ontology/3.0/lexinfo#partOfSpeech> <urn:adjective> .
<urn:wind> rdfs:label "wind"@en ; kb:collocation <urn:mirrored> .
<urn:liked> rdfs:label "strong winds"@en ; kb:construction "~ noun" ; kb:collocate "wind"@en ;
    kb:occurrences 40 ; kb:logLikelihood 55 ; kb:verdict "preferred" .
<urn:mirrored> rdfs:label "strong winds"@en ; kb:collocate "strong"@en ;
    kb:occurrences 40 ; kb:logLikelihood 70 ; kb:verdict "preferred" .
<urn:shunned> rdfs:label "powerful winds"@en ; kb:construction "~ noun" ; kb:collocate "wind"@en ;
    kb:occurrences 0 ; kb:logLikelihood 30 ; kb:verdict "shunned" ; kb:rival "strong"@en .
<urn:advised> kb:distinction <urn:advice> ;
    <http://www.w3.org/ns/lemon/ontolex#isLexicalizedSenseOf> <urn:entry> .
<urn:entry> kb:precedence 3 .
<urn:advice> kb:kind "discouraged" ; kb:source <https://w3id.org/kbuild/source/guide> ; kb:place "line 2" .
<urn:corpus> rdfs:label "corpus"@en .
<urn:reference> rdfs:label "reference"@en .
<urn:learned> rdfs:label "learned"@en ; kb:source <urn:corpus> ;
    kb:categoryMember <urn:n1>, <urn:n2>, <urn:n3> .
<urn:class1> rdfs:label "one"@en ; kb:source <urn:reference> ; kb:categoryMember <urn:n1>, <urn:n2> .
<urn:class2> rdfs:label "two"@en ; kb:source <urn:reference> ; kb:categoryMember <urn:n3> .
<urn:link1> a kb:AttributeLink ; kb:conceptWord <urn:n1> ; kb:attributeName "keel" .
<urn:link2> a kb:AttributeLink ; kb:conceptWord <urn:n2> ; kb:attributeName "keel" .
"""


class RdflibStore:
    def __init__(self, nquads):
        self.dataset = rdflib.Dataset()
        self.dataset.parse(data=nquads, format="nquads")

    def query(self, sparql, modules=None):
        result = self.dataset.query(sparql)
        cells = [
            tuple(
                term if term is None else literal_cell(str(term), str(getattr(term, "datatype", "")))
                for term in row
            )
            for row in result
        ]
        return Table(tuple(map(str, result.vars)), cells)


@pytest.fixture(scope="module")
def dataset(sample_export):
    """The sample, with all else that a query needs in order to have rows."""
    labelled = list(sample.dictionary_clusters()[0].distinctions)
    found = [*labelled[1:-2], replace(labelled[-1], kind=DistinctionClass.SUGGESTION)]
    store = Evaluation({"error": labelled}, {EXTRACTION: {"error": found}}).store
    for path in (*module_files(sample_export).values(), Path(__file__).with_name("faults.ttl")):
        store.load(path=path)
    store.load(ADDITIONS, RdfFormat.TURTLE)
    return store


@pytest.fixture(scope="module")
def in_rdflib(dataset):
    return RdflibStore(dataset.dump(format=RdfFormat.N_QUADS))


@pytest.fixture(scope="module", params=["oxigraph", "virtuoso"])
def filled(request, dataset, sample_export):
    server = request.getfixturevalue(request.param)
    store = GraphStore(server.store_url, timeout=60)
    load_export(sample_export, store, graph=EXPORT)
    graphs = {WITH_FAULTS: DefaultGraph(), **{graph.value: graph for graph in dataset.named_graphs()}}
    for name, graph in graphs.items():
        store.add(name, dataset.dump(format=RdfFormat.N_TRIPLES, from_graph=graph))
    yield server
    for name in (EXPORT, *graphs):
        store.delete(name)


@pytest.mark.parametrize("name", bundled_queries())
def test_a_query_opens_with_its_question(name):
    assert bundled_query(name).startswith("# ")
    assert "?" in bundled_query(name).partition("\n")[0]


@pytest.mark.parametrize("name", bundled_queries())
def test_rdflib_gives_the_rows_of_the_embedded_store(name, dataset, in_rdflib):
    expected = to_table(dataset.query(bundled_query(name)))
    assert expected.rows, "Add to the dataset what this query asks about"
    assert in_rdflib.query(bundled_query(name)) == expected


@pytest.mark.parametrize("name", bundled_queries())
def test_a_server_gives_the_rows_of_the_embedded_store(name, dataset, filled):
    sparql = bundled_query(name)
    url = filled.query_url + ("" if "GRAPH " in sparql else f"?default-graph-uri={WITH_FAULTS}")
    assert kbuild.load(url).store.query(sparql) == to_table(dataset.query(sparql))


QUESTIONS = {
    "plain": lambda kb: kb.pick("cheap"),
    "one wish": lambda kb: kb.pick("error", least="pejorative"),
    "several wishes": lambda kb: kb.pick("cheap", least="pejorative", most=["formal", "familiar"]),
    "implies": lambda kb: kb.pick("error", implies="haste"),
    "implies and avoids": lambda kb: kb.pick(
        "error", implies=["great haste", "act"], avoids="hurry", most="formal"
    ),
    "a guessed nuance": lambda kb: kb.pick("cheap", implies="stealth", avoids="relative"),
    "loaded": lambda kb: kb.pick("selfish", least="loaded"),
    "offensive": lambda kb: kb.pick("cheap", most="pejorative", offensive=True),
    "identifier": lambda kb: kb.pick(sample.SELFISH),
    "named words": lambda kb: kb.pick(["chintzy", "frugal", "selfish"], least="pejorative"),
    "named words and a nuance": lambda kb: kb.pick(["slip", "error"], avoids="haste"),
    "basis": lambda kb: kb.pick("cheap", least="pejorative", basis="labelled"),
    "context": lambda kb: kb.pick("cheap", context="my cheap uncle"),
    "inflection": lambda kb: kb.pick("blunders"),
    "other spelling": lambda kb: kb.pick("chinchy"),
    "compare": lambda kb: kb.compare("error", "blunder", "slip"),
    "attributes": lambda kb: kb.attributes("ships"),
    "parameters": lambda kb: kb.query("explore/values", concept=["ship", 'o"d\\u0041 é']),
    "no values": lambda kb: kb.query("explore/words", start="zz"),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_endpoint_answers_as_the_export_does(question, kb, filled):
    remote = kbuild.load(f"{filled.query_url}?default-graph-uri={EXPORT}")
    assert QUESTIONS[question](remote) == QUESTIONS[question](kb)


@pytest.mark.parametrize("word", ["error", "chintzy"])
@pytest.mark.parametrize("wish", [{"least": "pejorative"}, {"most": "formal"}], ids=str)
def test_an_endpoint_keeps_every_word_when_only_some_have_the_nuance(word, wish, kb, filled):
    remote = kbuild.load(f"{filled.query_url}?default-graph-uri={EXPORT}")
    assert remote.pick(word, implies="stealth", **wish) == kb.pick(word, implies="stealth", **wish)


@pytest.mark.parametrize("question", QUESTIONS)
def test_rdflib_answers_as_the_export_does(question, kb, in_rdflib):
    assert QUESTIONS[question](KnowledgeBase(in_rdflib)) == QUESTIONS[question](kb)


def test_modules_in_graphs_of_their_own_give_each_row_once(kb, sample_export):
    store = Store()
    for module, path in module_files(sample_export).items():
        store.load(path=path, to_graph=NamedNode(f"urn:test:{module}"))

    def query(sparql, _=None):
        return to_table(store.query(sparql, use_default_graph_as_union=True))

    union = KnowledgeBase(SimpleNamespace(query=query))
    assert union.query("least-pejorative") == kb.query("least-pejorative")
    assert union.pick("error", implies="haste", most="formal") == kb.pick(
        "error", implies="haste", most="formal"
    )
