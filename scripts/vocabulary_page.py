"""Write docs/vocabulary.md from ontology/kbuild.ttl."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rdflib import OWL, RDF, RDFS, Graph, URIRef
from rdflib.term import Node

from kbuild.support.paths import ONTOLOGY

PAGE = Path(__file__).parents[1] / "docs" / "vocabulary.md"

_SECTION = re.compile(r"^# --- (.+) ---$", re.MULTILINE)
_SUBJECT = re.compile(r"^(\w+:\w+) a ", re.MULTILINE)
_PROPERTY_KINDS = {
    OWL.ObjectProperty: "link",
    OWL.DatatypeProperty: "value",
    OWL.AnnotationProperty: "annotation",
}
_OPENING = """# The vocabulary

The classes and properties of an export. `scripts/vocabulary_page.py` writes this page from
[ontology/kbuild.ttl](../ontology/kbuild.ttl); change that file, then run the script.
"""


def page() -> str:
    source = (ONTOLOGY / "kbuild.ttl").read_text("utf-8")
    schema = Graph(bind_namespaces="none").parse(data=source, format="turtle")
    lines = [
        _OPENING,
        *_table(("prefix", "IRI"), [(f"`{p}:`", f"`{iri}`") for p, iri in sorted(schema.namespaces())]),
    ]
    lines += [
        "## Diagram",
        "",
        "Dotted arrows lead to a superclass. The tables have the leaf classes of distinction.",
        "",
    ]
    lines += ["```mermaid", "flowchart LR", *_arrows(schema), "```", ""]
    _, *parts = _SECTION.split(source)
    for title, text in zip(parts[::2], parts[1::2], strict=True):
        terms = [schema.namespace_manager.expand_curie(name) for name in _SUBJECT.findall(text)]
        lines += [f"## {title}", "", *_section(schema, terms)]
    return "\n".join(lines)


def _arrows(schema: Graph) -> list[str]:
    links: dict[tuple[str, str], list[str]] = {}
    for link in schema.subjects(RDF.type, OWL.ObjectProperty):
        for start in list(schema.objects(link, RDFS.domain)) or _users(link):
            for end in schema.objects(link, RDFS.range):
                links.setdefault((_local(start), _local(end)), []).append(_local(link))
    arrows = [f'  {start} -->|"{"<br>".join(sorted(names))}"| {end}' for (start, end), names in links.items()]
    drawn = {name for pair in links for name in pair}
    for child, parent in schema.subject_objects(RDFS.subClassOf):
        if _local(parent) in drawn - {"DenotationalDistinction"} or (None, RDFS.subClassOf, child) in schema:
            arrows.append(f"  {_local(child)} -.-> {_local(parent)}")
    return sorted(arrows)


def _users(link: Node) -> list[Node]:
    """A property that several classes use has no domain, so the diagram is told them."""
    users = {
        "distinction": ("LexicalSense", "Cluster"),
        "synset": ("LexicalSense", "PeripheralConcept"),
        "source": ("Cluster", "Distinction", "Evidence", "Link"),
    }
    return [URIRef(f"#{name}") for name in users.get(_local(link), ())]


def _section(schema: Graph, terms: list[URIRef]) -> Iterator[str]:
    def names(term: Node, relation: Node) -> str:
        return ", ".join(sorted(f"`{schema.qname(str(each))}`" for each in schema.objects(term, relation)))

    classes, properties, individuals = [], [], []
    for term in terms:
        name, roles = f"`{schema.qname(term)}`", set(schema.objects(term, RDF.type))
        definition = str(schema.value(term, RDFS.comment) or schema.value(term, RDFS.label))
        if OWL.Class in roles:
            classes.append((name, names(term, RDFS.subClassOf), names(term, OWL.disjointWith), definition))
        elif OWL.NamedIndividual in roles:
            individuals.append((name, definition))
        else:
            parent = names(term, RDFS.subPropertyOf)
            kind = f"kind of {parent}" if parent else _PROPERTY_KINDS[URIRef(str(roles.pop()))]
            properties.append((name, kind, names(term, RDFS.domain), names(term, RDFS.range), definition))
    yield from _table(("class", "subclass of", "disjoint with", "definition"), classes)
    yield from _table(("property", "kind", "from", "to", "definition"), properties)
    yield from _table(("individual", "definition"), individuals)


def _table(columns: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> list[str]:
    lines = [f"| {' | '.join(row)} |" for row in (columns, ("---",) * len(columns), *rows)]
    return [*lines, ""] if rows else []


def _local(term: Node) -> str:
    return str(term).rpartition("#")[2]


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
