"""The server's addresses."""

import asyncio
from collections.abc import Collection
from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kbuild.errors import KbuildError, UnknownWordError
from kbuild.web.backend import Backend
from kbuild.web.guard import Guard
from kbuild.web.openapi import describe_api
from kbuild.web.protocol import read_operation, read_parameters, read_request
from kbuild.web.questions import QUESTIONS, answer, read_arguments, run_bundled
from kbuild.web.replies import Reply, status_of
from kbuild.web.worker import Job

STATIC = Path(__file__).with_name("static")
VIEWS = ("/", "/pick", "/compare", "/review", "/concept", "/query")


def make_app(
    backend: Backend, hosts: Collection[str], origins: Collection[str], *, offensive: bool
) -> Starlette:
    middleware = [Middleware(Guard, hosts, origins)]
    if origins:
        middleware.append(Middleware(CORSMiddleware, allow_origins=origins, allow_methods=("GET", "POST")))
    return Starlette(
        routes=[
            *(
                Route(f"/api/{name}", partial(_question, backend, name, offensive), methods=["GET", "POST"])
                for name in QUESTIONS
            ),
            Route("/api/queries/{name:path}", partial(_bundled_query, backend)),
            Route("/sparql", partial(_sparql, backend), methods=["GET", "POST"]),
            Route("/openapi.json", _openapi),
            *(Route(view, _page) for view in VIEWS),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=middleware,
        exception_handlers={KbuildError: _failure, ClientDisconnect: _gone},
    )


async def _page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def _openapi(_: Request) -> Response:
    return JSONResponse(describe_api())


async def _question(backend: Backend, name: str, offensive: bool, request: Request) -> Response:
    arguments = {"offensive": offensive} | read_arguments(name, await read_request(request))
    reads_sentences = "context" in arguments or "text" in arguments
    job = partial(answer, name, arguments)
    reply = await backend.answer((name, repr(arguments)), job, reads_sentences=reads_sentences)
    return Response(reply.body, media_type=reply.media_type)


async def _bundled_query(backend: Backend, request: Request) -> Response:
    parameters = read_parameters(request.scope["query_string"])
    reply = await _while_wanted(
        backend, request, partial(run_bundled, request.path_params["name"], parameters)
    )
    return Response(reply.body, media_type=reply.media_type)


async def _sparql(backend: Backend, request: Request) -> Response:
    if request.method == "GET" and not request.url.query and "text/html" in request.headers.get("accept", ""):
        return RedirectResponse("/query")
    operation = await read_operation(request)
    reply = await _while_wanted(backend, request, operation.run)
    return Response(reply.body, media_type=reply.media_type, headers={"vary": "accept"})


async def _while_wanted(backend: Backend, request: Request, job: Job) -> Reply:
    """Run a query, but free its processor at once if the client hangs up."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    query, leaving = asyncio.create_task(backend.query(job)), asyncio.create_task(hang_up())
    try:
        await asyncio.wait((query, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not query.done():
            raise ClientDisconnect
        return query.result()
    finally:
        query.cancel()
        leaving.cancel()


async def _failure(request: Request, error: Exception) -> Response:
    assert isinstance(error, KbuildError)
    if request.url.path == "/sparql":
        return PlainTextResponse(f"{error}\n", status_of(error))
    suggestions = error.suggestions if isinstance(error, UnknownWordError) else ()
    return JSONResponse({"error": str(error), "suggestions": suggestions}, status_of(error))


async def _gone(_request: Request, _error: Exception) -> Response:
    return Response(status_code=HTTPStatus.REQUEST_TIMEOUT)
