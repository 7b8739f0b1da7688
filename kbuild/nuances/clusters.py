"""Entries to clusters: the distinctions in their prose, their words' senses, and their concepts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from kbuild.model import ALL_WORDS, Cluster, Distinction, Entry, Frequency, Pos, Problem, Sense
from kbuild.nuances.advice import with_advice
from kbuild.nuances.concepts import with_concepts
from kbuild.nuances.corrections import Corrections
from kbuild.nuances.prose import read_distinctions
from kbuild.wordnet.database import WordNet
from kbuild.wordnet.sense_evidence import WordGroup
from kbuild.wordnet.senses import SenseChoice, choose_senses, senses_of

_POS_NAMED = re.compile(r"\b(?:these|both|all|the)(?: \w+)? (noun|verb|adjective|adverb)s\b", re.IGNORECASE)
# What stands before and after a word that is used as each part of speech.
_SURROUNDINGS = {
    Pos.VERB: (re.compile(r"(?:\b(?:we|may|can)|(?:^|[.;] |\bas, )to) "), re.compile(r"\b")),
    Pos.NOUN: (re.compile(r"\b(?:an?|the) "), re.compile(r"[,.;]| (?:is|of|may|in|or|and|to)\b")),
    Pos.ADJECTIVE: (re.compile(r"\b(?:is|are|be|more|very) "), re.compile(r"\b")),
}
_NAMED_POS_WEIGHT = 5
"""Saying "these verbs" counts as much as so many uses as a verb."""
_UNSEEN_SHARE = 0.005
"""Keeps one word that lacks a part of speech from ruling it out."""


@dataclass(frozen=True)
class Extraction:
    clusters: tuple[Cluster, ...]
    problems: tuple[Problem, ...]
    learned_cues: str
    """The cues that the learner found, as TOML for the user to correct."""


def extract_clusters(
    entries: Iterable[Entry],
    wordnet: WordNet,
    *,
    cues: Path | None = None,
    corrections: Path | None = None,
    concepts: bool = True,
) -> Extraction:
    """A cluster for each entry. Pass all dictionaries at once, as corrections may be to any of them.

    Without ``concepts`` the phrases stay phrases, and no embedding model is run.
    """
    corrector = Corrections(corrections, wordnet)
    corrected = corrector.correct_entries(entries)
    entries = [replace(entry, pos=part_of_speech(entry, wordnet)) for entry in corrected if entry.words]
    reading = read_distinctions(entries, wordnet, cues=cues)
    stated = [_distinctions(entry, found) for entry, found in zip(entries, reading.distinctions, strict=True)]
    groups = [word_group(entry, found) for entry, found in zip(entries, stated, strict=True)]
    # The matrices are so small that more threads would spend their time waiting for each other.
    with threadpool_limits(1, "blas"):
        choices = choose_senses(groups, wordnet)
    clusters = [
        corrector.correct_cluster(entry, _cluster(entry, group.pos, choice, found))
        for entry, group, choice, found in zip(entries, groups, choices, stated, strict=True)
    ]
    if concepts:
        clusters = with_concepts(clusters, wordnet)
    problems = [*corrector.unused(), *(problem for each in clusters for problem in _problems(each, concepts))]
    return Extraction(tuple(clusters), tuple(problems), reading.learned_cues)


def part_of_speech(entry: Entry, wordnet: WordNet) -> Pos:
    """The one that the words can all have and the prose treats them as, unless one is stated."""
    counts = [_uses(word, wordnet) for word in entry.words]
    known = [count for count in counts if any(count.values())]
    # Under the adjective "last", a dictionary may compare the adverbs "at last" and "at length".
    if entry.pos and (len(known) < 3 or any(count[entry.pos] for count in known[1:])):
        return entry.pos
    signs = _signs_in_prose(entry)

    def likelihood(pos: Pos) -> float:
        shares = (math.sqrt(count[pos] / sum(count.values())) for count in known)
        return sum(math.log(share + _UNSEEN_SHARE) for share in shares) + 2 * math.log1p(signs[pos])

    return max(Pos, key=likelihood)


def word_group(entry: Entry, distinctions: Sequence[Distinction]) -> WordGroup:
    """What the choice of senses goes by."""
    phrases = defaultdict(list)
    for distinction in distinctions:
        if distinction.phrase and distinction.frequency is not Frequency.NEVER:
            for word in entry.words if distinction.word == ALL_WORDS else [distinction.word]:
                phrases[word].append(distinction.phrase)
    return WordGroup(entry.words, entry.pos or Pos.NOUN, phrases, entry.text)


def _uses(word: str, wordnet: WordNet) -> dict[Pos, int]:
    # Dictionaries list base forms, so "crippled" is not the verb.
    lemmas = wordnet.lemmas(word) or [lemma for pos in Pos for lemma in senses_of(wordnet, word, pos)]
    return {pos: sum(1 + lemma.count for lemma in lemmas if lemma.pos is pos) for pos in Pos}


def _signs_in_prose(entry: Entry) -> Counter[Pos]:
    text = entry.text.lower()
    signs = Counter({Pos[name.upper()]: _NAMED_POS_WEIGHT for name in _POS_NAMED.findall(text)})
    for pos, (before, after) in _SURROUNDINGS.items():
        for start in (found.end() for found in before.finditer(text)):
            words = (word for word in entry.words if text.startswith(word, start))
            signs[pos] += any(after.match(text, start + len(word)) for word in words)
    return signs


def _distinctions(entry: Entry, found: Sequence[Distinction]) -> tuple[Distinction, ...]:
    members = {ALL_WORDS, *entry.words}
    return tuple(dict.fromkeys(each for each in with_advice(entry, found) if each.word in members))


def _cluster(entry: Entry, pos: Pos, choice: SenseChoice, distinctions: tuple[Distinction, ...]) -> Cluster:
    senses = (
        Sense(word, lemmas[0].synset if lemmas else None, tuple(lemma.key for lemma in lemmas))
        for word, lemmas in choice.lemmas.items()
    )
    return Cluster(
        source=entry.source,
        key=entry.key,
        label=entry.heading,
        pos=pos,
        senses=tuple(senses),
        place=entry.place,
        core=choice.core,
        core_label=entry.core,
        concepts=entry.concepts,
        distinctions=distinctions,
    )


def _problems(cluster: Cluster, has_concepts: bool) -> Iterator[Problem]:
    if not cluster.distinctions:
        yield Problem(cluster.source, cluster.place, "no distinction was found in the text")
    if unknown := [sense.word for sense in cluster.senses if sense.synset is None]:
        message = f"WordNet has no {cluster.pos.name.lower()} sense for: {', '.join(unknown)}"
        yield Problem(cluster.source, cluster.place, message)
    concepts = (each.concept for each in cluster.distinctions if has_concepts and each.concept)
    if loose := dict.fromkeys(concept.label for concept in concepts if concept.synset is None):
        yield Problem(cluster.source, cluster.place, f"no synset fits the concept: {'; '.join(loose)}")
