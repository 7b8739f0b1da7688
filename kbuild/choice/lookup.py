"""From a word as someone typed it to its senses in a knowledge base."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kbuild.choice.identifiers import WORD_MODULES, identified_senses, is_identifier
from kbuild.choice.suggestions import suggestions
from kbuild.english.inflection import regular_bases
from kbuild.english.spelling import american_spellings, without_accents
from kbuild.errors import KbuildError, UnknownWordError
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.queries import ask
from kbuild.store.results import About, Reach, Store

MAX_WORD_LENGTH = 200
POS_NAMES = {"n": "a noun", "v": "a verb", "a": "an adjective", "r": "an adverb"}
_IF_A_BUILD_LACKS_IT = (
    "Check its spelling. A build of your own has only its sources' words, unless you add --kb release."
)

# What people type around a word: quotation marks, "to", "very", a possessive or a full stop.
_TRIMMINGS = re.compile(r"""^["“”'‘(]*(?:(?:an?|the|to|very|so|too|quite|really) )?|(?:'s)?["“”')!?.,;:]*$""")
_BETWEEN_WORDS = (r"\s*[,;/]\s*|\s+(?:vs\.?|versus|or|and)\s+", r"\s+")


class WordSense(NamedTuple):
    word: str
    pos: str
    precedence: int
    likelihood: int
    cluster: str
    cluster_iri: str
    iri: str
    synset: str | None
    definition: str | None
    spelling: str
    """With its capitals."""
    usage: str | None

    @property
    def source(self) -> str:
        return self.cluster_iri.rpartition("/")[2].partition(".")[0]


def about_words(words: Collection[str], reach: Reach) -> About:
    return About(WORD_MODULES, words, reach)


def normalise(text: str) -> str:
    if len(text) > MAX_WORD_LENGTH:
        raise KbuildError(
            f"A word may have {MAX_WORD_LENGTH} characters at most. Give a sentence as the context."
        )
    printable = text.encode(errors="replace").decode()
    return " ".join(
        unicodedata.normalize("NFC", printable).lower().replace("’", "'").replace("_", " ").split()
    )


def base_forms(form: str, parts_of_speech: Iterable[str] = "nvar") -> dict[str, set[str]]:
    """Words that a form may stand for, nearest first, each with the parts of speech in which it may."""
    unaccented = without_accents(form)
    spellings = [form, unaccented, *american_spellings(form)]
    spellings += [unaccented.replace("-", " "), unaccented.replace(" ", "-"), unaccented.replace("-", "")]
    guesses = {spelling: set(parts_of_speech) for spelling in spellings}
    for spelling in list(guesses):
        first, space, rest = spelling.partition(" ")
        for pos in parts_of_speech:
            # A phrasal verb inflects its first word.
            inflected, tail = (first, space + rest) if pos == "v" else (spelling, "")
            for base in regular_bases(inflected, pos):
                guesses.setdefault(base + tail, set()).add(pos)
    return guesses


def find_senses(store: Store, typed: str, pos: str | None = None) -> list[WordSense]:
    """The senses of the word itself or, failing that, of the words that it is a form of. Likeliest first."""
    form = normalise(typed)
    if is_identifier(typed):
        return _identified(store, typed)
    own = [
        sense
        for _, sense in senses_of_forms(store, [form])
        if sense.word == form and pos in (None, sense.pos)
    ]
    # A form such as "feet" is a word only so that it can be offered, and is never meant as one.
    if any((sense.likelihood and sense.synset) or sense.precedence for sense in own):
        return own
    if senses := senses_as_inflection(store, form, pos) or own:
        return senses
    if (bare := _TRIMMINGS.sub("", form)) not in (form, ""):
        return find_senses(store, bare, pos)
    if pos and (other := {sense.pos for _, sense in senses_of_forms(store, [form])}):
        names = " or ".join(POS_NAMES[each] for each in sorted(other))
        raise UnknownWordError(f"{typed!r} is not known as {POS_NAMES[pos]}. Ask for it as {names}.")
    raise unknown_word(store, typed)


def words_in(store: Store, typed: str, separators: Sequence[str] = _BETWEEN_WORDS) -> list[str]:
    """The words of "error vs mistake" or "thrifty cheap". A phrase that is known stays whole."""
    if not separators or _is_known(store, typed):
        return [typed]
    parts = filter(None, re.split(separators[0], typed.strip(), flags=re.IGNORECASE))
    words = [word for part in parts for word in words_in(store, part, separators[1:])]
    return words if any(_is_known(store, word) for word in words) else [typed]


def _is_known(store: Store, typed: str) -> bool:
    try:
        return bool(find_senses(store, typed))
    except UnknownWordError:
        return False


def _identified(store: Store, identifier: str) -> list[WordSense]:
    """A synset stands for its most familiar word."""
    identified = identified_senses(store, identifier)
    meant = {iri for _, iri in identified}
    return [sense for _, sense in senses_of_forms(store, [identified[0][0]]) if sense.iri in meant]


def senses_as_inflection(store: Store, form: str, pos: str | None) -> list[WordSense]:
    guesses = base_forms(form, pos or "nvar")
    found = [
        (guess, sense)
        for guess, sense in senses_of_forms(store, guesses)
        if sense.pos in guesses[guess] and sense.word != form
    ]
    # "Hoping" is hope, not hop: in each part of speech only the nearest guess counts.
    order = list(guesses)
    nearest = {sense.pos: guess for guess, sense in sorted(found, key=lambda each: -order.index(each[0]))}
    return list(dict.fromkeys(sense for guess, sense in found if guess == nearest[sense.pos]))


def unknown_word(store: Store, typed: str) -> UnknownWordError:
    meant = suggestions(store, normalise(typed))
    is_own_build = isinstance(store, EmbeddedStore) and not any(
        "vocabulary" in each.files for each in store.layers
    )
    otherwise = _IF_A_BUILD_LACKS_IT if is_own_build else "Check its spelling, or try a word of like meaning."
    remedy = f"Did you mean {', '.join(meant)}?" if meant else otherwise
    return UnknownWordError(f"{typed!r} is not in the knowledge base. {remedy}", meant)


def senses_of_forms(store: Store, forms: Iterable[str]) -> list[tuple[str, WordSense]]:
    forms = list(forms)
    rows = ask(store, "pick/senses", about_words(forms, Reach.SENSES), form=forms)
    found = [(form, WordSense(*fields)) for form, *fields in rows]
    # Of two layers that stand equally high, the first wins.
    return sorted(found, key=lambda each: (-each[1].precedence, _layer(store, each[1].source)))


def _layer(store: Store, source: str) -> int:
    return store.layer_of(source) if isinstance(store, EmbeddedStore) else 0
