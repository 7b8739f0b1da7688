"""From a word as someone typed it to its senses in a knowledge base."""

import re
import unicodedata
from collections.abc import Collection, Iterable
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
_IF_NOTHING_IS_CLOSE = (
    "Check its spelling. A build of your own has only its sources' words, unless you add --kb release."
)

# What people type around a word: quotation marks, "to", "very", a possessive or a full stop.
_TRIMMINGS = re.compile(r"""^["“”'‘(]*(?:(?:an?|the|to|very|so|too|quite|really) )?|(?:'s)?["“”')!?.,;:]*$""")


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
    # A form such as "children" is a word only so that it can be offered, and is never meant as one.
    if any(sense.likelihood or sense.precedence for sense in own):
        return own
    if senses := senses_as_inflection(store, form, pos) or own:
        return senses
    if (bare := _TRIMMINGS.sub("", form)) not in (form, ""):
        return find_senses(store, bare, pos)
    if pos and (other := {sense.pos for _, sense in senses_of_forms(store, [form])}):
        raise UnknownWordError(
            f"{typed!r} is not known as {pos}. Ask for it as {' or '.join(sorted(other))}."
        )
    raise unknown_word(store, typed)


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
    remedy = f"Did you mean {', '.join(meant)}?" if meant else _IF_NOTHING_IS_CLOSE
    return UnknownWordError(f"{typed!r} is not in the knowledge base. {remedy}", meant)


def senses_of_forms(store: Store, forms: Iterable[str]) -> list[tuple[str, WordSense]]:
    forms = list(forms)
    rows = ask(store, "pick/senses", about_words(forms, Reach.SENSES), form=forms)
    found = [(form, WordSense(*fields)) for form, *fields in rows]
    # Of two layers that stand equally high, the first wins.
    return sorted(found, key=lambda each: (-each[1].precedence, _layer(store, each[1].source)))


def _layer(store: Store, source: str) -> int:
    return store.layer_of(source) if isinstance(store, EmbeddedStore) else 0
