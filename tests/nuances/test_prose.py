import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbuild.model import Entry
from kbuild.nuances.prose import read_distinctions
from kbuild.sources.dictionaries import read_dictionary

WORDS = ("error", "mistake", "blunder", "slip")

# Each text with all its rows, as "word class frequency-or-level [strength] [phrase]".
CASES = {
    "Blunder implies stupidity.": ["blunder implication usually: stupidity"],
    "Blunder strongly suggests haste.": ["blunder suggestion usually high: haste"],
    "Slip may denote a small fault.": ["slip denotation sometimes: a small fault"],
    "Slip stresses accident, and always suggests haste.": [
        "slip implication usually: accident",
        "slip suggestion always: haste",
    ],
    "Slip carries the idea of haste.": ["slip implication usually: haste"],
    "Slip, mistake, and blunder imply haste.": [
        f"{word} implication usually: haste" for word in ("slip", "mistake", "blunder")
    ],
    # Statements without a cue, and ellipsis.
    "To blunder is to act without care.": ["blunder denotation usually: to act without care"],
    "One blunders who acts without any care.": ["blunder denotation usually: acts without any care"],
    "Error applies to matters of fact; slip to matters of speech.": [
        "error denotation usually: matters of fact",
        "slip denotation usually: matters of speech",
    ],
    "Blunder implies want of skill; slip, want of attention.": [
        "blunder implication usually: want of skill",
        "slip implication usually: want of attention",
    ],
    # Examples and quotations.
    "Slip implies haste; as, a slip is made by the tired clerk.": ["slip implication usually: haste"],
    'The clerk made a blunder. "A blunder is the price of my haste," he said.': [],
    "Slip (from a root that means to glide) implies haste.": ["slip implication usually: haste"],
    # Negation.
    "Slip does not imply stupidity.": ["slip implication never: stupidity"],
    "Slip doesn't necessarily imply stupidity.": ["slip implication sometimes: stupidity"],
    "Slip may or may not imply haste.": ["slip implication sometimes: haste"],
    "Blunder implies stupidity, while slip does not.": [
        "blunder implication usually: stupidity",
        "slip implication never: stupidity",
    ],
    "Blunder is a word of bad meaning, as is slip.": [
        "blunder pejorative usually",
        "slip pejorative usually",
    ],
    "Slip conveys the idea of not looking ahead.": ["slip implication usually: not looking ahead"],
    "Blunder implies not merely a fault.": ["blunder implication usually: a fault"],
    "Slip rarely suggests malice.": ["slip suggestion seldom: malice"],
    "Neither slip nor error implies malice.": [
        f"{word} implication never: malice" for word in ("slip", "error")
    ],
    "Slip is never derogatory.": ["slip neutral usually"],
    "Slip has no unfavorable sense.": ["slip neutral usually"],
    "Blunder is not always used in a bad sense.": ["blunder pejorative sometimes"],
    # Coreference.
    "These nouns denote a departure from truth.": ["* denotation usually: a departure from truth"],
    "Slip is informal. It implies haste.": ["slip formality low", "slip implication usually: haste"],
    "Slip and blunder are informal; the latter implies stupidity. The remaining words are neutral.": [
        "slip formality low",
        "blunder formality low",
        "blunder implication usually: stupidity",
        "error neutral usually",
        "mistake neutral usually",
    ],
    "Slip is mild. Error is formal. Both imply haste.": [
        "slip force low",
        "error formality high",
        "slip implication usually: haste",
        "error implication usually: haste",
    ],
    # Attitude and style.
    "Blunder is always a term of mild contempt.": ["blunder pejorative always low"],
    "Slip may be used in a good or a bad sense.": ["slip neutral usually"],
    "Blunder is used in a bad sense, mistake sometimes so.": [
        "blunder pejorative usually",
        "mistake pejorative sometimes",
    ],
    "Slip is often used approvingly.": ["slip favorable usually"],
    "Blunder is stronger than mistake.": ["blunder force high", "mistake force medium"],
    "Slip is a milder word than error.": ["slip force low", "error force medium"],
    "Slip is less formal than the others.": [
        "slip formality low",
        *(f"{word} formality medium" for word in ("error", "mistake", "blunder")),
    ],
    "Slip is less abstract than error.": ["slip concreteness medium", "error concreteness low"],
    "Blunder goes still further.": ["blunder force high"],
    "Slip is archaic and poetic.": ["slip familiarity low", "slip floridity high"],
    "Error is the generic term.": ["error generality high"],
    "Slip is often used figuratively.": ["slip figurativeness high"],
    "Slip is used only in the literal sense.": ["slip figurativeness low"],
    "An error is a formal departure from a rule.": [
        "error denotation usually: a formal departure from a rule"
    ],
    # Advice, as style guides give it.
    "Blunder is offensive; prefer mistake.": ["blunder pejorative usually", "mistake neutral usually"],
    "Avoid “blunder”, which many find demeaning.": ["blunder pejorative usually"],
    "Don't use blunder: it's rude.": ["blunder pejorative usually"],
    "Blunder is offensive outside sport.": ["blunder pejorative usually"],
    "Blunder is a criticism.": ["blunder pejorative usually"],
    "Blunder is a highly offensive slang term.": ["blunder pejorative usually high", "blunder formality low"],
    "Slip tends to be affectionate.": ["slip favorable usually"],
    "Writers use blunder dismissively.": ["blunder pejorative usually"],
    "Slip is positive.": ["slip favorable usually"],
    "Blunder belittles people.": ["blunder pejorative usually"],
    "Slip suggests frailty, and some readers find it patronising.": [
        "slip pejorative usually",
        "slip suggestion usually: frailty",
    ],
    "Mistake is the neutral term.": ["mistake neutral usually"],
    "blunder: slang, disrespectful": ["blunder formality low", "blunder pejorative usually"],
    "Error (informal, slip) implies haste.": ["error implication usually: haste"],
    "Slip (informal) implies haste.": ["slip implication usually: haste", "slip formality low"],
}


