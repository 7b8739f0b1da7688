import bz2
import contextlib
import gzip
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.errors import InputError
from kbuild.sources.corpora import readers, streams
from kbuild.sources.corpora.discovery import find_files
from kbuild.sources.corpora.pieces import plan_tasks

DOCUMENTS = [f"The café’s door number {number} is red." for number in range(200)]
TEXT = "\n\n".join(DOCUMENTS)
JSON_LINES = "\r\n\r\n".join(json.dumps({"id": 1, "Text": each}, ensure_ascii=False) for each in DOCUMENTS)
HTML = "<!DOCTYPE html><body>" + "".join(f"<p>{each}" for each in DOCUMENTS)


def record(text, kind="conversion", language="eng"):
    body = text.encode()
    header = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Identified-Content-Language: {language}\r\n"
    return f"{header}Content-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"


WET = record("about", "warcinfo") + record("Die Tür", language="deu") + b"".join(map(record, DOCUMENTS))


def paragraphs(*corpora, size=10**9):
    tasks = plan_tasks(find_files(corpora), 3, size, size)
    blocks = [block for task in tasks for piece in task for block in readers.read_piece(piece)]
    lines = [line.strip("\ufeff ") for block in blocks for line in block.decode().splitlines()]
    return sorted(filter(None, lines))


def written(folder, name, data):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 301)
    monkeypatch.setattr(readers, "BLOCK_BYTES", 301)


@pytest.mark.parametrize("size", [700, 10**9])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.txt", "a.md", "A.JSONL", "a.json", "a.html", "page"])
def test_encodings(tmp_path, name, encoding, size):
    text = JSON_LINES if "json" in name.lower() else HTML if name in ("a.html", "page") else TEXT
    assert paragraphs(written(tmp_path, name, text.encode(encoding)), size=size) == sorted(DOCUMENTS)


@pytest.mark.parametrize("size", [100, 10**9])
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.txt.bz2", bz2.compress(TEXT.encode("utf-16"))),
        ("a.jsonl.xz", lzma.compress(JSON_LINES.encode())),
        ("a.jsonl.zst", pa.compress(JSON_LINES.encode(), "zstd", asbytes=True)),
        ("a.warc.wet", WET),
        ("a.warc.wet.gz", b"".join(gzip.compress(record(each)) for each in DOCUMENTS)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_compressed_files_and_crawls(tmp_path, name, data, size):
    assert paragraphs(written(tmp_path, name, data), size=size) == sorted(DOCUMENTS)


@pytest.mark.parametrize("size", [700, 10**9])
def test_parquet(tmp_path, size):
    table = pa.table({"url": ["x"] * 201, "content": [*DOCUMENTS, None]})
    pq.write_table(table, tmp_path / "a.parquet", row_group_size=30)
    packed = written(tmp_path, "a.parquet.gz", gzip.compress((tmp_path / "a.parquet").read_bytes()))
    assert paragraphs(tmp_path / "a.parquet", size=size) == paragraphs(packed, size=size) == sorted(DOCUMENTS)


def test_lines_without_punctuation_may_go_on_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "_LONGEST_SENTENCE", 500)
    monkeypatch.setattr(streams, "MAX_ENTRY_BYTES", 2000)
    assert paragraphs(written(tmp_path, "a.txt", "a red car\n" * 9000), size=30_000) == ["a red car"] * 9000


def test_html_keeps_prose_only(tmp_path):
    page = """<h1>Cars</h1><nav>Home</nav><script>var a</script><p>The <b>car</b>&rsquo;s<!-- no -->
    door<br>is <style>b {}</style>red</p><ul><li>one<li>two</ul>"""
    assert paragraphs(written(tmp_path, "a.html", page)) == ["Cars", "The car’s door is red", "one", "two"]


def test_html_reaches_no_file(tmp_path):
    secret = written(tmp_path, "secret.txt", "hidden")
    page = f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]><p>A &x; b</p>'
    assert "A &x; b" in paragraphs(written(tmp_path, "a.xhtml", page))


def test_markdown_keeps_prose_only(tmp_path):
    text = "---\ntitle: x\n---\n# Cars\nThe [door](a_(b).md) of a car.![x](y)\n```py\ncode\n```\n- one\n> two"
    assert paragraphs(written(tmp_path, "a.md", text)) == ["Cars", "The door of a car.", "one", "two"]


def test_folders_and_globs(tmp_path, caplog):
    for name in ("a.txt", "sub/b.md", "sub/README", ".git/c.txt", "d.png", "e.log"):
        written(tmp_path, name, name)
    written(tmp_path, "package.json", '{"name": "x"}')
    assert paragraphs(tmp_path, tmp_path / "a.txt") == ["a.txt", "sub/README", "sub/b.md"]
    assert "left out 3 file(s)" in caplog.text
    assert paragraphs(f"{tmp_path}/**/*.md", f"{tmp_path}/*.log") == ["e.log", "sub/b.md"]
    with pytest.raises(InputError, match="no such file"):
        paragraphs(f"{tmp_path}/*.wet")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", JSON_LINES + '\n{"text": ', "line 400: is not a document"),
        ("a.jsonl", '{"title": "a"}', "line 1: .*has no text"),
        ("a.jsonl", "[" * 3000, "nests too deeply"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-30], "cut short"),
        ("a.txt", b"a\0b", "not a text file"),
        ("a.txt.gz", gzip.compress(b"a " * 10**6), "a line or record of over"),
        ("a.txt.bz2", bz2.compress(b"a.\n" * 10**6), "unpacks to over"),
        ("a.pdf", b"%PDF-1.7", "no format that can be mined"),
        ("a.html", "<div>" * 3000, "nests elements"),
        ("a.wet", WET[:-20], "cut short"),
        ("a.wet", WET + b"junk", "no WARC header"),
        ("a.warc", record("<html>", "response"), "raw pages"),
        ("a.parquet", b"PAR1 and so on", "damaged"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_input_is_named(tmp_path, monkeypatch, name, data, message):
    monkeypatch.setattr(streams, "MAX_ENTRY_BYTES", 10_000)
    monkeypatch.setattr(streams, "ALWAYS_UNPACKED", 50_000)
    with pytest.raises(InputError, match=message):
        paragraphs(written(tmp_path, name, data))


PIECES = [
    b"<p>",
    b"<",
    b"[",
    b"](",
    b")",
    b"```",
    b"\n",
    b'{"text":',
    b'"\\ud800"}',
    b"&#0;",
    b"\xff",
    record("a"),
]


@pytest.mark.parametrize("suffix", ["txt", "md", "html", "jsonl", "wet", "parquet"])
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4)))
def test_any_bytes_are_read_or_refused(tmp_path_factory, suffix, pieces):
    with contextlib.suppress(InputError):
        assert all(paragraphs(written(tmp_path_factory.getbasetemp(), f"fuzzed.{suffix}", b"".join(pieces))))
