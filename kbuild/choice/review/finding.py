"""The words at fault in some prose. Names are left alone."""

from collections.abc import Iterator
from typing import NamedTuple

from kbuild.choice.review.judging import Fault, Judge
from kbuild.choice.review.prose import Prose, Sentence
from kbuild.choice.review.reading import Reader, Span

_LONGEST_ACRONYM = 5


class Finding(NamedTuple):
    sentence: Sentence
    span: Span
    fault: Fault


def findings(prose: Prose, reader: Reader, judge: Judge) -> Iterator[Finding]:
    sentences = list(prose.sentences())
    names = {word for each in sentences for word in each.words[_opening(each.words) + 1 :] if word.istitle()}
    for sentence in sentences:
        words = [word.lower().replace("’", "'") for word in sentence.words]
        for span in reader.spans(words):
            fault = judge.fault(span, words, sentence.words)
            if fault and not _is_name(sentence.words, span, fault, names):
                yield Finding(sentence, span, fault)


def _is_name(words: list[str], span: Span, fault: Fault, names: set[str]) -> bool:
    """``names`` are the words that have a capital in the middle of some sentence."""
    first, following = words[span.start], "".join(words[span.end : span.end + 1])
    if not first[0].isupper() or fault.is_of_capitals:
        return False
    if first.isupper() and len(first) > 1:
        return len(first) <= _LONGEST_ACRONYM and not following.isupper() and not fault.is_advice
    is_before_a_name = following.istitle() and following != "I"
    if fault.sense.spelling[0].isupper():  # Such as an old name for a people.
        return is_before_a_name
    if any(word.istitle() for word in words[span.start + 1 : span.end]):
        return True
    if span.start > _opening(words) and words[span.start - 1] != ":":
        return True
    return fault.sense.pos != "r" and (is_before_a_name or (first in names and not fault.is_advice))


def _opening(words: list[str]) -> int:
    return next((place for place, word in enumerate(words) if word[0].isalpha() or word == "…"), 0)
