"""Fits kbuild/choice/context/weights.json, and measures on SWORDS by five-fold cross-validation.

    python benchmarks/context_fit.py [../shared/data] [--kb EXPORT] [--write]

It does both with the language model and without it. The export must have collocations.
"""

import json
import math
import os
import re
from collections import Counter

import context_data as data
import numpy as np
import swords
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import kbuild
from kbuild.choice.context import options_by_sense, scene_of
from kbuild.choice.context.evidence import Scene
from kbuild.choice.context.offers import clusters_of
from kbuild.choice.context.slot import Slot, find_slot, surroundings
from kbuild.choice.context.weights import WEIGHTS, all_weights, fitted_weights, language_model, weigh
from kbuild.choice.lookup import find_senses
from kbuild.choice.picking import senses_named_together, with_bases
from kbuild.english.forms import TAGS
from kbuild.english.roberta import OFF, ROBERTA
from kbuild.vocabulary.edits import EDITORS
from kbuild.wordnet import load_wordnet

FOLDS = 5
SENSE_EXAMPLES = 1200
BLANK_EXAMPLES = 700
# An edit that is made again and again counts so many times at most.
REPEATS = 5
# SemCor tells senses apart that offer the same words, so a word of SWORDS counts as much as several of its.
VOTED_SENSE = 2
# Editors often change the meaning too, so the crowd's votes keep a share in the plain word.
EDITORS_SHARE = 0.8


def rounded(names, values):
    return {
        name: round(float(value), 2) for name, value in zip(names, values, strict=True) if round(value, 2)
    }


def fit_choice(groups):
    """A conditional logit. A group has each alternative's evidence, and how right it is from 0 to 1."""
    groups = [group for group in groups if any(right for _, right in group)]
    vectorizer = DictVectorizer(sparse=False)
    table = vectorizer.fit_transform(evidence for group in groups for evidence, _ in group)
    right = np.array([right for group in groups for _, right in group], dtype=float)
    owner = np.repeat(np.arange(len(groups)), list(map(len, groups)))

    def loss(weights):
        odds = np.exp(table @ weights)
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = table.T @ (odds / every[owner] - odds * right / good[owner])
        return np.log(every / good).sum() + weights @ weights / 2, slope + weights

    return rounded(vectorizer.feature_names_, minimize(loss, np.zeros(table.shape[1]), jac=True).x)


def fit_chance(rows):
    """A logistic regression. A row has a word's evidence, and the share of people who chose it."""
    vectorizer = DictVectorizer(sparse=False)
    table, shares = (
        vectorizer.fit_transform(each for each, _ in rows),
        np.array([each for _, each in rows], float),
    )
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(np.r_[table, table], np.repeat([1, 0], len(rows)), np.r_[shares, 1 - shares])
    return rounded([*vectorizer.feature_names_, "intercept"], [*model.coef_[0], *model.intercept_])


def fit_parts_of_speech(tagged):
    """Every third word is also seen as a blank."""
    slots = [(Slot(each.before, each.word, each.after), each.pos) for each in tagged]
    slots += [(Slot(each.before, "", each.after), each.pos) for each in tagged[::3]]
    facts = [surroundings(slot) for slot, _ in slots]
    seen = Counter(fact for row in facts for fact in row)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform({fact: 1 for fact in row if seen[fact] >= 30} for row in facts)
    labels = [list(TAGS).index(pos) for _, pos in slots]
    model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=100).fit(table, labels)
    return {
        fact: np.round(row, 1).tolist()
        for fact, row in zip(vectorizer.feature_names_, model.coef_.T, strict=True)
        if np.ptp(row) >= 0.4
    }


def read(kb, word, sentence):
    """The scene and its clusters. None for a word that the export lacks."""
    try:
        return scene_of(
            kb.store, with_bases(kb.store, word, find_senses(kb.store, word), None), sentence, word
        )
    except kbuild.KbuildError:
        return None


def first_options(scene, clusters):
    return next(options_by_sense(scene, clusters))[1]


def tagged_senses(tagged, scene, clusters):
    """Where no cluster has the tagged sense, any of its part of speech is right."""
    right = [bool(tagged.synset and tagged.synset in (each.meant.synset or "")) for each in clusters]
    right = right if any(right) else [each.meant.pos == tagged.pos for each in clusters]
    return list(zip(map(scene.of_a_sense, clusters), right, strict=True))


def voted_senses(target, scene, clusters):
    """A sense is right as far as people accept its closest words."""
    votes = [
        (meant.pos == target.pos) * sum(target.votes.get(each.spelling, 0) for each in others[:5])
        for meant, _, others in clusters
    ]
    return [
        (scene.of_a_sense(each), (vote / (max(votes) or 1)) ** 3)
        for each, vote in zip(clusters, votes, strict=True)
    ]


def voted_words(target, scene, clusters):
    """A word is half right if people can conceive of it there, and the rest goes by their votes."""
    for each in first_options(scene, clusters):
        vote = target.votes.get(each.offer.member.spelling.lower(), 0)
        yield each.evidence, ((vote >= swords.CONCEIVABLE) + vote) / 2


