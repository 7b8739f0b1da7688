"""Finding the words that have a nuance, when the cluster's own distinctions name none."""

from collections.abc import Sequence

from kbuild.choice.lookup import about_words, senses_of_forms
from kbuild.choice.nuances import keywords, plain_forms
from kbuild.choice.ranking import Ranked, rank
from kbuild.choice.wishes import Wishes
from kbuild.store.results import About, Reach, Store

_A_STEP = 50
_STEPS = 12
# Less than a distinction earns, since the words of one note share their definition.
_DEFINED_BY_IT, _DEFINED_BY_ITS_KIN = 90, 45


def bearers(
    store: Store, rows: Sequence[Ranked], words: set[str], wishes: Wishes
) -> tuple[list[Ranked], About]:
    """A cluster's ``rows``, and the words a step further off that have the nuance.

    *Look* offers *stare*, and *stare* offers *glare*. Each row's ``nuance`` is what its definition earns.
    """
    steps = {row.sense: row for row in rows if _A_STEP <= row.closeness < 100}
    steps = dict(list(steps.items())[:_STEPS])
    about = about_words(sorted(words | {row.word.lower() for row in steps.values()}), Reach.MEMBERS)
    beyond = rank(store, wishes, about)
    through = {
        row.cluster_iri: steps[row.sense] for row in beyond if row.closeness == 100 and row.sense in steps
    }
    further = [
        row._replace(closeness=through[row.cluster_iri].closeness * row.closeness // 100)
        for row in beyond
        if row.cluster_iri in through and row.closeness >= _A_STEP
    ]
    defined = _points_of_definitions(store, [*rows, *further], wishes) if wishes.basis == "inferred" else {}
    # Whoever asks for a nuance wants more of it than the word itself has.
    defined |= {row.sense: 0 for row in rows if row.closeness == 100}
    found = {row.word: row for row in rows}
    for row in sorted(further, key=lambda row: -row.closeness):
        if row.nuance > 0 or defined.get(row.sense):
            found.setdefault(row.word, row)
    return [row._replace(nuance=defined.get(row.sense, 0)) for row in found.values()], about


def _points_of_definitions(store: Store, rows: Sequence[Ranked], wishes: Wishes) -> dict[str, int]:
    """By sense: "to walk with difficulty" earns points for the nuance of difficulty."""
    named, akin = map(set, keywords(store, wishes.implies))
    points = {}
    for _, sense in senses_of_forms(store, {row.word.lower() for row in rows}):
        words = plain_forms([sense.definition]) if sense.definition else []
        points[sense.iri] = (
            _DEFINED_BY_IT
            if named.intersection(words)
            else _DEFINED_BY_ITS_KIN * bool(akin.intersection(words))
        )
    return points
