"""A concept's typical attributes, sense by sense."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kbuild.choice.identifiers import synset_of
from kbuild.choice.lookup import base_forms, normalise
from kbuild.errors import KbuildError, UnknownWordError
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.queries import ask
from kbuild.store.results import Store

ATTRIBUTE_MODULES = ("attributes",)

_MAX_CONTEXT_LENGTH = 10_000
# By so much must a sentence be nearer to another sense than to the main one.
_LEAD_OF_MAIN_SENSE = 0.03


@dataclass(frozen=True, slots=True)
class Attribute:
    concept: str
    attribute: str
    kind: str
    weight: float | None
    count: int | None
    """Only a mined link has a weight and a count."""
    basis: str = "mined"
    sense: str | None = None
    """The id of the concept's synset. None for a term, and where kbuild is unsure."""
    meaning: str = ""
    """That sense in words."""
    attribute_sense: str | None = None
    evidence: tuple[str, ...] = ()
    """Sentences that show the link, each after its file."""


class _Link(NamedTuple):
    concept: str
    attribute: str
    kind: str
    weight: float | None
    times: int | None
    basis: str
    sense: str | None
    attribute_sense: str | None
    iri: str
    source: str


def typical_attributes(store: Store, word: str, *, context: str | None, limit: int | None) -> list[Attribute]:
    if limit is not None and limit < 1:
        raise KbuildError(f"The limit is {limit}. Give 1 or more.")
    if context and len(context) > _MAX_CONTEXT_LENGTH:
        raise KbuildError(
            f"A context may have {_MAX_CONTEXT_LENGTH:,} characters at most. Give just the sentence."
        )
    synset = synset_of(store, word)
    links = _links_of_synset(store, synset) if synset else _links_of_word(store, normalise(word))
    if not links:
        raise UnknownWordError(
            f"No attributes are known for {word!r}. Give a noun, or build with a corpus that uses it."
        )
    meanings = _meanings(store, links)
    if context and context.strip() and len(meanings) > 1:
        meant = _meant(context, meanings, links)
        links = [link for link in links if link.sense == meant]
    evidence = defaultdict(list)
    for iri, file, sentence in ask(store, "explore/citations", ATTRIBUTE_MODULES, concept=_words(links)):
        evidence[iri].append(f"{file}: {sentence}" if sentence else file)
    return [
        Attribute(
            *link[:6],
            sense=_synset_id(link.sense),
            meaning=meanings.get(link.sense or "", ""),
            attribute_sense=_synset_id(link.attribute_sense),
            evidence=tuple(evidence[link.iri]),
        )
        for link in links[:limit]
    ]


def _links(store: Store, words: Sequence[str]) -> list[_Link]:
    """Of several layers that describe a word, the first wins. Each has a namespace of its own for links."""
    links = [_Link(*row) for row in ask(store, "explore/attributes", ATTRIBUTE_MODULES, concept=words)]

    def layer(link: _Link) -> tuple[bool, int, int]:
        # An endpoint has no order of layers. There a user's build, with its longer namespace, comes first.
        place = store.layer_of(link.source.rpartition("/")[2]) if isinstance(store, EmbeddedStore) else 0
        return link.source.endswith("/wordnet"), place, -len(_namespace(link))

    first = {link.concept: _namespace(link) for link in sorted(links, key=layer, reverse=True)}
    return [link for link in links if _namespace(link) == first[link.concept]]


def _namespace(link: _Link) -> str:
    return link.iri.rpartition("/")[0]


def _links_of_word(store: Store, word: str) -> list[_Link]:
    forms = list(base_forms(word, "n"))
    # An abbreviation is stored in its capitals.
    written = list(dict.fromkeys([*forms, *map(str.upper, forms)]))
    forms[1:1] = [base for (base,) in ask(store, "explore/base-forms", ATTRIBUTE_MODULES, form=written)]
    links = _links(store, sorted(set(forms)))
    concept = min(_words(links), key=forms.index, default=None)
    return [link for link in links if link.concept == concept]


def _links_of_synset(store: Store, synset: str) -> list[_Link]:
    """Those of all its words, each attribute once."""
    words = [row[1] for row in ask(store, "explore/described-senses", ATTRIBUTE_MODULES, sense=synset)]
    links: dict[str, _Link] = {}
    for link in sorted(_links(store, words) if words else (), key=lambda link: -(link.weight or 0)):
        if link.sense == synset:
            links.setdefault(link.attribute, link)
    return list(links.values())


def _meanings(store: Store, links: Sequence[_Link]) -> dict[str, str]:
    """Each sense in words, such as "cup (crockery)", in the order of the links."""
    senses = list(dict.fromkeys(link.sense for link in links if link.sense))
    rows = ask(store, "explore/described-senses", ATTRIBUTE_MODULES, sense=senses) if senses else []
    named = {sense: f"{names} ({parent})" for sense, _, names, parent in rows}
    return {sense: named.get(sense, "") for sense in senses}


def _meant(context: str, meanings: dict[str, str], links: Sequence[_Link]) -> str:
    from kbuild.english.embeddings import embed

    described = (
        f"{meaning}: {', '.join([link.attribute for link in links if link.sense == sense][:12])}"
        for sense, meaning in meanings.items()
    )
    parents = [meaning.rpartition("(")[2].removesuffix(")") for meaning in meanings.values()]
    sentence, word = embed([context, links[0].concept])
    # The word itself is in the sentence and in every sense, and would drown the rest.
    nearness = (embed(list(described)) + embed(parents)) @ (sentence - (sentence @ word) * word)
    nearness[0] += _LEAD_OF_MAIN_SENSE
    return list(meanings)[int(nearness.argmax())]


def _words(links: Sequence[_Link]) -> list[str]:
    return sorted({link.concept for link in links})


def _synset_id(iri: str | None) -> str | None:
    return iri.rpartition("/")[2] if iri and "/synset/" in iri else None
