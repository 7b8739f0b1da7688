import json
import time
from base64 import b64encode
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from interop.servers import VIRTUOSO_ROW_LIMIT, forward, free_port, stand_in

import kbuild
from kbuild.errors import KbuildError, QueryError
from kbuild.store.connection import read_address, same_store
from kbuild.store.endpoint import STAGING_PREFIX, Endpoint
from kbuild.store.graph_store import GraphStore
from kbuild.store.loading import load_export

NUMBERS = "urn:test:numbers"
EVERYTHING = f"{{ GRAPH <{NUMBERS}> {{ ?s ?p ?o }} }}"
SECRET = "s3cret-word"
BASIC = "Basic " + b64encode(f"ann:{SECRET}".encode()).decode()
YES = (200, {"Content-Type": "application/sparql-results+json"}, b'{"head": {}, "boolean": true}')


def ask(url, sparql="ASK { ?s ?p ?o }", **options):
    return Endpoint(url, graph=NUMBERS, **options).query(sparql).rows


def with_password(url, password=SECRET):
    return url.replace("://", f"://ann:{password}@")


@pytest.fixture(scope="module")
def numbers(oxigraph, virtuoso):
    triples = "".join(f"<urn:n:{n}> <urn:is> {n} .\n" for n in range(VIRTUOSO_ROW_LIMIT + 500))
    for server in (oxigraph, virtuoso):
        GraphStore(server.store_url).add(NUMBERS, triples.encode())


@pytest.mark.usefixtures("numbers")
class TestRealStores:
    def test_every_form_of_query(self, server):
        assert ask(server.query_url, "ASK { <urn:n:1> ?p 1 }") == [(True,)]
        assert ask(server.query_url, "ASK { <urn:n:1> ?p 2 }") == [(False,)]
        assert ask(server.query_url, "CONSTRUCT WHERE { <urn:n:7> ?p ?o }") == [("urn:n:7", "urn:is", 7)]
        assert ask(server.query_url, "DESCRIBE <urn:n:7>") == [("urn:n:7", "urn:is", 7)]
        assert ask(
            server.query_url, 'SELECT ?a ?b { ?s ?p 7 BIND ("é\\"中" AS ?a) OPTIONAL { ?b ?q ?s } }'
        ) == [('é"中', None)]

    @pytest.mark.parametrize(
        "sparql",
        [
            "SELECT ?s ?o { ?s ?p ?o }",
            f"PREFIX u: <urn:> SELECT ?s ?o FROM <{NUMBERS}> {{ ?s u:is ?o }} # all",
            "SELECT ?p { ?s ?p ?o }",
            "SELECT ?o { ?s ?p ?o } ORDER BY DESC(?o)",
            "SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?s ORDER BY ?n",
        ],
    )
    def test_a_capped_answer_is_fetched_in_pages(self, oxigraph, virtuoso, sparql):
        paged, whole = (ask(server.query_url, sparql) for server in (virtuoso, oxigraph))
        assert len(paged) > VIRTUOSO_ROW_LIMIT
        assert paged == whole if "DESC" in sparql else sorted(paged) == sorted(whole)

    @pytest.mark.parametrize("form", ["SELECT ?s (RAND() AS ?lot)", "CONSTRUCT { ?s ?p ?o }"])
    def test_an_answer_that_cannot_be_paged_is_an_error(self, virtuoso, form):
        with pytest.raises(QueryError, match="cut the answer short"):
            Endpoint(virtuoso.query_url).query(f"{form} {EVERYTHING}")

    @pytest.mark.parametrize(
        "sparql",
        [
            f"SELECT * {{ ?s ?p ?o }} LIMIT {VIRTUOSO_ROW_LIMIT}",
            f"SELECT * {{ ?s ?p ?o FILTER (?o < {VIRTUOSO_ROW_LIMIT}) }}",
            f"CONSTRUCT {{ ?s ?p ?o }} {{ ?s ?p ?o FILTER (?o < {VIRTUOSO_ROW_LIMIT}) }}",
        ],
    )
    def test_an_answer_that_just_fits_is_given(self, virtuoso, sparql):
        assert len(ask(virtuoso.query_url, sparql)) == VIRTUOSO_ROW_LIMIT

    def test_a_partial_answer_at_the_stores_time_limit_is_an_error(self, virtuoso):
        pattern = "?s ?p ?o . ?a ?b ?c . ?d ?e ?f FILTER (STR(?s) < CONCAT(STR(?a), STR(?d)))"
        with pytest.raises(QueryError, match="only part of the answer"):
            ask(
                f"{virtuoso.query_url}?timeout=1000",
                f"SELECT (COUNT(*) AS ?n) FROM <{NUMBERS}> {{ {pattern} }}",
            )

    def test_a_cap_that_the_store_does_not_announce_is_found(self, oxigraph):
        def capped(request):
            status, headers, body = forward(request, oxigraph)
            answer = json.loads(body)
            del answer["results"]["bindings"][1000:]
            return status, headers, json.dumps(answer).encode()

        with stand_in(capped) as (url, _):
            rows = ask(f"{url}/query", "SELECT ?o { ?s ?p ?o } ORDER BY ?o OFFSET 7 LIMIT 2500")
        assert rows == [(number,) for number in range(7, 2507)]

    def test_digest_credentials_from_the_environment(self, virtuoso, monkeypatch):
        with pytest.raises(QueryError, match="wants credentials"):
            ask(f"{virtuoso.query_url}-auth")
        monkeypatch.setenv("KBUILD_USER", "dba")
        monkeypatch.setenv("KBUILD_PASSWORD", "dba")
        assert ask(f"{virtuoso.query_url}-auth") == [(True,)]

    def test_a_malformed_query_gets_the_stores_reason(self, server):
        with pytest.raises(QueryError, match=r"HTTP 400: .*(?i:error)"):
            ask(server.query_url, "SELECT * { ?s ?p }")


