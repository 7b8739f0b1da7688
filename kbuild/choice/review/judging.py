"""Whether a word is at fault where it stands, and why."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kbuild.choice.notes import in_words
from kbuild.choice.review.editors import Editors, setting
from kbuild.choice.review.glossary import Advice, Glossary, Sense
from kbuild.choice.review.reading import (
    LEANING,
    LOADED,
    Span,
    chances,
    is_in_a_plain_pair,
    is_used_as,
    is_very_common,
    stands_out,
)
from kbuild.choice.wishes import BASES, Wishes

_LIKELY = 0.6
"""How sure it must be that a sense at fault is the one meant."""
_OFTEN_REMOVED = 0.26
_EXPLAINS = 0.4
_POSSIBLE = 0.08
"""With less chance than this before its sentence is read, a sense is not looked into."""
_MARKED_STYLE = 40

_SCALES = {"formal": "formality", "forceful": "force", "concrete": "concreteness"}
_SCALES |= {"florid": "floridity", "familiar": "familiarity"}
# The signs of the attitudes that each wish is against.
_AGAINST = {
    "least loaded": {-1, 1},
    "least pejorative": {-1},
    "most favorable": {-1},
    "least favorable": {1},
    "most pejorative": {1},
    "most loaded": set(),
}
_USAGES = {"dated": "is dated or hurtful", "disputed": "is a disputed term"}
# Between these a noun is part of a preposition, as in "by virtue of".
_PREPOSITIONS = {("by", "of"), ("in", "of")}
_SPELLING_NAMED = re.compile('when written "(.+)"')
_POS_NAMED = re.compile(r"(except )?(?:when used |if used )?as an? (?:(n)oun|(v)erb|(a)djective|adve(r)b)")


class Fault(NamedTuple):
    sense: Sense
    complaint: str
    """What follows the word in a sentence of reason."""
    basis: str
    evidence: str
    is_of_style: bool = False
    is_advice: bool = False
    is_of_capitals: bool = False


def with_attitude(wishes: Wishes) -> Wishes:
    """A review is against loaded words, unless another attitude is wished for."""
    names = [name for name in wishes.names if name != "nothing"]
    return wishes._replace(names=(*names, *([] if _AGAINST.keys() & names else ["least loaded"])))


class _Suspicion(NamedTuple):
    """What can be known of a word before its sentence is read. Each list has a value for each sense."""

    advice: list[tuple[Sense, Advice]]
    faults: list[Fault | None]
    may_be_opinion: list[bool]


class Judge:
    def __init__(self, glossary: Glossary, editors: Editors, wishes: Wishes) -> None:
        self._glossary, self._editors = glossary, editors
        self._bases = BASES[BASES.index(wishes.basis) :]
        self._against = {sign for name in wishes.names for sign in _AGAINST.get(name, ())}
        self._styles = [
            (_SCALES[quality], 1 if end == "least" else -1)
            for end, quality in map(str.split, wishes.names)
            if quality in _SCALES
        ]
        self._suspicions: dict[str, _Suspicion | None] = {}

    def fault(self, span: Span, words: list[str], as_written: list[str]) -> Fault | None:
        """The user's guide comes first, then the knowledge base's scores, then Wikipedia's editors."""
        if span.form not in self._suspicions:
            self._suspicions[span.form] = self._suspicion(span)
        if not (suspicion := self._suspicions[span.form]):
            return None
        for sense, advice in suspicion.advice:
            if _holds(advice.condition or "", span, words, as_written):
                return _discouraged(sense, advice)
        if (neighbours := span.neighbours(words)) in _PREPOSITIONS:
            return None
        shares = chances(span, words)
        if _total(shares, [bool(fault) for fault in suspicion.faults]) >= _LIKELY:
            found = [(share, fault) for share, fault in zip(shares, suspicion.faults, strict=True) if fault]
            return max(found, key=lambda each: each[0])[1]
        if _total(shares, suspicion.may_be_opinion) < 1 / 2:
            return None
        place = setting(*neighbours)
        rates = [
            (share * self._editors.removal_rate(span.form, sense, place), sense)
            for share, sense, may_be in zip(shares, span.senses, suspicion.may_be_opinion, strict=True)
            if may_be and not is_in_a_plain_pair(sense, *neighbours)
        ]
        if sum(rate for rate, _ in rates) < _OFTEN_REMOVED:
            return None
        return self._often_removed(span.form, max(rates, key=lambda each: each[0])[1])

    def is_acceptable(self, form: str, sense: Sense, senses_of_word: Sequence[Sense]) -> bool:
        """Whether a word may be offered in this sense."""
        if any(not advice.condition for _, advice in _advice(senses_of_word, "discouraged")):
            return False
        rate = self._may_be_opinion(form, sense) and self._editors.removal_rate(form, sense, ["before_noun"])
        return _is_preferred(senses_of_word) or (not self._fault_of(sense) and rate < 2 * _OFTEN_REMOVED)

    def _suspicion(self, span: Span) -> _Suspicion | None:
        if not (self._styles or self._editors.record(span.form).removed or any(map(stands_out, span.senses))):
            return None
        against = list(_advice(span.senses, "discouraged"))
        if not against and _is_preferred(span.senses):
            return None
        faults = [self._fault_of(sense) for sense in span.senses]
        # A word's most loaded common senses explain the edits, which then say nothing of its plainer ones.
        kinds = [bool(fault) for fault in faults], [*map(stands_out, span.senses)]
        blamed = next(
            (each for each in kinds if _total(span.priors, each) >= _EXPLAINS), [True] * len(faults)
        )
        opinions = [
            is_blamed and self._may_be_opinion(span.form, sense)
            for sense, is_blamed in zip(span.senses, blamed, strict=True)
        ]
        chance = _total(
            span.priors, [bool(fault) or each for fault, each in zip(faults, opinions, strict=True)]
        )
        return _Suspicion(against, faults, opinions) if against or chance >= _POSSIBLE else None

    def _may_be_opinion(self, form: str, sense: Sense) -> bool:
        """Editors also quarrel over names and facts, and trim words such as "only". That is not marked."""
        if "inferred" not in self._bases or sense.usage == "group" or sense.is_stated or _is_name(sense):
            return False
        attitude = sense.score("attitude")
        if abs(attitude) >= LEANING:
            return _sign(attitude) in self._against
        is_on_record = self._editors.record(form).objections >= (1 if sense.pos in "ar" else 2)
        return is_on_record and len(self._against) == 2 and not is_very_common(form)

    def _fault_of(self, sense: Sense) -> Fault | None:
        if sense.usage == "group":
            return None
        for dimension, complaint in self._complaints(sense):
            basis, evidence = self._glossary.evidence(sense, dimension)
            if basis in self._bases or (basis == "none" and "inferred" in self._bases):
                remark = f". {sense.remark.rstrip('.')}" if sense.remark and dimension == "attitude" else ""
                return Fault(sense, complaint + remark, basis, evidence, dimension != "attitude")
        return None

    def _complaints(self, sense: Sense) -> Iterator[tuple[str, str]]:
        attitude = sense.score("attitude")
        if sense.offensive or attitude == -100:  # Exports of format 1 have no other flag.
            yield "attitude", "is offensive"
        elif sense.usage == "dated" or (sense.usage and not _is_name(sense)):
            if -1 in self._against:
                yield "attitude", _USAGES[sense.usage]
        elif _is_name(sense) and not sense.is_stated:
            return
        elif abs(attitude) >= (LEANING if sense.is_stated else LOADED) and _sign(attitude) in self._against:
            yield "attitude", f"is {in_words('attitude', attitude)}{_meaning(sense)}"
        for dimension, sign in self._styles:
            if sign * sense.score(dimension) >= _MARKED_STYLE:
                yield dimension, f"is {in_words(dimension, sense.score(dimension))}{_meaning(sense)}"

    def _often_removed(self, form: str, sense: Sense) -> Fault:
        record, attitude = self._editors.record(form), sense.score("attitude")
        verb = "can read as opinion" if abs(attitude) < LEANING else "can read as blame"
        complaint = ("can read as praise" if attitude >= LEANING else verb) + _meaning(sense)
        if not record.removed:
            return Fault(sense, complaint, *self._glossary.evidence(sense, "attitude"))
        evidence = f"Wikipedia's editors removed it from {record.removed} of {record.seen} biased sentences"
        return Fault(sense, complaint, "inferred", evidence)


