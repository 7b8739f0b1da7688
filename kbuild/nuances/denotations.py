"""What a clause may say that its words denote, imply or suggest. ``judge`` keeps the real statements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kbuild.model import DistinctionClass, Frequency, Strength
from kbuild.nuances.clauses import Clause, Predicate
from kbuild.nuances.grammar import Grammar
from kbuild.nuances.modality import frequency_of, strength_of
from kbuild.nuances.patterns import Match, Span
from kbuild.nuances.remarks import Remark
from kbuild.nuances.tokens import Tag

MAX_PHRASE_WORDS = 14
# A phrase is not cut shorter than this, and one that is shorter may go on past "and" or "which".
_FULL_PHRASE_WORDS = 7
_REMARK_OPENS = 3
_LONG_BRACKET = 20
_DANGLING = (Tag.PUNCTUATION, Tag.CONJUNCTION, Tag.SUBORDINATOR)
_BEFORE_A_REMARK = (Tag.DETERMINER, Tag.ADVERB, Tag.ADJECTIVE, Tag.CONJUNCTION, Tag.PREPOSITION)
_ELLIPTICAL = ("ellipsis", "adverb", "denial", "contrast")


class Lead(NamedTuple):
    """What comes before a phrase: verbs, adverbs, and remarks on the word's tone."""

    end: int
    kind: DistinctionClass | None = None
    cue: str = ""
    after_tone: bool = False


class Candidate(NamedTuple):
    clause: Clause
    predicate: Predicate
    lead: Lead
    kind: DistinctionClass
    frequency: Frequency
    strength: Strength
    phrase: Span
    longer_phrase: Span
    """The phrase if the next predicate proves to be no statement, but only its tail."""
    has_remark: bool
    about_words: bool

    @property
    def shape(self) -> str:
        return _shape(self.clause, self.predicate)


def find_candidates(
    grammar: Grammar, clause: Clause, remarks: Sequence[Remark], previous: Candidate | None
) -> Iterator[Candidate]:
    """One for each predicate that has a phrase. ``previous`` lends its verb to a clause without one."""
    for predicate in clause.predicates if clause.frame.has_phrase else ():
        lender = previous if previous and previous.clause.sentence is clause.sentence else None
        if candidate := _candidate(grammar, clause, predicate, remarks, lender):
            previous = candidate
            yield candidate


def _shape(clause: Clause, predicate: Predicate) -> str:
    return clause.frame.name if predicate.link == "first" else predicate.link


def _candidate(
    grammar: Grammar,
    clause: Clause,
    predicate: Predicate,
    remarks: Sequence[Remark],
    lender: Candidate | None,
) -> Candidate | None:
    start, end = predicate.span
    if lender and grammar.patterns["pro_verb"].match(clause.code, start, end):
        # "A implies haste, while B does not."
        frequency = frequency_of(grammar, clause, predicate.span)
        return lender._replace(clause=clause, frequency=frequency, longer_phrase=lender.phrase)
    lead = Lead(start) if "phrase" in clause.parts else _read_lead(grammar, clause, predicate.span, remarks)
    if lender and not lead.cue and _shape(clause, predicate) in _ELLIPTICAL:
        lead = _borrowed(clause, lead, lender)
    phrase = _phrase(grammar, clause, Span(lead.end, end))
    inside = [remark for remark in remarks if phrase.start <= remark.span.start < phrase.end]
    # What is left of "is seen as rude" or "has a note of contempt" is the remark itself.
    if phrase.start >= phrase.end or any(
        each.span.start - phrase.start < _REMARK_OPENS or each.cue.list == "nouns" for each in inside
    ):
        return None
    modal = _modal_spans(clause, predicate, lead)
    fixed = clause.frame.kind if predicate.link == "first" else None
    opening = Span(phrase.start, min(phrase.end, phrase.start + _FULL_PHRASE_WORDS - 1))
    return Candidate(
        clause,
        predicate,
        lead,
        kind=fixed or lead.kind or DistinctionClass.DENOTATION,
        frequency=frequency_of(grammar, clause, *modal),
        strength=Strength.MEDIUM if lead.after_tone else strength_of(grammar, clause, modal[0]),
        phrase=phrase,
        longer_phrase=_with_tail(grammar, clause, phrase, remarks) if phrase.end == end else phrase,
        has_remark=bool(inside),
        about_words=bool(grammar.patterns["about_words"].search(clause.code, *opening)),
    )


def _modal_spans(clause: Clause, predicate: Predicate, lead: Lead) -> list[Span]:
    """Where the adverbs and modals of a statement stand."""
    if "phrase" in clause.parts:
        return [Span(predicate.span.end, clause.subject.start)]
    spans = [Span(predicate.span.start, lead.end)]
    if _shape(clause, predicate) in ("usage", "instruction", "condition"):
        spans.append(Span(clause.span.start, clause.subject.start))
    return spans


