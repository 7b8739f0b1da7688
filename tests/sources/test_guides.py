"""Users' dictionaries, in the layouts that people give them."""

import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kbuild.errors import InputError
from kbuild.sources.dictionaries import read_dictionary
from kbuild.support.manifest import MANIFEST, Manifest

THRIFT = "Frugal implies care with money. Stingy is pejorative."
TALK = "To chat is to talk lightly; gossip suggests malice."
WORDS = [("frugal", "stingy"), ("chat", "gossip")]
RECORDS = [{"words": ["frugal", "stingy"], "text": THRIFT}, {"words": "chat, gossip", "Notes": TALK}]

SAME_TWO_ENTRIES = {
    "lines.txt": f"frugal, stingy\n\n{THRIFT}\n\nchat, gossip\n\n{TALK}\n",
    "no-blank-lines.txt": f"frugal, stingy\n{THRIFT}\nchat, gossip\n{TALK}",
    "wrapped.txt": "frugal,\nstingy\n    Frugal implies care\nwith money. Stingy\nis pejorative.\n\n"
    f"chat, gossip\n  {TALK}",
    "titled.txt": f"House style, second edition\n\nRead this first.\n\nFRUGAL; STINGY.\n{THRIFT}\n\n"
    f"Chat / gossip\n{TALK}",
    "numbered.txt": f"1. frugal, stingy (adj.)\n{THRIFT}\n\n2. chat or gossip\n{TALK}",
    "run-in.txt": f"frugal, stingy: {THRIFT}\nchat, gossip — {TALK}",
    "labelled.txt": f"FRUGAL\nSynonyms: stingy\n{THRIFT}\nAntonyms: lavish\n\nCHAT\nSynonyms: gossip\n{TALK}",
    "headings.md": f"---\ntitle: Guide\n---\n# Our guide\n\nHello.\n\n"
    f"## Money and time\n\n### Frugal vs. stingy\n"
    f"{THRIFT}\n\nSee also chat.\n\n### chat, gossip {{#chat}}\n{TALK}\n\nExample: We chat daily.",
    "underlined.md": f"frugal, stingy\n=====\n{THRIFT}\n\nchat and gossip\n=====\n{TALK}",
    "bold-lines.md": f"**frugal**, **stingy**\n\n{THRIFT}\n\n---\n\n**chat, gossip**\n{TALK}",
    "bold-run-in.md": f"**frugal, stingy** {THRIFT}\n\n**chat, gossip.** {TALK}",
    "bullets.md": f"# Words\n- **frugal / stingy:** {THRIFT}\n- *chat*, *gossip* - {TALK}",
    "marks-alone.md": "*Frugal* implies care with money. *Stingy* is pejorative.\n\n"
    "To _chat_ is to talk lightly; `gossip` suggests malice.",
    "one-word-headings.md": "## Frugal\n**Frugal** implies care with money. **Stingy** is pejorative.\n"
    f"## Chat\n{TALK}",
    "open-fence.md": f"## frugal, stingy\n{THRIFT}\n\n```\n\n## chat, gossip\n{TALK}",
    "struck-out.md": f"## frugal, stingy\n{THRIFT} ~~Stingy is kind.~~\n## chat, gossip\n{TALK}",
    "tildes.txt": f"~frugal~, ~stingy~: {THRIFT}\n\n~chat~, ~gossip~: {TALK}",
    "headings.rst": f"frugal, stingy\n{'~' * 14}\n\n{THRIFT}\n\nchat, gossip\n{'~' * 12}\n\n{TALK}",
    "headings.adoc": f":toc:\n== frugal, stingy\n\n{THRIFT}\n\n// Check.\n== chat, gossip\n\n{TALK}",
    "list.yaml": json.dumps(RECORDS),
    "table.md": f"| Words | Advice |\n|---|---|\n| frugal, stingy | {THRIFT} |\n| chat, gossip | {TALK} |",
    "page.html": f"<title>Guide, one</title><nav>home, about</nav><h2>frugal, stingy</h2><p>{THRIFT}"
    f"<h2><a href=#>chat</a> &amp; gossip</h2><div>{TALK}</div><script>let a, b</script><footer>Us</footer>",
    "word.htm": '<p><span style="font-weight:bold">frugal,&nbsp;stingy</span><o:p></o:p></p>'
    f"<p>{THRIFT}</p><p><b>chat,\ngossip</b><br>{TALK}</p>",
    "terms.html": f"<dl><dt>frugal<dt>stingy<dd>{THRIFT}<dt>chat, gossip<dd><p>{TALK}</dl>",
    "cells.html": f"<table><tr><td>frugal, stingy<td>{THRIFT}<tr><td>chat, gossip<td>{TALK}</table>",
    "elements.xml": f"<d><entry><words><word>frugal</word><word>stingy</word></words>"
    f"<text>{THRIFT}</text></entry>"
    f"<entry><head>chat</head><syn>gossip</syn><p>{TALK}</p></entry></d>",
    "attributes.xml": '<?xml version="1.0" encoding="UTF-16"?><d xmlns="urn:x"><title>Guide</title>'
    f'<cluster words="frugal, stingy">{THRIFT}</cluster>'
    f'<cluster words="chat;gossip"><p>{TALK}</p></cluster></d>',
    "marked.xml": "<d><entry><ns>Frugal</ns> implies care with money. <ns>Stingy</ns> is pejorative.</entry>"
    "<entry>To <ns>chat</ns> is to talk lightly; <ns>gossip</ns> suggests malice.</entry></d>",
    "docbook.xml": f"<book><title>Guide</title><section><title>frugal, stingy</title><para>{THRIFT}</para>"
    f"</section><section><title>chat, gossip</title><para>{TALK}</para></section></book>",
    "list.csv": f'words,text\n"frugal, stingy",{THRIFT}\n"chat, gossip",{TALK}',
    "excel.csv": f"Our guide;;\n;;\nHeadword;Synonyms;Usage note\nfrugal;stingy;{THRIFT}\n"
    f'chat;gossip;"{TALK}"',
    "columns.tsv": f"Word 1\tWord 2\tWord 3\tNotes\nfrugal\tstingy\t\t{THRIFT}\nchat\tgossip\t\t{TALK}",
    "unicode-text.txt": f"Terms\tGuidance\nfrugal, stingy\t{THRIFT}\nchat, gossip\t{TALK}",
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps({"title": "Guide", "entries": RECORDS}, indent=1),
}

