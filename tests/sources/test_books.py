"""Fernald's book and GCIDE. The small samples are in their layouts, but in our own words."""

import gzip
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.errors import InputError
from kbuild.sources import gcide, gcide_markup, webster
from kbuild.sources.dictionaries import dictionary_prose, read_dictionary
from kbuild.sources.fernald import read_fernald
from kbuild.sources.tables import read_table

FERNALD = """A sample after Fernald

PART I.

SYNONYMS, ANTONYMS AND PREPOSITIONS.

NAP, _v._


Synonyms:

 doze,      nod off _or_ out,
 drowse,    snooze.

To _nap_ is to sleep a little
while. Compare REST, _n._; SLEEP.

    The cat _dozed_ all day.
               NOBODY _Verses_.

_Snooze_ is colloquial.


Antonyms:

 wake.


Prepositions:

Nap _on_ a couch.

       *       *       *       *       *

SLUMBER.


Synonyms:

Compare synonyms for NAP, _v._

SUGGESTIONS TO THE TEACHER.

NAP.

Synonyms:

 exercise.
"""

LAID_OUT = r"""
Nap \Nap\ (n[a^]p), v. i. [imp. {Napped}; a long
   history.]
   1. To sleep in a caf['e]; as, to nap at noon. [Colloq.]
      [1913 Webster]

            They nap and nod.                     --Nobody.
      [1913 Webster]

   2. To pause a computer.
      [PJC]

   3. (Naut.) To be careless; -- often in a bad sense. [Obs. or Low]
      [1913 Webster]

   Syn: To doze; snooze; nod off.

   Usage: To {Nap}, {Doze}. To nap is planned.
          [1913 Webster]

                He dozed.                         --Nobody.
          [1913 Webster] To doze is not. See {Sleep}.
          [1913 Webster] -- {Nap"ping*ly}, adv.
          [1913 Webster]

Napkin \Nap"kin\, n.
   A cloth.

   Syn: serviette.

   Usage: Serviette is a later word than napkin.
          [1913 Webster +PJC]
"""

MARKED_UP = """<p><ent>Nap</ent><br/
<hw>Nap"</hw> <pr>(n<acr/p)</pr>, <pos>v. i.</pos> <ety>[A long history.]</ety> <sn>1.</sn>
<def>To sleep in a caf<eacute/; <as>as, to <ex>nap</ex> at noon</as>.</def> <mark>[Colloq.]</mark><br/
[<source>1913 Webster</source>]</p>

<p><q>They <qex>nap</qex><br/
and nod.</q> <rj><qau>Nobody.</qau></rj><br/
[<source>1913 Webster</source>]</p>

<p><sn>2.</sn> <def>To pause a computer.</def><br/
[<source>PJC</source>]</p>

<p><-- p. 2 --></p>

<p><sn>3.</sn> <fld>(Naut.)</fld> <def>To be careless; -- often in a bad sense.</def>
<mark>[Obs. or Low]</mark><br/
[<source>1913 Webster</source>]</p>

<p><syn><b>Syn.</b> -- To doze; snooze; nod off.</syn> <usage> -- To <er>Nap</er>, <er>Doze</er>.
To <xex>nap</xex> is planned.</usage><br/
[<source>1913 Webster</source>]</p>

<p><q>He <qex>dozed</qex>.</q> <rj><qau>Nobody.</qau></rj><br/
[<source>1913 Webster</source>]</p>

<p><usage>To <xex>doze</xex> is not. See <er>Sleep</er>.</usage><br/
[<source>1913 Webster</source>]</p>

<p><ent>Napkin</ent><br/
<hw>Nap"kin</hw>, <pos>n.</pos> <def>A cloth.</def><br/
<syn><b>Syn. --</b> serviette</syn> <usage>Serviette is a later word than napkin.</usage><br/
[<source>1913 Webster</source> + <source>PJC</source>]</p>
"""


@pytest.fixture(params=["gcide.dict.dz", "CIDE.N"])
def small_gcide(request, tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path / "cache"))
    content = MARKED_UP.encode() if request.param == "CIDE.N" else gzip.compress(LAID_OUT.encode())
    (tmp_path / request.param).write_bytes(content)
    return tmp_path


def test_fernald_is_known_by_its_content_and_gives_only_its_discussions(tmp_path):
    (tmp_path / "book.txt").write_bytes(FERNALD.replace("\n", "\r\n").encode("latin-1"))
    (entry,) = read_dictionary(tmp_path / "book.txt").entries
    assert (entry.source, entry.key, entry.pos, entry.place) == ("fernald", "nap-v", "v", "entry NAP, line 7")
    assert entry.words == ("nap", "doze", "drowse", "nod off", "nod out", "snooze")
    assert entry.text == "To nap is to sleep a little while.\nSnooze is colloquial."
    assert [entry.text[start:end] for start, end in entry.marks] == ["nap", "Snooze"]


