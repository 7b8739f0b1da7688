"""Reading requests: parameters, and the three ways in which the SPARQL 1.1 Protocol sends a query."""

from http import HTTPStatus
from urllib.parse import parse_qs

from starlette.requests import Request

from kbuild.errors import KbuildError
from kbuild.store.queries import MAX_QUERY_BYTES
from kbuild.web.confinement import READ_ONLY
from kbuild.web.replies import RefusedError
from kbuild.web.sparql import Operation

FORM = "application/x-www-form-urlencoded"
QUERY = "application/sparql-query"
_UPDATE = "application/sparql-update"
_MAX_PARAMETERS = 1000


def read_parameters(encoded: bytes) -> dict[str, list[str]]:
    """The values of each parameter. Blank ones, which forms send for empty fields, are left out."""
    try:
        return parse_qs(encoded.decode(), errors="strict", max_num_fields=_MAX_PARAMETERS)
    except ValueError as error:
        raise KbuildError(
            f"The parameters cannot be read. Send at most {_MAX_PARAMETERS:,}, percent-encoded in UTF-8."
        ) from error


async def read_request(request: Request) -> dict[str, list[str]]:
    """The parameters of the address and of the body."""
    parameters = read_parameters(request.scope["query_string"])
    if request.method == "POST":
        for name, values in (await _posted(request)).items():
            parameters.setdefault(name, []).extend(values)
    return parameters


async def read_operation(request: Request) -> Operation:
    parameters = await read_request(request)
    if "update" in parameters:
        raise RefusedError(HTTPStatus.FORBIDDEN, READ_ONLY)
    if len(parameters.get("query", ())) != 1:
        raise KbuildError("Send one query, as the parameter `query` or as the body of a POST.")
    return Operation(
        parameters["query"][0].removeprefix("\ufeff"),
        parameters.get("default-graph-uri", []),
        parameters.get("named-graph-uri", []),
        ",".join(request.headers.getlist("accept")),
    )


async def _posted(request: Request) -> dict[str, list[str]]:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == _UPDATE:
        raise RefusedError(HTTPStatus.FORBIDDEN, READ_ONLY)
    if media_type not in (FORM, QUERY):
        raise RefusedError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"Set the Content-Type to {QUERY} or {FORM}.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_QUERY_BYTES:
            raise RefusedError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"The query is longer than {MAX_QUERY_BYTES // 2**20} MB. Split it.",
            )
    try:
        return read_parameters(bytes(body)) if media_type == FORM else {"query": [body.decode()]}
    except UnicodeDecodeError as error:
        raise KbuildError("The query is not in UTF-8. Encode it so.") from error