NOTES_WORD_BY_WORD = {
    "bullets.md": "## Spending\n- **frugal**: careful with money\n- **stingy** – pejorative\n",
    "typed.txt": "frugal, stingy\n• frugal - careful with money\n• stingy: pejorative",
    "lines.txt": "frugal: careful with money\nstingy: pejorative",
    "subheadings.md": "## frugal, stingy\n### frugal\ncareful with money\n### stingy\npejorative",
    "table.md": "## Spending\n| Word | Meaning |\n|-|-|\n| frugal | careful with money |\n"
    "| stingy | pejorative |",
    "terms.html": "<h2>Spending</h2><dl><dt>frugal<dd>careful with money<dt>stingy<dd>pejorative</dl>",
    "rows.csv": "group,word,note\nspending,frugal,careful with money\n,stingy,pejorative",
    "headwords.csv": "entry,word,note\nfrugal,frugal,careful with money\nfrugal,stingy,pejorative",
    "nested.json": '{"name": "Spending", "words": [{"word": "frugal", "note": "careful with money"},'
    '{"word": "stingy", "note": "pejorative"}]}',
    "nested.xml": '<d><group><term word="frugal">careful with money</term>'
    "<term><word>stingy</word><note>pejorative</note></term></group></d>",
}


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_dictionary(path)

    return read


@pytest.mark.parametrize("name", SAME_TWO_ENTRIES)
def test_every_layout_gives_the_same_entries(read, name):
    dictionary = read(name, SAME_TWO_ENTRIES[name])
    assert [(entry.words, entry.text) for entry in dictionary.entries] == [
        (WORDS[0], THRIFT),
        (WORDS[1], TALK),
    ]
    assert dictionary.problems == ()


@pytest.mark.parametrize("name", NOTES_WORD_BY_WORD)
def test_a_note_beside_a_word_is_led_by_it(read, name):
    (entry,) = read(name, NOTES_WORD_BY_WORD[name]).entries
    assert (entry.words, entry.text) == (WORDS[0], "frugal: careful with money\nstingy: pejorative")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Avoid,Use instead,Why\nstingy,frugal / thrifty,An insult."),
        ("a.md", "| Use | Instead of | Reason |\n|-|-|-|\n| frugal, thrifty | stingy | An insult. |"),
    ],
)
def test_the_reason_to_avoid_a_word_is_said_of_that_word(read, name, content):
    (entry,) = read(name, content).entries
    assert (entry.words, entry.text) == (("stingy", "frugal", "thrifty"), "stingy: An insult.")


