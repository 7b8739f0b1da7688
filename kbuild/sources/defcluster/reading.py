"""``defcluster`` forms as entries that state their distinctions as data."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from kbuild.errors import InputError
from kbuild.model import (
    ALL_WORDS,
    Distinction,
    DistinctionClass,
    Entry,
    Frequency,
    PeripheralConcept,
    Problem,
    Strength,
)
from kbuild.sources.entries import plain, pos_named, size_fault, slug

MAX_NESTING = 50
CONDITION = "CONDITION"

_Choice = TypeVar("_Choice", bound=StrEnum)
_OPENING = re.compile(r"^[ \t]*\(\s*defcluster\s", re.IGNORECASE | re.MULTILINE)
_TOKEN = re.compile(r';[^\n]*|[()]|"(?:[^"\\\n]|\\.)*+"|[^\s();]+')
_STRAY_QUOTES = "'`\"‘’“”"
_FIELDS = (":syns", ":sync", ":pos", ":core", ":periph", ":distinctions")
_CONCEPT_ID = re.compile(r"p\d+(?:-\d+)*")
_OTHER_NAMES = {
    "often": "usually",
    "emphasis": "implication",
    "favourable": "favorable",
    "strong": "high",
    "weak": "low",
}


class _Text(str):
    """What stood in double quotes: it is taken as it is, where a symbol is a name to spell out."""


Form = list["Form | str"]


def has_defclusters(text: str) -> bool:
    return _OPENING.search(text) is not None


def read_defclusters(path: Path, text: str, source: str) -> Iterator[Entry | Problem]:
    """Text between the forms is passed over, so they may stand in a document."""
    line, counted, end = 1, 0, 0
    while opening := _OPENING.search(text, end):
        line += text.count("\n", counted, opening.start())
        counted = opening.start()
        form, end = _parse(path, text, counted, line)
        reader = _ClusterReader(form)
        place = f"entry {reader.name}, line {line}"
        if fault := size_fault(reader.words):
            reader.faults.append(f"left out, since {fault}")
        elif reader.words:
            yield reader.entry(source, place)
        else:
            reader.faults.append("lists no words under :syns")
        yield from (Problem(source, place, fault) for fault in reader.faults)


def _parse(path: Path, text: str, start: int, line: int) -> tuple[Form, int]:
    open_forms: list[Form] = [[]]
    for found in _TOKEN.finditer(text, start):
        token = found[0]
        if token == "(":
            if len(open_forms) > MAX_NESTING:
                raise InputError(
                    path, f"is nested more than {MAX_NESTING} deep", "Check its brackets", f"line {line}"
                )
            open_forms.append([])
        elif token == ")":
            form = open_forms.pop()
            if len(open_forms) == 1:
                return form, found.end()
            open_forms[-1].append(form)
        elif len(token) > 1 and token[0] == token[-1] == '"':
            open_forms[-1].append(_Text(re.sub(r"\\(.)", r"\1", token[1:-1])))
        elif token.lower() == "defcluster" and len(open_forms) > 2:
            break
        elif token[0] != ";" and (symbol := token.strip(_STRAY_QUOTES)):
            open_forms[-1].append(symbol)
    raise InputError(
        path, "a bracket of this defcluster is never closed", "Add the missing )", f"line {line}"
    )


class _ClusterReader:
    def __init__(self, form: Form) -> None:
        self.faults: list[str] = []
        pairs = pairwise(form)
        self._fields = {key.lower(): value for key, value in pairs if isinstance(key, str) and key[:1] == ":"}
        self._concepts: dict[str, PeripheralConcept] = {}
        self.name = _word(next(iter(_symbols(form[1:2])), ""), "_c")
        words = [_word(symbol) for symbol in _symbols(self._field(":syns") or self._field(":sync"))]
        self.words = tuple(sorted(dict.fromkeys(filter(None, words)), key=lambda word: word != self.name))

    def entry(self, source: str, place: str) -> Entry:
        for form in self._field(":periph"):
            self._declare(form, None)
        given = [
            distinction for form in self._field(":distinctions") if (distinction := self._distinction(form))
        ]
        if others := [key for key in self._fields if key not in _FIELDS]:
            self.faults.append(f"left out {_shown([*others])}, which kbuild has no place for")
        core = [
            symbol
            for symbol in _symbols(self._field(":core"))
            if symbol.upper() != "ROOT" or isinstance(symbol, _Text)
        ]
        return Entry(
            source=source,
            key=slug(self.name) or slug(self.words[0]) or "entry",
            heading=self.words[0],
            words=self.words,
            text="",
            place=place,
            pos=pos_named("".join(_symbols(self._field(":pos")))),
            given=tuple(given),
            core=label_of(core[0]) if core else "",
            concepts=tuple(dict.fromkeys(self._concepts.values())),
        )

    def _field(self, key: str) -> Form:
        value = self._fields.get(key, [])
        return value if isinstance(value, list) else [value]

    def _declare(self, form: Form | str, owner: PeripheralConcept | None) -> None:
        if isinstance(form, str) or len(names := _symbols(form)) < 2:
            self.faults.append(f"could not read the concept {_shown(form)}")
            return
        label = " ".join(map(label_of, names[1:]))
        concept = self._concepts[names[0].lower()] = PeripheralConcept(label, attribute_of=owner)
        for role in (each for each in form if isinstance(each, list)):
            if [symbol.upper() for symbol in _symbols(role)] == ["ATTRIBUTE"]:
                for attribute in role[1:]:
                    self._declare(attribute, concept)
            else:
                self.faults.append(f"left out the relation {_shown(role)} of {names[0]}")

    def _distinction(self, form: Form | str) -> Distinction | None:
        limits = [each for each in form if isinstance(each, list) and each[:1] == [CONDITION]]
        symbols = _symbols(form) if isinstance(form, list) else []
        at = next((at for at, symbol in enumerate(symbols) if at and _choice(DistinctionClass, [symbol])), 0)
        kind = _choice(DistinctionClass, symbols[at : at + 1])
        levels = symbols[1:at]
        understood = all(_choice(Frequency, [each]) or _choice(Strength, [each]) for each in levels)
        if not (at and kind and understood and _word(symbols[0]) in (*self.words, ALL_WORDS)):
            self.faults.append(f"could not read {_shown(form)}; check its word, levels and class")
            return None
        # What follows the class is P1, or (P1 (DEGREE 'high)).
        idea = symbols[at + 1 :] + _flattened(
            [each for each in form if isinstance(each, list) and each not in limits]
        )
        concept = None
        if kind.is_denotational and idea:
            concept = self._concepts.get(idea[0].lower())
            if concept is None and _CONCEPT_ID.fullmatch(idea[0].lower()):
                self.faults.append(f"left out {_shown(form)}, since :periph has no {idea[0]}")
                return None
            concept = concept or PeripheralConcept(label_of(idea[0]))
        has_frequency = kind.is_denotational or kind.is_attitude or kind.is_advice
        return Distinction(
            word=_word(symbols[0]),
            kind=kind,
            frequency=(_choice(Frequency, levels) or Frequency.USUALLY) if has_frequency else None,
            strength=_choice(Strength, levels) or Strength.MEDIUM,
            phrase=concept.label if concept else "",
            concept=concept,
            degree=_choice(Strength, idea[1:]) if concept else None,
            condition=" ".join(_flattened(limits)[1:]),
        )


def _symbols(form: Form) -> list[str]:
    return [each for each in form if isinstance(each, str)]


def _flattened(form: Iterable[Form | str]) -> list[str]:
    return [symbol for each in form for symbol in ([each] if isinstance(each, str) else _flattened(each))]


def _shown(form: Form | str) -> str:
    return f"({' '.join(_flattened([form]))[:80]})"


def _choice(choices: type[_Choice], symbols: Iterable[str]) -> _Choice | None:
    names = [_OTHER_NAMES.get(symbol.lower(), symbol.lower()) for symbol in symbols]
    return next((choice for choice in choices if choice in names), None)


def _word(symbol: str, ending: str = "_l") -> str:
    spelled = symbol if isinstance(symbol, _Text) else symbol.lower().removesuffix(ending).replace("_", " ")
    return plain(spelled).lower()


def label_of(symbol: str) -> str:
    spelled = symbol if isinstance(symbol, _Text) else re.sub(r"[-_]|(?<=[a-z])(?=[A-Z])", " ", symbol)
    return plain(spelled).lower()
