"""The plainer words that Wikipedia's editors chose, as neighbours of the senses that they replaced."""

from collections import defaultdict
from collections.abc import Iterator

from kbuild.english.replacements import replacements
from kbuild.model import Dimension, Meaning, Neighbour, Pos, Source
from kbuild.sources.lexicon.senses import Usage
from kbuild.vocabulary.closeness import closeness
from kbuild.vocabulary.inventory import Inventory

EDITORS = Source(
    "wikipedia-edits",
    "Edits for neutrality in English Wikipedia",
    "CC BY-SA",
    "Wikipedia's editors; collected by Pryzant et al. (2020)",
)

_NEUTRAL = 5
# What often replaced a sense's closest words suits it too: "kill" for "murder", and so for "butcher".
_CLOSEST, _OFTEN = 3, 3
# The cosine that two glosses need, by the number of edits: to be neighbours, and to be near ones.
_COSINES = {1: (0.45, 0.6), 2: (0.3, 0.5), 3: (0.3, 0.5), 4: (0.3, 0.5), 5: (0.2, 0.2)}
_LOOSER = 30


def edited_neighbours(inventory: Inventory) -> dict[Meaning, list[Neighbour]]:
    senses: dict[tuple[str, Pos], list[Meaning]] = defaultdict(list)
    for meaning in inventory.likelihoods:
        senses[meaning.word, meaning.pos].append(meaning)

    def plainer(head: Meaning) -> Iterator[Neighbour]:
        for word, count in _offers(inventory, head):
            cosines = {each: inventory.resolver.cosine(head, each) for each in senses[word, head.pos]}
            best = max(cosines, key=cosines.__getitem__, default=None)
            akin, near = _COSINES[min(count, max(_COSINES))]
            if best and cosines[best] >= akin and not _is_loaded(inventory, best):
                is_near = cosines[best] >= near
                yield Neighbour(best, closeness(inventory, head, best) if is_near else _LOOSER, EDITORS.id)

    # A name for people has only the words that its row gives.
    return {
        head: list(plainer(head))
        for head in filter(inventory.is_in_lexicon, inventory.named)
        if _is_loaded(inventory, head) and not inventory.lexicon.rows[head].usage
    }


def _offers(inventory: Inventory, head: Meaning) -> Iterator[tuple[str, int]]:
    """Words, each with the number of edits that vouch for it."""
    for each in (head, *inventory.named[head][:_CLOSEST]):
        for word, count in replacements().get((each.word, each.pos.value), {}).items():
            if each is head or count >= _OFTEN:
                yield word, count if each is head else _OFTEN


def _is_loaded(inventory: Inventory, meaning: Meaning) -> bool:
    row = inventory.lexicon.rows.get(meaning)
    return row is not None and (
        row.usage in (Usage.DATED, Usage.DISPUTED)
        or abs(row.ratings.get(Dimension.ATTITUDE, _NEUTRAL) - _NEUTRAL) >= 1
    )
