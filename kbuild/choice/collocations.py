"""What words go with, and what they shun."""

from collections.abc import Sequence
from dataclasses import replace

from kbuild.model import Pos
from kbuild.model.collocations import Collocation, Verdict
from kbuild.store.queries import ask
from kbuild.store.results import About, Reach, Store

COLLOCATION_MODULES = ("collocations",)


def collocations_of(
    store: Store, words: Sequence[tuple[str, str]]
) -> dict[tuple[str, str], list[Collocation]]:
    """For each word with its part of speech (n, v, a or r), its collocations, strongest first."""
    found: dict[tuple[str, str], list[Collocation]] = {key: [] for key in words}
    if not found:
        return found
    labels = sorted({word for word, _ in words})
    rows = ask(store, "pick/collocations", About(COLLOCATION_MODULES, labels, Reach.FACTS), word=labels)
    for word, part_of_speech, *facts, verdict, rival in rows:
        pos = Pos[part_of_speech.rpartition("#")[2].upper()].value
        if (word, pos) in found:
            found[word, pos].append(
                replace(Collocation(word, pos, *facts), verdict=Verdict(verdict), rival=rival or "")
            )
    return found
