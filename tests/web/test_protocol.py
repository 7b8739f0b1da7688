import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, URLENCODED, XML, SPARQLWrapper

from kbuild.support.rdf import KB

LABEL = '?word <http://www.w3.org/2000/01/rdf-schema#label> "faux pas"@en'
SELECT = 'SELECT ?text { BIND ("naïve <b>" AS ?text) }'
CONSTRUCT = f"CONSTRUCT WHERE {{ {LABEL} }}"


@pytest.mark.parametrize(("method", "sending"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_sparqlwrapper_sends_a_query_in_each_way(server, method, sending):
    client = SPARQLWrapper(f"{server.url}/sparql", returnFormat=JSON)
    client.setMethod(method)
    client.setRequestMethod(sending)
    client.setQuery(SELECT)
    assert client.queryAndConvert()["results"]["bindings"][0]["text"]["value"] == "naïve <b>"


def test_sparqlwrapper_gets_a_graph(server):
    client = SPARQLWrapper(f"{server.url}/sparql", returnFormat=XML)
    client.setQuery(CONSTRUCT)
    assert set(client.queryAndConvert().objects()) == {rdflib.Literal("faux pas", lang="en")}


def test_rdflib_uses_the_endpoint_as_a_store(server, kb):
    remote, local = rdflib.Graph(SPARQLStore(f"{server.url}/sparql")), kb.to_rdflib()
    pattern = (None, rdflib.URIRef(f"{KB}attitudeScore"), None)
    assert set(remote.triples(pattern)) == set(local.triples(pattern)) != set()
    assert len(remote) == len(local)
    assert remote.query(f"ASK {{ {LABEL} }}").askAnswer


@pytest.mark.parametrize(
    ("accept", "media_type", "part"),
    [
        (None, "application/sparql-results+json", '"value":"naïve <b>"'),
        ("*/*", "application/sparql-results+json", '"vars":["text"]'),
        ("application/sparql-results+xml", "application/sparql-results+xml", "naïve &lt;b&gt;"),
        ("Text/CSV; charset=utf-8", "text/csv", "text\r\nnaïve <b>\r\n"),
        ("text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values", '?text\n"naïve <b>"'),
        ("text/turtle, application/json;q=0.1", "application/json", '"bindings"'),
    ],
)
def test_rows_come_in_the_format_accepted(server, accept, media_type, part):
    response = server.sparql(SELECT, accept)
    assert response.headers["content-type"].partition(";")[0] == media_type
    assert part in response.text


@pytest.mark.parametrize(
    "accept", [None, "application/n-triples", "application/rdf+xml", "application/ld+json"]
)
def test_a_graph_comes_in_the_format_accepted(server, accept):
    response = server.sparql(CONSTRUCT, accept)
    assert response.headers["content-type"].startswith(accept or "text/turtle")
    assert len(rdflib.Graph().parse(data=response.text, format=accept or "turtle")) == 3


@pytest.mark.parametrize("accept", ["text/turtle", "image/png", "nonsense", "text/csv;q=0"])
def test_a_format_that_cannot_hold_the_answer_is_not_acceptable(server, accept):
    assert server.sparql(SELECT, accept).status_code == 406


def test_the_dataset_can_be_named(server):
    ask = "ASK { ?s ?p ?o }"
    assert server.sparql(ask).json()["boolean"]
    assert not server.sparql(ask, params={"default-graph-uri": "urn:other"}).json()["boolean"]
    assert server.sparql(ask, params={"named-graph-uri": "no iri"}).status_code == 400


@pytest.mark.parametrize(
    ("method", "address", "content_type", "body", "status"),
    [
        ("GET", "", None, b"", 400),
        ("GET", "?query=ASK{}&query=ASK{}", None, b"", 400),
        ("GET", "?query=ASK{", None, b"", 400),
        ("GET", "?query=%FF", None, b"", 400),
        ("POST", "", "application/sparql-query", b"\xff", 400),
        ("POST", "", "application/sparql-query", b"\xef\xbb\xbfASK {}", 200),
        ("POST", "", "text/plain", b"ASK {}", 415),
        pytest.param("POST", "", "application/sparql-query", b" " * (4 * 2**20 + 1), 413, id="long"),
        ("PUT", "?query=ASK{}", None, b"", 405),
        ("GET", "?update=CLEAR+ALL", None, b"", 403),
        ("POST", "", "application/x-www-form-urlencoded", b"update=CLEAR+ALL", 403),
        ("POST", "", "application/sparql-update", b"CLEAR ALL", 403),
        ("POST", "", "application/sparql-query", b"PREFIX a: <urn:a> # note\ndelete where {?s ?p ?o}", 403),
    ],
)
def test_a_request_gets_the_status_that_it_should(server, method, address, content_type, body, status):
    response = server.send(method, f"/sparql{address}", data=body, headers={"Content-Type": content_type})
    assert response.status_code == status


def test_a_browser_is_sent_to_the_editor(server):
    assert server.get("/sparql", {"Accept": "text/html"}).url == f"{server.url}/query"


def test_another_endpoint_can_stand_behind_the_server(server, start):
    front = start("--endpoint", f"{server.url}/sparql")
    for query in (SELECT, "ASK { ?s ?p ?o }", "ASK { ?s ?s ?s }", "SELECT (1.5 AS ?number) {}"):
        assert front.sparql(query, "text/tab-separated-values").text == (
            server.sparql(query, "text/tab-separated-values").text
        )
    assert len(rdflib.Graph().parse(data=front.sparql(CONSTRUCT).text)) == 3
    assert front.get("/api/clusters", word="cheap").json() == server.get("/api/clusters", word="cheap").json()
