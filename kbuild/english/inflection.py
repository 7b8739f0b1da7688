"""From a written form towards a word of WordNet. Building and asking both use these rules."""

import unicodedata

_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er:e est:e er: est:",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


def regular_bases(form: str, pos: str) -> list[str]:
    """What ``form`` could be a regular inflection of. Most of the guesses are not words."""
    return [form.removesuffix(ending) + base for ending, base in _RULES[pos] if form.endswith(ending)]


def without_accents(text: str) -> str:
    """Text as WordNet spells it: "cafe", "facade"."""
    return "".join(
        letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter)
    )