def test_the_graph_with_the_export_is_found_unless_there_are_two(run, server, sample_export):
    store = GraphStore(server.store_url)
    question = ("pick", "error", "--least", "pejorative")
    graphs = ("urn:test:first", f"{STAGING_PREFIX}unfinished", "urn:test:second")
    try:
        for graph in graphs[:2]:
            load_export(sample_export, store, graph=graph)
            assert (
                run(*question, "--endpoint", server.query_url)[:2]
                == run(*question, "--kb", sample_export)[:2]
            )
        load_export(sample_export, store, graph=graphs[2])
        with pytest.raises(
            QueryError, match="Several graphs hold an export: urn:test:first, urn:test:second"
        ):
            kbuild.load(server.query_url).pick("error")
    finally:
        for graph in graphs:
            store.delete(graph)


@pytest.mark.parametrize(
    "update", ["CLEAR ALL", "# SELECT\ninsert { ?s ?p 1 } WHERE { SELECT * { ?s ?p ?o } }"]
)
def test_an_update_is_never_sent(update):
    with stand_in(lambda _: YES) as (url, seen), pytest.raises(QueryError, match="updates are not accepted"):
        ask(url, update)
    assert seen == []


def test_names_that_look_like_updates_are_fine():
    with stand_in(lambda _: YES) as (url, _):
        assert ask(url, 'PREFIX drop: <urn:add> ASK { ?load drop:copy "delete" } # insert') == [(True,)]


@pytest.mark.parametrize("trickles", [False, True])
def test_a_slow_store_times_out(trickles):
    def slow(_):
        time.sleep(0 if trickles else 1)
        return 200, {}, (time.sleep(0.05) or b" " for _ in range(100))

    with stand_in(slow) as (url, _), pytest.raises(QueryError, match=r"did not finish within 0\.3 s"):
        ask(url, timeout=0.3)


@pytest.mark.parametrize(
    "body", [b"", b"<html>Welcome</html>", b"[]", b'{"head": {"vars": ["s"]}, "results": {"bindings": [{}, ']
)
def test_a_broken_answer_is_an_error(body):
    with stand_in(lambda _: (200, {}, body)) as (url, _), pytest.raises(QueryError, match="no whole SPARQL"):
        ask(url, "SELECT * { ?s ?p ?o }")


def test_basic_credentials_follow_a_challenge_and_a_redirect_within_the_store():
    def guarded(request):
        if request.headers.get("Authorization") != BASIC:
            return 401, {"WWW-Authenticate": 'Basic realm="store"'}, b""
        return YES if request.path == "/new" else (302, {"Location": "/new"}, b"")

    with stand_in(guarded) as (url, seen):
        assert ask(with_password(url)) == [(True,)]
    assert "Authorization" not in seen[0].headers


def test_nothing_follows_a_redirect_to_another_server():
    with (
        stand_in(lambda _: YES) as (other, seen_there),
        stand_in(lambda _: (307, {"Location": other}, b"")) as (url, _),
        pytest.raises(QueryError, match=f"redirects to {other}"),
    ):
        ask(with_password(url))
    assert seen_there == []


@pytest.mark.parametrize("command", [("pick", "error"), ("load",)])
def test_no_message_shows_the_password(run, sample_export, command):
    def echoing(request):
        given = request.headers.get("Authorization")
        return (500, {}, f"{given} is ann:{SECRET}".encode()) if given else (401, {}, b"")

    source = ("--kb", sample_export) if command == ("load",) else ()
    with stand_in(echoing) as (url, _), stand_in(lambda _: (401, {}, b"")) as (refusing, _):
        addresses = [with_password(each) for each in (url, refusing, f"http://127.0.0.1:{free_port()}")]
        for address in (*addresses, with_password(url, f"1/{SECRET}"), with_password(url, f"#{SECRET}")):
            status, _, messages = run(*command, *source, "--endpoint", address)
            assert status == 1
            assert "kbuild: " in messages
            assert SECRET not in messages
            assert BASIC.split()[1] not in messages


@given(st.text("ab:/?#@%[] 1é\n", max_size=8), st.text("ab:/?#@%[] 1", max_size=4))
def test_however_odd_the_password_it_stays_out_of_the_address(before, after):
    with suppress(KbuildError):
        address = read_address(f"http://ann:{before}{SECRET}{after}@127.0.0.1/query")
        assert (address.url, address.parameters) == ("http://127.0.0.1/query", ())


def test_which_redirects_stay_within_a_store():
    assert same_store("http://store.example/a", "https://store.example/b")
    assert not same_store("https://store.example/a", "http://store.example/a")
    assert not same_store("http://store.example/a", "http://store.example:81/a")
    assert not same_store("http://store.example/a", "http://other.example/a")