def _advice(senses: Sequence[Sense], kind: str) -> Iterator[tuple[Sense, Advice]]:
    given = ((sense, Advice(*fields)) for sense in senses for fields in sense.advice)
    return ((sense, advice) for sense, advice in given if advice.kind == kind)


def _holds(condition: str, span: Span, words: list[str], as_written: list[str]) -> bool:
    """A condition that cannot be tested is left to the writer."""
    if named := _SPELLING_NAMED.fullmatch(condition):
        return named[1].replace(" ", "") == "".join(as_written[span.start : span.end])
    if named := _POS_NAMED.fullmatch(condition.lower()):
        return is_used_as(named[named.lastindex or 0], span, words) != bool(named[1])
    return True


def _is_preferred(senses: Sequence[Sense]) -> bool:
    return any(not advice.condition for _, advice in _advice(senses, "preferred"))


def _discouraged(sense: Sense, advice: Advice) -> Fault:
    complaint = f"is discouraged {advice.condition or 'by your guide'}"
    why = f": {advice.reason.rstrip('.')}" if advice.reason else ""
    evidence = f"discouraged ({advice.source}, {advice.place})"
    return Fault(
        sense,
        complaint + why,
        "stated",
        evidence,
        is_advice=True,
        is_of_capitals=bool(_SPELLING_NAMED.fullmatch(advice.condition or "")),
    )


def _meaning(sense: Sense) -> str:
    return f" in the sense “{sense.definition}”" if sense.definition else ""


def _is_name(sense: Sense) -> bool:
    return sense.spelling != sense.word


def _sign(score: int) -> int:
    return 1 if score > 0 else -1


def _total(shares: Sequence[float], values: Sequence[float]) -> float:
    return sum(share * value for share, value in zip(shares, values, strict=True))
