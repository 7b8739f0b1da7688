"""The development part of SWORDS (Lee et al. 2021): words in sentences, with crowd votes on substitutes."""

import csv
from collections import defaultdict
from typing import NamedTuple

from kbuild.model import Pos

POS = {"NOUN": Pos.NOUN, "VERB": Pos.VERB, "ADJ": Pos.ADJECTIVE, "ADV": Pos.ADVERB}
CONCEIVABLE = 0.1


class Target(NamedTuple):
    form: str
    lemma: str
    pos: Pos
    offset: int
    context: str
    votes: dict[str, float]
    """By lemma, the share of people who accept it."""


def lemma(wordnet, word, pos):
    bases = wordnet.base_forms(word.lower(), pos)
    # "Said" is also a word, but as a verb it is "say".
    return max(
        bases, key=lambda base: sum(each.count for each in wordnet.lemmas(base, pos)), default=word.lower()
    )


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def targets(data, wordnet):
    judged = defaultdict(list)
    for row in rows(data / "people" / "swords-dev-substitutes.tsv"):
        judged[row["id"]].append(row)
    for row in rows(data / "people" / "swords-dev-targets.tsv"):
        pos, counts = POS[row["pos"]], defaultdict(lambda: [0, 0])
        own = lemma(wordnet, row["target"], pos)
        for each in judged[row["id"]]:
            count = counts[lemma(wordnet, each["substitute"], pos)]
            count[0] += int(each["yes"])
            count[1] += int(each["yes"]) + int(each["no"])
        votes = {word: yes / asked for word, (yes, asked) in counts.items() if asked and word != own}
        yield Target(row["target"], own, pos, int(row["char_offset"]), row["context"], votes)


def scores(answers, wordnet):
    """Of each target with the words offered for it: how often the first is acceptable, and strict F@10."""
    offered = []
    for target, words in answers:
        lemmas = dict.fromkeys(lemma(wordnet, word, target.pos) for word in words)
        offered.append(
            (target.votes, [target.votes.get(each, 0) for each in lemmas if each != target.lemma][:10])
        )

    def f_score(is_right):
        hits = sum(is_right(vote) for _, given in offered for vote in given)
        return (
            200
            * hits
            / sum(len(given) + min(10, sum(map(is_right, votes.values()))) for votes, given in offered)
        )

    first = sum(given[0] > 0.5 for _, given in offered if given) / len(offered)
    acceptable, conceivable = f_score(lambda vote: vote > 0.5), f_score(lambda vote: vote >= CONCEIVABLE)
    return f"first acceptable {first:.3f}, F@10 {acceptable:.1f} acceptable, {conceivable:.1f} conceivable"
