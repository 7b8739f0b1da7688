import re
import shutil
from base64 import b64encode
from functools import partial

import pytest
import sample
from interop.servers import forward, stand_in

import kbuild
from kbuild.errors import QueryError
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export
from kbuild.store import lines, loading
from kbuild.store.connection import StoreFailedError
from kbuild.store.endpoint import Endpoint
from kbuild.store.graph_store import GraphStore
from kbuild.store.loading import load_export

GRAPH, NEIGHBOUR = "urn:test:loaded", "urn:test:neighbour"
TRIPLES = "SELECT ?s ?p ?o { ?s ?p ?o }"

replace = partial(load_export, replace=True)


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
    for options in (["--replace"], []):
        status, _, messages = run(
            "load", "--kb", sample_export, "--endpoint", server.store_url, "--graph", GRAPH, *options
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
    assert run("load", "--kb", sample_export, "--module", "schema", "--endpoint", url, "--replace")[0] == 0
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
        replace(sample_export, store, graph=GRAPH)
    assert triples(server) == earlier
    assert sizes(server) == before


def test_oxigraph_keeps_nothing_of_a_stream_that_breaks_off(oxigraph, sample_export):
    def broken_off():
        yield from lines.ExportLines([sample_export / "dictionary.ttl"]).chunks()
        raise KeyboardInterrupt

    store, before = GraphStore(oxigraph.store_url), sizes(oxigraph)
    with pytest.raises(KeyboardInterrupt):
        store.add_all(GRAPH, broken_off)
    _, count = replace(sample_export, store, graph=GRAPH, modules=["schema"])
    assert sizes(oxigraph) == before | {GRAPH: count}
    store.delete(GRAPH)


@pytest.mark.parametrize("transaction", [10**6, 50], ids=["one step", "several"])
def test_oxigraph_is_sent_only_what_has_changed(
    oxigraph, kb, sample_export, monkeypatch, caplog, transaction
):
    caplog.set_level("INFO", "kbuild")
    monkeypatch.setattr(loading, "TRANSACTION_TRIPLES", transaction)
    store = GraphStore(oxigraph.store_url)
    _, kept = replace(sample_export, store, graph=GRAPH, modules=["dictionary"])
    store.add(
        GRAPH, b"".join(b'<urn:a> <urn:b> "} \\\\u0022 \\" \\n %d" .' % number for number in range(120))
    )
    _, count = replace(sample_export, store, graph=GRAPH)
    replace(sample_export, store, graph=GRAPH)
    assert f"Adding {count - kept:,} triples and removing 120." in caplog.messages
    assert "Adding 0 triples and removing 0." in caplog.messages
    assert triples(oxigraph) == set(kb.store.query(TRIPLES).rows)
    store.delete(GRAPH)


def test_a_graph_that_queries_cannot_see_is_not_taken_for_empty(
    server, staging_store, sample_export, monkeypatch
):
    monkeypatch.setattr(staging_store, "count", lambda _: 0)
    with pytest.raises(QueryError, match="is as it was"):
        replace(sample_export, staging_store, graph=GRAPH)
    assert triples(server) == {("urn:an", "urn:earlier", "graph")}


def test_a_graph_with_blank_nodes_is_replaced(server, store, kb, sample_export):
    store.add(GRAPH, b"<urn:a> <urn:b> [] .")
    replace(sample_export, store, graph=GRAPH)
    assert triples(server) == set(kb.store.query(TRIPLES).rows)


@pytest.mark.usefixtures("staging_store")
def test_the_next_load_clears_what_a_killed_one_left(server, store, sample_export, monkeypatch):
    before = sizes(server)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(store, "move", lambda *_: 1 / 0)
        replace(sample_export, store, graph=GRAPH)
    assert len(sizes(server)) == len(before) + 1
    _, count = replace(sample_export, store, graph=GRAPH, modules=["schema"])
    assert sizes(server) == before | {GRAPH: count}


@pytest.mark.parametrize(
    ("ending", "problem"), [("half a", "not valid Turtle"), ("[] a [] .", "blank nodes")]
)
@pytest.mark.usefixtures("store")
def test_a_bad_file_changes_nothing(run, server, sample_export, tmp_path, ending, problem):
    before, folder = sizes(server), shutil.copytree(sample_export, tmp_path / "kb")
    with (folder / "attributes.ttl").open("a") as stream:
        stream.write(ending)
    status, _, messages = run(
        "load", "--kb", folder, "--endpoint", server.store_url, "--graph", GRAPH, "--replace"
    )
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
        replace(sample_export, store, graph=GRAPH)
    assert sizes(server) == before
    store.delete(GRAPH)
    for modules in (["dictionary"], [], []):
        _, count = replace(sample_export, store, graph=GRAPH, modules=modules)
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
        for _ in range(2):
            _, count = load_export(sample_export, store, graph=GRAPH)
        assert triples(oxigraph) == set(kb.store.query(TRIPLES).rows)
        assert sizes(oxigraph) == before | {GRAPH: count}
        store.delete(GRAPH)


@pytest.mark.parametrize(
    "theirs",
    [
        "<urn:a> <urn:b> <urn:c> .",
        "<https://example.org/Pump> a <http://www.w3.org/2002/07/owl#Class> .",
        '<https://w3id.org/kbuild/word/cheap.a> <urn:approved> "yes" .',
        '<https://w3id.org/kbuild/word/cheap.a> <http://www.w3.org/2000/01/rdf-schema#comment> "Mine." .',
    ],
)
@pytest.mark.parametrize("beside_a_load", [False, True])
def test_a_users_triples_are_never_replaced_unasked(run, server, store, sample_export, theirs, beside_a_load):
    store.delete(GRAPH)
    if beside_a_load:
        load_export(sample_export, store, graph=GRAPH)
    store.add(GRAPH, theirs.encode())
    before = sizes(server)
    status, _, messages = run("load", "--kb", sample_export, "--endpoint", server.store_url, "--graph", GRAPH)
    assert (status, sizes(server)) == (1, before)
    assert "--graph" in messages and "--replace" in messages


def test_an_export_in_one_file_replaces_its_earlier_load(run, server, store, sample_export, tmp_path):
    store.delete(GRAPH)
    run("export", "--kb", sample_export, "--out", tmp_path / "all.nt")
    assert load_export(tmp_path / "all.nt", store, graph=GRAPH) == load_export(
        tmp_path / "all.nt", store, graph=GRAPH
    )


def changed(export, folder, old, new):
    shutil.copytree(export, folder)
    for path in folder.glob("*.ttl"):
        path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")
    return folder


def test_a_rebuild_replaces_its_earlier_load_and_another_build_does_not(
    server, store, sample_export, wordnet, tmp_path
):
    store.delete(GRAPH)
    load_export(sample_export, store, graph=GRAPH)
    load_export(changed(sample_export, tmp_path / "rebuilt", "cheap", "chintzy"), store, graph=GRAPH)
    namesake = changed(sample_export, tmp_path / "namesake", "WordNet 3.0;", "Another guide;")
    with pytest.raises(kbuild.KbuildError, match="made from 'WordNet"):
        load_export(namesake, store, graph=GRAPH)
    write_export(sample.knowledge(), wordnet, Presentation(name="plant"), tmp_path / "named", {})
    with pytest.raises(kbuild.KbuildError, match="another ontology"):
        load_export(tmp_path / "named", store, graph=GRAPH)
    own, _ = load_export(tmp_path / "named", store)
    assert own.endswith("/plant/") and load_export(tmp_path / "named", store)[0] == own
    store.delete(own)


@pytest.mark.parametrize("path", ["/namespace/kb/sparql", "/data"])
@pytest.mark.parametrize("answers_get", ["description", "contents", "error"])
def test_a_store_that_ignores_the_graph_is_sent_nothing_destructive(run, sample_export, path, answers_get):
    """As Blazegraph: a POST adds to the whole namespace, and a DELETE without conditions empties it."""
    held = []

    def respond(request):
        if request.method == "POST":
            held.append(request.body)
        body = b"<urn:a> a <urn:Service> ." if answers_get == "description" else b"".join(held)
        return (
            400 if (request.method, answers_get) == ("GET", "error") else 200,
            {"Content-Type": "text/turtle"},
            body,
        )

    with stand_in(respond) as (url, seen):
        status, _, messages = run("load", "--kb", sample_export, "--endpoint", url + path, "--replace")
    assert (status, "honours graph=" in messages) == (1, True)
    assert {request.method for request in seen} <= {"GET", "POST"}
    # Only an empty store can look sound, and get the one triple of the trial.
    assert len(b"".join(held).splitlines()) == (answers_get == "contents")
