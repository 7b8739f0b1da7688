"""What to write in place of a marked word."""

from itertools import groupby
from operator import attrgetter

from kbuild.choice.picking import Choice, pick_near_synonyms
from kbuild.choice.review.editors import Record
from kbuild.choice.review.finding import Finding
from kbuild.choice.review.glossary import Glossary, key
from kbuild.choice.review.judging import Judge
from kbuild.choice.review.reading import tag_of
from kbuild.choice.wishes import Wishes
from kbuild.store.results import Store

DELETE = "delete"
MAX_REPLACEMENTS = 3

_LEAST_CLOSENESS = 45


def replacements(
    store: Store, glossary: Glossary, judge: Judge, wishes: Wishes, finding: Finding, context: str
) -> list[str]:
    """The near-synonyms of the marked sense that beat it, and that a review would not mark in turn."""
    sense = finding.fault.sense
    choices = pick_near_synonyms(store, sense.word, wishes, sense.pos, context)
    for _, group in groupby(choices, attrgetter("cluster")):
        rows = list(group)
        if any(row.sense == sense.iri and row.closeness == 100 for row in rows):
            better = (
                row.form for row in rows if row.word.lower() != sense.word and _will_do(row, glossary, judge)
            )
            return list(dict.fromkeys(better))[:MAX_REPLACEMENTS]
    return []


def with_deletion(offered: list[str], finding: Finding, record: Record) -> list[str]:
    """Deleting comes first unless editors mostly replace the word, or it offends or is a guide's concern."""
    if not _can_go(finding) or finding.fault.is_of_style or (finding.fault.is_advice and offered):
        return offered
    sense = finding.fault.sense
    is_best = 2 * record.deleted >= record.removed and not (sense.offensive or sense.usage)
    return [DELETE, *offered] if is_best else [*offered, DELETE]


def _will_do(choice: Choice, glossary: Glossary, judge: Judge) -> bool:
    entry = glossary.entry(key(choice.word))
    senses = entry.senses if entry else []
    return choice.closeness >= _LEAST_CLOSENESS and all(
        judge.is_acceptable(choice.form.lower(), sense, senses)
        for sense in senses
        if sense.iri == choice.sense
    )


def _can_go(finding: Finding) -> bool:
    """Whether the sentence stands without it: an adverb, or an adjective before its noun."""
    pos = finding.fault.sense.pos
    before, after = map(str.lower, finding.span.neighbours(finding.sentence.words))
    if before in ("most", "more", "less", "least", "very", "so", "too", "and", "or", "not", "how"):
        return False
    if pos == "a":
        return tag_of(after)[:2] in ("NN", "JJ", "CD")
    return pos == "r" and after not in ("and", "or")
