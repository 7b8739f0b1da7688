"""Style guides that say "avoid X; prefer Y", from the file to the distinctions."""

import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
    "never.csv": "Never use,Use,Why\nmob,crowd,Offensive.",
    "concepts.csv": "Concept,Term,Status\n1,crowd,preferred\n1,mob,deprecated",
    "we.md": '## crowd\nWe prefer the word "crowd" to "mob".',
    "not.html": "<dl><dt>crowd<dd>Not <i>mob</i>.</dl>",
    "vale.yml": "extends: substitution\nswap:\n  mob: crowd",
    "woke.yaml": "rules:\n- name: rule-1\n  terms: [mob]\n  alternatives: [crowd]",
    "retext.yml": "- type: basic\n  considerate: crowd\n  inconsiderate: {mob: a}",
    "matter.md": "---\nterm: mob\nrecommendation: Replace\nrecommended_replacements: [crowd]\n---",
    "glossary.rst": ".. glossary::\n\n   mob\n      Don't use. Use *crowd*.",
    "table.adoc": "= Style\n\n|===\n|Avoid |Use\n\n|mob\n|crowd\n|===",
    "spaces.adoc": "|=== \n|Avoid |Use \n|mob |crowd \n|=== ",
    "numbered.txt": '4.1 Staff are encouraged to use "crowd" in place of "mob".',
    "judged.md": '"Mob" is vague and should not be used. The correct term is "crowd".',
    "replaced.md": '"Mob" can usually be replaced by "crowd".',
    "calling.md": "Rather than calling them a *mob*, write *crowd*.",
    "options.md": 'The agency no longer uses "mob". Possible replacements include "crowd".',
    "example.md": "## mob\nDon't use. Use a fairer term. For example, *crowd*.",
    "newspaper.txt": "mob\ntabloid word; use crowd",
    "bare-not.md": "### crowd\nNot mob.",
    "caption.md": '## Mob\n**Our recommendation:** Avoid this term. "Crowd" is preferred.',
    "lists.md": "## Riots\n**Instead of this…**\n\n- Mob\n\n**Try this…**\n\n- Crowd",
    "less.txt": 'Less inclusive: "mob"\nMore inclusive: "crowd"',
    "titles.csv": "Stigmatizing language,Person-first language\nmob,crowd",
    "practice.md": '**TERM TO AVOID:** "mob"\n**BEST PRACTICE:** "crowd"',
    "replaces.md": '**Crowd** Replaces the term "mob".',
    "terms.adoc": "mob:: Use _crowd_ instead.",
}


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return read_dictionary(tmp_path / name)

    return read


def said(entry):
    """The advice as text: "-mob +crowd", with each condition in brackets."""
    rows = (row for row in entry.given if row.kind.is_advice)
    signs = {"discouraged": "-", "preferred": "+"}
    return " ".join(
        f"{signs[row.kind]}{row.word}" + f" ({row.condition})" * bool(row.condition) for row in rows
    )


@pytest.fixture
def tones(read, wordnet):
    def tones(name, text):
        clusters = extract_clusters(read(name, text).entries, wordnet).clusters
        rows = (row for cluster in clusters for row in cluster.distinctions if not row.kind.is_advice)
        return {f"{row.word} {row.kind} {row.strength}" for row in rows if not row.condition}

    return tones


