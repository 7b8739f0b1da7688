"""Remarks on attitude and style as distinctions, with comparisons and negation resolved to levels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from kbuild.model import Distinction, DistinctionClass, Frequency, Strength
from kbuild.nuances.clauses import Clause
from kbuild.nuances.coreference import Discourse, Words, mentioned
from kbuild.nuances.grammar import Grammar
from kbuild.nuances.modality import frequency_of, strength_of
from kbuild.nuances.patterns import Span
from kbuild.nuances.remarks import Remark

_POLES = {DistinctionClass.PEJORATIVE, DistinctionClass.FAVORABLE}
_STRENGTH_OF_DEGREE = {
    "more": Strength.HIGH,
    "most": Strength.HIGH,
    "less": Strength.LOW,
    "least": Strength.LOW,
}
_REACH_OF_AN_ADVERB = 3


class ToneReader:
    """Reads the clauses of one entry, in their order."""

    def __init__(self, grammar: Grammar, discourse: Discourse) -> None:
        self._grammar = grammar
        self._discourse = discourse
        self._latest: list[Distinction] = []
        self._attitudes: dict[str, DistinctionClass] = {}
        self._rows: list[tuple[int, Distinction]] = []
        self._implied: set[Distinction] = set()

    @property
    def has_met_attitude(self) -> bool:
        return bool(self._attitudes)

    def read(self, clause: Clause, remarks: Sequence[Remark]) -> None:
        rows = list(self._stated(clause, remarks)) or list(self._carried_over(clause))
        if rows or clause.frame.name not in ("relative", "continuation"):
            self._latest = [row for row in rows if row.word in clause.words]
        self._attitudes |= {row.word: row.kind for row in rows if row.kind.is_attitude}
        place = clause.sentence.tokens[clause.span.start].start
        self._rows += ((place, replace(row, sentence=clause.sentence.text)) for row in rows)

    def rows(self) -> list[tuple[int, Distinction]]:
        """Each with its place in the text. A word's own level overrules that of "the others"."""
        placed = [(place, row, replace(row, sentence="") in self._implied) for place, row in self._rows]
        own = {(row.word, row.kind) for _, row, is_implied in placed if not is_implied}
        return [
            (place, row)
            for place, row, is_implied in placed
            if not is_implied or (row.word, row.kind) not in own
        ]

    def _stated(self, clause: Clause, remarks: Sequence[Remark]) -> Iterator[Distinction]:
        mixed = self._good_or_bad(clause, remarks)
        neutral = any(remark.cue.kind is DistinctionClass.NEUTRAL for remark in remarks)
        if mixed:
            yield from _neutral(clause.words)
        for remark, following in zip(remarks, [*remarks[1:], None], strict=False):
            frequency = frequency_of(self._grammar, clause, remark.scope)
            # "The common legal term" is not a common term, and "neutral, not approving" says one thing.
            overruled = (
                following
                and following.cue.kind is remark.cue.kind
                and following.span.start == remark.span.start + 1
            )
            if (
                remark not in mixed
                and not overruled
                and not (neutral and remark.cue.kind in _POLES and frequency is not Frequency.SOMETIMES)
            ):
                rule = self._attitude if remark.cue.kind.is_attitude else self._style
                yield from rule(clause, remark, frequency)

    def _carried_over(self, clause: Clause) -> Iterator[Distinction]:
        """As in "A is used in a bad sense, B often so" and "A is offensive; prefer B"."""
        if clause.frame.name == "recommendation":
            if any(row.kind is DistinctionClass.PEJORATIVE for row in self._latest):
                yield from _neutral(clause.words)
        elif self._grammar.patterns["likewise"].match(clause.code, *clause.predicates[0].span):
            frequency = frequency_of(self._grammar, clause, clause.predicates[0].span)
            for row in self._latest if frequency is not Frequency.NEVER else ():
                yield from (
                    replace(row, word=word, frequency=row.frequency and frequency) for word in clause.words
                )

    def _good_or_bad(self, clause: Clause, remarks: Sequence[Remark]) -> list[Remark]:
        either = self._grammar.patterns["either_attitude"]
        for first, second in pairwise(remarks):
            are_opposed = {first.cue.kind, second.cue.kind} == _POLES
            if are_opposed and either.match(clause.code, first.span.start + 1, second.span.start):
                return [first, second]
        return []

    def _attitude(self, clause: Clause, remark: Remark, frequency: Frequency) -> Iterator[Distinction]:
        kind, degree = remark.cue.kind, self._degree(clause, remark)
        if degree == "less" and frequency is Frequency.NEVER:
            frequency = Frequency.USUALLY
        is_bygone = self._grammar.patterns["bygone"].search(clause.code, *remark.scope)
        if is_bygone and frequency is not Frequency.NEVER:
            frequency = Frequency.SELDOM
        if frequency is Frequency.NEVER and kind is DistinctionClass.PEJORATIVE:
            yield from _neutral(clause.words)
            return
        strength = _STRENGTH_OF_DEGREE.get(degree) or strength_of(self._grammar, clause, _just_before(remark))
        yield from (
            Distinction(word, kind, frequency, strength if kind in _POLES else Strength.MEDIUM)
            for word in clause.words
        )
        if degree in ("more", "less") and kind is DistinctionClass.PEJORATIVE:
            # "A is more insulting than B" makes B insulting too, unless the entry has said otherwise.
            others = (word for word in self._compared_with(clause, remark) if word not in self._attitudes)
            yield from (Distinction(word, kind, Frequency.USUALLY) for word in others)

    def _style(self, clause: Clause, remark: Remark, frequency: Frequency) -> Iterator[Distinction]:
        degree, level = self._degree(clause, remark), Strength(remark.cue.section.partition("-")[2])
        own, theirs = level, Strength.MEDIUM
        denied = frequency in (Frequency.NEVER, Frequency.SELDOM)
        if degree == "more" and denied:
            return
        if degree in ("less", "least") or denied:
            # "Less formal" is low in formality, but "less abstract" only reaches the middle.
            own, theirs = (Strength.LOW, theirs) if level is Strength.HIGH else (Strength.MEDIUM, level)
        yield from (Distinction(word, remark.cue.kind, None, own) for word in clause.words)
        if degree in ("more", "less"):
            others = [
                Distinction(word, remark.cue.kind, None, theirs)
                for word in self._compared_with(clause, remark)
            ]
            self._implied.update(row for row in others if row.word not in mentioned(clause.sentence.tokens))
            yield from others

    def _degree(self, clause: Clause, remark: Remark) -> str:
        """One of "more", "most", "less", "least", or nothing. The nearest word of degree counts."""
        near = _just_before(remark)
        found = [
            (match.end, match.end - match.start, degree)
            for degree, pattern in self._grammar.degrees.items()
            for match in pattern.find_all(clause.code, *near)
        ]
        return remark.cue.degree or (max(found)[2] if found else "")

    def _compared_with(self, clause: Clause, remark: Remark) -> Words:
        tokens = clause.sentence.tokens
        if found := self._grammar.patterns["comparison"].match(
            clause.code, remark.span.start + 1, clause.span.end
        ):
            named = clause.tokens_in(found.parts["others"])
            others = mentioned(named) or self._discourse.resolve(named, apart_from=clause.words)
            return tuple(word for word in others if word and word not in clause.words)
        # In "A is the milder, B the stronger word", each has its own level.
        if (
            self._grammar.patterns["counterpart"].match(clause.code, clause.span.end, len(tokens))
            or clause.frame.name == "ellipsis"
        ):
            return ()
        return self._discourse.companions(clause.words, mentioned(tokens[: remark.span.start]))


def _just_before(remark: Remark) -> Span:
    return Span(max(remark.scope.start, remark.scope.end - _REACH_OF_AN_ADVERB), remark.scope.end)


def _neutral(words: Words) -> Iterator[Distinction]:
    return (Distinction(word, DistinctionClass.NEUTRAL, Frequency.USUALLY) for word in words)
