"""From a word as someone typed it to its senses in a knowledge base."""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Iterable
from typing import NamedTuple

from kbuild.choice.suggestions import suggestions
from kbuild.english.inflection import regular_bases, without_accents
from kbuild.errors import KbuildError, UnknownWordError
from kbuild.store.queries import ask
from kbuild.store.results import Store

WORD_MODULES = ("dictionary", "vocabulary")
MAX_WORD_LENGTH = 200
_IF_NOTHING_IS_CLOSE = (
    "Check its spelling. A build of your own has only its sources' words, unless made with --vocabulary."
)

_BRITISH_ENDINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w\w)our(?=s?$|able|ably|ite|ful|less|ed$|ing$)", "or"),
        (r"(?<=\w\w[iy])s(?=e[dsr]?$|ing$|ations?$)", "z"),
        (r"(?<=[bgt])re(?=s?$)", "er"),
        (r"(?<=\w\w[ea]l)l(?=ed$|ing$|[eo]rs?$|ous$)", ""),
        (r"ence(?=s?$)", "ense"),
        (r"(?<=\w)[ao]e(?=\w\w)", "e"),
    )
]


class WordSense(NamedTuple):
    word: str
    pos: str
    likelihood: int
    cluster: str
    cluster_iri: str
    iri: str
    synset: str | None
    signature: bytes
    """Of its cluster; only the wide vocabulary has them."""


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
    spellings = [form, unaccented, *(ending.sub(american, form) for ending, american in _BRITISH_ENDINGS)]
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
    own = [
        sense
        for _, sense in senses_of_forms(store, [form])
        if sense.word == form and pos in (None, sense.pos)
    ]
    # A form such as "children" is a word only so that it can be offered, and has no likelihood.
    if own and own[0].likelihood:
        return own
    if senses := senses_as_inflection(store, form, pos) or own:
        return senses
    if pos and (other := {sense.pos for _, sense in senses_of_forms(store, [form])}):
        raise UnknownWordError(
            f"{typed!r} is not known as {pos}. Ask for it as {' or '.join(sorted(other))}."
        )
    raise unknown_word(store, typed)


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
    meant = suggestions(store, WORD_MODULES, normalise(typed))
    remedy = f"Did you mean {', '.join(meant)}?" if meant else _IF_NOTHING_IS_CLOSE
    return UnknownWordError(f"{typed!r} is not in the knowledge base. {remedy}", meant)


def senses_of_forms(store: Store, forms: Iterable[str]) -> list[tuple[str, WordSense]]:
    rows = ask(store, "pick/senses", WORD_MODULES, form=list(forms))
    return [
        (form, WordSense._make([*fields, b64decode(signature or "")])) for form, *fields, signature in rows
    ]