@pytest.mark.parametrize("name", SAME_ADVICE)
def test_every_way_to_advise_says_the_same(read, name):
    (entry,) = read(name, SAME_ADVICE[name]).entries
    assert sorted(entry.words) == ["crowd", "mob"]
    assert sorted(said(entry).split()) == ["+crowd", "-mob"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "## author\nDon't use *author* as a verb. Instead, use *write*.",
            ["-author (as a verb) +write (as a verb)"],
        ),
        ("## impact (verb)\nDon't use.", ["-impact (as a verb)"]),
        ("In headlines, use *chief*, not *boss*.", ["-boss (in headlines) +chief (in headlines)"]),
        ("Avoid *mob* unless quoted.", ["-mob (unless quoted)"]),
        ("Avoid *foo* or similar words in captions.", ["-foo (in captions)"]),
        ('Never call women "girls".', ["-girls (of women)"]),
        ("## mob\nAvoid. It's OK to use *mob* for gangsters.", ["-mob (except for gangsters)"]),
        ("Use *internet*, not *Internet*.", ['-internet (when written "Internet") +internet']),
        (
            "## boat\nUse *boat* for a punt. For tankers, use *ship*.",
            ["+boat (for a punt) +ship (for tankers)"],
        ),
        ('## junkie\nWe avoid "junkie". Instead we say "drug user".', ["-junkie +drug user"]),
        ("# Health\n- Avoid labels that shame people: _loony_ or _nutter_.", ["-loony -nutter"]),
        ("Be fair (use _a_ instead of _b_; use _c_ instead of _d_).", ["-b +a", "-d +c"]),
        ('Use "a" instead of "b" and "c" instead of "d".', ["-b +a", "-d +c"]),
        ("Use *search*, not *search and seize*.", ["-search and seize +search"]),
        ("## master/slave\nDon't use.", ["-master/slave"]),
        ("|Use this|Not this|\n|-|-|\n|host/guest|host/parasite|", ["-host/parasite +host/guest"]),
        ("|Avoid|Use|\n|-|-|\n|fit (of people)|well|", ["-fit (of people) +well (of people)"]),
        ("Use: crowd\nAvoid: mob\n\nUse: slim\nAvoid: skinny", ["+crowd -mob", "+slim -skinny"]),
        ("- ✅ crowd\n- ❌ mob\n- ✅ slim\n- ❌ skinny", ["+crowd -mob", "+slim -skinny"]),
        (
            "# Words to avoid\n- synergy\n- agenda (unless of a meeting)",
            ["-synergy", "-agenda (unless of a meeting)"],
        ),
        ("We do not say:\n\n- mob\n- hack, use reporter", ["-mob", "-hack +reporter"]),
        ("### Don't\n- say *mob*\n- use *hack*", ["-mob", "-hack"]),
        ('Terms such as "mob" should be avoided.', ["-mob"]),
        ("## Riots\nTerms like *mob* and *horde* are unfair and must not be used.", ["-mob -horde"]),
        ('## Riots\n"Mob" and "horde" take sides, so we don\'t use them.', ["-mob -horde"]),
        ("These terms should not be used:\n    (a) mob; and\n    (b) hack.", ["-mob", "-hack"]),
        ("Terms to avoid:\n- mob\n- hack\n\nPreferred terms:\n- crowd", ["-mob", "-hack", "+crowd"]),
        ("# Words to avoid\n- mob, horde, or any other slur\n\nThese are fine:\n- crowd", ["-mob -horde"]),
        ('Replace "a" with "b" and "c" with "d".', ["-a +b", "-c +d"]),
        ('Euphemisms (e.g., "pass on") should be avoided.', ["-pass on"]),
        ("## advisor\nDo not use adviser.", ["-adviser +advisor"]),
        ("Do not use *build* to be synonymous with *job*.", ["-build (to be synonymous with job)"]),
        ("|Word|Use instead|\n|-|-|\n|simply|(omit)|", ["-simply"]),
        ("cripple, spastic\nOffensive. Never print.", ["-cripple -spastic"]),
    ],
)
def test_conditions_bans_and_phrases(read, text, entries):
    assert [said(entry) for entry in read("a.md", text).entries] == entries


