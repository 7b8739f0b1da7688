"""What to write in place of a marked word."""

from kbuild.choice.lookup import about_words, senses_of_forms
from kbuild.choice.ranking import Candidate, Ranked, rank
from kbuild.choice.review.editors import Record
from kbuild.choice.review.finding import Finding
from kbuild.choice.review.glossary import Glossary, key
from kbuild.choice.review.judging import Judge
from kbuild.choice.review.reading import tag_of
from kbuild.choice.wishes import Wishes
from kbuild.store.results import Reach, Store

DELETE = "delete"
MAX_REPLACEMENTS = 3

_LEAST_CLOSENESS = 45
_MOST_BEHIND = 15
"""How many points a replacement may score below the best."""


def replacements(
    store: Store, glossary: Glossary, judge: Judge, wishes: Wishes, finding: Finding, context: str
) -> list[str]:
    """The marked sense's near-synonyms, in the order of ``pick``, that a review would not mark in turn."""
    from kbuild.choice.context import fitted_clusters

    sense, form = finding.fault.sense, finding.span.form
    meant = next(each for _, each in senses_of_forms(store, [sense.word]) if each.iri == sense.iri)
    if meant.pos == "n" and form.endswith(("ed", "ing")) and form != sense.word:
        meant = meant._replace(pos="v")
    (fits,) = fitted_clusters(
        store, [meant], context, form, wants_a_plain_word=wishes.wants_a_plain_word
    ).values()
    forms = {each.sense: each.form for each in fits}
    among = [Candidate(each.sense, each.closeness) for each in fits]
    rows = [
        row
        for row in rank(store, wishes, about_words(list(forms), Reach.FACTS), among)
        if row.word.lower() != sense.word and _will_do(row, forms[row.sense], glossary, judge)
    ]
    best = (
        forms[row.sense]
        for row in rows
        if finding.fault.is_advice or row.score >= rows[0].score - _MOST_BEHIND
    )
    return list(dict.fromkeys(best))[:MAX_REPLACEMENTS]


def with_deletion(offered: list[str], finding: Finding, record: Record) -> list[str]:
    """Deleting comes first unless editors mostly replace the word, or it offends or is a guide's concern."""
    if not _can_go(finding) or finding.fault.is_of_style or (finding.fault.is_advice and offered):
        return offered
    sense = finding.fault.sense
    is_best = 2 * record.deleted >= record.removed and not (sense.offensive or sense.usage)
    return [DELETE, *offered] if is_best else [*offered, DELETE]


def _will_do(row: Ranked, form: str, glossary: Glossary, judge: Judge) -> bool:
    entry = glossary.entry(key(row.word))
    senses = entry.senses if entry else []
    return row.closeness >= _LEAST_CLOSENESS and all(
        judge.is_acceptable(form.lower(), sense, senses) for sense in senses if sense.iri == row.sense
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
