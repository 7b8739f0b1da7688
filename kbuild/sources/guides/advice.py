"""One sentence of a guide: the words that it tells its reader to avoid or to prefer, when, and why."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from kbuild.sources.entries import MARK_END, MARK_START, mark, plain, straightened
from kbuild.sources.guides.wordings import SIDES, Wording, pattern, wordings

HEADING, PRONOUN = "<heading>", "<pronoun>"
"""They stand for the word that "Don't use." and "Don't use it." leave unnamed."""

_MAX_SENTENCE_CHARACTERS = 1000
_MAX_TERM_WORDS = 7
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\b[A-Z])[.!?]"
    rf"""[)"'{MARK_END}]*( )(?=[("'{MARK_START}]*[A-Z]|{MARK_START})"""
)
_QUOTED = re.compile(r""""([^"]{1,200})"|(?<!\w)'(\w(?:[^']|'(?=\w)){0,80})'(?!\w)""")
_MARKED = re.compile(f"{MARK_START}([^{MARK_START}{MARK_END}]*){MARK_END}")


@dataclass(frozen=True, slots=True)
class Ruling:
    word: str
    """As the guide writes it."""
    side: str
    """Avoid, prefer or allow."""
    condition: str = ""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Advice:
    """What one clause, or one row of a table, says."""

    rulings: tuple[Ruling, ...]
    is_sure: bool = True
    """False if it may not be about words: "Avoid jargon"."""
    needs_partner: bool = False
    """It is advice only beside a word on the other side."""
    is_label: bool = False
    is_guess: bool = False
    """Not even a word on the other side makes it sure."""

    def words(self, *sides: str) -> tuple[str, ...]:
        return tuple(each.word.lower() for each in self.rulings if each.side in (sides or SIDES))


def sentences_of(paragraph: str) -> list[str]:
    # The examples in "Use a plainer word. For example, X." belong to the advice.
    text = pattern(r"""(<word_noun>)\. (?=for (?:example|instance)[,:] [\x02"'])""").sub(
        r"\1, ", straightened(paragraph)
    )
    cuts = [0, *(found.end(1) for found in _SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts) if start < end]


def advice_in(paragraph: str) -> list[Advice]:
    return [advice for sentence in sentences_of(paragraph) for advice in read_advice(sentence)]


@lru_cache(maxsize=4096)
def read_advice(sentence: str) -> tuple[Advice, ...]:
    if len(sentence) > _MAX_SENTENCE_CHARACTERS or not pattern("<cue>").search(sentence):
        return ()
    label = re.match(f"{_MARKED.pattern}:? (?=[A-Z])", sentence)
    if label and pattern("(?!<use>|<warn>|do|instead)<label>").match(label[1].rstrip(":")):
        sentence = sentence[label.end() :]
    text = with_terms_marked(sentence).rstrip(".!; ")
    text = text[1:].rstrip(".)") if text.startswith("(") and text.endswith(")") else text
    found: list[Advice] = []
    for whole in (pattern("<bracketed>").sub("", text), *pattern("<bracketed>").findall(text)):
        scope = ""
        for clause in pattern("<clause_end>").split(_with_pairs_apart(whole)):
            # "Use X for this, and Y for that" leaves out its second verb.
            is_gapped = found and found[-1].words("prefer") and clause.startswith(MARK_START)
            if advice := _read_clause(clause, scope) or (is_gapped and _read_clause(f"use {clause}", scope)):
                found.append(advice)
            scope = scope or opening_scope(clause)
    return tuple(found)


def _with_pairs_apart(text: str) -> str:
    """ "Instead of X, use Y" is one clause, and "use X, not Y, and Z, not W" is two."""
    text = pattern(r"((?:^|, )<filler>*<in_place_of> [^;]{1,100}?), (?=<filler>*<use> )").sub(r"\1 ", text)
    text = pattern("(replace <marked> with .*?<marked>),? and (?=<marked> with )").sub(r"\1; replace ", text)
    other = ",? (?:<in_place_of>|not) <marked>"
    return pattern(f"({other}),? (?:and|or) (?=<marked>{other})").sub(r"\1; use ", text)


def with_terms_marked(sentence: str) -> str:
    """Each quoted or marked term has marks of its own, with no punctuation inside them."""

    def terms(found: re.Match[str]) -> str:
        inner, before = found[1], found.string[: found.start()]
        opens_clause = not re.search(r"[\w\x03]", before) and (inner[:1].isupper() or inner.endswith(":"))
        is_prose = len(inner.split()) > _MAX_TERM_WORDS or pattern(
            r"(?:<use>|<warn>|<do_not>|<in_place_of>|<label>)(?:\b|$)"
        ).match(inner.rstrip(":"))
        if (opens_clause and is_prose) or (
            inner.lower() in ("not", "never", "don't", "do not") and not before.endswith(("use ", "say "))
        ):
            return inner
        core = inner.rstrip(" ,;:") if inner.endswith(".,") else inner.rstrip(" ,.;:")
        items = re.split(r"(, (?:or |and )?)", core)
        return (
            "".join(mark(each) if each and not at % 2 else each for at, each in enumerate(items))
            + inner[len(core) :]
        )

    text = _QUOTED.sub(lambda found: mark(plain(found[1] or found[2])), sentence)
    text = re.sub(
        f"{MARK_START}+", MARK_START, re.sub(f"{MARK_END}([.,]?){MARK_END}", rf"\1{MARK_END}", text)
    )
    text = re.sub(rf"(?<![,.;:]){MARK_END} {MARK_START}", " ", text)
    text = re.sub(rf" \(((?:or|and) {MARK_START}[^()]*)\)", r" \1", _MARKED.sub(terms, text))
    return pattern(r"(?<=\x03)(,?) \((?!<limit>|<because>|<filler>*<use> |not |never )[^()\x02]{1,80}\)").sub(
        r"\1", text
    )


