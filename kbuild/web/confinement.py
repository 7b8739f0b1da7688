"""Refusing queries that would change the store or reach outside it."""

import re
import secrets
from collections import defaultdict
from http import HTTPStatus

import pyoxigraph

from kbuild.errors import QueryError
from kbuild.store.embedded import query_errors
from kbuild.store.queries import without_text
from kbuild.web.diagnosis import diagnose
from kbuild.web.replies import RefusedError

READ_ONLY = "This endpoint is read-only. To change the knowledge base, build it again."

_SERVICE = re.compile("service", re.IGNORECASE)
_PLAIN_SERVICE = re.compile(r"(?<![\w?$:@-])service(?![\w-]*:)", re.IGNORECASE)
_UPDATE = re.compile(
    r"(?:\s|BASE\b|PREFIX\s+[\w.-]*:)*+(?:INSERT|DELETE|WITH|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY)\b",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U(000[0-9A-Fa-f]{5}|0010[0-9A-Fa-f]{4})")
_CONSONANTS = "bcdfghjklmnpqrstvwxzBCDFGHJKLMNPQRSTVWXZ"


def check_confined(sparql: str, *, for_another_store: bool = False) -> None:
    """Raise unless the text is a query without SERVICE. Another store gets only standard SPARQL."""
    # SPARQL 1.1 expands escapes before parsing; Oxigraph does so only within strings and IRIs.
    expanded = _ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2], 16)), sparql)
    code = without_text(expanded)
    if _UPDATE.match(code):
        raise RefusedError(HTTPStatus.FORBIDDEN, READ_ONLY)
    try:
        for reading in dict.fromkeys([sparql, expanded] if for_another_store else [sparql]):
            _parse_without_service(reading)
    except QueryError as error:
        # The parser has decided; the rest only chooses the message.
        if _PLAIN_SERVICE.search(code):
            raise RefusedError(
                HTTPStatus.FORBIDDEN, "SERVICE is refused: queries stay inside this store. Remove it."
            ) from None
        raise QueryError(diagnose(sparql, str(error), _parses) or str(error)) from None


def _parses(sparql: str) -> bool:
    try:
        _parse_without_service(sparql)
    except QueryError:
        return False
    return True


def _parse_without_service(sparql: str) -> None:
    """Parse a query with the letters "service" scrambled wherever they stand.

    In a string, an IRI or a name that does no harm, but the keyword becomes a syntax error.
    So the parser itself tells the two apart, where a pattern could be fooled.
    """
    scrambled: dict[str, str] = defaultdict(lambda: "".join(secrets.choice(_CONSONANTS) for _ in "service"))
    with query_errors():
        pyoxigraph.Store().query(_SERVICE.sub(lambda found: scrambled[found[0]], sparql))
