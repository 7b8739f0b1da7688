"""Fits kbuild/choice/context/weights.json, and measures on SWORDS by five-fold cross-validation.

    python benchmarks/context_fit.py [../shared/data] [--kb EXPORT] [--write]

Run it a second time with KBUILD_CONTEXT_MODEL=none, for the weights that serve without the model.
The export must have collocations.
"""

import json
import math
import re
from collections import Counter

import context_data as data
import numpy as np
import swords
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import kbuild
from kbuild.choice.context import likeliest_first
from kbuild.choice.context.evidence import read, read_among
from kbuild.choice.context.slot import Slot, surroundings
from kbuild.choice.context.weights import WEIGHTS, all_weights, fitted_weights, language_model, weigh
from kbuild.choice.lookup import find_senses
from kbuild.choice.picking import senses_named_together, with_bases
from kbuild.english.forms import TAGS
from kbuild.vocabulary.edits import EDITORS
from kbuild.wordnet import load_wordnet

FOLDS = 5
SENSE_EXAMPLES = 1200
BLANK_EXAMPLES = 700
# An edit that is made again and again counts so many times at most.
REPEATS = 5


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
    model = LogisticRegression(max_iter=500)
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


def readings_of(kb, word, sentence):
    try:
        return read(kb.store, with_bases(kb.store, word, find_senses(kb.store, word), None), sentence, word)
    except kbuild.KbuildError:
        return []


def tagged_senses(tagged, readings):
    """Where no cluster has the tagged sense, any of its part of speech is right."""
    right = [bool(tagged.synset and tagged.synset in (each.meant.synset or "")) for each in readings]
    right = right if any(right) else [each.meant.pos == tagged.pos for each in readings]
    return [(each.evidence, is_right) for each, is_right in zip(readings, right, strict=True)]


def voted_senses(target, readings):
    """A sense is right as far as people accept its closest words."""
    votes = [
        (each.meant.pos == target.pos)
        * sum(target.votes.get(one.member.spelling, 0) for one in each.options[:5])
        for each in readings
    ]
    return [
        (each.evidence, (vote / (max(votes) or 1)) ** 3) for each, vote in zip(readings, votes, strict=True)
    ]


def fit_senses_and_words(tagged, voted):
    sense = fit_choice([*tagged, *(voted_senses(*each) for each in voted)])
    rows = [
        (each.evidence, target.votes.get(each.member.spelling.lower(), 0))
        for target, readings in voted
        if readings
        for each in likeliest_first(readings, sense)[0].options
    ]
    return {"sense": sense, "word": fit_chance(rows)}


def edited_words(kb, wordnet, edits, sense):
    """The table of replacements counts these very edits, so each is taken out of its own count."""
    seen = Counter()
    for edit in {each.sentence: each for each in edits}.values():
        seen[edit.word, edit.added] += 1
        if seen[edit.word, edit.added] <= REPEATS and (readings := readings_of(kb, edit.word, edit.sentence)):
            for member, _, evidence in likeliest_first(readings, sense)[0].options:
                is_chosen = data.is_form_of(wordnet, edit.added, member.spelling)
                count = max(0, round(math.expm1(evidence["edits"])) - is_chosen)
                if count or not is_chosen or member.source != EDITORS.id:
                    yield evidence | {"edits": math.log1p(count)}, is_chosen


def blended(edited, voted):
    """Editors often change the meaning too, so the crowd's votes keep a share."""
    names = sorted({*edited, *voted})
    return rounded(names, [0.65 * edited.get(name, 0) + 0.35 * voted.get(name, 0) for name in names])


def filled_blanks(kb, shared, voted):
    """Among each of SWORDS's words and its three closest, in the shards that are not held back."""
    sets = [
        (first.meant.pos, [first.meant.word, *(each.member.spelling.lower() for each in first.options[:3])])
        for _, (first, *_) in filter(lambda each: each[1], voted)
    ]
    for blank in data.blanks(shared, sets, BLANK_EXAMPLES, data.TRAINING_SHARDS):
        senses = senses_named_together(kb.store, blank.words, None, blank.sentence)
        options = read_among(kb.store, senses, blank.sentence)
        yield [(each.evidence, each.member.spelling == blank.answer) for each in options]


def write(name, weights):
    text = json.dumps(json.loads(WEIGHTS.read_text("utf-8")) | {name: weights}, indent=1, ensure_ascii=False)
    WEIGHTS.write_text(re.sub(r"\n   (?=-?\d)|\n  (?=\])", "", text) + "\n", "utf-8")


def main():
    parser = data.arguments(__doc__)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    args = parser.parse_args()
    kb, wordnet = kbuild.load(args.kb), load_wordnet()
    semcor = list(data.semcor(args.shared, wordnet, 60_000))
    all_weights()["part of speech"] = fit_parts_of_speech(semcor[5000:])
    tagged = [
        tagged_senses(each, readings_of(kb, each.word, each.sentence)) for each in semcor[:SENSE_EXAMPLES]
    ]
    voted = [
        (each, readings_of(kb, each.form, each.context)) for each in swords.targets(args.shared, wordnet)
    ]

    weights = fit_senses_and_words(tagged, voted)
    edits = data.edits(args.shared, "dev")
    edited = fit_chance(list(edited_words(kb, wordnet, edits, weights["sense"])))
    weights["plain word"] = blended(edited, weights["word"])
    weights["blank"] = fit_choice(list(filled_blanks(kb, args.shared, voted)))
    if args.write:
        write("part of speech", all_weights()["part of speech"])
        write("with the model" if language_model() else "without the model", weights)

    answers, senses = [], []
    for fold in range(FOLDS):
        training = (
            [each for at, each in enumerate(items) if at % FOLDS != fold] for items in (tagged, voted)
        )
        fitted_weights().update(fit_senses_and_words(*training))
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
    print("SemCor, the sense: {:.3f}; the commonest: {:.3f}".format(*np.mean(senses, axis=0)), len(senses))
    print("SWORDS:", swords.scores(answers, wordnet))
    print(
        "  with no sentence:",
        swords.scores([(each, data.offered(kb, each.form)) for each, _ in voted], wordnet),
    )
    given = [(each, data.offered(kb, each.lemma, pos=each.pos.value)) for each, _ in voted]
    print("  with just the part of speech:", swords.scores(given, wordnet))


if __name__ == "__main__":
    main()
