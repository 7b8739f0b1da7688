"""Reviewing a draft: `prose` finds its sentences, `reading` their senses, `judging` the faults."""

from dataclasses import dataclass

from kbuild.choice.review.editors import wikipedia_editors
from kbuild.choice.review.finding import Finding, findings
from kbuild.choice.review.glossary import Glossary
from kbuild.choice.review.judging import Judge, with_attitude
from kbuild.choice.review.prose import MARKUPS, Prose
from kbuild.choice.review.reading import Reader
from kbuild.choice.review.replacing import replacements, with_deletion
from kbuild.choice.wishes import Wishes
from kbuild.errors import KbuildError
from kbuild.store.results import Store

MAX_TEXT_LENGTH = 10 * 2**20

_CONTEXT_LENGTH = 1000


@dataclass(frozen=True, slots=True)
class Mark:
    """A word or phrase to think again about."""

    file: str
    line: int
    column: int
    """In characters. Lines and columns count from 1."""
    text: str
    """As it stands in the source."""
    reason: str
    suggestions: list[str]
    """Best first, each as it would stand in the sentence. "delete" means to leave the word out."""
    basis: str
    evidence: str


class Reviewer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._glossary = Glossary(store)
        self._reader = Reader(self._glossary)

    def review(self, text: str, wishes: Wishes, markup: str, file: str, *, suggest: bool) -> list[Mark]:
        if markup not in MARKUPS:
            raise KbuildError(f"{markup!r} is not a markup. Use one of: {', '.join(MARKUPS)}.")
        if len(text) > MAX_TEXT_LENGTH:
            raise KbuildError(f"A text may have {MAX_TEXT_LENGTH:,} characters at most. Review it in parts.")
        wishes, prose = with_attitude(wishes), Prose(text, markup)
        judge = Judge(self._glossary, wikipedia_editors(), wishes)
        marks = []
        for finding in findings(prose, self._reader, judge):
            sentence, span, fault = finding
            start, end = sentence.starts[span.start], sentence.end(span.end - 1)
            written = " ".join(prose.text[start:end].split())
            offered = self._suggestions(prose, finding, judge, wishes) if suggest else []
            # A term such as "photosynthesis" is formal, but there is no other word for it.
            if offered or not (suggest and fault.is_of_style):
                reason = f"“{written}” {fault.complaint}."
                marks.append(
                    Mark(file, *prose.place(start, end), reason, offered, fault.basis, fault.evidence)
                )
        return marks

    def _suggestions(self, prose: Prose, finding: Finding, judge: Judge, wishes: Wishes) -> list[str]:
        offered = replacements(self._store, self._glossary, judge, wishes, finding, _context(prose, finding))
        return with_deletion(offered, finding, wikipedia_editors().record(finding.span.form))


def _context(prose: Prose, finding: Finding) -> str:
    """The sentence, cut short of any other place where the same word stands."""
    sentence, span, _ = finding
    same = [
        at for at, word in enumerate(sentence.words) if word.lower() == sentence.words[span.start].lower()
    ]
    first = max((at + 1 for at in same if at < span.start), default=0)
    last = min((at - 1 for at in same if at >= span.end), default=-1)
    start = max(sentence.starts[first], sentence.starts[span.start] - _CONTEXT_LENGTH)
    return " ".join(prose.text[start : sentence.end(last)][: 2 * _CONTEXT_LENGTH].split())