def is_term(text: str, most_words: int = _MAX_TERM_WORDS) -> bool:
    """Whether it can be a word or phrase to choose, and is no example sentence or stretch of code."""
    count = len(text.split())
    is_sentence = count > 2 and re.search(r"[.!?…]$|[a-z]{2}[.:!?] ", text) is not None
    return (
        count <= most_words
        and not is_sentence
        and bool(re.fullmatch(r"(?=.*\w)[^{}<>=_\\|\[\]]{1,100}", text))
    )


def limits_of(text: str) -> tuple[str, str] | None:
    """The condition and the reason in what follows some advice. None if it is neither."""
    found = pattern("<before_reason>").search(text)
    rest, reason = (text[: found.start()], text[found.end() :]) if found else (text, "")
    rest = _trimmed(pattern("<aside>").sub("", rest))
    rest = _trimmed(pattern("^<filler>+|<closing_filler>").sub("", rest))
    return None if rest and not pattern("<limit>").match(rest) else (plain(rest), plain(reason).strip(" )"))


def _trimmed(text: str) -> str:
    text = text.lstrip(" ,(").rstrip(" ,(")
    return text.replace(")", "", 1) if text.count(")") > text.count("(") else text


def opening_scope(clause: str) -> str:
    """Like "In headlines", which holds for the rest of its sentence."""
    text = clause[_after_fillers(clause, 0) :]
    return (
        plain(text[:1].lower() + text[1:].partition(", ")[0])
        if pattern("(?!instead|rather)<limit>").match(text)
        else ""
    )


def _after_fillers(text: str, start: int) -> int:
    found = pattern("(?:(?!<do_not>)<filler>)*").match(text, start)
    return found.end() if found else start


def _read_clause(clause: str, scope: str) -> Advice | None:
    first = _after_fillers(clause, 0)
    starts = [(first, scope)]
    if opening_scope(clause):
        breaks = pattern(r", |(?<!\bto)(?<!\byou)(?<!\bwe) (?=we |use |don't |do not |avoid )").finditer(
            clause, first
        )
        starts += [
            (_after_fillers(clause, each.end()), plain(clause[first : each.start()])) for each in breaks
        ]
    elif comma := re.match(r"[^\x02,]{1,80}, (?=so )", clause):
        starts.append((_after_fillers(clause, comma.end()), scope))
    for start, before in starts:
        before = "" if pattern("<because>").match(before) else before[:1].lower() + before[1:]
        for wording in wordings():
            if (found := _match(wording, clause, start)) and (advice := _advice(wording, *found, before)):
                return advice
    return None


def _match(wording: Wording, clause: str, position: int) -> tuple[dict[str, str], str] | None:
    """The parts that a wording names, and the rest of the clause."""
    parts: dict[str, str] = {}
    for part in wording.parts:
        if not (found := part.match(clause, position)):
            return None
        parts |= {name: text for name, text in found.groupdict().items() if text}
        position = found.end()
    return (parts, clause[position:]) if not clause[position : position + 1].isalnum() else None


def _advice(wording: Wording, parts: dict[str, str], rest: str, before: str) -> Advice | None:
    terms = [(term, side) for side in SIDES for term in _terms(parts.get(side, ""))]
    is_bare = any(MARK_START not in parts[side] for side in SIDES if side in parts)
    limits = limits_of(rest)
    if not all(is_term(term) and not pattern("<example>").match(term) for term, _ in terms):
        return None
    if is_bare:
        if limits is None or any(pattern("<craft>").search(term) for term, _ in terms):
            return None
        # These run on as prose: "Avoid words like these in titles", "Avoid shouting at people".
        is_listed = wording.named and "prefer" not in parts and not wording.label
        if limits[0] and (is_listed or terms[0][0].endswith("ing")):
            return None
    # An offer that runs on in some other way does no harm, if a word was warned of before it.
    is_loose_offer = limits is None and all(side == "prefer" for _, side in terms) and not wording.heading
    condition, reason = limits or ("" if is_loose_offer else plain(rest).strip(" ,"), "")
    about = plain(parts.get("about", "")).strip(" ,")
    is_limit = pattern("(?!<because>)<limit>").match(about)
    of = parts.get("of", "it")
    conditions = (
        before,
        wording.condition,
        "" if of in ("it", "them") else f"of {of}",
        parts.get("scope", ""),
        about if is_limit else "",
        condition,
    )
    condition = ", ".join(filter(None, (plain(_trimmed(each)) for each in conditions)))
    reason = reason or ("" if is_limit else about)
    if wording.heading:
        terms.append((PRONOUN if "it" in parts else HEADING, wording.heading))
    return Advice(
        tuple(Ruling(term, side, condition, reason) for term, side in terms),
        is_sure=wording.named or "as_word" in parts or not is_bare,
        needs_partner=wording.weak or is_loose_offer,
        is_label=wording.label,
        is_guess=limits is None and not is_loose_offer,
    )


def _terms(listed: str) -> Iterator[str]:
    terms = _MARKED.findall(listed) or re.split(r",? (?:or|and|nor) |,| / ", listed)
    return (re.sub(r" \([A-Z]+\)$", "", term.strip()) for term in terms if term.strip())


def with_words(advice: Advice, unnamed: dict[str, tuple[str, ...]]) -> Advice:
    """With real words in place of ``HEADING`` and ``PRONOUN``."""
    rulings = (
        replace(each, word=word) for each in advice.rulings for word in unnamed.get(each.word, [each.word])
    )
    return replace(advice, rulings=tuple(rulings))


def as_part_of_speech(name: str) -> str:
    return f"as {'an' if name.startswith('a') else 'a'} {name}"
