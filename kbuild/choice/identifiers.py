"""WordNet's identifiers, which can stand wherever a word can."""

import re

from kbuild.errors import UnknownWordError
from kbuild.store.queries import ask
from kbuild.store.results import About, Reach, Store

WORD_MODULES = ("dictionary", "vocabulary")

_ALIGNED_MODULES = ("dictionary", "alignment", "attributes")
_SYNSET = re.compile(r"(\d{8})-([nvasr])")
_ILI = re.compile(r"i\d{1,6}")
_SENSE_KEY = re.compile(r"[^% ]+%[1-5]:\d\d:\d\d:[^:]*:\d*")


def is_identifier(text: str) -> bool:
    return any(kind.fullmatch(text.strip().lower()) for kind in (_SYNSET, _ILI, _SENSE_KEY))


def synset_of(store: Store, text: str) -> str | None:
    """The IRI of the synset that a synset id, a sense key or an ILI id names. None for any other text."""
    name = text.strip().lower()
    if not is_identifier(name):
        return None
    if _SENSE_KEY.fullmatch(name):
        rows = ask(store, "pick/identified", About(WORD_MODULES, [name], Reach.SENSES), senseKey=name)
        synsets = [synset for _, _, synset, _ in rows]
    else:
        # Many tools write a satellite adjective with "a".
        names = [name, name[:-1] + "s"] if name.endswith("-a") else [name]
        space = (
            "http://globalwordnet.org/ili/"
            if _ILI.fullmatch(name)
            else "http://wordnet-rdf.princeton.edu/wn30/"
        )
        about = About(_ALIGNED_MODULES, names, Reach.SENSES)
        synsets = [
            each for (each,) in ask(store, "pick/synset", about, match=[space + each for each in names])
        ]
    if not synsets:
        raise UnknownWordError(
            f"{text!r} is not in the knowledge base. Give an id of WordNet 3.0, or a word."
        )
    return str(synsets[0])


def identified_senses(store: Store, text: str) -> list[tuple[str, str]]:
    """The word and the IRI of each sense that an identifier stands for, the most familiar first."""
    name = text.strip().lower()
    if _SENSE_KEY.fullmatch(name):
        key, parameters = name, {"senseKey": name}
    else:
        synset = str(synset_of(store, name))
        key, parameters = synset.rpartition("/")[2], {"senseKey": "", "synset": synset}
    rows = ask(store, "pick/identified", About(WORD_MODULES, [key], Reach.SENSES), **parameters)
    if not rows:
        raise UnknownWordError(
            f"{text!r} has no near-synonyms in the knowledge base. Ask for one of its words."
        )
    return [(word.lower(), sense) for word, sense, *_ in rows]
