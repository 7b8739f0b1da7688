"""Putting an export into a named graph of a triple store, as nearly in one step as the store allows."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryFile

from pyoxigraph import NamedNode

from kbuild.errors import InputError, KbuildError, QueryError
from kbuild.store.connection import StoreFailedError
from kbuild.store.endpoint import STAGING_PREFIX
from kbuild.store.graph_store import GraphStore
from kbuild.store.lines import ExportLines, has_blank_node
from kbuild.store.ownership import Identity, other_content, read_identity
from kbuild.support.manifest import chosen_modules, module_files, read_manifest

# A transaction takes Oxigraph several kilobytes of memory a triple, and Virtuoso refuses a large one.
TRANSACTION_TRIPLES = 250_000

log = logging.getLogger(__name__)


def load_export(
    location: Path,
    store: GraphStore,
    *,
    graph: str | None = None,
    modules: Collection[str] = (),
    replace: bool = False,
) -> tuple[str, int]:
    """Fill a graph, by default the one named after the export. Gives the graph and its number of triples.

    Without ``replace``, the graph must be empty or hold only an earlier load of the same knowledge base.
    """
    files = module_files(location)
    export = ExportLines(chosen_modules(files, modules).values())
    identity = read_identity(files.values())
    graph = _graph_name(graph or store.graph or _default_graph(location, identity))
    is_empty = store.is_empty(graph)
    if not (is_empty or replace):
        _refuse_other_content(store, graph, identity)
    staging = STAGING_PREFIX + blake2b(graph.encode(), digest_size=8).hexdigest()
    # A load that was killed may have left it behind.
    store.delete(staging)
    if is_empty:
        _fill(store, graph, export)
        return graph, len(export.hashes)
    if not (store.is_oxigraph and _send_differences(store, graph, export)):
        with _reassuring(graph):
            _fill(store, staging, export)
        _move_into_place(store, staging, graph, export)
    if (held := store.count(graph)) != len(export.hashes):
        raise QueryError(f"The graph {graph} holds {held:,} triples, not {len(export.hashes):,}. Load again.")
    return graph, held


def _refuse_other_content(store: GraphStore, graph: str, identity: Identity) -> None:
    remedy = "Nothing was loaded. Name another graph with --graph, or pass --replace to delete what it holds."
    try:
        other = other_content(store, graph, identity)
    except QueryError as error:
        raise QueryError(f"Could not tell what the graph {graph} holds: {error} {remedy}") from None
    if other:
        raise KbuildError(f"The graph {graph} holds {other}. {remedy}")


def _default_graph(location: Path, identity: Identity) -> str:
    if location.is_file():
        raise InputError(location, "is one file, which names no graph", "Name the graph with --graph")
    return min(identity.namespaces, default=read_manifest(location).base_iri)


def _graph_name(name: str) -> str:
    try:
        return NamedNode(name.removeprefix("<").removesuffix(">")).value
    except ValueError as error:
        raise KbuildError(f"The graph {name!r} is no IRI ({error}). Give one like urn:kbuild:mine.") from None


def _fill(store: GraphStore, empty_graph: str, export: ExportLines) -> None:
    """Send the whole export. If not all of it arrives, the graph is emptied again."""
    try:
        store.add_all(empty_graph, export.chunks)
        if (arrived := store.count(empty_graph)) != len(export.hashes):
            raise QueryError(
                f"The store holds {arrived:,} of the {len(export.hashes):,} triples sent. "
                "See its log, and check that no other load of this graph is running."
            )
    except BaseException:
        with suppress(KbuildError):
            store.delete(empty_graph, in_haste=True)
        raise


def _send_differences(store: GraphStore, graph: str, export: ExportLines) -> bool:
    """Send only what has changed. False, with nothing sent, if the graph is better replaced whole."""
    log.info("Comparing the export with the graph that is there.")
    with TemporaryFile() as earlier:
        with _reassuring(graph):
            store.download(graph, earlier)
        earlier.seek(0)
        held = set(map(hash, earlier))
        if len(held - export.hashes) > len(export.hashes):
            return False
        earlier.seek(0)
        gone = [line for line in earlier if hash(line) not in export.hashes]
    # SPARQL has no way to name a blank node of the store.
    if any(map(has_blank_node, gone)):
        return False
    new = len(export.hashes - held)
    log.info("Adding %s triples and removing %s.", f"{new:,}", f"{len(gone):,}")
    with _unconfirmed():
        if new + len(gone) <= TRANSACTION_TRIPLES:
            store.change(graph, remove=b"".join(gone), add=b"".join(export.chunks(held)) if new else b"")
        else:
            store.add_all(graph, lambda: export.chunks(held))
            for start in range(0, len(gone), TRANSACTION_TRIPLES):
                store.change(graph, remove=b"".join(gone[start : start + TRANSACTION_TRIPLES]))
    return True


def _move_into_place(store: GraphStore, staging: str, graph: str, export: ExportLines) -> None:
    log.info("All %s triples have arrived. Putting them in place.", f"{len(export.hashes):,}")
    with _unconfirmed():
        try:
            # If this is interrupted the store may carry on, so the staging graph must then be left alone.
            return store.move(staging, graph)
        except StoreFailedError as error:
            refusal = error
    try:
        # No transaction is needed if the graph loses nothing.
        if not store.is_within(graph, staging):
            raise QueryError(
                f"{refusal} The graph {graph} is as it was. Load into a new --graph, or raise the limits "
                "(TransactionAfterImageLimit and MaxQueryExecutionTime in virtuoso.ini)."
            )
        if store.count(graph) < len(export.hashes):
            log.info("The store cannot do that in one step. The graph loses nothing, so it gets the chunks.")
            store.add_all(graph, export.chunks)
    finally:
        with suppress(KbuildError):
            store.delete(staging)


@contextmanager
def _reassuring(graph: str) -> Iterator[None]:
    try:
        yield
    except QueryError as error:
        raise QueryError(f"{error} The graph {graph} is as it was.") from None


@contextmanager
def _unconfirmed() -> Iterator[None]:
    try:
        yield
    except QueryError as error:
        raise QueryError(f"{error} The last step was not confirmed, so load again.") from None
