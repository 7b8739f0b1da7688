"""The entry point: find the command, run it, and turn failures into messages."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from kbuild import __version__
from kbuild.errors import KbuildError
from kbuild.support.paths import cache_home

# Each is the module of that name, with underscores for spaces. Only the one that is run gets imported.
COMMANDS = {
    "pick": "rank a word's near-synonyms, or the words named",
    "compare": "show how words differ, side by side",
    "review": "mark the loaded words in a draft, and offer others",
    "attributes": "list the typical attributes of a concept",
    "query": "run SPARQL, or a bundled query by name",
    "serve": "serve a page for choosing words, and a SPARQL endpoint",
    "build": "build an ontology from dictionaries and corpora",
    "export": "write a build or the release in another format",
    "check": "check a build against the shapes, the rules and a reasoner",
    "merge": "add matching attributes and near-synonyms to your ontology",
    "load": "put a build into a named graph of a triple store",
    "extract": "list the distinctions that a dictionary draws",
    "mine": "count the attributes and values of nouns in corpora",
    "cluster": "group nouns by their counted features",
    "evaluate distinctions": "measure the extraction against labelled entries",
    "evaluate categories": "measure clustering against classed nouns",
    "evaluate nouns": "draw a list of nouns balanced by class, frequency and ambiguity",
    "data": "list the known sources, their licences and where they are",
    "data fetch": "download sources into the cache",
}
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe would otherwise get a code page that lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    messages = logging.StreamHandler()
    log = logging.getLogger("kbuild")
    log.addHandler(messages)
    log.setLevel(logging.INFO)
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            print(end="", flush=True)  # A closed pipe must show here, and not as Python exits.
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except KbuildError as error:
        log.error("kbuild: %s", error)
    except OSError as error:
        log.error("kbuild: %s", _explained(error))
    finally:
        log.removeHandler(messages)
        log.setLevel(logging.NOTSET)
    return 1


def _run(words: list[str]) -> int:
    name = next((name for name in (" ".join(words[:2]), " ".join(words[:1])) if name in COMMANDS), None)
    if name is None:
        return _overview(words)
    command = import_module(f"kbuild.cli.{name.replace(' ', '_')}")
    parser = argparse.ArgumentParser(prog=f"kbuild {name}", description=f"{COMMANDS[name]}.")
    command.add_arguments(parser)
    status: int | None = command.run(parser.parse_args(words[len(name.split()) :]))
    return status or 0


def _explained(error: OSError) -> str:
    if error.filename:
        return f"{error.filename}: {error.strerror}. Check the path, its permissions and the free space."
    return f"{error.strerror or error}. Check the free space for the output, and in {cache_home()}."


def _overview(words: list[str]) -> int:
    if words == ["--version"]:
        print(f"kbuild {__version__}")
        return 0
    wants_help = not words or words[-1] in ("-h", "--help", "help")
    related = [name for name in COMMANDS if words and name.split()[0] == words[0]]
    lines = (
        [] if wants_help else [f"kbuild: {' '.join(words[: 2 if related else 1])!r} is not a command.", ""]
    )
    lines += [
        "usage: kbuild COMMAND [--help]",
        "",
        *(f"  {name:23}{COMMANDS[name]}" for name in related or COMMANDS),
    ]
    print("\n".join(lines), file=sys.stdout if wants_help else sys.stderr)
    return 0 if wants_help else 2
