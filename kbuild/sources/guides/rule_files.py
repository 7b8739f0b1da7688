"""The files that editors' tools keep: Vale's and woke's rules, and TBX termbases."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from kbuild.model import ALL_WORDS, Distinction, DistinctionClass, Frequency
from kbuild.sources.entries import MAX_ENTRY_WORDS, clean_words, plain, pos_named
from kbuild.sources.guides.advice import Ruling
from kbuild.sources.guides.drafts import Draft
from kbuild.sources.guides.fields import status_side
from kbuild.sources.guides.outline import tag_of
from kbuild.sources.guides.records import LINE

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_MAX_PATTERN_CHARACTERS = 1000
_LOOKAROUND = re.compile(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)")
_REGEX_TOKEN = re.compile(r"\(\?:|\\.|\[[^\]]*\]|.")


def vale_drafts(rule: dict[Any, Any], text: str) -> Iterator[Draft]:
    if rule["extends"] not in ("substitution", "existence"):
        yield Draft(1, fault="only Vale's substitution and existence rules name words")
        return
    swaps = [each for each in _listed(rule.get("swap")) if isinstance(each, dict)]
    pairs = [pair for swap in swaps for pair in swap.items() if pair[0] is not LINE]
    pairs += [(str(token), "") for token in _listed(rule.get("tokens"))]
    if raw := "".join(map(str, _listed(rule.get("raw")))):
        pairs = [(raw + token, "") for token, _ in pairs or [("", "")]]
    minds_case = str(rule.get("ignorecase")).lower() != "true"
    position = line = 0
    for expression, offered in pairs:
        found = max(text.find(expression, position), position)
        line, position = line + text.count("\n", position, found), found
        words = spellings(_LOOKAROUND.sub("", expression))
        if not words:
            yield Draft(line + 1, fault="its regular expression stands for no short list of words")
            continue
        offers = [
            plain(each)
            for value in _listed(offered)
            for each in str(value).split("|")
            if each and "$" not in each
        ]
        message = str(rule.get("message", ""))
        reason = "" if offers else message.replace("%s", words[0])
        limit = "beside certain words" if _LOOKAROUND.search(expression) else ""
        avoid = [
            # A rule against "Cloud" has nothing against a cloud.
            Ruling(
                word,
                "avoid",
                f'when written "{word}"'
                if minds_case and re.fullmatch("[A-Z][a-z]+", word) and word.lower() not in words
                else limit,
                reason,
            )
            for word in words
            if word not in offers
        ]
        yield Draft(line + 1, rulings=(*avoid, *(Ruling(word, "prefer") for word in offers)))


def with_woke_terms(data: Any) -> Any:
    """The terms of a woke rule are to be avoided, whether or not it offers others, and its name is none."""
    rules = data.get("rules") if isinstance(data, dict) else data
    if not isinstance(rules, list) or not all(
        isinstance(each, dict) and {"name", "terms"} <= each.keys() for each in rules
    ):
        return data
    if rules is data and not any("alternatives" in each for each in rules):
        return data
    return [
        {
            "avoid": each["terms"],
            "prefer": each.get("alternatives"),
            "note": each.get("note"),
            LINE: each[LINE],
        }
        for each in rules
    ]


def spellings(expression: str) -> list[str]:
    """The texts that a simple regular expression matches; none if they are endless or too many."""
    tokens = _REGEX_TOKEN.findall(re.sub(r"\(\?[a-z]+\)", "", expression))[::-1]

    def alternatives() -> list[str]:
        done: list[str] = []
        texts = [""]
        while tokens and (token := tokens.pop()) != ")":
            if token == "|":
                done, texts = done + texts, [""]
                continue
            choices = alternatives() if token[0] == "(" else _characters(token)
            repeat = tokens.pop() if tokens and tokens[-1] in "?*+" else ""
            if repeat in ("*", "+") and any(each.isalnum() for each in choices):
                raise ValueError(expression)
            choices += [""] * (repeat in ("?", "*"))
            texts = list(islice((text + each for text in texts for each in choices), MAX_ENTRY_WORDS + 1))
        return done + texts

    try:
        texts = alternatives() if len(expression) <= _MAX_PATTERN_CHARACTERS else []
    except (ValueError, RecursionError):
        return []
    words = dict.fromkeys(plain(text) for text in texts if re.search(r"\w", text))
    return [*words] if len(texts) <= MAX_ENTRY_WORDS else []


def _characters(token: str) -> list[str]:
    if token in (r"\b", "^", "$"):
        return [""]
    text = token.replace(r"\s", " ")
    # An unescaped dot, as in "e.g.", is nearly always meant as a dot.
    if re.search(r"\\\w|^\[\^|\w-\w|^[{?*+]$", text):
        raise ValueError(token)
    return list(text[1:-1].replace("\\", "")) if len(text) > 2 else [text[-1]]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def is_termbase(root: Any) -> bool:
    return tag_of(root) in ("tbx", "martif")


def termbase_drafts(root: Any) -> Iterator[Draft]:
    """A draft for each concept of TBX 2 or 3, with its English terms."""
    for concept in root.iter("{*}conceptEntry", "{*}termEntry"):
        languages = concept.iter("{*}langSec", "{*}langSet")
        english = [
            each
            for each in languages
            if re.match(r"eng?\b", each.get(_LANGUAGE, "en").replace("_", "-"), re.IGNORECASE)
        ]
        terms = [
            term
            for each in english
            for term in each.iter("{*}termSec", "{*}tig", "{*}ntig")
            if _value(term, "term")
        ]
        if not terms:
            yield Draft(concept.sourceline, fault="the concept has no English term")
            continue
        rulings = []
        for term in terms:
            side = status_side(_value(term, "administrativestatus", "normativeauthorization", "usagestatus"))
            if side in ("avoid", "prefer"):
                rulings.append(Ruling(_value(term, "term"), side, reason=_value(term, "usagenote", "note")))
        outside = [each for each in concept if tag_of(each) in ("descrip", "descripgrp", "definition")]
        definition = next(filter(None, (_value(each, "definition") for each in (*english, *outside))), "")
        shared = Distinction(
            ALL_WORDS, DistinctionClass.DENOTATION, Frequency.USUALLY, phrase=definition, sentence=definition
        )
        yield Draft(
            concept.sourceline,
            clean_words(_value(term, "term") for term in terms),
            is_entry=True,
            pos=pos_named(_value(terms[0], "partofspeech")),
            key=concept.get("id", ""),
            rulings=tuple(rulings),
            given=(shared,) if definition else (),
        )


def _value(element: Any, *names: str) -> str:
    """The first text under one of the names, which TBX gives as a tag or as a type."""
    found = (
        each
        for each in element.iter("{*}*")
        if tag_of(each) in names or each.get("type", "").lower() in names
    )
    return next((plain("".join(each.itertext())) for each in found), "")
