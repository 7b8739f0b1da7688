"""All that the page shows of a concept, in one of its word's senses."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from kbuild.choice.attributes import ATTRIBUTE_MODULES, Attribute
from kbuild.choice.lookup import about_words, base_forms, find_senses, normalise, senses_of_forms
from kbuild.errors import KbuildError, UnknownWordError
from kbuild.knowledge_base import KnowledgeBase
from kbuild.store.queries import ask
from kbuild.store.results import Reach, Store

# The label of a class all of whose words are offensive.
_NAMELESS = "synset "
_SYNSET_ID = re.compile(r"\d{8}-[nv]$")

Json = dict[str, Any]


def concept(kb: KnowledgeBase, word: str, *, meaning: str | None = None, offensive: bool = False) -> Json:
    """``meaning`` is a class's IRI, or the id of one of the word's synsets."""
    store = kb.store
    store.query("ASK {}")  # The tree needs the index of everything, which then serves the attributes too.
    links = _attributes(kb, word)
    name, meanings = _meanings(store, links[0].concept if links else word, must_exist=not (meaning or links))
    wanted = meaning or (links[0].sense if links else None) or ""
    classes = [each["iri"] for each in meanings]
    meaning = next((iri for iri in classes if iri.endswith(wanted)), meaning)
    synset = _synset(meaning or "")
    # Values, categories and links of no sure sense are the word's, so they go with its main sense.
    is_main = bool(links) and links[0].sense in (synset, None)
    links = [link for link in links if link.sense == synset or (is_main and not link.sense)]
    values = ask(store, "explore/values", ATTRIBUTE_MODULES, concept=name) if is_main else []
    members = ask(store, "explore/category", ATTRIBUTE_MODULES, concept=name) if is_main else []
    attributes = _with_classes(store, links or (_attributes(kb, synset) if synset else []))
    path, children = _place_in_tree(store, meaning) if meaning and meaning != synset else ([], [])

    labels = {each["label"] for each in meanings + path + children} | {row[2] for row in members}
    labels |= {each["attribute"] for each in attributes} | {row[1] for row in values}
    hidden = {label for label in labels if label.startswith(_NAMELESS)}
    hidden |= set() if offensive else _offensive(store, labels) - {name}
    if children and not offensive:
        # WordNet's name for an obscenity's class can be a harmless word elsewhere.
        shares = ask(store, "explore/offensive-shares", **{"class": path[-1]["iri"]})
        coarse = {iri for iri, words, offending in shares if 2 * offending >= words}
        children = [each for each in children if each["iri"] not in coarse]
    if path and path[-1]["label"] in hidden:
        path[-1]["label"] = name
    senses = (
        each
        for _, each in senses_of_forms(store, [name.lower()])
        if synset and synset == _synset(each.synset or "")
    )
    sense = min(senses, key=lambda each: not each.definition, default=None)
    category = [row[2] for row in members if row[2] not in hidden]
    return {
        "concept": name,
        "cluster": sense and sense.cluster,
        "definition": sense and sense.definition,
        "attributes": [each for each in attributes if each["attribute"] not in hidden],
        "values": [
            dict(zip(("value", "attribute", "weight", "count"), row[1:5], strict=True))
            for row in values
            if row[1] not in hidden
        ],
        "category": {"label": members[0][1], "members": category} if members else None,
        "meanings": [each for each in meanings if not hidden & {each["label"], each["parent"]}],
        "tree": {
            "path": [each for each in path if each["label"] not in hidden],
            "children": [each for each in children if each["label"] not in hidden],
        },
    }


def _attributes(kb: KnowledgeBase, word: str) -> list[Attribute]:
    with suppress(UnknownWordError):
        return kb.attributes(word)
    return []


def _meanings(store: Store, word: str, *, must_exist: bool) -> tuple[str, list[Json]]:
    """The word's base form, and the classes that it names."""

    def classes(name: str) -> list[Json]:
        rows = ask(store, "explore/classes", concept=name) + ask(store, "explore/named-classes", label=name)
        rows = [row for row in rows if not row[0].endswith("-v")]
        return list(
            {iri: {"iri": iri, "label": label, "parent": parent} for iri, label, parent, *_ in rows}.values()
        )

    for name in base_forms(normalise(word), "n") if must_exist else [normalise(word)]:
        if (found := classes(name)) or not must_exist:
            return name, found
    name = find_senses(store, word)[0].spelling
    if found := classes(name):
        return name, found
    raise UnknownWordError(f"{word!r} has no attributes, and no place in the tree. Try a common noun.")


def _synset(iri: str) -> str | None:
    """The id at the end of a class's or a synset's IRI. A term has none."""
    found = _SYNSET_ID.search(iri)
    return found[0] if found else None


def _with_classes(store: Store, links: Collection[Attribute]) -> list[Json]:
    """An attribute of no sure sense has no class, and so no page."""
    concepts = sorted({link.concept for link in links})
    rows = ask(store, "explore/link-classes", ATTRIBUTE_MODULES, concept=concepts) if concepts else []
    classes = {(name, _synset(iri)): iri for name, iri in rows}
    return [asdict(link) | {"class": classes.get((link.attribute, link.attribute_sense))} for link in links]


def _offensive(store: Store, labels: Collection[str]) -> set[str]:
    """Those that are mostly slurs or obscenities."""
    words = sorted({label.lower() for label in labels}) or [""]
    harmless = ask(store, "pick/known-words", about_words(words, Reach.SENSES), word=words)
    harmful = {sense.word for _, sense in senses_of_forms(store, words)} - {word for (word,) in harmless}
    return {label for label in labels if label.lower() in harmful}


def _place_in_tree(store: Store, iri: str) -> tuple[list[Json], list[Json]]:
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
    children = dict.fromkeys(child for child, _, parent, _, _ in rows if parent == iri)
    return [classes[each] for each in path], [classes[each] for each in children]