def entry(text, words=WORDS, source="test"):
    return Entry(source, words[0], words[0], words, text, "line 1")


def summary(row):
    levels = [row.frequency, row.strength != "medium" and row.strength] if row.frequency else [row.strength]
    return " ".join([row.word, row.kind, *filter(None, levels)]) + (f": {row.phrase}" if row.phrase else "")


@pytest.fixture(scope="module")
def found(wordnet):
    return dict(
        zip(CASES, read_distinctions([entry(text) for text in CASES], wordnet).distinctions, strict=True)
    )


@pytest.mark.parametrize("text", CASES)
def test_reads(text, found):
    assert sorted(map(summary, found[text])) == sorted(CASES[text])


def test_each_row_quotes_its_own_sentence(found):
    rows = found["Slip is informal. It implies haste."]
    assert [row.sentence for row in rows] == ["Slip is informal.", "It implies haste."]


def test_formal_said_of_a_ceremony_is_not_style(wordnet):
    (rows,) = read_distinctions([entry("Ceremony is formal.", ("ceremony", "rite"))], wordnet).distinctions
    assert "formality" not in [row.kind for row in rows]


def test_a_words_own_level_stands_beside_an_aside_and_a_comparison(wordnet):
    text = (
        "Multitude is more formal than the others. Bunch, in this use, is informal: a bunch of us went along."
    )
    (rows,) = read_distinctions([entry(text, ("throng", "bunch", "multitude"))], wordnet).distinctions
    assert [*map(summary, rows)] == [
        "multitude formality high",
        "throng formality medium",
        "bunch formality low",
    ]


def test_numbered_senses_are_what_both_words_denote(wordnet):
    text = (
        "Both have two senses: (1) to name the maker of a work; (2) to name the cause of an event. "
        "Assign suggests a considered judgement."
    )
    (rows,) = read_distinctions([entry(text, ("credit", "assign"))], wordnet).distinctions
    assert [*map(summary, rows)] == [
        "* denotation usually: to name the maker of a work",
        "* denotation usually: to name the cause of an event",
        "assign suggestion usually: a considered judgement",
    ]


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("In law, error denotes a fault in a trial.", "in law"),
        ("Slip originally meant a loss of footing.", "originally"),
        ("In the figurative sense, slip denotes a small fault.", "in the figurative sense"),
        ("In the strict sense, slip denotes a small fault.", ""),
    ],
)
def test_a_statement_about_another_sense_has_a_condition(wordnet, text, condition):
    (rows,) = read_distinctions([entry(text)], wordnet).distinctions
    assert [row.condition for row in rows if row.phrase] == [condition]


