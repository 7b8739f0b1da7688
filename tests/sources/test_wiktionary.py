import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.errors import InputError
from kbuild.model import Pos
from kbuild.sources import wiktionary
from kbuild.sources.dictionaries import read_dictionary
from kbuild.sources.wiktionary import is_wiktionary, read_wiktionary


def record(*senses, word="naïve", **fields):
    return {"word": word, "lang_code": "en", "pos": "adj", "senses": list(senses), **fields}


def lines(*records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def read(tmp_path, content, **options):
    path = tmp_path / "words.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_wiktionary(path, **options))


def only_sense(tmp_path, **sense):
    return read(tmp_path, lines(record(sense)))[0].senses[0]


def test_labels_come_from_the_leading_parenthesis_and_from_tags(tmp_path):
    raw = "(US (south), slang or sometimes derogatory) Too ready (at times) to trust."
    sense = only_sense(tmp_path, glosses=["Too ready."], raw_glosses=[raw], tags=["derogatory", "dated"])
    assert sense.labels == ("us (south)", "slang", "sometimes derogatory", "dated")
    assert sense.gloss == "Too ready."


def test_a_subsense_has_its_own_gloss_and_its_parents_labels(tmp_path):
    sense = only_sense(tmp_path, raw_glosses=["(slang) Of people:", "(rare) Easily fooled."])
    assert (sense.gloss, sense.labels) == ("Easily fooled.", ("slang", "rare"))


@pytest.mark.parametrize(
    ("sense", "expected"),
    [
        ({"glosses": ["simple past tense of go"]}, ("go", None, ())),
        ({"glosses": ["Alternative spelling of naive."]}, (None, "naive", ())),
        ({"glosses": ["Synonym of green"], "synonyms": [{"word": "raw"}]}, (None, None, ("raw", "green"))),
        ({"glosses": ["Old."], "alt_of": [{"word": "naif"}]}, (None, "naif", ())),
        ({"glosses": ["The spelling of a word."]}, (None, None, ())),
    ],
)
def test_senses_that_point_to_other_words_are_marked(tmp_path, sense, expected):
    found = only_sense(tmp_path, **sense)
    assert (found.form_of, found.spelling_of, found.synonyms) == expected


def test_other_languages_parts_of_speech_and_words_are_left_out(tmp_path):
    others = record(lang_code="fr"), record(pos="prep"), record(word="raw"), {"title": "a", "redirect": "b"}
    entries = read(tmp_path, lines(*others, record()), words={"naïve"})
    assert [(entry.word, entry.pos) for entry in entries] == [("naïve", Pos.ADJECTIVE)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_read_the_same(tmp_path, encoding):
    text = lines(record({"glosses": ["Too ready to trust."]}))
    assert read(tmp_path, f"\r\n{text.strip()}\r\n\r\n".encode(encoding)) == read(tmp_path, text)


@pytest.mark.parametrize("line", ["{", "[]", "[" * 100_000, json.dumps(record("no sense"))])
def test_a_bad_line_is_named(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        read(tmp_path, lines(record()) + line)


def test_keywords_are_read_however_they_were_typed(tmp_path):
    typed = record({"glosses": ["Green."], "tags": ["Slang "]}, pos=" Adjective.", lang_code="EN")
    assert read(tmp_path, lines(typed)) == read(
        tmp_path, lines(record({"glosses": ["Green."], "tags": ["slang"]}))
    )


@pytest.mark.parametrize(
    ("odd", "message"),
    [
        ({"word": "raw", "senses": []}, "line 1: has no field 'pos'"),
        (record({"glosses": "Green."}), "line 1: is not an entry"),
        (record({"glosses": ["Green."], "tags": "slang"}), "line 1: is not an entry"),
        (record(synonyms=["raw"]), "line 1: is not an entry"),
        (record(lang_code="fr"), "holds no English"),
    ],
)
def test_an_odd_record_is_not_passed_over(tmp_path, odd, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, lines(odd))


def test_a_file_in_another_encoding_is_refused_and_never_read_as_a_guide(tmp_path):
    with pytest.raises(InputError, match="not text in UTF-8"):
        read(tmp_path, lines(record(synonyms=[{"word": "raw"}])).encode("cp1252"))
    with pytest.raises(InputError, match="is from Wiktionary"):
        read_dictionary(tmp_path / "words.jsonl")


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(wiktionary, "MAX_LINE_CHARACTERS", 20)
    with pytest.raises(InputError, match="is longer than"):
        read(tmp_path, lines(record()))


def test_is_wiktionary_goes_by_content(tmp_path):
    (tmp_path / "words.gz").write_bytes(gzip.compress(lines(record()).encode()))
    (tmp_path / "corpus.jsonl").write_text('{"text": "Some prose."}')
    assert is_wiktionary(tmp_path / "words.gz")
    assert not any(map(is_wiktionary, (tmp_path / "corpus.jsonl", tmp_path / "absent", tmp_path)))


FIELDS = st.sampled_from(["word", "glosses", "raw_glosses", "tags", "synonyms", "alt_of"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=4),
)


@given(st.dictionaries(FIELDS, JSON))
def test_any_json_gives_entries_or_a_message(tmp_path_factory, sense):
    try:
        entries = read(tmp_path_factory.mktemp("any"), json.dumps(record(sense)))
    except InputError as error:
        assert "line 1" in str(error)
    else:
        assert all(isinstance(each.gloss, str) for each in entries[0].senses)


def test_wiktextracts_own_output(shared):
    entries = {
        entry.word: entry for entry in read_wiktionary(shared / "dictionaries/wiktextract-sample.jsonl")
    }
    assert entries["wain"].senses[0].labels == ("archaic", "literary")
    assert "mystical" in entries["magical"].senses[0].synonyms
