"""The VoID description of an export: its modules, their sizes, and their links to published wordnets."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pyoxigraph import RdfFormat, parse

from kbuild.mapper.modules import MODULES
from kbuild.mapper.names import data_prefixes
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.turtle import Properties, Turtle, english, string, strings
from kbuild.support.rdf import KB, SCHEMA_IRI

VOID = "void.ttl"

_PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "kb": KB,
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
}
_WORDNETS = {
    "ili": "The Interlingual Index",
    "gwn": "The Interlingual Index, under its other address",
    "wn30": "Princeton WordNet 3.0 in RDF",
}
# How the mapper opens a resource. Searching its text is far quicker than inspecting every triple.
_TYPED = re.compile(r"\n(\w+:\S+) a (owl:[\w:, ]+) [;.]")


class Statistics(NamedTuple):
    triples: int
    instances: Counter[str]
    """By the prefixed name of the class."""
    links: Counter[str]
    """By the prefix of the wordnet."""
    sources: list[str]
    """Their prefixed names."""


def measure(turtle: str) -> Statistics:
    """Count what a module holds."""
    # A few statements are written twice.
    triples = len(set(map(hash, parse(turtle, RdfFormat.TURTLE, lenient=True))))
    typed = set(_TYPED.findall(turtle))
    instances: Counter[str] = Counter()
    for classes, count in Counter(classes for _, classes in typed).items():
        instances.update(dict.fromkeys(classes.replace(",", " ").split(), count))
    prefixes = Counter(subject.partition(":")[0] for subject, _ in typed)
    links = Counter({name: prefixes[name] for name in _WORDNETS})
    return Statistics(
        triples, instances, links, sorted(name for name, _ in typed if name.startswith("source:"))
    )


def describe(modules: Mapping[str, Statistics], presentation: Presentation) -> str:
    base = presentation.base_iri
    own = f"{base}{presentation.namespace}void#"
    sources = sorted({source for statistics in modules.values() for source in statistics.sources})
    turtle = Turtle()
    licence = f"<{presentation.licence}>" if presentation.licence else None
    whole: Properties = {
        "a": "void:Dataset",
        "dcterms:title": english(presentation.title),
        "owl:versionInfo": string(presentation.version),
        "dcterms:license": licence,
        "dcterms:source": [f"<{base}source/{source.removeprefix('source:')}>" for source in sources],
        "void:uriSpace": string(base),
        "void:vocabulary": [f"<{iri}>" for iri in (SCHEMA_IRI, "http://www.w3.org/ns/lemon/ontolex")],
        "void:subset": [f"<{own}{module}>" for module in modules],
    }
    turtle.add(f"<{own}dataset>", whole)
    for module, statistics in modules.items():
        _describe_module(turtle, own, module, statistics, presentation)
    for wordnet, title in _WORDNETS.items():
        space = string(data_prefixes(base)[wordnet])
        turtle.add(
            f"<{own}{wordnet}>",
            {"a": "void:Dataset", "dcterms:title": english(title), "void:uriSpace": space},
        )
    return (
        "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in _PREFIXES.items()) + "\n" + turtle.text()
    )


def _describe_module(
    turtle: Turtle, namespace: str, module: str, statistics: Statistics, presentation: Presentation
) -> None:
    subject = f"<{namespace}{module}>"
    partitions = {
        f"<{namespace}{module}-{name.partition(':')[2]}>": (name, count)
        for name, count in sorted(statistics.instances.items())
        if name.startswith(("kb:", "ontolex:")) or name == "owl:Class"
    }
    link_sets = {
        f"<{namespace}{module}-to-{wordnet}>": (wordnet, count)
        for wordnet, count in statistics.links.items()
        if count
    }
    properties: Properties = {
        "a": "void:Dataset",
        "dcterms:title": english(f"{presentation.title}: {module}"),
        "dcterms:description": english(MODULES[module]),
        # The names of its files. A dump would need the address at which they are published.
        "dcterms:identifier": strings(presentation.file_names(module)),
        "void:triples": statistics.triples,
        "void:classPartition": list(partitions),
        "void:subset": list(link_sets),
    }
    turtle.add(subject, properties)
    for partition, (name, count) in partitions.items():
        turtle.add(partition, {"void:class": name, "void:entities": count})
    for link_set, (wordnet, count) in link_sets.items():
        properties = {
            "a": "void:Linkset",
            "void:subjectsTarget": subject,
            "void:objectsTarget": f"<{namespace}{wordnet}>",
            "void:linkPredicate": "kb:sameSynset",
            "void:triples": count,
        }
        turtle.add(link_set, properties)
