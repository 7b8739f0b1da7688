"""From a written form towards a word of WordNet. Building and asking both use these rules."""

import re

_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er:e est:e er: est:",
    "r": "",
}
_DERIVED_ENDINGS = [
    rule.split(":")
    for rule in "ily:y ically:ic ly: ly:le iness:y ness: cy:t cy:te nce:nt ity: ity:e ility:le ful:".split()  # noqa: SIM905
]
_FUNCTION_WORDS = frozenset(
    "a an the of in on at to for by with from into and or as that being one's something someone very".split()  # noqa: SIM905
)
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


def regular_bases(form: str, pos: str) -> list[str]:
    """What ``form`` could be a regular inflection of. Most of the guesses are not words."""
    return [form.removesuffix(ending) + base for ending, base in _RULES[pos] if form.endswith(ending)]


def plainer_forms(word: str) -> list[str]:
    """What an adverb, a quality or an adjective could be made from: "hastily", "secrecy", "forceful"."""
    return [word.removesuffix(ending) + base for ending, base in _DERIVED_ENDINGS if word.endswith(ending)]


def content_words(phrase: str) -> list[str]:
    return [word for word in re.findall(r"[\w'-]+", phrase) if word not in _FUNCTION_WORDS]


def regular_forms(word: str) -> list[str]:
    """What a noun or verb looks like with -s, -ed and -ing. Some of the guesses are not words."""
    if word.endswith("e"):
        return [word + "s", word + "d", word[:-1] + "ing", word + "ing"]
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return [word[:-1] + "ies", word[:-1] + "ied", word + "ing"]
    plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
    return [plural, *(stem + ending for stem in (word, word + word[-1]) for ending in ("ed", "ing"))]


def adjective_forms(adjective: str) -> tuple[str, str, str]:
    """The regular comparative, superlative and adverb. Some of the guesses are not words."""
    stem = adjective[:-1] + "i" if adjective.endswith("y") else adjective
    adverb = stem[:-1] + "y" if stem.endswith("ble") else stem + ("ally" if stem.endswith("ic") else "ly")
    return stem.removesuffix("e") + "er", stem.removesuffix("e") + "est", adverb
