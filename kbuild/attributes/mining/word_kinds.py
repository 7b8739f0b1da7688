"""Making the lexicon: the kind and base form of each word form, from WordNet and the usual tags."""

import re
from collections import defaultdict

import pyarrow as pa

from kbuild.attributes.mining.english import ENGLISH, KIND
from kbuild.attributes.mining.lexicon import mark_compound
from kbuild.english.tagging import usual_tags
from kbuild.model import Pos
from kbuild.wordnet.database import Relation, WordNet, load_wordnet

_WORD = re.compile(r"[a-z]+(?:[-'][a-z]+)*(?<!'s)")
_COMPOUND = re.compile(r"[a-z]+(?:-[a-z]+)*(?: [a-z]+(?:-[a-z]+)*){1,2}")
_FUNCTION_WORDS = {word: tag for tag, words in ENGLISH["words"].items() for word in words.split()}
_FUNCTION_WORDS |= {word: kind for kind, words in ENGLISH["openers"].items() for word in words.split()}
_POS_OF_TAG = {"NN": Pos.NOUN, "VB": Pos.VERB, "JJ": Pos.ADJECTIVE, "RB": Pos.ADVERB}


def make_lexicon() -> pa.Table:
    describer = _Describer(load_wordnet())
    described = {form: describer.describe(form) for form in describer.forms() if _WORD.fullmatch(form)}
    described |= {word: (tag, word) for word, tag in _FUNCTION_WORDS.items()} | {"": ("unknown", "")}
    places: dict[str, int] = defaultdict(int)
    for compound in filter(_COMPOUND.fullmatch, describer.common_nouns):
        parts = compound.split()
        if _FUNCTION_WORDS.keys().isdisjoint(parts):
            described[compound] = ("noun", compound)
            described |= {part: ("name", part) for part in parts if part not in described}
            mark_compound(places, parts)
    # Common words come first, which keeps them near each other in memory and first in their slots.
    common = ["", *_FUNCTION_WORDS, *(word for word in describer.tags if word in described)]
    words = list(dict.fromkeys([*common, *sorted(described)]))
    row = {word: number for number, word in enumerate(words)}
    return pa.table(
        {
            "word": words,
            "kind": pa.array([KIND[described[word][0]] for word in words], pa.uint8()),
            "base": pa.array([row.get(described[word][1], row[word]) for word in words], pa.uint32()),
            "in_compound": pa.array([places.get(word, 0) for word in words], pa.uint8()),
        }
    )


class _Describer:
    """The tagger's lexicon knows a form's commonest tag; WordNet knows what else it can be."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._bases = {pos: _bases_of_forms(wordnet, pos) for pos in Pos}
        self.tags = usual_tags()
        kinds = (synset for synset in wordnet.synsets(Pos.NOUN) if not synset.related(Relation.INSTANCE_OF))
        spellings = {name for synset in kinds for name in synset.names}
        self.common_nouns = {name.lower() for name in spellings}
        capitals = {name.lower() for name in spellings if name.isupper() and len(name) > 1}
        self._acronyms = {word for word in capitals - spellings if word.title() not in self.tags}

    def forms(self) -> set[str]:
        return set(self.tags).union(*self._bases.values())

    def describe(self, form: str) -> tuple[str, str]:
        """A form's kind and base form."""
        tag = self.tags.get(form, "")
        bases = {pos: self._base(form, pos, tag) for pos, forms in self._bases.items() if form in forms}
        usual = _POS_OF_TAG.get(tag[:2])
        if bases and usual not in bases:
            usual = max(bases, key=lambda pos: len(bases) > 1 and self._count(bases[pos], pos))
        base, noun = bases.get(usual or Pos.NOUN, form), bases.get(Pos.NOUN)
        if usual is Pos.NOUN and base in self._acronyms:
            return "acronym" if base == form else "acronyms", base
        if noun and noun not in self.common_nouns:
            if usual is Pos.NOUN and not tag:
                return "name", form
            noun = None
        if form.endswith("ing") and bases.get(Pos.VERB, form) != form and usual is not Pos.ADJECTIVE:
            return ("gerund-noun", form) if noun or usual is Pos.NOUN else ("gerund", base)
        match usual:
            case Pos.NOUN if not bases:
                return ("plural", form.removesuffix("s")) if tag == "NNS" else ("noun", form)
            case Pos.NOUN:
                return self._noun_kind(form, base, bases.get(Pos.VERB)), base
            case Pos.VERB if noun and (noun == form or form.endswith("s")):
                return "verb-noun" if noun == form else "verb-plural", noun
            case Pos.VERB:
                return "verb" if base == form or form.endswith("s") else "participle", base
            case Pos.ADJECTIVE:
                return ("adjective-noun", form) if noun == form else ("adjective", base)
        return "adverb" if usual else "other", form

    def _noun_kind(self, form: str, noun: str, verb: str | None) -> str:
        if noun == form:
            first_sense = self._wordnet.synset(self._wordnet.lemmas(noun, Pos.NOUN)[0].synset)
            return "noun-verb" if verb else "noun" if noun in first_sense.names else "proper"
        if not verb:
            return "plural"
        return (
            "verb-plural"
            if self._count(verb, Pos.VERB) > 2 * self._count(noun, Pos.NOUN) + 2
            else "plural-verb"
        )

    def _base(self, form: str, pos: Pos, tag: str) -> str:
        """The commonest of a form's base forms: "leaf" for "leaves", but "species" for "species"."""
        guesses = self._bases[pos][form]
        if len(guesses) == 1 or (guesses[0] == form and tag in ("NN", "JJ")):
            return guesses[0]
        return max(guesses, key=lambda word: (self._count(word, pos), (word == form) != (tag == "NNS")))

    def _count(self, word: str, pos: Pos) -> int:
        return sum(lemma.count for lemma in self._wordnet.lemmas(word, pos))


def _bases_of_forms(wordnet: WordNet, pos: Pos) -> dict[str, list[str]]:
    """A form that is a word itself comes first among its own base forms."""
    bases = {word: [word] for word in sorted(wordnet.words(pos)) if " " not in word}
    irregular = wordnet.irregular_forms[pos]
    regular = [(form, word) for word in bases for form in _inflections(word, pos) if form not in irregular]
    listed = [(form, word) for form, words in irregular.items() for word in words if word in bases]
    for form, word in regular + listed:
        bases.setdefault(form, []).append(word)
    return bases


def _inflections(word: str, pos: Pos) -> list[str]:
    """The regular ones. Some are not English, and are simply never met."""
    stem = word.removesuffix("e")
    if pos is Pos.ADJECTIVE:
        return [stem + "er", stem + "est"] if len(word) < 7 else []
    if word.endswith(("s", "x", "z", "ch", "sh")):
        with_s = [word + "es", *[word + "s"] * word.endswith("ch")]
    else:
        with_s = [word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"]
    if pos is Pos.VERB:
        return [*with_s, stem + "ed", stem + "ing"]
    return [*with_s, *[word[:-3] + "men"] * word.endswith("man")] if pos is Pos.NOUN else []
