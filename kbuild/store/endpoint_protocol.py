"""The query operation of the SPARQL protocol. An answer comes whole or not at all."""

import json
import logging
import re
from email.message import Message
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlencode
from urllib.response import addinfourl

import pyoxigraph
from SPARQLWrapper import JSON, QueryResult

from kbuild.errors import QueryError
from kbuild.store.connection import Address, Answer, BadRequestError, Connection, StoreFailedError
from kbuild.store.embedded import to_table
from kbuild.store.paging import read_paging, stated_limit
from kbuild.store.queries import without_text
from kbuild.store.results import Cell, Table, literal_cell

MAX_PAGED_ROWS = 1_000_000
TRIPLE_TYPES = "application/n-triples, text/turtle;q=0.9, application/rdf+xml;q=0.5"

_GIVE_TRIPLES = ("CONSTRUCT", "DESCRIBE")
_RESULT_TYPE = "application/sparql-results+json"
_ROW_LIMIT_HEADER = "X-SPARQL-MaxRows"
# A store that caps its answers without saying so does it at a round number.
_ROUND_NUMBER = 100

log = logging.getLogger(__name__)


def keyword(alternatives: str) -> re.Pattern[str]:
    """Finds SPARQL keywords, but not the same letters in a variable or a prefixed name."""
    return re.compile(rf"(?i)(?<![\w?$:@-])(?<!\w\.)(?:{alternatives})(?![\w:-])")


_FORM = keyword("SELECT|ASK|CONSTRUCT|DESCRIBE")
_UPDATE = keyword("INSERT|DELETE|LOAD|CLEAR|CREATE|DROP|COPY|MOVE|ADD")


class UnreadableAnswerError(QueryError):
    """What the store sent is no SPARQL result."""


class Reply(NamedTuple):
    table: Table
    answer: Answer


