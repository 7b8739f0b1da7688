"""Entries for training, made by filling in labels/distinctions-templates.toml at random."""

import random
import re
import tomllib

from distinctions import LABELS

from kbuild.english.inflection import regular_forms
from kbuild.english.tagging import usual_tag
from kbuild.model import ALL_WORDS, Distinction, DistinctionClass, Entry, Frequency, Strength
from kbuild.nuances.cues import bundled_cues
from kbuild.nuances.grammar import DENOTATIONAL

RULES = tomllib.loads((LABELS / "distinctions-templates.toml").read_text("utf-8"))
TONES = [
    cue
    for name, cues in bundled_cues().items()
    if name.endswith(("labels", "adjectives", "pejorative.qualifiers", "favorable.qualifiers"))
    for cue in cues
]
VERBS = {
    kind: [
        cue
        for cue in bundled_cues()[f"denotational.{kind}"]
        if usual_tag(cue.split()[0])[:2] in ("VB", "NN", "")
        and cue.split()[0] not in ("use", "employ", "say", "have", "limit", "restrict", "confine", "reserve")
    ]
    for kind in DENOTATIONAL
}


def invented_entries(labelled, count, wordnet):
    """Entries with rows. Words and phrases are from the labelled passages, the examples from WordNet."""
    phrases = sorted(
        {row.phrase for _, rows in labelled for row in rows if re.fullmatch(r"[a-z ]{4,50}", row.phrase)}
    )
    nouns = [phrase for phrase in phrases if usual_tag(phrase.split()[0]) in ("NN", "DT", "JJ")]
    verbs = [phrase for phrase in phrases if phrase.startswith("to ")]
    lists = [passage.entry.words for passage, _ in labelled if len(passage.entry.words) > 3]
    examples = [
        example.replace(f" {synset.words[0]} ", " {a} ")
        for synset in wordnet.synsets()
        for example in synset.examples
        if f" {synset.words[0]} " in example and re.fullmatch("[a-z ]{15,60}", example)
    ]
    entries = []
    for number in range(count):
        words = tuple(random.sample(random.choice(lists), random.choice((3, 4))))
        parts = [
            _filled(each, words, nouns, verbs, examples)
            for each in random.sample(RULES["templates"], random.randint(1, 4))
        ]
        text = " ".join(text for text, _ in parts)
        found = re.finditer(rf"\b(?:{'|'.join(map(re.escape, words))})\b", text, re.IGNORECASE)
        marks = tuple(each.span() for each in found) if number % 2 else ()
        entry = Entry("invented", str(number), words[0], words, text, "", marks=marks)
        entries.append((entry, [row for _, rows in parts for row in rows]))
    return entries


def _predicate(is_plural):
    """A cue verb with its hedge, and the class, frequency and strength that they give."""
    kind = random.choice(DENOTATIONAL)
    verb, space, rest = random.choice(VERBS[kind]).partition(" ")
    hedge = random.choice(["{s}"] * 8 + list(RULES["hedges"]))
    frequency, strength = RULES["hedges"][hedge].split()
    forms = {"s": verb, "does": "do"} if is_plural else {"s": regular_forms(verb)[0], "does": "does"}
    return hedge.format(verb, **forms) + space + rest, [kind, frequency, strength]


def _filled(template, words, nouns, verbs, examples):
    text, _, answers = template.partition(" => ")
    text = re.sub("{tone}", lambda _: random.choice(TONES), text)
    text = re.sub("{example}", lambda _: random.choice(examples), text)
    slots = dict(
        zip(
            "abcxyvw",
            [*random.sample(words, 3), *random.sample(nouns, 2), *random.sample(verbs, 2)],
            strict=True,
        )
    )
    (says, first), (also, second) = _predicate("{say}" in text), _predicate(False)
    first = first if "{say" in text else ["denotation", "usually", "medium"]
    rows = []
    for letters, phrase, *stated in (answer.split() for answer in answers.split(";") if answer):
        cued = second if phrase in "yw" and "{also}" in text else first
        kind, frequency, strength = [*stated, *cued[len(stated) :]]
        values = (DistinctionClass(kind), Frequency(frequency), Strength(strength), slots[phrase])
        said_of = (
            ALL_WORDS
            if len(letters) == len(words) and (kind, frequency) == ("denotation", "usually")
            else letters
        )
        rows += [Distinction(slots.get(letter, ALL_WORDS), *values) for letter in said_of]
    text = text.format(says=says, say=says, also=also, **slots)
    return re.sub(r"(?:^|(?<=\. ))\w", lambda letter: letter[0].upper(), text).rstrip(".") + ".", rows
