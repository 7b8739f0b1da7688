"""How fast is the dictionary module to write, to open in OWL API, and to reason over?

Usage: export.py [DATA]. Writing is set against building and serialising the same triples in rdflib.
rdflib is handed the finished triples, so only kbuild pays for deciding what they are.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyoxigraph
import rdflib

from kbuild.building.pipeline import extract_knowledge
from kbuild.building.settings import Settings
from kbuild.checks.hermit import unsatisfiable_in_whole
from kbuild.checks.reasoning import reasoner_findings
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.writing import write_export
from kbuild.wordnet import load_wordnet

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from interop.owl_api import inspect


def timed(label: str, work: Callable[[], object]) -> float:
    def processor_seconds() -> float:
        java = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + java.ru_utime + java.ru_stime

    start, used = time.perf_counter(), processor_seconds()
    work()
    used = processor_seconds() - used
    print(f"{label:52}{time.perf_counter() - start:7.1f} s {used:7.1f} s of CPU", flush=True)
    return used


def compare_writing(knowledge, wordnet, out: Path) -> None:
    ours = timed(
        "kbuild: Turtle, RDF/XML and VoID", lambda: write_export(knowledge, wordnet, Presentation(), out, {})
    )
    rows = [
        (quad.subject.value, quad.predicate.value, quad.object)
        for quad in pyoxigraph.parse(path=out / "dictionary.ttl")
    ]
    graph = rdflib.Graph()

    def term(value):
        if isinstance(value, pyoxigraph.NamedNode):
            return rdflib.URIRef(value.value)
        is_text = value.language or value.datatype.value.endswith("#string")
        return rdflib.Literal(value.value, value.language, None if is_text else value.datatype.value)

    def build() -> None:
        for subject, predicate, value in rows:
            graph.add((rdflib.URIRef(subject), rdflib.URIRef(predicate), term(value)))

    theirs = timed(f"rdflib: building {len(rows):,} triples", build)
    theirs += timed("rdflib: Turtle", lambda: graph.serialize(out.with_name("rdflib.ttl"), "turtle"))
    theirs += timed("rdflib: RDF/XML", lambda: graph.serialize(out.with_name("rdflib.owl"), "xml"))
    print(f"kbuild is {theirs / ours:.1f} times as fast")


def time_owl_tools(module: Path) -> None:
    report = inspect(module, java_options=())[module]
    faults = len(report["violation"]) + len(report["unparsed"])
    print(f"OWL API opens {module.name} in {float(*report['seconds']):.1f} s, and finds {faults} faults")
    timed("HermiT by kind of individual, as in `check --reason`", lambda: reasoner_findings([module]))
    triples = pyoxigraph.parse(path=module, format=pyoxigraph.RdfFormat.RDF_XML)
    timed("HermiT on the whole: consistency and classification", lambda: unsatisfiable_in_whole(triples))


if __name__ == "__main__":
    data = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data")
    dictionaries = (str(data / "dictionaries" / "fernald-28900-8.txt"), "webster")
    lexicon = load_wordnet()
    facts, _ = extract_knowledge(
        Settings(dictionaries=dictionaries, attributes=False, vocabulary=False), lexicon
    )
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        compare_writing(facts, lexicon, Path(scratch, "kb"))
        time_owl_tools(Path(scratch, "kb", "dictionary.owl"))
