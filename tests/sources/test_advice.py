"""Style guides that say "avoid X; prefer Y", from the file to the distinctions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.evaluation.distinctions import extract
from kbuild.nuances import extract_clusters
from kbuild.sources.dictionaries import read_dictionary

SAME_ADVICE = {
    "bare.txt": "Avoid mob; prefer crowd.",
    "quoted.txt": "Don’t use “mob.” Say ‘crowd’ instead.",
    "not.md": "## Politics\n- Use *crowd*, not *mob*.",
    "rather.md": 'Write "crowd" rather than "mob".',
    "instead.md": "Instead of mob, write crowd.",
    "prefer-to.txt": "1. Prefer crowd to mob.",
    "replace.txt": "Replace mob with crowd.",
    "passive.md": 'The term "mob" should be avoided. "Crowd" is preferred.',
    "describe.md": "Rather than *mob*, describe the people as a *crowd*.",
    "alternative.md": 'Avoid slurs such as "mob"; "crowd" is a good alternative.',
    "arrow.txt": "mob -> crowd",
    "signs.md": "### Gatherings\n\n❌ mob\n✅ crowd",
    "labels.md": "### Gatherings\n- **Avoid:** mob\n- **Use instead:** crowd",
    "heading.md": "### Mob\nAvoid. Prefer crowd.",
    "preferred-heading.md": "### Crowd\nUse instead of mob.",
    "listed.md": "### mob, crowd\nAvoid mob; prefer crowd.",
    "lead.txt": "mob -- Use crowd.",
    "headword.txt": "mob  Avoid. Use crowd.",
    "headword-line.txt": "mob\n    Use crowd instead.",
    "table.md": "| ❌ Avoid | ✅ Use instead |\n|-|-|\n| mob | crowd |",
    "columns.csv": "Our list,\n,\nTerm to avoid,Preferred term(s)\nmob,crowd",
    "status.csv": "Term,Status,Suggested alternatives\nmob,Do not use,crowd",
    "record.jsonl": '{"avoid": "mob", "prefer": "crowd"}',
}


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return read_dictionary(tmp_path / name)

    return read


@pytest.fixture
def tones(read, wordnet):
    def tones(name, text):
        clusters = extract_clusters(read(name, text).entries, wordnet).clusters
        rows = (row for cluster in clusters for row in cluster.distinctions if not row.kind.is_denotational)
        return {f"{row.word} {row.kind} {row.strength}" for row in rows}

    return tones


@pytest.mark.parametrize("name", SAME_ADVICE)
def test_every_way_to_advise_says_the_same(read, name):
    (entry,) = read(name, SAME_ADVICE[name]).entries
    assert sorted(entry.words) == ["crowd", "mob"]
    assert [(row.word, row.kind) for row in entry.given] == [("mob", "pejorative"), ("crowd", "neutral")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fragment.md", "### Mob\nOffensive. Use crowd."),
        ("pronoun.md", "### Mob\nAvoid. Prefer *crowd*. The word is demeaning."),
        ("negated.md", "**mob, crowd**: Never describe a crowd as a mob. The term is derogatory. Use crowd."),
        ("notes.csv", "Avoid,Prefer,Notes / rationale\nmob,crowd,Never use. Often used as an insult."),
    ],
)
def test_a_reason_is_said_of_the_word_to_avoid_and_replaces_the_default(tones, name, text):
    assert tones(name, text) == {"mob pejorative medium", "crowd neutral medium"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Avoid,Prefer,Why\nboss,manager,Too informal."),
        ("a.md", "Use *manager*, not *boss*. Informal."),
    ],
)
def test_a_reason_of_style_gives_no_blame(tones, name, text):
    assert tones(name, text) == {"boss formality low", "manager neutral medium"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Plain language\n## Verbs\nReplace commence with start."),
        ("a.csv", "Plain English,\nInstead of,Try\ncommence,start"),
    ],
)
def test_advice_under_a_call_for_plain_words_is_about_formality(tones, name, text):
    assert tones(name, text) == {"commence formality high", "start formality medium"}


def test_pieces_of_advice_in_a_row_are_separate_entries(read):
    text = "hack\n  Avoid. Use reporter.\n\nmob -> crowd\nquack -> doctor\n\n- Avoid rabble; prefer crowd."
    assert [entry.words for entry in read("a.txt", text).entries] == [
        ("hack", "reporter"),
        ("mob", "crowd"),
        ("quack", "doctor"),
        ("rabble", "crowd"),
    ]


def test_rules_of_writing_blame_no_word(read):
    text = "## Gatherings\nAvoid mob; prefer crowd.\n## Dates\nUse figures.\n"
    text += "## Numbers\nUse numerals for 10 and above. Avoid fractions and Roman numerals."
    rows = [row for entry in read("a.md", text).entries for row in entry.given]
    assert [row.word for row in rows if row.kind == "pejorative"] == ["mob"]


def test_the_evaluation_counts_what_the_build_would(read, wordnet):
    entries = read("a.md", "### Mob\nAvoid. Offensive. Use crowd.").entries
    (cluster,) = extract_clusters(entries, wordnet).clusters
    assert tuple(extract(entries, {"mob": 0}, wordnet)["kbuild"]["mob"]) == cluster.distinctions


def test_an_account_of_usage_is_no_advice(read):
    text = (
        'crowd, mob\nA mob acts on impulse, rather than reason. We say "an angry mob", and "a large crowd".'
    )
    (entry,) = read("a.txt", text).entries
    assert (entry.words, entry.given) == (("crowd", "mob"), ())


def test_a_column_that_is_not_read_is_reported(read):
    (problem,) = read("a.csv", "Avoid,Prefer,Added by\nmob,crowd,the desk").problems
    assert problem.message == "these columns were not read: added by"


PIECES = [*dict.fromkeys(" ".join(SAME_ADVICE.values()).split(" ")), "\n\n", "Offensive.", "(rude)", "é"]


@settings(max_examples=5)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), min_size=60, max_size=60))
def test_any_advice_is_about_words_of_its_entry_and_takes_one_side(tmp_path_factory, wordnet, texts):
    path = tmp_path_factory.mktemp("advice") / "a.md"
    path.write_text("\n\n".join([SAME_ADVICE["listed.md"], *texts]), "utf-8")
    entries = read_dictionary(path).entries
    for entry in entries:
        advised = [row.word for row in entry.given]
        assert len(set(advised)) == len(advised) and set(advised) <= set(entry.words)
    assert len(extract_clusters(entries, wordnet).clusters) == len(entries)
