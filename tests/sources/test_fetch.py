"""Finding and fetching sources. The publishers are played by a server on this machine."""

import gzip
import hashlib
import io
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kbuild.english.embeddings import MINILM
from kbuild.english.roberta import ROBERTA
from kbuild.errors import KbuildError, MissingDataError
from kbuild.sources import catalog, fetch
from kbuild.support.hub import HubModel

BOOK = b"A book.\n" * 1000


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    """No data anywhere, no apt, and no real publisher."""
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("KBUILD_DATA", raising=False)
    monkeypatch.setattr(catalog, "_system_folders", lambda name: [])
    monkeypatch.setattr(
        fetch, "SUPPLIES", {name: each._replace(downloads=()) for name, each in fetch.SUPPLIES.items()}
    )


@pytest.fixture
def publish():
    files, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200 if files[self.path] else 404)
            self.end_headers()
            self.wfile.write(files[self.path])

        def log_message(self, *arguments):
            pass

    def publish(source, name, content, *, served=None, checked=True):
        files[f"/{name}"] = content if served is None else served
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        download = fetch.Download(url, hashlib.sha256(content).hexdigest() if checked else None, len(content))
        supply = fetch.SUPPLIES[source]
        fetch.SUPPLIES[source] = supply._replace(downloads=(*supply.downloads, download))
        return requests

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield publish
        server.shutdown()


def test_a_missing_source_names_the_command_that_brings_it():
    with pytest.raises(MissingDataError, match="kbuild data fetch fernald"):
        catalog.require("fernald")
    with pytest.raises(KbuildError, match="known ones are wordnet"):
        catalog.find("roget")


def test_sources_are_found_by_file_name_under_kbuild_data(tmp_path, monkeypatch):
    for name in ("books/fernald-28900-8.txt", "corpora/wordnet.zip", "gcide-0.53/CIDE.A"):
        (tmp_path / "mine" / name).parent.mkdir(parents=True)
        (tmp_path / "mine" / name).touch()
    monkeypatch.setenv("KBUILD_DATA", str(tmp_path / "mine"))
    found = [catalog.require(name).name for name in ("fernald", "wordnet", "webster")]
    assert found == ["fernald-28900-8.txt", "wordnet.zip", "gcide-0.53"]
    assert catalog.find("wiktionary") is None


def test_two_at_once_download_once(publish):
    requests = publish("fernald", "28900-8.txt", BOOK)
    with ThreadPoolExecutor() as pool:
        paths = list(pool.map(fetch.fetch, ["fernald"] * 4))
    assert {path.read_bytes() for path in paths} == {BOOK}
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("served", "cause"),
    [(BOOK[:-9], "wrong checksum"), (b"", "Not Found"), (BOOK * 50, "far larger")],
    ids=["cut", "gone", "huge"],
)
def test_a_bad_download_leaves_nothing_and_keeps_the_earlier_copy(publish, served, cause):
    publish("fernald", "28900-8.txt", BOOK, served=served)
    with pytest.raises(MissingDataError, match=cause):
        fetch.fetch("fernald")
    assert [path.name for path in catalog.data_folder("fernald").parent.iterdir()] in ([], [".fernald.lock"])
    publish("fernald", "28900-8.txt", BOOK)
    earlier = fetch.fetch("fernald")
    publish("fernald", "28900-8.txt", BOOK, served=served)
    with pytest.raises(MissingDataError):
        fetch.fetch("fernald", force=True)
    assert earlier.read_bytes() == BOOK


def test_a_download_without_a_checksum_must_be_whole(publish):
    publish("wiktionary", "wiktionary.jsonl.gz", gzip.compress(BOOK)[:-5], checked=False)
    with pytest.raises(MissingDataError, match="cut short"):
        fetch.fetch("wiktionary")


def test_only_the_english_of_the_raw_dump_is_kept(publish):
    english, french = (b'{"word": "chat", "lang_code": "%b"}\n' % code for code in (b"en", b"fr"))
    publish("wiktionary", "raw-wiktextract-data.jsonl.gz", gzip.compress(french + english), checked=False)
    assert gzip.decompress(fetch.fetch("wiktionary").read_bytes()) == english


def test_the_next_publisher_is_tried_and_only_wanted_members_are_kept(publish):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name in ("wordnet/index.sense", "../../noun.exc", "wordnet/citation.bib"):
            members.writestr(name, "x")
    publish("wordnet", "gone.zip", b"x", served=b"")
    publish("wordnet", "wordnet.zip", archive.getvalue())
    assert sorted(path.name for path in fetch.fetch("wordnet").iterdir()) == ["index.sense", "noun.exc"]


def test_gnus_archive_is_unpacked(publish):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:xz") as members:
        for name in ("gcide-0.53/CIDE.A", "gcide-0.53/README"):
            members.addfile(tarfile.TarInfo(name))
    publish("webster", "gcide.tar.xz", archive.getvalue())
    assert [path.name for path in fetch.fetch("webster").iterdir()] == ["CIDE.A"]


def test_apt_without_package_lists_gets_private_ones(tmp_path):
    programs = {
        "apt-get": 'case "$*" in *Lists=*update) : > lists/new;; '
        "*download*) [ -f lists/new ] && : > a.deb;; esac",
        "dpkg-deb": '/bin/mkdir -p "$3/usr" && : > "$3/usr/gcide.dict.dz"',
    }
    (tmp_path / "bin").mkdir()
    for name, script in programs.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    assert [path.name for path in fetch.fetch("webster").iterdir()] == ["gcide.dict.dz"]


def test_a_cache_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(KbuildError, match="Set KBUILD_CACHE"):
        fetch.fetch("fernald")


def test_the_commands_list_sources_and_do_without_fernald(run, tmp_path, monkeypatch):
    for name in ("index.sense", "gcide.dict.dz"):
        (tmp_path / name).touch()
    monkeypatch.setenv("KBUILD_DATA", str(tmp_path))
    monkeypatch.setattr(HubModel, "folder", lambda _: tmp_path)
    monkeypatch.setattr(HubModel, "files", lambda _, recheck: [tmp_path / "tokenizer.json"])
    status, _, messages = run("data", "fetch")
    assert status == 0 and "fernald: out of reach" in messages
    assert run("data", "fetch", "fernald")[0] == 1
    listing = run("data")[1]
    assert "public domain" in listing and listing.count("missing: run") == 2


def test_the_context_model_is_listed_and_is_fetched_only_by_name(run, tmp_path, monkeypatch):
    for name in ("index.sense", "gcide.dict.dz"):
        (tmp_path / name).touch()
    monkeypatch.setenv("KBUILD_DATA", str(tmp_path))
    fetched = []
    monkeypatch.setattr(HubModel, "folder", lambda model: tmp_path if model in fetched else None)
    monkeypatch.setattr(HubModel, "files", lambda model, recheck: fetched.append(model) or [tmp_path / "w"])
    run("data", "fetch")
    assert "missing: run `kbuild data fetch context-model`" in run("data")[1]
    assert run("data", "fetch", "context-model")[0] == 0
    assert fetched == [MINILM, ROBERTA]
    assert "fetch context-model" not in run("data")[1]