def test_terms_in_alphabetical_order_are_separate_entries(read):
    text = (
        '# S\n\n**skinny** Often unkind; prefer *slim*.\n\n**stingy** An insult. Write "frugal" or "thrifty".'
    )
    assert [entry.words for entry in read("a.md", text).entries] == [
        ("skinny", "slim"),
        ("stingy", "frugal", "thrifty"),
    ]


def test_prose_with_commas_starts_no_entry(read):
    text = f"frugal, stingy\n\n{THRIFT} Both are said of\npeople, firms, states\nand clubs."
    text += "\n\nShort, plain, old.\n\nUse them."
    (entry,) = read("a.txt", text).entries
    assert entry.text.endswith("people, firms, states and clubs.\nShort, plain, old.\nUse them.")


def test_an_entry_keeps_its_marks_part_of_speech_and_place_but_no_antonyms(read):
    text = "# Guide\n\n## Frugal, stingy (adjectives)\nIt’s *stingy* that’s rude.\n\nAntonyms: lavish, free"
    (entry,) = read("My Guide.v2.md", text).entries
    assert [entry.text[start:end] for start, end in entry.marks] == ["stingy"]
    assert (entry.pos, entry.words, entry.place) == ("a", ("frugal", "stingy"), "entry frugal, line 3")
    assert (entry.source, entry.text) == ("my-guide-v2", "It's stingy that's rude.")


def test_keys_stay_when_entries_are_added(read):
    text = SAME_TWO_ENTRIES["lines.txt"]
    before = {entry.words: entry.key for entry in read("a.txt", text).entries}
    after = {
        entry.words: entry.key for entry in read("a.txt", f"frugal, spare\nSpare is rare.\n\n{text}").entries
    }
    assert before.items() < after.items()


@pytest.mark.parametrize("words", ["frugal, stingy", "frugal, stingy, mean"])
def test_an_inserted_entry_never_takes_the_key_of_another(read, words):
    text = f"frugal, stingy\n{THRIFT}"
    (before,) = read("a.txt", text).entries
    inserted, old = read("a.txt", f"{words}\nFrugal is kind.\n\n{text}").entries
    assert inserted.key not in (before.key, old.key)
    swapped = read("a.txt", f"{text}\n\n{words}\nFrugal is kind.").entries
    assert [entry.key for entry in swapped] == [old.key, inserted.key]


def test_each_headword_of_a_book_starts_an_entry(read):
    headwords = [f"{letter}ay" for letter in "bcdefghijklmnopqrstuvwxyz"]
    text = "".join(f"<p><b>{word}</b>: From the Latin <i>via</i>.<p>It is old." for word in headwords)
    assert [entry.words for entry in read("a.html", text).entries] == [(word,) for word in headwords]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Avoid,Use\nhack,writer,or,other\nmob,crowd"),
        ("a.jsonl", '{"avoid": "mob", "use": "crowd"}\n{oops'),
        ("a.md", f"|Words|Notes|\n|-|-|\n|{'a' * 101}, b|Long.|\n|mob, crowd|Mob is rude.|"),
    ],
)
def test_a_bad_row_is_skipped_and_reported(read, name, content):
    dictionary = read(name, content)
    assert [entry.words for entry in dictionary.entries] == [("mob", "crowd")]
    assert ["left out" in problem.message for problem in dictionary.problems] == [True]


def test_a_folder_leaves_out_what_a_build_wrote_there(tmp_path):
    (tmp_path / "a.md").write_text(f"frugal, stingy\n{THRIFT}")
    (tmp_path / "kb").mkdir()
    (tmp_path / "kb/report.txt").write_text(f"chat, gossip\n{TALK}")
    (tmp_path / "kb" / MANIFEST).write_text(Manifest("", {}, {"report.txt": ""}).to_json())
    dictionary = read_dictionary(tmp_path)
    assert (len(dictionary.entries), dictionary.problems) == (1, ())


def test_a_file_cannot_pass_for_a_known_source(read):
    assert read("webster.txt", SAME_TWO_ENTRIES["lines.txt"]).source.id == "own-webster"
    assert read("corpus.txt", SAME_TWO_ENTRIES["lines.txt"]).source.id == "own-corpus"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["lines.txt", "page.html", "attributes.xml", "excel.csv", "lines.jsonl"])
