"""Every word form that WordNet or the tagger's lexicon knows, with its kind and base form."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

import pyarrow as pa

from kbuild.attributes.mining.english import ENGLISH, KIND
from kbuild.attributes.mining.loops.matches import BEFORE_HEAD, ENDS_TERM, OPENS_LONG, WHOLE
from kbuild.attributes.mining.loops.words import MIN_STEM
from kbuild.english.tagging import LEXICON, usual_tags
from kbuild.model import Pos
from kbuild.support.caching import versioned_folder
from kbuild.support.files import replacing
from kbuild.wordnet.database import Relation, WordNet, load_wordnet

_WORD = re.compile(r"[a-z]+(?:[-'][a-z]+)*(?<!'s)")
_COMPOUND = re.compile(r"[a-z]+(?:-[a-z]+)*(?: [a-z]+(?:-[a-z]+)*){1,2}")
_FUNCTION_WORDS = {word: tag for tag, words in ENGLISH["words"].items() for word in words.split()}
_FUNCTION_WORDS |= {word: kind for kind, words in ENGLISH["openers"].items() for word in words.split()}
_POS_OF_TAG = {"NN": Pos.NOUN, "VB": Pos.VERB, "JJ": Pos.ADJECTIVE, "RB": Pos.ADVERB}


@cache
def lexicon_folder() -> Path:
    """Its name is the same on every machine with the same code, since WordNet is always version 3.0."""
    code = ["lexicon.py", "english.py", "data/english.toml"]
    code = [f"attributes/mining/{name}" for name in code] + ["attributes/alphabet.py", "wordnet/database.py"]
    return versioned_folder("mining", code=code, settings=LEXICON.stat().st_size)


@cache
def load_lexicon() -> pa.Table:
    """Columns ``word``, ``kind``, ``base`` (a row number) and ``in_compound``. Row 0 is the empty word."""
    path = lexicon_folder() / "lexicon.arrow"
    try:
        with pa.OSFile(str(path)) as file:
            lexicon = pa.ipc.open_file(file).read_all()
        lexicon.validate(full=True)
    except (OSError, pa.ArrowException):
        lexicon = _build(_Describer(load_wordnet()))
        with replacing(path) as draft, pa.ipc.new_file(str(draft), lexicon.schema) as writer:
            writer.write(lexicon)
    return lexicon


def with_terms(terms: Collection[str]) -> pa.Table:
    """The lexicon with some more nouns and compounds. A term in capitals is an abbreviation."""
    if not terms:
        return load_lexicon()
    columns = load_lexicon().to_pydict()
    rows = {word: number for number, word in enumerate(columns["word"])}

    def enter(word: str, kind: str) -> int:
        if word not in rows:
            rows[word] = len(rows)
            for name, value in {
                "word": word,
                "kind": KIND[kind],
                "base": rows[word],
                "in_compound": 0,
            }.items():
                columns[name].append(value)
        return rows[word]

    places: dict[str, int] = defaultdict(int)
    for term in terms:
        *modifiers, head = parts = term.lower().split()
        if term.isupper() and not modifiers:
            columns["kind"][enter(head, "acronym")] = KIND["acronym"]
            columns["base"][enter(f"{head}s", "acronyms")] = rows[head]
            continue
        enter(head, "noun")
        for word in modifiers:
            enter(word, _by_ending(word)[1])
        if modifiers:
            enter(" ".join(parts), "noun")
            _mark_compound(places, parts)
            places[head] |= ENDS_TERM
    for word, place in places.items():
        columns["in_compound"][rows[word]] |= place
    return pa.table(columns, load_lexicon().schema)


@lru_cache(maxsize=2**18)
def base_form(form: str) -> str:
    """The base form that the patterns count."""
    return _bases().get(form) or _by_ending(form)[0]


def _by_ending(form: str) -> tuple[str, str]:
    """The base form and the kind of a word that the lexicon lacks."""
    rules = (rule for rule in ENGLISH["unknown"]["endings"] if form[MIN_STEM:].endswith(rule[0]))
    ending, replacement, kind = next(rules)
    return f"{form.removesuffix(ending)}{replacement}", kind


@cache
def _bases() -> dict[str, str]:
    words = load_lexicon()["word"]
    return dict(zip(words.to_pylist(), words.take(load_lexicon()["base"]).to_pylist(), strict=True))


def _mark_compound(places: dict[str, int], parts: list[str]) -> None:
    places[" ".join(parts)] = WHOLE
    places[parts[-2]] |= BEFORE_HEAD
    places[parts[0]] |= OPENS_LONG * (len(parts) > 2)


def _build(describer: "_Describer") -> pa.Table:
    described = {form: describer.describe(form) for form in describer.forms() if _WORD.fullmatch(form)}
    described |= {word: (tag, word) for word, tag in _FUNCTION_WORDS.items()} | {"": ("unknown", "")}
    places: dict[str, int] = defaultdict(int)
    for compound in filter(_COMPOUND.fullmatch, describer.common_nouns):
        parts = compound.split()
        if _FUNCTION_WORDS.keys().isdisjoint(parts):
            described[compound] = ("noun", compound)
            described |= {part: ("name", part) for part in parts if part not in described}
            _mark_compound(places, parts)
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
