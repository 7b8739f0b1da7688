"""The modules of an export, each a Turtle document that opens alone."""

from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from kbuild.mapper.attributes import write_attributes
from kbuild.mapper.clusters import write_alignment, write_dictionary, write_vocabulary
from kbuild.mapper.collocations import write_collocations
from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import data_prefixes, name
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.turtle import Properties, Turtle, english, string
from kbuild.model import Cluster, Knowledge, Source
from kbuild.support.paths import ONTOLOGY
from kbuild.support.rdf import SCHEMA_IRI
from kbuild.wordnet import WordNet

MODULES = {
    "schema": "The classes and properties that the other modules use.",
    "dictionary": "Clusters of near-synonyms, with the distinctions that dictionaries draw between them.",
    "vocabulary": "Clusters for the common vocabulary, with their distinctions and scores.",
    "alignment": "The links of the vocabulary's synsets to published wordnets, and their class tree.",
    "attributes": "The attributes, values and categories of concepts, mined from a corpus.",
    "collocations": "What each word goes with more than its near-synonyms do, and what it shuns.",
}
_SCHEMA_LICENCE = "https://opensource.org/license/mit"


def map_modules(
    knowledge: Knowledge, wordnet: WordNet, presentation: Presentation
) -> Iterator[tuple[str, str]]:
    """The name and the Turtle of each module that has something to say."""
    opening = preamble(presentation.base_iri, presentation.namespace)

    def module(title: str, source_ids: set[str], write: Callable[[Lexicon], None]) -> tuple[str, str]:
        turtle = Turtle()
        sources = [source for source in knowledge.sources if source.id in source_ids | {"wordnet", "ili"}]
        _write_header(turtle, title, presentation, sources)
        write(Lexicon(turtle, wordnet, quotes=presentation.quotes, offensive=knowledge.offensive))
        return title, f"{opening}\n{turtle.text()}"

    header = Turtle()
    _write_header(header, "schema", Presentation(licence=_SCHEMA_LICENCE), [])
    yield "schema", f"{_schema()}\n{header.text()}"
    if clusters := knowledge.clusters:
        yield module(
            "dictionary", _source_ids(clusters), lambda to: write_dictionary(to, clusters, knowledge.groups)
        )
    if vocabulary := knowledge.vocabulary:
        used = _source_ids(vocabulary.clusters) | {source.id for source in vocabulary.sources}
        yield module("vocabulary", used, lambda to: write_vocabulary(to, vocabulary))
        yield module("alignment", set(), lambda to: write_alignment(to, vocabulary))
    if knowledge.concepts and (corpus := knowledge.corpus):
        concepts, categories = knowledge.concepts, knowledge.categories
        yield module("attributes", {corpus.id}, lambda to: write_attributes(to, concepts, categories, corpus))
    if (collocations := knowledge.collocations) and (text := knowledge.collocation_corpus):
        yield module("collocations", {text.id}, lambda to: write_collocations(to, collocations, text))


def preamble(base_iri: str, namespace: str = "") -> str:
    """What every module starts with: the prefixes and the schema's axioms."""
    return (
        "".join(
            f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in data_prefixes(base_iri, namespace).items()
        )
        + _schema()
    )


def _schema() -> str:
    return (ONTOLOGY / "kbuild.ttl").read_text("utf-8")


def _source_ids(clusters: Sequence[Cluster]) -> set[str]:
    scored = {
        score.source for cluster in clusters for sense in cluster.senses for score in sense.scores.values()
    }
    return scored | {cluster.source for cluster in clusters}


def _write_header(turtle: Turtle, module: str, presentation: Presentation, sources: Sequence[Source]) -> None:
    iri = SCHEMA_IRI if module == "schema" else f"{presentation.base_iri}{presentation.namespace}{module}"
    title = english(f"{presentation.title}: {module}")
    header: Properties = {
        "a": "owl:Ontology",
        "owl:versionIRI": f"<{iri}/{quote(presentation.version, safe='')}>",
        "owl:versionInfo": string(presentation.version),
        "rdfs:label": title,
        "dcterms:title": title,
        "dcterms:description": english(MODULES[module]),
        "dcterms:license": f"<{presentation.licence}>" if presentation.licence else None,
        "dcterms:source": [name("source", source.id) for source in sources],
        "dcterms:rights": [str(string(_credit(source))) for source in sources],
    }
    turtle.add(f"<{iri}>", header)
    for source in sources:
        properties: Properties = {
            "dcterms:license": string(source.licence),
            "dcterms:rights": string(source.credit),
            "rdfs:seeAlso": f"<{source.url}>" if source.url else None,
        }
        turtle.individual(name("source", source.id), "kb:Source", source.title, properties)


def _credit(source: Source) -> str:
    return "; ".join(filter(None, (source.title, source.credit, source.licence, source.notice)))
