import json
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse

from kbuild.errors import InputError, KbuildError
from kbuild.model import Basis, Cluster, Dimension, Distinction, Frequency, Pos, Sense, Strength, Vocabulary
from kbuild.model import DistinctionClass as Kind
from kbuild.scoring import Scorer, register, score_clusters, score_vocabulary
from kbuild.scoring.estimator import Estimator
from kbuild.scoring.regression import fit_coefficients
from kbuild.scoring.training import RATINGS, read_ratings
from kbuild.scoring.usage import Usage

ENTRIES = {
    "dog": ["A tame animal related to the wolf.", "(offensive) An ugly and unpleasant woman."],
    "turk": ["(offensive) A native of Turkey."],
}


@pytest.fixture(scope="module")
def make_scorer(wordnet, tmp_path_factory):
    """Scorers fitted to a sample of the ratings, in a cache of their own."""
    folder = tmp_path_factory.mktemp("scoring")
    rows = [line for path in sorted(RATINGS.glob("*.tsv")) for line in path.read_text().splitlines()]
    (folder / "sample.tsv").write_text("\n".join(rows[::40]))
    records = [
        {"word": word, "pos": "noun", "senses": [{"raw_glosses": [gloss]} for gloss in glosses]}
        for word, glosses in ENTRIES.items()
    ]
    (folder / "words.jsonl").write_text("\n".join(map(json.dumps, records)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KBUILD_CACHE", str(folder))
        yield lambda: Scorer(wordnet, webster=None, wiktionary=folder / "words.jsonl", ratings=folder)


def sense(wordnet, word, pos=Pos.ADJECTIVE, number=1):
    return Sense(word, wordnet.lemmas(word, pos)[number - 1].synset)


def cluster(*senses, pos=Pos.ADJECTIVE, **fields):
    return Cluster("guide", senses[0].word, "label", pos, senses, "line 3", **fields)


def scores(wordnet, scorer, dimension, *senses, **fields):
    (scored,) = score_clusters([cluster(*senses, **fields)], wordnet, scorer)
    return [each.scores[dimension] for each in scored.senses]


def test_the_model_orders_clear_cases(wordnet, make_scorer):
    for dimension, pos, words in (
        (Dimension.ATTITUDE, Pos.ADJECTIVE, ("despicable", "admirable")),
        (Dimension.FORMALITY, Pos.NOUN, ("guy", "individual")),
        (Dimension.CONCRETENESS, Pos.NOUN, ("theory", "spoon")),
        (Dimension.FAMILIARITY, Pos.ADJECTIVE, ("brobdingnagian", "big")),
    ):
        senses = [sense(wordnet, word, pos) for word in words]
        lower, higher = scores(wordnet, make_scorer(), dimension, *senses, pos=pos)
        assert lower.value < higher.value, words


def test_a_label_goes_to_its_own_sense_and_spelling_only(wordnet, make_scorer):
    senses = [
        sense(wordnet, word, Pos.NOUN, number) for word, number in (("dog", 1), ("dog", 2), ("turk", 1))
    ]
    animal, insult, people = scores(wordnet, make_scorer(), Dimension.ATTITUDE, *senses, pos=Pos.NOUN)
    assert (insult.value, insult.evidence) == (-100, "Wiktionary label: offensive")
    assert animal.basis is people.basis is Basis.INFERRED


def test_a_stated_comparison_holds_against_the_model(wordnet, make_scorer):
    said = Distinction("mild", Kind.FORCE, strength=Strength.HIGH), Distinction("ferocious", Kind.FORCE)
    senses = sense(wordnet, "mild"), sense(wordnet, "ferocious")
    stronger, weaker = scores(wordnet, make_scorer(), Dimension.FORCE, *senses, distinctions=said)
    assert stronger.value > weaker.value


def test_a_blamed_word_goes_below_an_unmarked_one_of_its_synset(wordnet, make_scorer):
    unmarked = sense(wordnet, "despicable")
    senses, said = (
        (unmarked, Sense("unworthy", unmarked.synset)),
        (Distinction("unworthy", Kind.PEJORATIVE, Frequency.USUALLY),),
    )
    milder, harsher = scores(wordnet, make_scorer(), Dimension.ATTITUDE, *senses, distinctions=said)
    assert harsher.value < milder.value


def test_the_vocabulary_gets_every_score_and_the_statements_that_fit(wordnet, make_scorer):
    vile, admirable = sense(wordnet, "despicable"), sense(wordnet, "admirable")
    said = tuple(Distinction(each.word, Kind.PEJORATIVE, Frequency.ALWAYS) for each in (vile, admirable))
    unlisted = Sense("rotten-hearted", vile.synset), Sense("zorblish")
    wide = Vocabulary((cluster(vile, *unlisted, neighbours=(admirable,)),), ())
    scored = score_vocabulary(wide, make_scorer(), [cluster(vile, admirable, distinctions=said)])
    senses = scored.clusters[0].senses + scored.clusters[0].neighbours
    assert all(each.scores.keys() == set(Dimension) for each in senses)
    attitudes = [each.scores[Dimension.ATTITUDE] for each in senses]
    assert [each.basis for each in attitudes] == ["stated", "inferred", "inferred", "inferred"]
    assert attitudes[0].place == "line 3"
    sources = {score.source for each in senses for score in each.scores.values()}
    assert sources - {"guide"} <= {source.id for source in scored.sources}


def test_new_senses_need_no_new_fit_and_a_damaged_cache_changes_nothing(wordnet, make_scorer, monkeypatch):
    usages = [Usage(each.word, each.pos, each.synset) for each in wordnet.lemmas("cheap")]
    make_scorer().assess(usages[:1])
    monkeypatch.delattr(Estimator, "fit")
    first = make_scorer().assess(usages)
    (make_scorer()._folder / "answers.json").write_text("{")
    assert make_scorer().assess(reversed(usages)) == first


def test_a_bad_rating_is_named(wordnet, tmp_path):
    (tmp_path / "mine.tsv").write_text("dog%1:05:00::\t5\t5\t4\t9\t1\ndog%1:05:00::\t5\t0\n")
    with pytest.raises(InputError, match=r"mine\.tsv, line 2"):
        list(read_ratings(wordnet, tmp_path))


def test_each_target_learns_from_the_block_that_explains_it():
    dense = np.random.default_rng(1).normal(size=(300, 4)).astype(np.float32) / 2
    groups = sparse.csr_matrix(np.eye(3, dtype=np.float32)[np.arange(300) % 3])
    targets = np.column_stack([dense @ [20, 0, -10, 0], groups @ [15, 0, -15]])
    fitted = fit_coefficients({"dense": dense, "groups": groups}, targets)
    assert fitted["dense"] == pytest.approx(np.array([[20, 0], [0, 0], [-10, 0], [0, 0]]), abs=0.5)
    assert fitted["groups"] == pytest.approx(np.array([[0, 15], [0, 0], [0, -15]]), abs=0.5)


def test_the_fit_settles_at_once_however_unevenly_dense_features_vary(monkeypatch):
    monkeypatch.setattr("kbuild.scoring.regression._MAX_STEPS", 10)
    random = np.random.default_rng(2)
    dense = (random.normal(size=(2000, 300)) * np.geomspace(1, 0.003, 300)).astype(np.float32)
    targets = dense @ (random.normal(size=(300, 1)) / np.geomspace(1, 0.003, 300)[:, None])
    fitted = fit_coefficients({"dense": dense}, targets)
    assert np.corrcoef((dense @ fitted["dense"]).ravel(), targets.ravel())[0, 1] > 0.95


def test_a_fit_that_has_not_settled_is_refused(monkeypatch):
    monkeypatch.setattr("kbuild.scoring.regression._MAX_STEPS", 1)
    with pytest.raises(KbuildError, match="did not settle"):
        fit_coefficients({"dense": np.eye(4, dtype=np.float32)}, np.eye(4)[:, :1])


def test_leanings_compare_a_corpus_with_english_at_large(tmp_path):
    lexicon = SimpleNamespace(synsets=lambda: [SimpleNamespace(names=("commence", "guy", "Guy"))])
    register.write_leanings(lexicon, ["They commenced it. " * 50 + "And so on. " * 20_000], tmp_path / "made")
    made = dict(line.split() for line in (tmp_path / "made").read_text().splitlines())
    assert list(made) == ["commence", "guy"]
    assert int(made["commence"]) > 0 > int(made["guy"])
    assert register.leanings("commence")[0] > 0 > register.leanings("guy")[0]


def test_two_ratings_of_a_sense_that_wordnet_lacks_are_averaged(wordnet, tmp_path):
    (tmp_path / "own.tsv").write_text("gig%00730247-n 5 5 5 5 3\ngig%00730247-n 4 3 5 5 3\n")
    [(usage, scores)] = read_ratings(wordnet, tmp_path)
    assert (usage, scores) == (("gig", "n", "00730247-n"), [-11, -22, 0, 0, 0])