class QueryService:
    def __init__(self, connection: Connection, address: Address) -> None:
        self._connection = connection
        self._address = address

    def ask(self, sparql: str, graph: str | None = None) -> Reply:
        code = without_text(sparql)
        # Virtuoso would carry out an update that is sent as a query.
        if _UPDATE.search(code) or not (opening := _FORM.search(code)):
            raise QueryError("Not a SPARQL query. Correct it; updates are not accepted.")
        form = opening[0].upper()
        answer = self._send(sparql, form, graph)
        table = read_table(answer, form, self._address.url)
        size = len(table.rows)
        is_capped, is_round = _ROW_LIMIT_HEADER in answer.headers, size > 0 and size % _ROUND_NUMBER == 0
        if form == "CONSTRUCT" and _is_virtuoso(answer):
            # It stops at one triple over its row limit, without the header.
            if size > 1 and self._row_limit_is_below(size):
                raise self._cut_short(size)
        elif (is_capped or is_round) and stated_limit(code) > size:
            total = self._count(sparql, opening.start(), graph) if form == "SELECT" else None
            if total == size:
                return Reply(table, answer)
            if form == "SELECT" and (whole := self._paged(sparql, opening.start(), graph, answer, total)):
                return Reply(read_table(whole, form, self._address.url), whole)
            if is_capped or total is not None:
                raise self._cut_short(size)
            log.warning("The answer has exactly %s rows. Check that the store does not cap it.", size)
        return Reply(table, answer)

    def _paged(
        self, sparql: str, start: int, graph: str | None, first: Answer, total: int | None
    ) -> Answer | None:
        """The whole answer to a SELECT, in pages as long as ``first``. None if pages cannot be trusted."""
        results = _results(first)
        size = len(results["results"]["bindings"])
        paging = read_paging(sparql, start, results["head"]["vars"])
        if paging is None or not size or (total or 0) > MAX_PAGED_ROWS:
            return None
        rows: list[dict[str, Any]] = []
        while len(rows) < paging.limit:
            try:
                answer = self._send(paging.page(len(rows), size, nested=_is_virtuoso(first)), "SELECT", graph)
            except (BadRequestError, StoreFailedError):
                return None
            read_table(answer, "SELECT", self._address.url)
            rows += (page := _results(answer)["results"]["bindings"])
            # A blank node's label holds only within one answer.
            has_blanks = any(term["type"] == "bnode" for row in page for term in row.values())
            if has_blanks or len(rows) > (total or MAX_PAGED_ROWS):
                return None
            if len(page) < size or len(rows) == total:
                break
        if len(rows) < (total or size):
            return None
        results["results"]["bindings"] = rows
        return Answer({"Content-Type": _RESULT_TYPE}, json.dumps(results).encode())

    def _cut_short(self, size: int) -> QueryError:
        return QueryError(
            f"{self._address.url} cut the answer short at {size:,} rows, and it cannot be fetched in pages. "
            "Ask for less, or raise the store's limit (ResultSetMaxRows in virtuoso.ini)."
        )

    def _row_limit_is_below(self, rows: int) -> bool:
        plenty = f"SELECT (1 AS ?one) {{ ?s ?p ?o . ?s2 ?p2 ?o2 }} LIMIT {rows}"
        return int(self._send(plenty, "SELECT", None).headers.get(_ROW_LIMIT_HEADER, rows)) < rows

    def _count(self, sparql: str, start: int, graph: str | None) -> int | None:
        """The rows that a SELECT has in all, or None if it cannot be a subquery, as with FROM."""
        counting = f"{sparql[:start]}SELECT (COUNT(*) AS ?kbuildRows) {{ {{ {sparql[start:]}\n}} }}"
        try:
            rows = read_table(self._send(counting, "SELECT", graph), "SELECT", self._address.url).rows
        except QueryError:
            return None
        return rows[0][0] if len(rows) == 1 and isinstance(rows[0][0], int) else None

    def _send(self, sparql: str, form: str, graph: str | None) -> Answer:
        # SPARQLWrapper's own sending would repeat the credentials to any host that a redirect names.
        fields = [
            ("query", sparql),
            *([("default-graph-uri", graph)] if graph else []),
            *self._address.parameters,
        ]
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept": TRIPLE_TYPES if form in _GIVE_TRIPLES else _RESULT_TYPE,
        }
        answer = self._connection.send(
            "POST", Address(self._address.url), urlencode(fields).encode(), headers
        )
        if answer.headers.get("X-SQL-State") == "S1TAT":
            raise QueryError(
                f"{self._address.url} ran out of time, and gave only part of the answer. "
                "Ask for less, or raise the store's limit (MaxQueryExecutionTime in virtuoso.ini)."
            )
        return answer


def read_table(answer: Answer, form: str, url: str) -> Table:
    try:
        if form in _GIVE_TRIPLES:
            syntax = pyoxigraph.RdfFormat.from_media_type(answer.headers.get("Content-Type", ""))
            triples: Any = (quad.triple for quad in pyoxigraph.parse(answer.body, syntax, lenient=True))
            return to_table(triples)
        results = _results(answer)
        if form == "ASK":
            # Older Virtuosos answer with a row, or with none.
            truth = results["boolean"] if "boolean" in results else results["results"]["bindings"]
            return Table(("answer",), [(bool(truth),)])
        columns = tuple(results["head"]["vars"])
        rows = [tuple(_cell(row.get(name)) for name in columns) for row in results["results"]["bindings"]]
        return Table(columns, rows)
    except (ValueError, SyntaxError, KeyError, TypeError, AttributeError, RecursionError):
        raise UnreadableAnswerError(
            f"{url} gave no whole SPARQL result. Check that it is the store's address "
            "for queries, and that the store did not stop the query half way."
        ) from None


def _results(answer: Answer) -> Any:
    headers = Message()
    headers["content-type"] = _RESULT_TYPE
    response: Any = addinfourl(BytesIO(answer.body), headers, "")
    return QueryResult((response, JSON)).convert()


def _is_virtuoso(answer: Answer) -> bool:
    return answer.headers.get("Server", "").startswith("Virtuoso")


def _cell(term: dict[str, str] | None) -> Cell:
    if term is None:
        return None
    if term["type"] == "bnode":
        return f"_:{term['value']}"
    return literal_cell(term["value"], term.get("datatype", ""))
