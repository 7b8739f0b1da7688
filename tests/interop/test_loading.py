import shutil
from base64 import b64encode

import pytest
from interop.servers import forward, stand_in

import kbuild
from kbuild.errors import QueryError
from kbuild.store import lines, loading
from kbuild.store.connection import StoreFailedError
from kbuild.store.endpoint import Endpoint
from kbuild.store.graph_store import GraphStore
from kbuild.store.loading import load_export

GRAPH, NEIGHBOUR = "urn:test:loaded", "urn:test:neighbour"
TRIPLES = "SELECT ?s ?p ?o { ?s ?p ?o }"


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(lines, "CHUNK_TRIPLES", 400)


@pytest.fixture
def store(server):
    store = GraphStore(server.store_url)
    store.add(NEIGHBOUR, b"<urn:a> <urn:b> <urn:c> .")
    store.add(GRAPH, b'<urn:an> <urn:earlier> "graph" .')
    yield store
    store.delete(GRAPH)


def triples(server, graph=GRAPH):
    return set(Endpoint(server.query_url, graph=graph).query(TRIPLES).rows)


def sizes(server):
    counting = "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g"
    return dict(Endpoint(server.query_url).query(counting).rows)


@pytest.mark.usefixtures("store")
def test_a_load_replaces_its_graph_alone_and_a_second_changes_nothing(run, server, kb, sample_export):
    before, expected = sizes(server), set(kb.store.query(TRIPLES).rows)
    for _ in range(2):
        status, _, messages = run(
            "load", "--kb", sample_export, "--endpoint", server.store_url, "--graph", GRAPH
        )
        assert status == 0
        assert f"now holds {len(expected):,} triples" in messages
        assert triples(server) == expected
        assert sizes(server) == before | {GRAPH: len(expected)}


@pytest.mark.usefixtures("store")
@pytest.mark.parametrize("path", ["query", "root"])
def test_another_address_of_the_store_will_do(run, server, sample_export, path):
    root = server.store_url.rpartition("/")[0]
    url = f"{root}/{server.query_url.rpartition('/')[2] if path == 'query' else ''}?graph={GRAPH}"
    assert run("load", "--kb", sample_export, "--module", "schema", "--endpoint", url)[0] == 0
    assert triples(server) == set(kbuild.load(sample_export / "schema.ttl").store.query(TRIPLES).rows)


@pytest.fixture
def staging_store(store, monkeypatch):
    """Oxigraph too is treated as any other store."""
    monkeypatch.setattr(GraphStore, "is_oxigraph", False)
    return store


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("fault", [KeyboardInterrupt, QueryError, None], ids=["interrupt", "refusal", "loss"])
def test_a_failed_load_leaves_everything_as_it_was(
    server, staging_store, sample_export, monkeypatch, fault, is_first
):
    store = staging_store
    if is_first:
        store.delete(GRAPH)
    before, earlier, add, chunks = sizes(server), triples(server), store.add, []

    def add_all_but_the_third(graph, chunk):
        chunks.append(chunk)
        if len(chunks) != 3:
            add(graph, chunk)
        elif fault:
            raise fault

    monkeypatch.setattr(store, "add", add_all_but_the_third)
    with pytest.raises(fault or QueryError):
        load_export(sample_export, store, graph=GRAPH)
    assert triples(server) == earlier
    assert sizes(server) == before


def test_oxigraph_keeps_nothing_of_a_stream_that_breaks_off(oxigraph, sample_export):
    def broken_off():
        yield from lines.ExportLines([sample_export / "dictionary.ttl"]).chunks()
        raise KeyboardInterrupt

    store, before = GraphStore(oxigraph.store_url), sizes(oxigraph)
    with pytest.raises(KeyboardInterrupt):
        store.add_all(GRAPH, broken_off)
    _, count = load_export(sample_export, store, graph=GRAPH, modules=["schema"])
    assert sizes(oxigraph) == before | {GRAPH: count}
    store.delete(GRAPH)


@pytest.mark.parametrize("transaction", [10**6, 50], ids=["one step", "several"])
def test_oxigraph_is_sent_only_what_has_changed(
    oxigraph, kb, sample_export, monkeypatch, caplog, transaction
):
    caplog.set_level("INFO", "kbuild")
    monkeypatch.setattr(loading, "TRANSACTION_TRIPLES", transaction)
    store = GraphStore(oxigraph.store_url)
    _, kept = load_export(sample_export, store, graph=GRAPH, modules=["dictionary"])
    store.add(
        GRAPH, b"".join(b'<urn:a> <urn:b> "} \\\\u0022 \\" \\n %d" .' % number for number in range(120))
    )
    _, count = load_export(sample_export, store, graph=GRAPH)
    load_export(sample_export, store, graph=GRAPH)
    assert f"Adding {count - kept:,} triples and removing 120." in caplog.messages
    assert "Adding 0 triples and removing 0." in caplog.messages
    assert triples(oxigraph) == set(kb.store.query(TRIPLES).rows)
    store.delete(GRAPH)