def test_both_forms_of_gcide_give_the_passages_of_1913_alone(small_gcide):
    (entry,) = read_dictionary(small_gcide).entries
    assert (entry.key, entry.words) == ("nap-v", ("nap", "doze"))
    assert entry.text == "To nap is planned. To doze is not."
    assert list(webster.definitions(small_gcide)) == [
        ("nap", "v", "To sleep in a café", ("colloq.",), ("to nap at noon", "They nap and nod"), ""),
        (
            "nap",
            "v",
            "To be careless; -- often in a bad sense",
            ("obs.", "low", "often in a bad sense"),
            (),
            "naut.",
        ),
    ]
    assert next(dictionary_prose(small_gcide)) == "To sleep in a café. to nap at noon. They nap and nod."


LONG_NOTES = """<p><hw>Nap</hw>, <pos>v.</pos> <def>To sleep.</def><br/
[<source>1913 Webster</source>]</p>
<p><syn><b>Syn.</b> -- To doze.</syn> <usage> -- To <er>Nap</er>, <er>Doze</er>. To nap is planned.</p>
<p><q>He dozed.</q><br/
[<source>1913 Webster</source>]</p>
<p>To <xex>doze</xex> is not.</p>
<p><-- p. 3 --></p>
<p>Both are short.</usage><br/
[<source>1913 Webster</source>]</p>
<p>-- <wordforms><wf>Napper</wf></wordforms></p>
<p><hw>Nook</hw>, <pos>n.</pos> <def>A corner.</def><br/
[<source>1913 Webster</source>]</p>
<p><syn><b>Syn.</b> -- Niche.</syn> <usage> -- <er>Nook</er>, <er>Niche</er>. A nook is snug.</usage></p>
<p><hw>Noon</hw>, <pos>n.</pos> <def>Lunch.</def><br/
[<source>PJC</source>]</p>
<p><syn><b>Syn.</b> -- Midday.</syn> <usage> -- <er>Noon</er>, <er>Midday</er>. Noon is exact.</usage></p>
"""


def test_a_note_may_span_paragraphs_or_lack_a_source_tag(tmp_path):
    (tmp_path / "CIDE.N").write_text(LONG_NOTES)
    texts = [entry.text for entry in read_dictionary(tmp_path).entries]
    assert texts == ["To nap is planned. To doze is not. Both are short.", "A nook is snug."]


def test_the_next_headword_is_no_part_of_a_note():
    text = "Nook \\Nook\\, n.\n   A corner.\n   [1913 Webster]\n\n   Usage: A nook is snug.\n   Noon\n"
    text += "\nNoon \\Noon\\, Noonday \\Noonday\\, n.\n"
    assert next(gcide.read_articles(text)).passages[-1].text == "A nook is snug."


def test_a_warm_or_damaged_cache_changes_nothing(small_gcide):
    cold = read_dictionary(small_gcide)
    assert read_dictionary(small_gcide) == cold
    (cached,) = small_gcide.glob("cache/gcide/*/*.json")
    cached.write_text("[[")
    assert read_dictionary(small_gcide) == cold


def test_a_truncated_gcide_is_refused(tmp_path):
    (tmp_path / "gcide.dict.dz").write_bytes(gzip.compress(LAID_OUT.encode())[:-30])
    with pytest.raises(InputError, match="cut short"):
        read_dictionary(tmp_path)


@given(st.integers(0, 600), st.integers(0, 60), st.text(string.punctuation + " \nA1", max_size=8))
def test_damage_to_a_book_is_no_crash(start, length, noise):
    def damaged(text):
        return text[:start] + noise + text[start + length :]

    articles = [*gcide.read_articles(damaged(LAID_OUT)), *gcide_markup.read_articles(damaged(MARKED_UP), "N")]
    assert all(article.passages for article in articles)
    assert all(entry.words for entry in read_fernald(damaged(FERNALD)).entries)


def test_the_real_webster_has_its_notes_and_no_markup():
    entries = {entry.key: entry for entry in read_dictionary("webster").entries}
    assert len(entries) > 590
    assert entries["abandon-v"].words == ("abandon", "desert", "forsake")
    assert not [
        key for key, entry in entries.items() if set("{}\\\x02") & set(entry.text) or "Webster]" in entry.text
    ]


@pytest.mark.parametrize("name", ["fernald", "webster"])
def test_every_word_of_the_reference_is_in_its_entry(name, shared, monkeypatch):
    monkeypatch.setenv("KBUILD_DATA", str(shared))
    listed = {
        (entry.heading, word) for entry in read_dictionary(name).entries for word in (*entry.words, "*")
    }
    rows = read_table(shared / "reference" / f"distinctions-{name}.tsv", ["entry", "word"])
    assert {(row.cells["entry"], row.cells["word"]) for row in rows} <= listed