def _with_tail(grammar: Grammar, clause: Clause, phrase: Span, remarks: Sequence[Remark]) -> Span:
    """A short phrase run on through the next predicate, unless that plainly says something else."""
    tail = next((each for each in clause.predicates if each.span.start >= phrase.end), None)
    if not tail or phrase.end - phrase.start >= _FULL_PHRASE_WORDS:
        return phrase
    new_verb = tail.link == "verb" and clause.sentence.tokens[phrase.end].text == ","
    if new_verb or any(phrase.end <= remark.span.start < tail.span.end for remark in remarks):
        return phrase
    return _phrase(grammar, clause, Span(phrase.start, tail.span.end))


def _borrowed(clause: Clause, lead: Lead, lender: Candidate) -> Lead:
    """In "A refers to x; B to y", B has the verb of A, and the "to" is no part of its phrase."""
    repeated = lender.lead.cue.split()[-1:] == [clause.words_in(Span(lead.end, lead.end + 1))]
    return lead._replace(end=lead.end + repeated, kind=lender.kind, cue=lender.lead.cue if repeated else "")


def _read_lead(grammar: Grammar, clause: Clause, span: Span, remarks: Sequence[Remark]) -> Lead:
    lead = Lead(span.start)
    while lead.end < span.end:
        step = grammar.patterns["lead"].match(clause.code, lead.end, span.end)
        remark = next((each for each in remarks if lead.end <= each.span.start < span.end), None)
        if remark and not (step and "head" in step.parts) and _leads_to(clause, lead.end, remark):
            rest = grammar.patterns["after_tone"].match(clause.code, remark.span.end, span.end)
            # The rest of "is offensive outside medicine" only limits the remark.
            end = rest.end if rest else remark.span.end if lead.cue else span.end
            lead = lead._replace(end=end, after_tone=True)
        elif (clause.frame.of_things or lead.cue) and grammar.patterns["denial_in_phrase"].match(
            clause.code, lead.end, span.end
        ):
            # "One is X who is not afraid" says what X means, and denies nothing.
            break
        elif not step or (lead.cue and not lead.after_tone and not _may_follow_a_cue(clause, step)):
            break
        elif signal := step.parts.get("cue") or step.parts.get("ideas"):
            rest = grammar.patterns["after_cue"].match(clause.code, step.end, span.end)
            kind = _class_of(grammar, clause, step, signal, lead.kind)
            lead = lead._replace(end=rest.end if rest else step.end, kind=kind, cue=clause.words_in(signal))
        else:
            lead = lead._replace(end=step.end, after_tone=lead.after_tone or "head" in step.parts)
    return lead


def _may_follow_a_cue(clause: Clause, step: Match) -> bool:
    """A second cue counts in "is used to denote", but starts the phrase in "denotes respect"."""
    if "cue" in step.parts:
        return clause.sentence.tokens[step.start - 1].text in ("to", "as") or step.end - step.start > 2
    return "head" not in step.parts


def _leads_to(clause: Clause, at: int, remark: Remark) -> bool:
    between = clause.tokens_in(Span(at, remark.span.start))
    light = (
        token.tag in _BEFORE_A_REMARK or token.text in ("has", "have", "term", "word") for token in between
    )
    return len(between) <= 6 and all(light)


def _class_of(
    grammar: Grammar, clause: Clause, step: Match, signal: Span, so_far: DistinctionClass | None
) -> DistinctionClass:
    if "ideas" not in step.parts:
        kinds = (kind for kind, verbs in grammar.verbs.items() if verbs.match(clause.code, *signal))
        return next(kinds, DistinctionClass.DENOTATION)
    hinted = any(token.text in grammar.cues["ideas.suggestion"] for token in clause.tokens_in(signal))
    return DistinctionClass.SUGGESTION if hinted or so_far == "suggestion" else DistinctionClass.IMPLICATION


def _phrase(grammar: Grammar, clause: Clause, span: Span) -> Span:
    """Up to the first example, and cut at a pause if that is too long."""
    tokens = clause.sentence.tokens
    stop = grammar.patterns["phrase_end"].search(clause.code, span.start + 1, span.end)
    end = stop.start if stop else span.end
    # A bracket leaves no token, only a hole between two.
    holes = (
        at
        for at in range(span.start + _FULL_PHRASE_WORDS // 2, end)
        if tokens[at].start - tokens[at - 1].end > _LONG_BRACKET
    )
    end = next(holes, end)
    words = [at for at in range(span.start, end) if tokens[at].tag is not Tag.PUNCTUATION]
    if len(words) > MAX_PHRASE_WORDS:
        first, last = words[_FULL_PHRASE_WORDS - 1] + 1, words[MAX_PHRASE_WORDS]
        pauses = grammar.patterns["phrase_pause"].find_all(clause.code, first, last + 1)
        commas = [pause for pause in pauses if tokens[pause.start].tag is Tag.PUNCTUATION]
        end = (commas or pauses)[-1].start if pauses else last
    while end > span.start and (
        tokens[end - 1].tag in _DANGLING or tokens[end - 1].text in ("a", "an", "the")
    ):
        end -= 1
    return Span(span.start, end)