def test_encodings_line_ends_and_compression_change_nothing(read, name, encoding):
    text = SAME_TWO_ENTRIES[name].replace("money", "café money")
    saved = gzip.compress(text.replace("\n", "\r\n").encode(encoding))
    assert read(f"{name}.gz", saved).entries == read(name, text).entries


def test_a_folder_is_one_dictionary(tmp_path):
    folder = tmp_path / "style"
    folder.mkdir()
    (folder / "a.md").write_text(f"frugal, stingy\n{THRIFT}")
    (folder / "b.jsonl").write_text(json.dumps(RECORDS[1]))
    (folder / "c.docx").write_bytes(b"PK")
    dictionary = read_dictionary(folder)
    assert [entry.place for entry in dictionary.entries] == [
        "a.md, entry frugal, line 1",
        "b.jsonl, entry chat, line 1",
    ]
    assert (dictionary.source.id, [problem.place for problem in dictionary.problems]) == ("style", ["c.docx"])


def test_a_section_that_compares_nothing_is_reported_without_its_text(read):
    (problem,) = read("a.md", f"## frugal, stingy\n{THRIFT}\n## Dates\nPut the day first.").problems
    assert problem.place == "line 3" and "day" not in problem.message


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", "", "holds no entry"),
        ("a.md", "Nothing is compared here.", "line of its words"),
        ("a.docx", "PK", "is damaged"),
        ("a.pdf", "%PDF", "Save it as"),
        ("a.yml", "a: [", "not valid YAML"),
        ("a.yml", "a: &a [*a]", "nested too deeply"),
        ("a.txt", b"\0\1\2", "not a text file"),
        ("a.csv", "x,y\n1,2", "no header row"),
        ("a.json", "[\n{oops", "line 2: is not valid JSON"),
        ("a.jsonl", '{"x": 1}', "no field that kbuild knows"),
        ("a.json", "[1, 2]", "other than objects"),
        ("a.xml", "<d>\n<entry></d>", "line 2: is not well-formed"),
        ("a.txt.gz", gzip.compress(b"a, b\n" * 999)[:-20], "cut short"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep JSON"),
        pytest.param("a.xml", "<a>" * 5000 + "</a>" * 5000, "depth", id="deep XML"),
        pytest.param("a.html", "<div>" * 5000 + "<h2>a, b</h2>", "nested too deeply", id="deep HTML"),
        pytest.param("a.txt", "a, b\n" + "x" * 1_000_001, "line 2: is longer", id="long line"),
        pytest.param(
            "a.txt", "cold, icy\n" + "Icy is so cold. " * 20_000, "entry is longer", id="long entry"
        ),
        pytest.param("a.txt.gz", gzip.compress(b" " * 2**26, 1), "more than 32 MB", id="decompression"),
    ],
)
def test_bad_input_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_xml_entities_reach_no_file_and_do_not_multiply(read, tmp_path):
    (tmp_path / "private").write_text("unseen")
    body = '<d><entry words="frugal, stingy">Frugal means &e;.</entry></d>'
    assert (
        read("a.xml", f'<!DOCTYPE d [<!ENTITY e "careful">]>{body}').entries[0].text
        == "Frugal means careful."
    )
    with pytest.raises(InputError, match="not well-formed"):
        read("a.xml", f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>{body}')
    chain = "".join(f'<!ENTITY e{level} "{f"&e{level + 1};" * 10}">' for level in range(12))
    with pytest.raises(InputError, match="not well-formed"):
        read("a.xml", f'<!DOCTYPE d [{chain}<!ENTITY e12 "x"><!ENTITY e "&e0;">]>{body}')


@settings(derandomize=True, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_damaged_file_gives_sound_entries_or_a_message(read, data):
    name, text = data.draw(st.sampled_from([*SAME_TWO_ENTRIES.items(), *NOTES_WORD_BY_WORD.items()]))
    start = data.draw(st.integers(0, len(text)))
    noise = data.draw(st.text("*_#|<>/\"',;:()[]{}\\\n\t -\x02\x03ab", max_size=6) | st.text(max_size=3))
    try:
        entries = read(name, text[:start] + noise + text[start + data.draw(st.integers(0, 20)) :]).entries
    except InputError:
        return
    assert len({entry.key for entry in entries}) == len(entries)
    for entry in entries:
        assert entry.words[0] == entry.heading and len(set(entry.words)) == len(entry.words)
        assert all(0 <= start < end <= len(entry.text) for start, end in entry.marks)
        assert not set("\x02\x03") & set(entry.text + "".join(entry.words))
