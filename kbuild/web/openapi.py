"""The OpenAPI description, derived from the table of questions and the types that they return."""

from dataclasses import is_dataclass
from enum import EnumType
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from kbuild import __version__
from kbuild.web.protocol import FORM, QUERY
from kbuild.web.questions import QUESTIONS, Parameter, Question
from kbuild.web.sparql import GRAPH_FORMATS, TABLE_FORMATS

Json = dict[str, Any]

_TYPE_NAMES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_FAILURES = {
    "400": "The request is malformed. The message says how to correct it.",
    "403": "An update, a SERVICE clause, or a request from another site.",
    "404": "The word is not known.",
    "503": "Stopped at the time limit, or the server is busy.",
    "507": "Stopped at the limit on memory, or on the size of an answer.",
}
_GRAPHS = {
    f"{which}-graph-uri": Parameter(f"A {which} graph of the dataset.", repeats=True)
    for which in ("default", "named")
}


def describe_api() -> Json:
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "kbuild",
            "version": __version__,
            "description": "Read-only questions about near-synonyms and concepts.",
        },
        "paths": {
            **{f"/api/{name}": {"get": _question(name, question)} for name, question in QUESTIONS.items()},
            "/api/queries/{name}": {"get": _bundled_query()},
            "/sparql": _sparql(),
        },
    }


def _question(name: str, question: Question) -> Json:
    answer = _schema(question.returns)
    explained = _object({"answer": answer, "queries": _schema(list[str]), "notes": _schema(list[str])})
    return {
        "operationId": name,
        "summary": question.summary,
        "parameters": [
            _parameter(each, parameter, required=each in question.required)
            for each, parameter in question.parameters.items()
        ],
        "responses": _json_responses({"anyOf": [answer, explained]}),
    }


def _bundled_query() -> Json:
    name = _parameter("name", Parameter("Such as least-pejorative."), required=True) | {"in": "path"}
    variables = _parameter("variables", Parameter("Values for the query's variables.", dict[str, str]))
    return {
        "operationId": "query",
        "summary": "The rows of a bundled query",
        "parameters": [name, variables],
        "responses": _json_responses(_schema(list[dict[str, Any]])),
    }


def _sparql() -> Json:
    graphs = [_parameter(name, parameter) for name, parameter in _GRAPHS.items()]
    common = {
        "summary": "The query operation of the SPARQL 1.1 Protocol",
        "responses": _responses({name: {} for name in (*TABLE_FORMATS, *GRAPH_FORMATS)}, {"text/plain": {}}),
    }
    query = _parameter("query", Parameter("A SPARQL query."), required=True)
    bodies = {QUERY: {"schema": _schema(str)}, FORM: {"schema": _object({"query": _schema(str)})}}
    return {
        "get": {"operationId": "getSparql", "parameters": [query, *graphs], **common},
        "post": {
            "operationId": "postSparql",
            "parameters": graphs,
            "requestBody": {"required": True, "content": bodies},
            **common,
        },
    }


def _parameter(name: str, parameter: Parameter, *, required: bool = False) -> Json:
    schema = _schema(parameter.kind) | ({"enum": parameter.choices} if parameter.choices else {})
    return {
        "name": name,
        "in": "query",
        "required": required,
        "description": parameter.description,
        "schema": {"type": "array", "items": schema} if parameter.repeats else schema,
    }


def _json_responses(answer: Json) -> Json:
    failure = _object({"error": _schema(str), "suggestions": _schema(list[str])})
    return _responses({"application/json": {"schema": answer}}, {"application/json": {"schema": failure}})


def _responses(answer: Json, failure: Json) -> Json:
    return {"200": {"description": "The answer.", "content": answer}} | {
        status: {"description": meaning, "content": failure} for status, meaning in _FAILURES.items()
    }


def _schema(annotation: Any) -> Json:
    """The JSON Schema of a type."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if is_dataclass(annotation):
        return _object({name: _schema(each) for name, each in get_type_hints(annotation).items()})
    if isinstance(annotation, EnumType):
        return {"enum": list(annotation)}
    if origin is UnionType:
        return {"anyOf": [_schema(each) for each in arguments]}
    if origin in (list, tuple):
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1])}
    return {} if annotation is Any else {"type": _TYPE_NAMES[annotation]}


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}
