"""A user's corrections to links, terms and senses, applied on every build.

The file is a table in the columns that `kbuild attributes` prints, and an ``action``.
"""

import logging
from dataclasses import dataclass, replace
from pathlib import Path

import networkx as nx

from kbuild.attributes import Description
from kbuild.attributes.senses.inventory import common_senses
from kbuild.attributes.terms import Terms, as_term
from kbuild.errors import InputError
from kbuild.model import Pos
from kbuild.model.attributes import AttributeKind, AttributeLink, Concept, LinkBasis
from kbuild.sources.corrections import NONE, Action, Cells, read_corrections
from kbuild.wordnet import WordNet

log = logging.getLogger(__name__)

_OPTIONAL = ("attribute", "kind", "sense", "attribute_sense", "parent")


@dataclass(frozen=True)
class Correction:
    """One row: of a link, or with no attribute, of the concept. An empty cell changes nothing."""

    line: int
    action: Action
    concept: str
    attribute: str
    kind: AttributeKind | None
    sense: str
    attribute_sense: str
    parent: str
    """A synset's id, or a term."""


class Corrections:
    """Terms are corrected before the text is mined, and all else after."""

    def __init__(self, path: Path | None, wordnet: WordNet) -> None:
        self._path = path or Path()
        self._rows = [_correction(row, wordnet) for row in read_corrections(path, ["concept"], _OPTIONAL)]

    def of_terms(self, terms: Terms) -> Terms:
        adding = (row for row in self._rows if row.action is Action.ADD)
        added = {word for row in adding for word in (row.concept, row.attribute) if word}
        added |= {row.parent for row in self._rows if row.parent and not _is_synset(row.parent)}
        dropped = {row.concept for row in self._rows if row.action is Action.DROP and not row.attribute}
        return {term: terms.get(term, ()) for term in sorted({*terms, *added} - dropped)}

    def of_description(self, description: Description) -> Description:
        by_word = {concept.word: concept for concept in description.concepts}
        # A concept's own sense goes first, as it resets those of its links.
        for row in sorted(self._rows, key=lambda row: bool(row.attribute)):
            concept = by_word.get(row.concept)
            if row.action is Action.DROP and not row.attribute:
                by_word.pop(row.concept, None)
            elif concept and (changed := (_with_link if row.attribute else _with_meaning)(concept, row)):
                by_word[row.concept] = changed
            else:
                log.warning("%s, line %d: the correction matches nothing.", self._path.name, row.line)
        kept = (
            replace(each, concepts=tuple(filter(by_word.get, each.concepts)))
            for each in description.categories
        )
        return Description(self._with_parents(by_word), tuple(each for each in kept if each.concepts))

    def _with_parents(self, by_word: dict[str, Concept]) -> tuple[Concept, ...]:
        """The concepts, each term with the synset that is now nearest above it."""
        tree = nx.DiGraph((each.parent_term, each.word) for each in by_word.values() if each.parent_term)
        if cycle := next(nx.simple_cycles(tree), None):
            raise InputError(self._path, f"puts {min(cycle)} under itself", "Change one of the parents")
        for above in nx.topological_sort(tree):
            for word in filter(by_word.get, tree[above]):
                parent = by_word.get(above)
                synset = (parent.synset or parent.parent) if parent else by_word[word].parent
                term = above if parent and not parent.synset else None
                by_word[word] = replace(by_word[word], parent=synset, parent_term=term)
        return tuple(by_word.values())


def _with_link(concept: Concept, row: Correction) -> Concept | None:
    links = {link.attribute: link for link in concept.attributes}
    if row.action is Action.DROP:
        values = tuple(link for link in concept.values if link.value != row.attribute)
        was_there = links.pop(row.attribute, None) or values != concept.values
        return replace(concept, attributes=tuple(links.values()), values=values) if was_there else None
    if row.action is Action.ADD and row.kind and row.attribute not in links:
        links = {row.attribute: AttributeLink(row.attribute, row.kind, basis=LinkBasis.STATED), **links}
    if not (link := links.get(row.attribute)):
        return None
    if row.attribute_sense:
        link = replace(link, synset=row.attribute_sense if _is_synset(row.attribute_sense) else None)
    if row.sense and concept.synset:
        is_other = _is_synset(row.sense) and row.sense != concept.synset
        link = replace(
            link, concept_synset=row.sense if is_other else None, sure_of_concept=row.sense != NONE
        )
    links[row.attribute] = replace(link, kind=row.kind or link.kind)
    return replace(concept, attributes=tuple(links.values()))


def _with_meaning(concept: Concept, row: Correction) -> Concept:
    """A parent makes the concept a term of its own. A sense is then the only one that it has."""
    if row.parent or row.sense == NONE:
        parent, term = (row.parent, None) if _is_synset(row.parent) else (None, row.parent or None)
        concept = replace(concept, synset=None, parent=parent, parent_term=term)
    elif row.sense:
        concept = replace(concept, synset=row.sense, parent=None, parent_term=None)
    else:
        return concept
    # What WordNet or its kin said of the earlier sense goes with that sense.
    own = (link for link in concept.attributes if link.basis in (LinkBasis.MINED, LinkBasis.STATED))
    return replace(
        concept,
        attributes=tuple(replace(link, concept_synset=None, sure_of_concept=True) for link in own),
        values=tuple(replace(link, sure_of_concept=True) for link in concept.values),
    )


def _is_synset(text: str) -> bool:
    return text[:8].isdecimal()


def _correction(row: Cells, wordnet: WordNet) -> Correction:
    def term(column: str) -> str:
        if (text := row.text(column)) and not as_term(text):
            raise row.error(f"{text!r} is no {column}", "Spell it in Latin letters")
        return as_term(text)

    def synset(column: str) -> str:
        text = row.text(column).lower()
        try:
            lemma = wordnet.lemma(text) if "%" in text else None
            found = wordnet.synset(lemma.synset if lemma else text) if text not in ("", NONE) else None
            if found and found.pos is not Pos.NOUN:
                raise KeyError(text)
        except KeyError:
            remedy = f"Write an id such as 04194289-n, a sense key such as ship%1:06:00::, or {NONE}"
            raise row.error(f"WordNet 3.0 has no noun sense {text}", remedy) from None
        return found.id if found else text

    action, kind = row.action, row.choice("kind", AttributeKind)
    concept, attribute, attribute_sense = term("concept"), term("attribute"), synset("attribute_sense")
    parent = (
        synset("parent") if "%" in row.text("parent") or _is_synset(row.text("parent")) else term("parent")
    )
    if not concept:
        raise row.error("the concept is missing", "Fill it in")
    # Without its attribute, a row about a link would be taken for one about the whole concept.
    if not attribute and (kind or attribute_sense):
        raise row.error("the attribute is missing", "Fill it in, or empty the kind and the attribute's sense")
    if action is Action.ADD and attribute:
        if not kind:
            raise row.error("the kind is missing", f"Use one of {', '.join(AttributeKind)}")
        senses = common_senses(attribute, wordnet)
        attribute_sense = attribute_sense or (senses[0].synset if len(senses) == 1 else "")
    return Correction(row.line, action, concept, attribute, kind, synset("sense"), attribute_sense, parent)
