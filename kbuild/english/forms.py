"""From a word to its form in a sentence. Forms are named by their Penn Treebank tags."""

import math
import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import count
from pathlib import Path

from kbuild.english.inflection import adjective_forms, regular_forms
from kbuild.english.tagging import usual_tag, usual_tags

TAGS = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBD", "VBN", "VBZ", "VBG"),
    "a": ("JJ", "JJR", "JJS"),
    "r": ("RB", "RBR", "RBS"),
}

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_POS_OF_TAG = {tags[0]: pos for pos, tags in TAGS.items()}
_COMMON = 5000
# The share of a form's uses that is left for a part of speech other than its commonest.
_OTHER_POS = 0.25
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
_AFTER_A_NOUN = re.compile(r"[ -](?:of|in|at|on|for|to)[ -].*|$")


@lru_cache(maxsize=50_000)
def inflect(word: str, tag: str) -> str:
    """ "Give up" as VBD is "gave up", and "point of view" as NNS is "points of view"."""
    if tag == "NNS":
        end = next(_AFTER_A_NOUN.finditer(word)).start()
        return _in_last_word(word[:end], tag) + word[end:]
    if tag in TAGS["v"][1:]:
        verb, space, rest = word.partition(" ")
        return _in_last_word(verb, tag) + space + rest
    return _degree(word, is_superlative=tag.endswith("S")) if tag[2:] in ("R", "S") else word


@lru_cache(maxsize=10_000)
def verbs_with_form(form: str) -> tuple[str, ...]:
    """The irregular verbs that have it: "make" for "made"."""
    return tuple(verb for verb, forms in _irregular("verbs").items() if form in forms)


def pos_of_tag(tag: str) -> str:
    """Empty for a tag that is not a noun's, a verb's, an adjective's or an adverb's."""
    return _POS_OF_TAG.get(tag[:2], "")


@lru_cache(maxsize=50_000)
def frequency(word: str, pos: str) -> float:
    """How much its forms are written in this part of speech: about 0 if hardly ever, and 3 for "make"."""
    forms = {inflect(word, tag) for tag in TAGS[pos]} & _ranks().keys()
    # By Zipf's law, a word's count falls as its rank grows.
    counts = (
        len(_ranks()) / _ranks()[form] * (1 if pos_of_tag(usual_tag(form)) == pos else _OTHER_POS)
        for form in forms
    )
    return math.log10(1 + sum(counts))


def with_capitals_of(model: str, form: str) -> str:
    if model.isupper() and len(model) > 1:
        return form.upper()
    return form[:1].upper() + form[1:] if model[:1].isupper() else form


@cache
def _irregular(kind: str) -> Mapping[str, list[str]]:
    return {word: forms for word, *forms in map(str.split, _DATA[kind].split(","))}


def _in_last_word(phrase: str, tag: str) -> str:
    start = max(phrase.rfind(" "), phrase.rfind("-")) + 1
    if not (word := phrase[start:]):
        return phrase
    return phrase[:start] + (_plural(word) if tag == "NNS" else _verb(word, tag))


def _plural(noun: str) -> str:
    if noun in _irregular("plurals"):
        return _irregular("plurals")[noun][0]
    for ending, (plural,) in _irregular("plural_endings").items():
        if noun.endswith(ending) and noun.islower():
            return noun.removesuffix(ending) + plural
    is_plural = usual_tag(noun) == "NNS" or re.search("[^aisu]s$", noun)
    # A common noun whose plural nobody writes has none: "information".
    is_uncounted = usual_tag(noun) == "NN" and _ranks()[noun] <= _COMMON and not usual_tag(_with_s(noun))
    return noun if is_plural or is_uncounted else _with_s(noun)


@cache
def _ranks() -> Mapping[str, int]:
    return dict(zip(usual_tags(), count(1)))


def _with_s(word: str) -> str:
    regular = regular_forms(word)[0]
    # "Heroes" and "speeches", but "pianos" and "epochs".
    is_bare = usual_tag(word + "s") or word.endswith("o")
    return word + "s" if word.endswith(("o", "ch")) and is_bare and not usual_tag(regular) else regular


def _verb(verb: str, tag: str) -> str:
    if tag == "VBZ":
        return _irregular("present").get(verb, [_with_s(verb)])[0]
    if tag == "VBG":
        return _irregular("gerunds").get(verb, [_with_ending(verb, "ing")])[0]
    for prefix in ("", *_DATA["prefixes"]) if verb not in _DATA["regular"] else ():
        if verb.startswith(prefix) and (forms := _irregular("verbs").get(verb.removeprefix(prefix))):
            return str(prefix) + forms[0 if tag == "VBD" else -1]
    return _with_ending(verb, "ed")


def _with_ending(verb: str, ending: str) -> str:
    if ending == "ing" and verb.endswith(("ie", "ee", "oe", "ye")):
        return re.sub("ie$", "y", verb) + ending
    if verb.endswith("ic"):
        return f"{verb}k{ending}"
    plain, *others = [form for form in regular_forms(verb) if form.endswith(ending)]
    if verb.endswith("e") or not others:
        return plain
    # A last letter doubles after a stressed short vowel. Spelling does not show stress, so use decides.
    doubled, single = (usual_tag(stem + "ed") or usual_tag(stem + "ing") for stem in (verb + verb[-1], verb))
    stem = re.sub("^(?:out|over|un|under|re)", "", verb)
    is_short = _SHORT_SYLLABLE.fullmatch(verb) or _SHORT_SYLLABLE.fullmatch(stem)
    return others[0] if _SHORT_SYLLABLE.fullmatch(verb) or (not single and (doubled or is_short)) else plain


def _degree(word: str, *, is_superlative: bool) -> str:
    if word in _irregular("degrees"):
        return _irregular("degrees")[word][is_superlative]
    is_doubled = _SHORT_SYLLABLE.fullmatch(word)
    forms = adjective_forms(word + word[-1] if is_doubled else word)[:2]
    if re.search("[aeou]y$", word):
        forms = (word + "er", word + "est")
    syllables = len(re.findall("[aeiouy]+", word.removesuffix("e")))
    is_short = syllables == 1 or (syllables == 2 and re.search("[^l]y$", word))
    is_short = (
        is_short and word.isalpha() and not word.endswith(("ed", "ying")) and word not in _DATA["with_more"]
    )
    if is_short or usual_tag(forms[1]) == "JJS":
        return forms[is_superlative]
    return f"{'most' if is_superlative else 'more'} {word}"
