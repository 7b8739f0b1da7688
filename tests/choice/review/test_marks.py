"""What a review marks, in a small vocabulary made for the purpose."""

import json
from dataclasses import replace

import pytest
import sample

import kbuild
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export
from kbuild.model import Pos, Vocabulary

GOVERNMENT, REGIMEN, KILLER, ORCA = "08050678-n", "05909585-n", "10231087-n", "02071294-n"
WOMAN, BEGIN, SADLY, VETERAN = "10636488-n", "00345761-v", "00042769-r", "10161047-n"


def cluster(pos, sense, mates=(), definition=""):
    return replace(sample.wide(sense, [(mate, 80) for mate in mates], definition=definition), pos=pos)


@pytest.fixture(scope="module")
def export(tmp_path_factory, wordnet):
    rated, known = sample.rated, sample.knowledge()
    government, begin = rated("government", GOVERNMENT, 900, 0), rated("begin", BEGIN, 900, 0)
    junta = rated("junta", GOVERNMENT, 900, -66)
    clusters = (
        cluster(Pos.NOUN, rated("regime", GOVERNMENT, 700, -44), [junta, government], "those who rule"),
        cluster(Pos.NOUN, rated("regime", REGIMEN, 250, 0), definition="a plan of diet and exercise"),
        cluster(Pos.NOUN, government),
        cluster(Pos.NOUN, junta),
        cluster(Pos.NOUN, rated("killer", KILLER, 900, -44)),
        cluster(Pos.NOUN, rated("killer whale", ORCA, 900, 0)),
        cluster(Pos.NOUN, rated("has-been", VETERAN, 900, -66)),
        cluster(Pos.NOUN, rated("yes man", VETERAN, 900, -66)),
        cluster(Pos.NOUN, replace(rated("spinster", WOMAN, 900, -22), usage="dated")),
        cluster(Pos.VERB, rated("commence", BEGIN, 900, 0, formality=66), [begin]),
        cluster(Pos.VERB, begin),
        cluster(Pos.ADVERB, rated("unfortunately", SADLY, 900, 0)),
    )
    vocabulary = Vocabulary((*known.vocabulary.clusters, *clusters), (), {})
    out = tmp_path_factory.mktemp("review") / "kb"
    write_export(
        replace(known, clusters=(), groups=(), vocabulary=vocabulary), wordnet, Presentation(), out, {}
    )
    return out


@pytest.fixture(scope="module")
def kb(export):
    return kbuild.load(export)


@pytest.fixture(scope="module")
def guided(tmp_path_factory, export):
    folder = tmp_path_factory.mktemp("guide")
    (folder / "house.csv").write_text(
        "avoid,prefer,reason\nwhitelist,allowlist,It is unclear.\nand/or,or,\nset-up,setup,\nrulers,junta,\n"
    )
    (folder / "desk.md").write_text("## author\n\nDon't use *author* as a verb. Use *write* instead.\n")
    (folder / "vale.yml").write_text("extends: substitution\nswap:\n  HTTPs: HTTPS\n")
    guides = [folder / "house.csv", folder / "desk.md", folder / "vale.yml"]
    kbuild.build(dictionaries=guides, out=folder / "kb", attributes=False, vocabulary=False)
    return kbuild.load([folder / "kb", export])


def marked(kb, text, **options):
    return [mark.text for mark in kb.review(text, suggest=False, **options)]


