"""All that one view of the page shows, gathered in one request."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from kbuild.choice.attributes import ATTRIBUTE_MODULES
from kbuild.choice.lookup import find_senses, normalise
from kbuild.choice.picking import Choice
from kbuild.choice.profiles import profiles
from kbuild.errors import KbuildError, UnknownWordError
from kbuild.knowledge_base import KnowledgeBase
from kbuild.store.queries import ask
from kbuild.store.results import Store

_ORIGIN = ("source", "place", "heading", "gloss")


def words(kb: KnowledgeBase, start: str) -> list[str]:
    rows = ask(kb.store, "explore/familiar-words", start=normalise(start))
    return [word for word, _ in rows]


def clusters(
    kb: KnowledgeBase, word: list[str], *, cluster: str | None = None, **wishes: Any
) -> list[dict[str, Any]]:
    """A pick by cluster. Only the named cluster, or else the first, has its words' profiles."""
    by_label: dict[str, list[Choice]] = defaultdict(list)
    for choice in kb.pick(word, **wishes):
        by_label[choice.cluster].append(choice)
    if not by_label:
        return []
    shown = cluster if cluster in by_label else next(iter(by_label))
    details = profiles(kb.store, {choice.sense: choice.word for choice in by_label[shown]})
    rows = ask(kb.store, "explore/cluster-origins", cluster=list(by_label))
    origins = {label: origin for label, *origin in rows}
    return [
        {
            "cluster": label,
            **dict(zip(_ORIGIN, origins.get(label, [None] * len(_ORIGIN)), strict=True)),
            "choices": choices,
            "profiles": details if label == shown else None,
        }
        for label, choices in by_label.items()
    ]


def concept(kb: KnowledgeBase, word: str, *, meaning: str | None = None) -> dict[str, Any]:
    attributes = []
    with suppress(UnknownWordError):
        attributes = kb.attributes(word)
    name = attributes[0].concept if attributes else normalise(word)
    values = ask(kb.store, "explore/values", ATTRIBUTE_MODULES, concept=name)
    meanings = ask(kb.store, "explore/classes", concept=name)
    if not meanings and not meaning:
        name = find_senses(kb.store, word)[0].word
        meanings = ask(kb.store, "explore/classes", concept=name)
    if not meanings and not meaning:
        raise UnknownWordError(f"{word!r} has no attributes, and no place in the tree. Try a common noun.")
    members = ask(kb.store, "explore/category", ATTRIBUTE_MODULES, concept=name)
    return {
        "concept": name,
        "attributes": attributes,
        "values": [
            dict(zip(("value", "attribute", "weight", "count"), row[1:], strict=True)) for row in values
        ],
        "category": {"label": members[0][1], "members": [row[2] for row in members]} if members else None,
        "meanings": [{"iri": iri, "label": label, "parent": parent} for iri, label, parent, *_ in meanings],
        "tree": _place_in_tree(kb.store, meaning or meanings[0][0]),
    }


def _place_in_tree(store: Store, iri: str) -> dict[str, list[dict[str, str | None]]]:
    """One path from the root down to a class, and the classes just below it."""
    rows = ask(store, "explore/tree", **{"class": iri})
    if not rows:
        raise KbuildError(f"{iri!r} is not a class of the tree. Leave `meaning` out.")
    classes = {parent: {"iri": parent, "label": label, "gloss": None} for _, _, parent, label, _ in rows}
    classes |= {child: {"iri": child, "label": label, "gloss": gloss} for child, label, _, _, gloss in rows}
    parent_of = {child: parent for child, _, parent, _, _ in reversed(rows)}
    path = [iri]
    while (parent := parent_of.get(path[0])) and parent not in path:
        path.insert(0, parent)
    return {
        "path": [classes[each] for each in path],
        "children": [classes[child] for child, _, parent, _, _ in rows if parent == iri],
    }
