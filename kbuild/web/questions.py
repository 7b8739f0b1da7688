"""The questions under /api. This one table gives their addresses, their checks and their description."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from logging.handlers import BufferingHandler
from typing import Any, NamedTuple

from kbuild.choice.attributes import Attribute
from kbuild.choice.picking import Choice
from kbuild.choice.profiles import Profile
from kbuild.choice.review import Mark
from kbuild.choice.wishes import BASES, PARTS_OF_SPEECH, QUALITIES
from kbuild.errors import KbuildError
from kbuild.knowledge_base import KnowledgeBase
from kbuild.store.embedded import EmbeddedStore
from kbuild.store.queries import bundled_queries, bundled_query, with_parameters
from kbuild.store.results import Store
from kbuild.web import concepts, views
from kbuild.web.confinement import check_confined
from kbuild.web.replies import Reply, json_reply
from kbuild.web.stores import asked

_MAX_REPEATS = 200
_MAX_NOTES = 100

# It keeps what its first review has read.
_knowledge_base: Callable[..., KnowledgeBase] = cache(KnowledgeBase)


class Parameter(NamedTuple):
    description: str
    kind: Any = str
    repeats: bool = False
    choices: tuple[str, ...] = ()
    """For the description alone: the Python API checks them, and also takes other spellings."""


class Question(NamedTuple):
    summary: str
    ask: Callable[..., object]
    """Takes the knowledge base, the required parameters in order, and the others by name."""
    returns: Any
    required: Mapping[str, Parameter]
    optional: Mapping[str, Parameter]

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {**self.required, **self.optional, "explain": _EXPLAIN}


_EXPLAIN = Parameter("Wrap the answer in {answer, queries, notes}, with the SPARQL that was run.", bool)
_WORDS = {"word": Parameter("One word to find others for, or several to rank.", repeats=True)}
_NOUN = {"word": Parameter("A noun.")}
_OFFENSIVE = {
    "offensive": Parameter("Also show slurs and obscenities; by default as the server was started.", bool)
}
_SENSE = {
    "pos": Parameter("The part of speech.", choices=tuple(PARTS_OF_SPEECH)),
    **_OFFENSIVE,
    "context": Parameter("A sentence that shows the sense meant."),
}
_WISHES = {
    "least": Parameter("A quality that is not wanted.", repeats=True, choices=QUALITIES),
    "most": Parameter("A quality that is wanted.", repeats=True, choices=QUALITIES),
    "implies": Parameter("A nuance that is wanted, such as haste.", repeats=True),
    "avoids": Parameter("A nuance that is not wanted.", repeats=True),
    "basis": Parameter("The weakest evidence that counts.", choices=BASES),
    **_SENSE,
}


def _list_queries(_: KnowledgeBase) -> list[dict[str, str]]:
    return [{"name": name, "sparql": bundled_query(name)} for name in bundled_queries()]


QUESTIONS = {
    "pick": Question(
        "Rank a word's near-synonyms, or the words named", KnowledgeBase.pick, list[Choice], _WORDS, _WISHES
    ),
    "compare": Question(
        "How words differ",
        views.compare,
        list[Profile],
        {"word": Parameter("Two or more words.", repeats=True)},
        {**_SENSE, "cluster": Parameter("For each word, the cluster of the sense meant.", repeats=True)},
    ),
    "review": Question(
        "The loaded words of a text, with replacements",
        views.review,
        list[Mark],
        {"text": Parameter("A draft. POST a long one, as a form.")},
        {
            **{name: _WISHES[name] for name in ("least", "most", "implies", "avoids", "basis")},
            "markup": Parameter("How the text is written.", choices=("text", "markdown", "html")),
        },
    ),
    "attributes": Question(
        "A noun's typical attributes",
        KnowledgeBase.attributes,
        list[Attribute],
        _NOUN,
        {"limit": Parameter("How many at most.", int), "context": _SENSE["context"]},
    ),
    "clusters": Question(
        "A pick by cluster, with each cluster's source and the profiles of one cluster's words",
        views.clusters,
        list[dict[str, Any]],
        _WORDS,
        {**_WISHES, "cluster": Parameter("The cluster whose words get profiles; by default the first.")},
    ),
    "concept": Question(
        "A concept's attributes, values, category and place in the tree",
        concepts.concept,
        dict[str, Any],
        _NOUN,
        {
            "meaning": Parameter("The IRI of the class to place; by default the word's likeliest."),
            **_OFFENSIVE,
        },
    ),
    "words": Question(
        "The words that begin so, the most familiar first",
        views.words,
        list[str],
        {"start": Parameter("The first letters.")},
        _OFFENSIVE,
    ),
    "split": Question(
        "The words in what someone typed, such as 'error vs mistake'", views.split, list[str], _WORDS, {}
    ),
    "queries": Question("The bundled queries", _list_queries, list[dict[str, str]], {}, {}),
}


def read_arguments(name: str, given: Mapping[str, list[str]]) -> dict[str, Any]:
    question = QUESTIONS[name]
    parameters = question.parameters
    if unknown := [each for each in given if each not in parameters]:
        raise KbuildError(f"There is no parameter {unknown[0][:100]!r}. Use: {', '.join(parameters)}.")
    if missing := [each for each in question.required if each not in given]:
        raise KbuildError(f"The parameter {missing[0]!r} is missing. Add it to the address.")
    return {each: _argument(each, parameters[each], values) for each, values in given.items()}


def _argument(name: str, parameter: Parameter, values: list[str]) -> object:
    if len(values) > (most := _MAX_REPEATS if parameter.repeats else 1):
        raise KbuildError(f"The parameter {name!r} is given {len(values)} times. Give {most} at most.")
    if parameter.repeats:
        return values
    if parameter.kind is bool:
        return values[0].lower() not in ("false", "0")
    try:
        return parameter.kind(values[0])
    except ValueError:
        raise KbuildError(f"The parameter {name!r} is not a whole number. Give one.") from None


def answer(name: str, arguments: dict[str, Any], store: Store) -> Reply:
    question = QUESTIONS[name]
    required = [arguments[each] for each in question.required]
    optional = {each: arguments[each] for each in question.optional if each in arguments}
    with _notes() as notes:
        found = question.ask(_knowledge_base(store), *required, **optional)
        if arguments.get("explain"):
            queries = _telling(asked)
            found = {"answer": found, "queries": queries, "notes": [note.getMessage() for note in notes]}
    return json_reply(found)


def _telling(queries: list[str]) -> list[str]:
    """The last query of each kind, with the one that ranks first. A query's first line is its question."""
    by_question = {sparql.partition("\n")[0]: sparql for sparql in queries}
    ranking = by_question.pop(bundled_query("pick/rank").partition("\n")[0], None)
    return [*([ranking] if ranking else []), *by_question.values()]


def run_bundled(name: str, parameters: Mapping[str, list[str]], store: Store) -> Reply:
    # Not KnowledgeBase.query by name, which would also take the path of a file.
    query = bundled_query(name)
    check_confined(with_parameters(query, parameters), for_another_store=not isinstance(store, EmbeddedStore))
    return json_reply(KnowledgeBase(store).query(query, **parameters))


@contextmanager
def _notes() -> Iterator[list[logging.LogRecord]]:
    """Collect what the command line would have shown as messages."""
    handler, log = BufferingHandler(_MAX_NOTES), logging.getLogger("kbuild")
    log.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        log.removeHandler(handler)
        handler.close()