def test_things_that_are_compared_give_their_names_a_force(wordnet):
    (rows,) = read_distinctions([entry("A slip is milder than a blunder.")], wordnet).distinctions
    assert [summary(row) for row in rows if not row.phrase] == ["slip force low", "blunder force medium"]


def test_a_word_that_the_author_uses_is_not_spoken_of(wordnet):
    text = "Declare implies authority; we say declare a strike, proclaim a holiday."
    (rows,) = read_distinctions([entry(text, ("declare", "proclaim", "say"))], wordnet).distinctions
    assert [*map(summary, rows)] == ["declare implication usually: authority"]


def test_an_entry_of_one_word_shares_nothing(wordnet):
    (rows,) = read_distinctions(
        [entry("Slip: This word denotes a small fault.", ("slip",))], wordnet
    ).distinctions
    assert [*map(summary, rows)] == ["slip denotation usually: a small fault"]


def test_coreference_can_be_switched_off(wordnet):
    reading = read_distinctions([entry("Slip is informal. It implies haste.")], wordnet, coreference=False)
    assert [summary(row) for row in reading.distinctions[0]] == ["slip formality low"]


def test_entries_of_several_sources_keep_their_order(wordnet):
    entries = [entry(f"{word} is slang.", source=source) for word, source in zip(WORDS, "abab", strict=True)]
    assert tuple(rows[0].word for rows in read_distinctions(entries, wordnet).distinctions) == WORDS


def test_learned_cues_feed_the_extractor_and_can_be_corrected(wordnet, tmp_path):
    entries = [entry("Slip may denote haste. Blunder may betoken stupidity. Error is a deprecative word.")]
    reading = read_distinctions(entries, wordnet)
    assert "blunder denotation sometimes: stupidity" in map(summary, reading.distinctions[0])
    assert tomllib.loads(reading.learned_cues)["denotational"] == {"denotation": ["betoken"]}

    corrected = tmp_path / "cues.toml"
    corrected.write_text(reading.learned_cues.replace("denotation = [", "suggestion = ["))
    again = read_distinctions(entries, wordnet, cues=corrected)
    assert "blunder suggestion sometimes: stupidity" in map(summary, again.distinctions[0])
    assert tomllib.loads(again.learned_cues)["denotational"] == {"suggestion": ["betoken"]}


def test_a_learned_adjective_gives_an_attitude(wordnet):
    text = "Error is a formal word. Slip is more formal. Blunder is a more snide word."
    (rows,) = read_distinctions([entry(text)], wordnet).distinctions
    assert ("blunder", "pejorative") in [(row.word, row.kind) for row in rows]


def test_a_cue_can_be_switched_off(wordnet, tmp_path):
    cues = tmp_path / "cues.toml"
    cues.write_text('[other]\nwords = ["dated"]\n')
    (rows,) = read_distinctions([entry("Slip is dated.")], wordnet, cues=cues).distinctions
    assert "familiarity" not in [row.kind for row in rows]


PIECES = [*re.findall(r"\w+|\S", " ".join(CASES)), *"\n[]<é'", "--", "like", "except"]


@settings(max_examples=10)
@given(
    st.lists(
        st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join) | st.text(), min_size=50, max_size=50
    )
)
def test_any_text_gives_rows_about_its_own_words(wordnet, texts):
    reading = read_distinctions([entry(text) for text in texts], wordnet)
    for text, rows in zip(texts, reading.distinctions, strict=True):
        for row in rows:
            assert row.word in (*WORDS, "*")
            assert row.phrase in text
            assert bool(row.phrase) == row.kind.is_denotational


def test_a_very_long_entry_is_read_to_its_end(wordnet):
    (rows,) = read_distinctions(
        [entry("Slip implies haste. " * 1500 + "Error suggests guilt.")], wordnet
    ).distinctions
    assert summary(rows[-1]) == "error suggestion usually: guilt"


@pytest.mark.parametrize("name", ["dictionaries/fernald-28900-8.txt", "webster"])
def test_desert_is_pejorative_and_abandon_is_not(name, wordnet, shared):
    entries = read_dictionary(name if name == "webster" else shared / name).entries
    (rows,) = read_distinctions(
        [next(each for each in entries if "desert" in each.words)], wordnet
    ).distinctions
    assert [row.word for row in rows if row.kind == "pejorative"] == ["desert"]