def test_a_mark_has_its_place_reason_evidence_and_plain_replacements(kb):
    (mark,) = kb.review("It fell.\nThen the regime fled.", file="draft")
    assert (mark.file, mark.line, mark.column, mark.text) == ("draft", 2, 10, "regime")
    assert mark.reason == "“regime” is disapproving in the sense “those who rule”."
    assert (mark.suggestions, mark.basis, mark.evidence) == (["government"], "inferred", "attitude model")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She kept to the regime of exercise.", []),
        ("The exchange regime fell.", []),
        ("The military regime fell.", ["regime"]),
        ("I bought a cheap ticket.", []),
        ("Killers and a killer whale met two killer whales.", ["Killers"]),
        ("It has been a has-been.", ["has-been"]),
        ("The yes-men and a yes\nman met.", ["yes-men", "yes\nman"]),
        ("A spinster saw a chintzy, economical man.", ["spinster", "chintzy", "economical"]),
        ("They met Mr. Killer. Killer smiled. Killer Joe did not.", []),
        ("Yes Man is a film.", []),
        ("That is SELFISH. Pass --selfish.", ["SELFISH"]),
        ("", []),
    ],
)
def test_a_word_is_judged_where_it_stands(kb, text, expected):
    assert marked(kb, text) == expected


def test_a_word_that_editors_take_out_is_best_deleted(kb):
    (mark,) = kb.review("Unfortunately, it rained.")
    assert mark.suggestions == ["delete"]
    assert mark.evidence.startswith("Wikipedia's editors removed it")


def test_deleting_is_offered_only_where_the_sentence_would_stand(kb):
    before_noun, predicate = kb.review("A selfish man is selfish.")
    assert "delete" in before_noun.suggestions
    assert "delete" not in predicate.suggestions


def test_wishes_change_what_is_marked(kb):
    text = "We commence an economical regime."
    assert marked(kb, text) == ["economical", "regime"]
    assert marked(kb, text, least="pejorative") == ["regime"]
    assert marked(kb, text, basis="stated") == []
    assert marked(kb, text, least="formal") == ["commence", "economical", "regime"]
    assert kb.review(text, least="formal")[0].suggestions == ["begin"]


def test_a_guide_comes_with_its_reason_and_its_replacement(guided):
    mark, beneath = guided.review("Add it to the whitelist of the regime.")
    assert mark.reason == "“whitelist” is discouraged by your guide: It is unclear."
    assert (mark.suggestions, mark.basis) == (["allowlist"], "stated")
    assert mark.evidence.startswith("discouraged (house, ")
    assert beneath.text == "regime"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We whitelisted this and/or that.", ["whitelisted", "and/or"]),
        ("We set up the set-up.", ["set-up"]),
        ("The junta fled.", []),
        ("Use HTTPS, and not HTTPs.", ["HTTPs"]),
        ("They will author a book.", ["author"]),
        ("The author of the book left.", []),
    ],
)
def test_a_guide_decides(guided, text, expected):
    assert marked(guided, text) == expected


def test_the_command_prints_a_line_for_each_mark(run, export, tmp_path):
    page, clean = tmp_path / "page.HTML", tmp_path / "clean.md"
    page.write_text("<p>The regime</p>", "utf-16")
    clean.write_text("Plain.\n\n    regime\n")
    status, output, _ = run("review", page, clean, "--kb", export)
    assert (status, output.count("\n")) == (0, 1)
    assert output.startswith(f"{page}:1:8: “regime” is ")
    assert "Try: government." in output
    assert run("review", clean, "--kb", export, "--strict")[:2] == (0, "")
    status, output, _ = run("review", page, "--kb", export, "--strict", "--format", "json")
    (row,) = json.loads(output)
    assert " ".join(row) == "file line column text reason suggestions basis evidence"
    assert (status, row["suggestions"]) == (1, ["government"])


def test_a_missing_file_stops_the_review_before_any_output(run, export, tmp_path):
    (tmp_path / "draft.txt").write_text("The regime")
    status, output, messages = run("review", tmp_path / "draft.txt", tmp_path / "gone.txt", "--kb", export)
    assert (status, output) == (1, "")
    assert "gone.txt" in messages


def test_a_damaged_cache_is_made_again(export, tmp_path, monkeypatch):
    monkeypatch.setenv("KBUILD_CACHE", str(tmp_path))
    assert marked(kbuild.load(export), "The regime") == ["regime"]
    (cached,) = tmp_path.rglob("glossary.sqlite")
    cached.write_bytes(b"not a database")
    assert marked(kbuild.load(export), "The regime") == ["regime"]
