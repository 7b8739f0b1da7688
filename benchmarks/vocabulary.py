"""How well the wide vocabulary answers without a sentence, by measures that need no judge.

Usage: vocabulary.py DATA [EXPORT]
"""

import random
import sys
from pathlib import Path
from statistics import fmean

import swords
from wordfreq import top_n_list

import kbuild
from kbuild.choice.lookup import find_senses
from kbuild.choice.profiles import profiles
from kbuild.wordnet import load_wordnet


def picked(kb, word, **options):
    try:
        return kb.pick(word, **options)
    except kbuild.UnknownWordError:
        return []


def others(choices):
    return [each for each in choices if each.closeness < 100]


def common_words(count):
    return [word for word in top_n_list("en", count) if load_wordnet().lemmas(word)]


def trios(kb, seed):
    """Common words at random, each with the two closest words of its first cluster."""
    words = common_words(10_000)
    for word in random.Random(seed).sample(words, len(words)):
        choices = picked(kb, word)[:3]
        if len(choices) == 3 and len({each.cluster for each in choices}) == 1:
            yield profiles(kb.store, {each.sense: each.word for each in choices})


def have_their_own_nuances(trio):
    ideas = [{each.concept for each in profile.statements if each.concept} for profile in trio]
    return sum(bool(own.difference(*(each for each in ideas if each is not own))) for own in ideas) >= 2


def is_acceptable(kb, target):
    offered = others(picked(kb, target.lemma, pos=target.pos))
    return bool(offered) and target.votes.get(offered[0].word.lower(), 0) > 0.5


def is_preferred(kb, row):
    first = picked(kb, row["avoid"], least="pejorative")[0].word.lower()
    return first != row["avoid"].lower() and first in row["prefer"].lower()


def is_known(kb, word):
    try:
        return bool(find_senses(kb.store, word))
    except kbuild.UnknownWordError:
        return False


def report(name, results):
    results = list(results)
    print(f"{name:<64}{fmean(results):.3f} of {len(results)}", flush=True)


def main(data, export=None):
    kb, data = kbuild.load(export), Path(data)
    drawn = random.Random(0).sample(common_words(20_000), 1500)
    report("common words that get another word", (bool(others(picked(kb, word))) for word in drawn))
    report(
        "SWORDS: first word acceptable",
        (is_acceptable(kb, each) for each in swords.targets(data, load_wordnet())),
    )
    found = (have_their_own_nuances(trio) for trio, _ in zip(trios(kb, 1), range(500), strict=False))
    report("a word and its two closest: two have a nuance of their own", found)
    terms = [
        row for row in swords.rows(data / "people" / "inclusive-terms.tsv") if is_known(kb, row["avoid"])
    ]
    report(
        "retext-equality's terms: one that it prefers comes first", (is_preferred(kb, row) for row in terms)
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