def fit_senses_and_words(tagged, voted):
    """Each fit takes effect at once, since the sense decides which words are offered."""
    voted = [(target, *reading) for target, reading in voted if reading]
    fitted_weights()["sense"] = fit_choice(tagged + VOTED_SENSE * [voted_senses(*each) for each in voted])
    fitted_weights()["word"] = fit_chance([row for each in voted for row in voted_words(*each)])


def edited_words(kb, wordnet, edits):
    """The table of replacements counts these very edits, so each is taken out of its own count."""
    seen = Counter()
    for edit in {each.sentence: each for each in edits}.values():
        seen[edit.word, edit.added] += 1
        if seen[edit.word, edit.added] <= REPEATS and (reading := read(kb, edit.word, edit.sentence)):
            for (member, *_), _, evidence in first_options(*reading):
                is_chosen = data.is_form_of(wordnet, edit.added, member.spelling)
                if is_chosen and evidence["edits"]:
                    for name in ("edits", "edits of any word"):
                        evidence[name] = math.log(round(math.expm1(evidence[name])))
                if evidence["edits"] or not is_chosen or not member.source.startswith(EDITORS.id):
                    yield evidence, is_chosen


def blended(edited, voted):
    names = sorted({*edited, *voted})
    return rounded(
        names,
        [EDITORS_SHARE * edited.get(name, 0) + (1 - EDITORS_SHARE) * voted.get(name, 0) for name in names],
    )


def filled_blanks(kb, shared, voted):
    """Among each of SWORDS's words and its three closest, in the shards that are not held back."""
    firsts = (reading[1][0] for _, reading in voted if reading)
    sets = [
        (meant.pos, [meant.word, *(each.spelling.lower() for each in others[:3])])
        for meant, _, others in firsts
    ]
    for blank in data.blanks(shared, sets, BLANK_EXAMPLES, data.TRAINING_SHARDS):
        senses = senses_named_together(kb.store, blank.words, None, blank.sentence)
        scene = Scene(kb.store, find_slot(blank.sentence, senses))
        options = scene.options_among(clusters_of(kb.store, senses))
        yield [(each.evidence, each.offer.member.spelling == blank.answer) for each in options]


def cross_validate(kb, wordnet, tagged, voted):
    answers, senses = [], []
    for fold in range(FOLDS):
        fit_senses_and_words(
            *([each for at, each in enumerate(items) if at % FOLDS != fold] for items in (tagged, voted))
        )
        answers += [
            (each, data.offered(kb, each.form, context=each.context)) for each, _ in voted[fold::FOLDS]
        ]
        senses += [
            [
                max(group, key=lambda each: weigh(each[0], using))[1]
                for using in (fitted_weights()["sense"], {"plausible": 1})
            ]
            for group in tagged[fold::FOLDS]
            if any(right for _, right in group)
        ]
    print("  SemCor, the sense: {:.3f}; the commonest: {:.3f}".format(*np.mean(senses, axis=0)), len(senses))
    print("  SWORDS:", swords.scores(answers, wordnet), flush=True)


def fit(kb, wordnet, shared, semcor, targets):
    tagged = [
        tagged_senses(each, *reading) for each in semcor if (reading := read(kb, each.word, each.sentence))
    ]
    voted = [(each, read(kb, each.form, each.context)) for each in targets]
    cross_validate(kb, wordnet, tagged, voted)
    fit_senses_and_words(tagged, voted)
    weights, edited = fitted_weights(), fit_chance(list(edited_words(kb, wordnet, data.edits(shared, "dev"))))
    weights["plain word"] = blended(edited, weights["word"])
    weights["blank"] = fit_choice(list(filled_blanks(kb, shared, voted)))


def main():
    parser = data.arguments(__doc__)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    args = parser.parse_args()
    kb, wordnet = kbuild.load(args.kb), load_wordnet()
    semcor, targets = (
        list(data.semcor(args.shared, wordnet, 60_000)),
        list(swords.targets(args.shared, wordnet)),
    )
    print(
        "With no sentence:", swords.scores([(each, data.offered(kb, each.form)) for each in targets], wordnet)
    )
    all_weights()["part of speech"] = fit_parts_of_speech(semcor[5000:])
    if language_model():
        print("With the model")
        fit(kb, wordnet, args.shared, semcor[:SENSE_EXAMPLES], targets)
        os.environ[ROBERTA.variable] = OFF
        language_model.cache_clear()
    print("Without the model")
    fit(kb, wordnet, args.shared, semcor[:SENSE_EXAMPLES], targets)
    if args.write:
        text = json.dumps(all_weights(), indent=1, ensure_ascii=False)
        WEIGHTS.write_text(re.sub(r"\n   (?=-?\d)|\n  (?=\])", "", text) + "\n", "utf-8")


if __name__ == "__main__":
    main()
