from kbuild.sources.lexicon.senses import COLUMNS
from kbuild.vocabulary import build_vocabulary, edits, inventory

SENSES = """
blunder|00074790-n|3|5|6|3|2||bungle
bungle|00074790-n|3|5|5|3|2||blunder
flub|00074790-n|5|5|4|2|1||slip
slip|00073828-n|5|4|2|3|1||flub
ship|04194289-n|5|5|4|9|1||boat
"""
EDITS = {("blunder", "n"): {"flub": 6, "ship": 1}, ("slip", "n"): {"ship": 9}}


def test_a_loaded_sense_and_its_closest_gain_the_editors_word(tmp_path, wordnet, monkeypatch):
    files = {
        "senses/all.tsv": "|".join(COLUMNS) + SENSES,
        "notes/all.txt": "",
        "offensive.tsv": "word|senses|kind\n",
        "forms.txt": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text.replace("|", "\t"), "utf-8")
    monkeypatch.setattr(inventory, "_IN_USE", 99)
    monkeypatch.setattr(edits, "replacements", lambda: EDITS)
    vocabulary = build_vocabulary(wordnet, webster=None, wiktionary=None, lexicon=tmp_path)
    added = {
        (cluster.label, each.meaning.word)
        for cluster in vocabulary.clusters
        for each in cluster.neighbours
        if each.source == edits.EDITORS.id
    }
    assert added == {("blunder", "flub"), ("bungle", "flub")}
    assert edits.EDITORS in vocabulary.sources
