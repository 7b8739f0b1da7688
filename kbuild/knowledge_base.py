"""What `kbuild.load` returns."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from kbuild.choice.attributes import Attribute, typical_attributes
from kbuild.choice.picking import Choice, pick_among, pick_near_synonyms, senses_named_together
from kbuild.choice.querying import run_query
from kbuild.choice.wishes import OneOrMore, read_pos, read_wishes
from kbuild.errors import KbuildError
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.queries import Parameter, query_text
from kbuild.store.results import Cell, Store
from kbuild.support.manifest import RELEASE_NAME, export_path

if TYPE_CHECKING:
    import rdflib

    from kbuild.choice.profiles import Profile
    from kbuild.choice.review import Mark, Reviewer

Location = str | PathLike[str]


class KnowledgeBase:
    """Questions put to an export or an endpoint."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def pick(
        self,
        word_or_words: str | Sequence[str],
        *,
        least: OneOrMore = None,
        most: OneOrMore = None,
        pos: str | None = None,
        implies: OneOrMore = None,
        avoids: OneOrMore = None,
        context: str | None = None,
        basis: str = "inferred",
        offensive: bool = False,
    ) -> list[Choice]:
        """Rank one word's near-synonyms, by cluster and likeliest sense first, or just the words named.

        ``basis`` is the weakest that counts: "stated" uses only what a dictionary states.
        ``offensive`` also shows the slurs and obscenities that were not named.
        """
        words = [word_or_words] if isinstance(word_or_words, str) else list(word_or_words)
        wishes = read_wishes(least, most, implies, avoids, basis, offensive)
        if not words:
            raise KbuildError("There is nothing to rank. Name at least one word.")
        if len(words) == 1:
            return pick_near_synonyms(self.store, words[0], wishes, read_pos(pos), context)
        senses = senses_named_together(
            self.store, words, read_pos(pos), context, wants_statements=wishes.basis == "stated"
        )
        return pick_among(self.store, senses, wishes, context)

    def compare(
        self,
        words: str | Sequence[str],
        *more: str,
        pos: str | None = None,
        context: str | None = None,
        offensive: bool = False,
    ) -> list["Profile"]:
        """How words differ in the senses in which they are closest. Takes a list, or the words one by one.

        Only the words named are profiled, so ``offensive`` has none to add.
        """
        from kbuild.choice.profiles import profiles

        named = [*([words] if isinstance(words, str) else words), *more]
        if len(named) < 2:
            raise KbuildError("There is nothing to compare. Name at least two words.")
        senses = senses_named_together(self.store, named, read_pos(pos), context)
        return profiles(self.store, {sense.iri: sense.spelling for sense in senses})

    def review(
        self,
        text: str,
        *,
        least: OneOrMore = None,
        most: OneOrMore = None,
        implies: OneOrMore = None,
        avoids: OneOrMore = None,
        basis: str = "inferred",
        markup: str = "text",
        suggest: bool = True,
        file: str = "",
    ) -> list["Mark"]:
        """Mark the words that blame, praise or offend, that a guide discourages, or that go against a wish.

        ``markup`` is "text", "markdown" or "html". Without ``suggest`` no model is loaded, and no
        replacement is offered. ``file`` is only copied into the marks.
        """
        wishes = read_wishes(least, most, implies, avoids, basis)
        return self._reviewer.review(text, wishes, markup, file, suggest=suggest)

    @cached_property
    def _reviewer(self) -> "Reviewer":
        from kbuild.choice.review import Reviewer

        return Reviewer(self.store)

    def attributes(
        self, word: str, *, context: str | None = None, limit: int | None = None
    ) -> list[Attribute]:
        """A noun's typical attributes, the most telling first."""
        return typical_attributes(self.store, word, context=context, limit=limit)

    def query(self, query: str | PathLike[str], /, **parameters: Parameter) -> list[dict[str, Cell]]:
        """Run SPARQL, given as text, a file or the name of a bundled query."""
        table = run_query(self.store, query_text(query), parameters)
        return [dict(zip(table.columns, row, strict=True)) for row in table.rows]

    def to_rdflib(self, *modules: str) -> "rdflib.Graph":
        """The named modules, or all of them, as a graph in memory."""
        from kbuild.store.graphs import to_rdflib

        return to_rdflib(self.store, modules)


def load(path_or_url: Location | Sequence[Location] | None = None) -> KnowledgeBase:
    """Open a build's folder, an RDF file, a SPARQL endpoint, or by default the bundled release.

    Several exports answer together, and the first wins. The name "release" means the bundled one.
    """
    named = [path_or_url] if isinstance(path_or_url, str | PathLike) else list(path_or_url or [RELEASE_NAME])
    if addresses := [each for each in named if str(each).lower().startswith(("http://", "https://"))]:
        if len(named) > 1:
            raise KbuildError("An endpoint cannot be one of several layers. Load the others into it.")
        from kbuild.store.endpoint import Endpoint

        return KnowledgeBase(Endpoint(str(addresses[0])))
    return KnowledgeBase(EmbeddedStore(*map(export_path, named)))
