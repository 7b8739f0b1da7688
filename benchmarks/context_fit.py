from collections import Counter

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from kbuild.choice.context.slot import Slot, surroundings
from kbuild.english.forms import TAGS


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
