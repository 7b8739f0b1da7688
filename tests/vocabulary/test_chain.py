"""From the lexicon's files to ranked rows, through every real stage."""

import pytest

import kbuild
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export
from kbuild.model import Knowledge, Vocabulary
from kbuild.scoring import SOURCES, score_clusters
from kbuild.sources.lexicon.senses import COLUMNS
from kbuild.store.checks import check_export
from kbuild.vocabulary import build_vocabulary, inventory

SENSES = """
mistake|00070965-n|5|5|4|2|1||error, slip
mistake|00618267-v|5|5|4|2|1||confuse
error|00070965-n|5|6|4|2|1||mistake, slip
blunder|00074790-n|3|5|6|3|2||gaffe, mistake, error, cock-up|mishap
cock-up|n|3|1|6|3|1||blunder
slip|00073828-n|5|4|2|3|1||mistake, error
fling|01512465-v|5|5|7|7|2||throw, toss:01514525-v
Irishman|09715165-n|5|5|4|7|1|group|-
Mick|09715521-n|1|1|7|7|1|dated|Irishman
"""
NOTES = """
a thing done wrongly by accident
  mistake|00070965-n|general
  blunder|00074790-n|implies clumsiness; sometimes suggests ignorance
  slip|00073828-n|implies smallness

to send through the air
  fling|01512465-v|implies recklessness
"""


@pytest.fixture(scope="module")
def export(tmp_path_factory, wordnet):
    folder = tmp_path_factory.mktemp("lexicon")
    files = {
        "senses/all.tsv": "|".join(COLUMNS) + SENSES,
        "notes/all.txt": NOTES,
        "offensive.tsv": "word|senses|kind\nmick|*|slur\ncock-up|*|obscene\n",
        "forms.txt": "",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text.replace("|", "\t"))
    with pytest.MonkeyPatch.context() as patch:
        # Only the commonest of the words that this lexicon lacks, to keep the test quick.
        patch.setattr(inventory, "_IN_USE", 5.3)
        found = build_vocabulary(wordnet, webster=None, wiktionary=None, lexicon=folder)
    scored = Vocabulary(score_clusters(found.clusters, wordnet, infers=True, lexicon=folder), found.sources)
    knowledge = Knowledge(sources=tuple(dict.fromkeys((*found.sources, *SOURCES))), vocabulary=scored)
    write_export(knowledge, wordnet, Presentation(), folder / "kb", {})
    return folder / "kb"


@pytest.fixture(scope="module")
def kb(export):
    return kbuild.load(export)


def test_the_export_passes_its_checks(export):
    assert check_export(export) == []


def test_the_closest_word_that_does_not_blame_comes_first(kb):
    first = kb.pick("blunder", least="pejorative")[0]
    assert (first.word, first.source, first.definition) == (
        "mistake",
        "lexicon",
        "a thing done wrongly by accident",
    )
    assert first.evidence == "attitude rated in the lexicon (model-labelled)"


def test_a_looser_word_comes_last_and_an_unrated_one_is_predicted(kb):
    last = kb.pick("blunder", least="pejorative")[-1]
    assert (last.word, last.evidence) == ("mishap", "attitude predicted from similar senses")


def test_a_word_is_offered_in_the_sense_that_its_list_means(kb):
    assert next(each.sense for each in kb.pick("error") if each.word == "slip").endswith("00073828-n")


def test_a_list_can_name_the_sense_of_a_word(kb):
    assert next(each.sense for each in kb.pick("fling") if each.word == "toss").endswith("01514525-v")


def test_a_word_with_a_nuance_joins_the_word_that_it_names(kb):
    assert kb.pick("mistake", implies="clumsily")[0].word == "blunder"


def test_a_comparison_reads_as_sentences(kb):
    assert [each.note for each in kb.compare("mistake", "blunder")] == [
        "Mistake is a general word.",
        "Blunder implies clumsiness, sometimes suggests ignorance, and usually disapproves.",
    ]


def test_a_slur_leads_to_the_plain_name_and_never_back(kb):
    assert kb.pick("mick", least="pejorative")[0].word == "Irishman"
    assert [(each.word, each.cluster) for each in kb.pick("irishman", least="formal")] == [("Irishman",) * 2]
    assert "cock-up" not in str(kb.pick("blunder", least="formal"))


def test_a_word_that_the_lexicon_lacks_gets_wordnets_cluster(kb):
    assert ("large", "wordnet") in [(each.word, each.source) for each in kb.pick("big")]