def test_a_graph_that_queries_cannot_see_is_not_taken_for_empty(
    server, staging_store, sample_export, monkeypatch
):
    monkeypatch.setattr(staging_store, "count", lambda _: 0)
    with pytest.raises(QueryError, match="is as it was"):
        load_export(sample_export, staging_store, graph=GRAPH)
    assert triples(server) == {("urn:an", "urn:earlier", "graph")}


def test_a_graph_with_blank_nodes_is_replaced(server, store, kb, sample_export):
    store.add(GRAPH, b"<urn:a> <urn:b> [] .")
    load_export(sample_export, store, graph=GRAPH)
    assert triples(server) == set(kb.store.query(TRIPLES).rows)


@pytest.mark.usefixtures("staging_store")
def test_the_next_load_clears_what_a_killed_one_left(server, store, sample_export, monkeypatch):
    before = sizes(server)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(store, "move", lambda *_: 1 / 0)
        load_export(sample_export, store, graph=GRAPH)
    assert len(sizes(server)) == len(before) + 1
    _, count = load_export(sample_export, store, graph=GRAPH, modules=["schema"])
    assert sizes(server) == before | {GRAPH: count}


@pytest.mark.parametrize(
    ("ending", "problem"), [("half a", "not valid Turtle"), ("[] a [] .", "blank nodes")]
)
@pytest.mark.usefixtures("store")
def test_a_bad_file_changes_nothing(run, server, sample_export, tmp_path, ending, problem):
    before, folder = sizes(server), shutil.copytree(sample_export, tmp_path / "kb")
    with (folder / "attributes.ttl").open("a") as stream:
        stream.write(ending)
    status, _, messages = run("load", "--kb", folder, "--endpoint", server.store_url, "--graph", GRAPH)
    assert (status, sizes(server)) == (1, before)
    assert problem in messages


@pytest.mark.usefixtures("staging_store")
def test_a_store_that_refuses_the_move_is_filled_only_where_nothing_is_lost(
    server, store, sample_export, monkeypatch
):
    def refuse(*_):
        raise StoreFailedError("Transaction timed out.")

    monkeypatch.setattr(store, "move", refuse)
    before = sizes(server)
    with pytest.raises(QueryError, match="Load into a new --graph"):
        load_export(sample_export, store, graph=GRAPH)
    assert sizes(server) == before
    store.delete(GRAPH)
    for modules in (["dictionary"], [], []):
        _, count = load_export(sample_export, store, graph=GRAPH, modules=modules)
        assert sizes(server) == before | {GRAPH: count}


def test_a_wrong_password_is_refused(run, virtuoso, sample_export):
    url = virtuoso.store_url.replace(":dba@", ":not-this-one@")
    status, _, messages = run("load", "--kb", sample_export, "--endpoint", url)
    assert status == 1
    assert "refused the credentials" in messages
    assert "not-this-one" not in messages


def test_a_graph_name_is_never_taken_for_sparql(run, oxigraph, sample_export):
    status, _, messages = run(
        "load", "--kb", sample_export, "--endpoint", oxigraph.store_url, "--graph", "a> b"
    )
    assert status == 1
    assert "is no IRI" in messages


LAYOUTS = {
    "Fuseki": ("/kb/sparql", {"/kb/data": "/store", "/kb/query": "/query", "/kb/update": "/update"}),
    "GraphDB": (
        "/repositories/kb",
        {
            "/repositories/kb/rdf-graphs/service": "/store",
            "/repositories/kb": "/query",
            "/repositories/kb/statements": "/update",
        },
    ),
    "no SPARQL": ("/graphs", {"/graphs": "/store"}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_stores_addresses_behind_basic_credentials(oxigraph, kb, sample_export, layout):
    """Oxigraph does the work, under the paths that those stores document."""
    given, paths = LAYOUTS[layout]

    def renamed(request):
        if request.headers.get("Authorization") != "Basic " + b64encode("ann:pä/ss".encode()).decode():
            return 401, {"WWW-Authenticate": 'Basic realm="store"'}, b""
        path, mark, parameters = request.path.partition("?")
        if path not in paths:
            return 404, {}, b""
        return forward(request._replace(path=paths[path] + mark + parameters), oxigraph)

    before = sizes(oxigraph)
    with stand_in(renamed) as (url, _):
        store = GraphStore(url.replace("://", "://ann:p%C3%A4%2Fss@") + given)
        _, count = load_export(sample_export, store, graph=GRAPH)
        assert triples(oxigraph) == set(kb.store.query(TRIPLES).rows)
        assert sizes(oxigraph) == before | {GRAPH: count}
        store.delete(GRAPH)
