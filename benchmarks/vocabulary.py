"""How well the wide vocabulary answers: coverage, milder words, near-synonymy and sense choice."""

import argparse
import random
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path

from wordfreq import top_n_list

import kbuild
from kbuild.errors import UnknownWordError
from kbuild.model import Pos
from kbuild.sources.tables import read_table
from kbuild.wordnet import load_wordnet

LABELS = Path(__file__).parent / "labels"
Clusters = Callable[..., list[list[str]]]


def rows(path: Path, *columns: str) -> list[dict[str, str]]:
    return [row.cells for row in read_table(path, columns)]


def report(name: str, hits: Iterable[bool]) -> None:
    results = list(hits)
    print(f"{name:<72}{sum(results) / max(1, len(results)):.3f}  ({sum(results)} of {len(results)})")


def picked(kb: kbuild.KnowledgeBase, word: str, **options: str) -> list[list[str]]:
    """The words of each cluster, as ``pick`` shows them."""
    try:
        choices = kb.pick(word, **options)
    except UnknownWordError:
        return []
    clusters = groupby(choices, key=lambda choice: (choice.cluster, choice.pos))
    return [[choice.word for choice in cluster] for _, cluster in clusters]


def coverage(clusters: Clusters, words: list[str]) -> None:
    wordnet = load_wordnet()
    answered = {word for word in words if clusters(word)}
    report("WordNet words of the commonest 20,000 that get an answer", (word in answered for word in words))
    plain = [w for w in words if any(w in wordnet.synset(lemma.synset).names for lemma in wordnet.lemmas(w))]
    report("  those that are not only proper names", (word in answered for word in plain))


def milder_words(clusters: Clusters, name: str, pairs: list[dict[str, str]]) -> None:
    def is_offered(pair: dict[str, str], **options: str) -> bool:
        return any(pair["milder"] in words for words in clusters(pair["harsher"], **options)[:3])

    report(f"first three clusters offer the milder word: {name}", map(is_offered, pairs))
    report("  with the part of speech given", (is_offered(pair, pos=pair["pos"]) for pair in pairs))


def top_three(kb: kbuild.KnowledgeBase, words: list[str], seed: int) -> None:
    labels = rows(LABELS / "top-three.tsv", "word", "answer", "accepted")
    accepted = {(row["word"], row["answer"]): row["accepted"] == "yes" for row in labels}
    drawn = list(islice(filter(partial(picked, kb), random.Random(seed).sample(words, len(words))), 100))
    for name, wish in {"no wish": {}, "least pejorative": {"least": "pejorative"}}.items():
        verdicts = []
        for word in drawn:
            # The base of an inflected form is the word itself, and no answer.
            itself = {word, *(base for pos in Pos for base in load_wordnet().base_forms(word, pos))}
            answers = [answer for answer in picked(kb, word, **wish)[0] if answer not in itself][:3]
            if unlabelled := [answer for answer in answers if (word, answer) not in accepted]:
                print(f"  unlabelled, so counted as wrong: {word}: {', '.join(unlabelled)}")
            verdicts.append([accepted.get((word, answer), False) for answer in answers])
        report(f"top three answers that a careful writer would accept: {name}", chain(*verdicts))
        report("  words with all of them acceptable", map(all, verdicts))


def contexts(clusters: Clusters, name: str) -> None:
    sentences = rows(LABELS / name, "word", "sentence", "offers")

    def is_right(row: dict[str, str], **options: str) -> bool:
        first = clusters(row["word"], **options)[:1]
        return any(word in words for words in first for word in row["offers"].split())

    report(
        f"first cluster fits the sentence: {name}",
        (is_right(row, context=row["sentence"]) for row in sentences),
    )
    report("  without the sentence", map(is_right, sentences))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--kb", help="an export; the bundled release by default")
    parser.add_argument("--seed", type=int, default=2718, help="draws the 100 words")
    args = parser.parse_args()
    kb = kbuild.load(args.kb)
    clusters = partial(picked, kb)

    words = [word for word in top_n_list("en", 20_000) if load_wordnet().lemmas(word)]
    coverage(clusters, words)
    top_three(kb, words, args.seed)
    for name in ("contexts.tsv", "contexts-develop.tsv"):
        contexts(clusters, name)
    for path in (args.shared / "reference" / "attitude-pairs.tsv", LABELS / "milder-words.tsv"):
        milder_words(clusters, path.name, rows(path, "pos", "milder", "harsher"))


if __name__ == "__main__":
    main()