@pytest.mark.parametrize(
    "text",
    [
        "### Blind readers\nSome are blind and use Braille to read. Many of them prefer it.",
        "Avoid speculating about religion, marital status, or disability.",
        "When you mention nationality, use adjectives, not nouns.",
        "## Dates\nUse figures. Avoid fractions and Roman numerals.",
        "## Women\nAvoid overly familiar names. Use *chair* for whoever presides.",
        'Avoid language that demeans groups such as "Travellers".',
        'Do not be afraid to use "blind". There is no need to avoid "see".',
        "|Term|Use|\n|-|-|\n|widget|noun|\n|panel|for the home screen|",
        "## email\nNot hyphenated.",
        "## burglary, robbery\nA *robbery* needs force. Do not use them interchangeably.",
        "✅ **Do:** Your order has shipped.\n\n❌ **Don't:** Your order went out!",
        "## checkbox\nNot recommended: Tick the little box there.",
        "|Do|Don't|\n|-|-|\n|The job runs.|The job will run.|",
        "## crowd\n**Examples**  \nReplace *cat* with *dog*.",
    ],
)
def test_a_sentence_that_only_sounds_like_advice_marks_nothing_down(read, text):
    entries = read("a.md", f"## Gatherings\nAvoid mob; prefer crowd.\n\n## Other matters\n\n{text}").entries
    assert [row.word for entry in entries for row in entry.given if row.kind == "discouraged"] == ["mob"]


def test_the_reason_is_kept(read):
    text = "Avoid *mob* because it takes sides.\n\n## hack\nDon't use. It sneers at the trade."
    reasons = [entry.given[0].reason for entry in read("a.md", text).entries]
    assert reasons == ["because it takes sides", "It sneers at the trade."]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "Use *lift*, not *elevator*.", set()),
        ("a.md", "### Mob\nOffensive. Use crowd.", {"mob pejorative medium"}),
        ("a.md", "### Mob\nAvoid. Prefer *crowd*. The word is demeaning.", {"mob pejorative medium"}),
        (
            "a.csv",
            "Avoid,Prefer,Notes\nmob,crowd,Never use. Often used as an insult.",
            {"mob pejorative medium"},
        ),
        ("a.csv", "Avoid,Prefer,Why\nboss,manager,Too informal.", {"boss formality low"}),
        ("a.csv", "Avoid,Prefer,Why\nmob,crowd,Be specific. Use a neutral term.", set()),
        ("a.md", "## mad\nDon't use *mad* of people. *Mad* is offensive.", set()),
        (
            "a.md",
            "---\ntitle: Choose short words\n---\nReplace commence with start.",
            {"commence formality high", "start formality medium"},
        ),
    ],
)
def test_advice_is_no_attitude_unless_the_guide_says_so(tones, name, text, expected):
    assert tones(name, text) == expected


def test_pieces_of_advice_in_a_row_are_separate_entries(read):
    text = "hack\n  Avoid. Use reporter.\n\nmob -> crowd\nquack -> doctor\n\n- Avoid rabble; prefer crowd."
    assert [entry.words for entry in read("a.txt", text).entries] == [
        ("hack", "reporter"),
        ("mob", "crowd"),
        ("quack", "doctor"),
        ("rabble", "crowd"),
    ]


def test_doubtful_advice_is_reported_as_a_row_that_the_corrections_take(read, wordnet, tmp_path):
    dictionary = read("a.md", "Avoid mob; prefer crowd.\n\nAvoid synergy in reports, please.")
    (problem,) = dictionary.problems
    row = problem.message.rpartition(": ")[2]
    header = "action,entry,word,class,frequency,strength,concept,pos,senses,condition"
    (tmp_path / "fixes.csv").write_text(f"{header}\n{row}")
    _, added = extract_clusters(dictionary.entries, wordnet, corrections=tmp_path / "fixes.csv").clusters
    (stated,) = added.distinctions
    assert (added.source, stated.word, stated.kind) == ("a", "synergy", "discouraged")
    assert stated.condition.startswith("in reports")


def test_an_account_of_usage_is_no_advice(read):
    text = (
        'crowd, mob\nA mob acts on impulse, rather than reason. We say "an angry mob", and "a large crowd".'
    )
    (entry,) = read("a.txt", text).entries
    assert (entry.words, entry.given) == (("crowd", "mob"), ())


def test_a_column_that_is_not_read_is_reported(read):
    (problem,) = read("a.csv", "Avoid,Prefer,Added by\nmob,crowd,the desk").problems
    assert problem.message == "these columns were not read: added by"


