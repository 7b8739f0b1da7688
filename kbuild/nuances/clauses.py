"""Sentences cut into clauses, each with the near-synonyms that it is about and the things that it says."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kbuild.nuances.coreference import Discourse, Words, mentioned
from kbuild.nuances.grammar import Frame, Grammar
from kbuild.nuances.patterns import Match, Span
from kbuild.nuances.sentences import Sentence
from kbuild.nuances.tokens import Token

# Far above any real clause; it keeps the work on endless text in proportion to its length.
_MAX_CLAUSE_TOKENS = 150
_SAME_IS_TRUE_TOKENS = 15
_NOTHING = Span(0, 0)


class Predicate(NamedTuple):
    span: Span
    link: str
    """How it joins the one before it: a part of the pattern ``predicate_break``, or "first"."""


@dataclass(frozen=True, slots=True)
class Clause:
    sentence: Sentence
    code: str
    """The sentence as patterns read it."""
    span: Span
    frame: Frame
    parts: dict[str, Span]
    words: Words
    """The near-synonyms that the clause is about."""
    named: bool
    """Whether the subject is the bare word ("X is") and not a thing that it names ("an X is")."""
    predicates: tuple[Predicate, ...]

    @property
    def subject(self) -> Span:
        return self.parts.get("subject") or self.part("referring")

    def part(self, name: str) -> Span:
        return self.parts.get(name, _NOTHING)

    def tokens_in(self, span: Span) -> list[Token]:
        return self.sentence.tokens[span.start : span.end]

    def words_in(self, span: Span) -> str:
        return " ".join(token.text for token in self.tokens_in(span))


def read_clauses(grammar: Grammar, sentence: Sentence, discourse: Discourse) -> Iterator[Clause]:
    """Each clause that is about a near-synonym. ``discourse`` is up to date as each is yielded."""
    code = grammar.encode(sentence.tokens)
    start, size = 0, len(sentence.tokens)
    while start < size:
        limit = min(size, start + _MAX_CLAUSE_TOKENS)
        if start and grammar.patterns["example"].match(code, start, limit):
            start = _segment_end(grammar, code, start, limit) + 1
            continue
        frame, match, stop = _frame(grammar, code, start, limit)
        body = match.end if match else start
        # A break needs a word of the statement before it, unless the statement came first.
        pause = grammar.patterns["clause_break"].search(
            code, body + (not match or "phrase" not in match.parts), stop
        )
        end = pause.parts.get("kept", Span(0, pause.start)).end if pause else stop
        if frame and match and (clause := _clause(grammar, sentence, code, frame, match, end, discourse)):
            yield clause
        elif not start and not (match and match.parts):
            # Whatever the sentence says, its "it" now means the word that it opened with.
            discourse.follow(mentioned(sentence.tokens[:stop])[:1] or discourse.subject)
        start = pause.end if pause else stop + 1


def _frame(grammar: Grammar, code: str, start: int, limit: int) -> tuple[Frame | None, Match | None, int]:
    """The frame that fits at ``start``, its match, and the next semicolon or colon after that."""
    stop = _segment_end(grammar, code, start, limit)
    for frame in grammar.frames:
        # A gloss reads its colon as "means", but only where it opens the sentence.
        end = min(stop + 1, limit) if frame.name == "gloss" and not start else stop
        if match := frame.pattern.match(code, start, end):
            return frame, match, _segment_end(grammar, code, match.end, limit)
    return None, None, stop


def _segment_end(grammar: Grammar, code: str, start: int, limit: int) -> int:
    found = grammar.patterns["segment_break"].search(code, start, limit)
    return found.start if found else limit


def _clause(
    grammar: Grammar,
    sentence: Sentence,
    code: str,
    frame: Frame,
    match: Match,
    end: int,
    discourse: Discourse,
) -> Clause | None:
    subject = match.parts.get("subject") or match.parts.get("referring")
    tokens = sentence.tokens[slice(*subject)] if subject else []
    if frame.name == "relative":
        words = mentioned(sentence.tokens[max(0, match.start - 2) : match.start])
    elif not subject:
        words = discourse.subject if match.start else ()
    elif "subject" in match.parts and (words := mentioned(tokens)):
        if not sentence.is_label:
            discourse.note(words, mentioned(sentence.tokens[match.end : end]))
    else:
        words = discourse.resolve(tokens)
        discourse.follow(words)
    words = _adjusted(grammar, sentence, code, Span(subject.end, end), words) if subject else words
    if not any(words):
        return None
    if tokens and tokens[0].text not in ("it", "its", "they") and frame.name != "ellipsis":
        discourse.named = _is_named(grammar, code, frame, match)
    named = discourse.named or frame.name == "relative"
    if "phrase" in match.parts:
        predicates: tuple[Predicate, ...] = (Predicate(match.parts["phrase"], "first"),)
    else:
        predicates = tuple(_predicates(grammar, code, match.end, end))
    span = Span(match.start, end)
    return Clause(sentence, code, span, frame, match.parts, tuple(filter(None, words)), named, predicates)


def _is_named(grammar: Grammar, code: str, frame: Frame, match: Match) -> bool:
    subject = match.parts.get("subject") or match.parts["referring"]
    bare = grammar.patterns["named"].match(code, *subject)
    return bool(
        bare
        and not frame.of_things
        and grammar.patterns["about_the_word"].match(code, *match.parts.get("gap", _NOTHING))
    )


def _adjusted(grammar: Grammar, sentence: Sentence, code: str, rest: Span, words: Words) -> Words:
    """Take in the Y of "X, like Y, implies", and leave out that of "all are formal, except Y"."""
    # Patterns see nothing before the start of a string, so "^" needs one of its own.
    tail = code[2 * rest.start : 2 * (rest.end + _SAME_IS_TRUE_TOKENS)]
    alike = grammar.patterns["also_subject"].search(tail, 0, len(tail))
    if alike and rest.start + alike.start <= rest.end:
        others = mentioned(sentence.tokens[rest.start + alike.start : rest.start + alike.end])
        words += tuple(word for word in others if word not in words)
    if len(words) > 1 and (exception := grammar.patterns["exception"].search(code, *rest)):
        excepted = mentioned(sentence.tokens[exception.start : exception.end])
        words = tuple(word for word in words if word not in excepted)
    return words


def _predicates(grammar: Grammar, code: str, start: int, end: int) -> Iterator[Predicate]:
    link = "first"
    for pause in grammar.patterns["predicate_break"].find_all(code, start, end):
        if pause.start > start:
            yield Predicate(Span(start, pause.start), link)
        start, link = pause.end, next(iter(pause.parts), "idea")
    if start < end or link == "first":
        yield Predicate(Span(start, end), link)