def test_word_and_excel_files(tmp_path):
    runs = "<r><t>Avoid </t></r><r><rPr><i/></rPr><t>mob</t></r><r><t>; prefer crowd.</t></r>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr(
            "word/document.xml", f'<document xmlns="{space}"><body><p>{runs}</p></body></document>'
        )
    book = openpyxl.Workbook()
    book.active.append(["Read the next sheet"])
    sheet = book.create_sheet("Terms")
    for row in (["Our list"], [], ["Avoid", "Use"], ["mob", "crowd"]):
        sheet.append(row)
    book.save(tmp_path / "b.xlsx")
    entries = read_dictionary(tmp_path).entries
    assert [said(entry) for entry in entries] == ["-mob +crowd"] * 2
    assert entries[1].place == "b.xlsx, sheet Terms, entry mob, line 4"


def test_vale_rules_are_spelled_out_or_reported(read):
    tokens = "['hacks?', 'no', 'off[- ]side', '(?:in|un)sane', 'dumb(?! waiter)', '\\w+ly']"
    dictionary = read("a.yml", f"extends: existence\ntokens: {tokens}")
    assert [said(entry) for entry in dictionary.entries] == [
        "-hacks -hack",
        "-no",
        "-off-side -off side",
        "-insane -unsane",
        "-dumb (beside certain words)",
    ]
    assert len(dictionary.problems) == 1


def test_a_termbase_keeps_admitted_terms_and_definitions_in_english(read):
    terms = "<tig><term>crowd</term></tig><ntig><termGrp><term>mob</term>"
    terms += '<termNote type="normativeAuthorization">deprecatedTerm</termNote></termGrp></ntig>'
    text = '<martif><termEntry id="c1"><descrip type="definition">many people</descrip>'
    text += f'<langSet xml:lang="fr"><tig><term>foule</term></tig></langSet><langSet xml:lang="en-GB">{terms}'
    (entry,) = read("a.tbx", f"{text}</langSet></termEntry></martif>").entries
    assert (entry.key, entry.words, said(entry)) == ("c1", ("crowd", "mob"), "-mob")
    assert entry.given[-1].phrase == "many people"


PIECES = [*dict.fromkeys(" ".join(SAME_ADVICE.values()).split(" ")), "\n\n", "Offensive.", "(rude)", "é"]


@settings(max_examples=5)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), min_size=60, max_size=60))
def test_any_advice_is_about_words_of_its_entry_and_takes_one_side(tmp_path_factory, wordnet, texts):
    path = tmp_path_factory.mktemp("advice") / "a.md"
    path.write_text("\n\n".join([SAME_ADVICE["listed.md"], *texts]), "utf-8")
    entries = read_dictionary(path).entries
    for entry in entries:
        sides = {(row.word, row.kind) for row in entry.given if not row.condition}
        assert len(dict(sides)) == len(sides) and {row.word for row in entry.given} <= set(entry.words)
    assert len(extract_clusters(entries, wordnet).clusters) == len(entries)


@pytest.mark.parametrize(
    ("name", "rules"), [("vale-wordlist.yml", 72), ("woke-default.yaml", 11), ("retext-ablist.yml", 79)]
)
def test_a_published_rule_file_loses_no_rule(shared, name, rules):
    dictionary = read_dictionary(shared / "guides" / name)
    assert (len(dictionary.entries), dictionary.problems) == (rules, ())
    assert all(
        {"discouraged", "preferred"} == {row.kind for row in each.given} for each in dictionary.entries
    )


def test_a_usage_book_needs_no_reader_of_its_own(shared):
    path = shared / "dictionaries" / "vizetelly-48907-0.txt"
    lines = path.read_text("utf-8").split("\n")
    starts = {at + 1 for at, line in enumerate(lines) if line.startswith("~") and not lines[at - 1]}
    found = {int(entry.place.rpartition(" ")[2]) for entry in read_dictionary(path).entries}
    assert len(starts & found) > 0.95 * len(starts)
