"""Which of a topic's advice to state, and which only to report."""

import re
from dataclasses import replace

from kbuild.sources.entries import clean_words
from kbuild.sources.guides.advice import Advice, Ruling
from kbuild.sources.guides.topics import Topic
from kbuild.sources.guides.word_lists import marked_words


def settled(topic: Topic, trusts_bare_words: bool) -> tuple[list[Ruling], list[Ruling]]:
    """The rulings to state, and those to ask the user about."""
    sure: list[Ruling] = []
    doubts: list[Ruling] = []
    for advice in topic.advice:
        (sure if _is_believed(advice, topic, trusts_bare_words) else doubts).extend(advice.rulings)
    narrowed = {ruling: _narrowed(ruling, sure) for ruling in sure}
    stated = [each for each in narrowed.values() if each and each.side != "allow"]
    doubts += [ruling for ruling, each in narrowed.items() if not each]
    limits = [each.condition for each in sure if each.side == "avoid"]
    if limits and all(limits):
        stated = _with_offers_limited(stated, limits[0])
    # A lone "Use X" is advice on a word only in that word's own entry.
    if not limits and set(topic.heading).isdisjoint(each.word.lower() for each in stated):
        stated = []
    return stated, [each for each in doubts if each.side != "allow" and topic.has("avoid")]


def _is_believed(advice: Advice, topic: Topic, trusts_bare_words: bool) -> bool:
    """Bare words need a pair with no strings attached, or to be offered in place of the heading."""
    if advice.is_guess or advice.is_sure:
        return not advice.is_guess
    words = ",".join(advice.words())
    is_odd = " " in words and any(marked_words(each.text) for each in topic.sentences)
    if is_odd or not (advice.is_label or trusts_bare_words):
        return False
    has_limits = any(ruling.condition for each in topic.advice for ruling in each.rulings)
    is_pair = topic.has("avoid") and topic.has("prefer") and not has_limits
    bans_heading = any(
        each.is_sure and set(each.words("avoid")) & set(topic.heading) for each in topic.advice
    )
    return is_pair or (bans_heading and not advice.words("avoid") and not re.search(r" |ing\b", words))


def _narrowed(ruling: Ruling, rulings: list[Ruling]) -> Ruling | None:
    """A word that the guide also allows is not banned outright. None for a contradiction."""
    word = clean_words([ruling.word])
    allowed = [each for each in rulings if each.side != "avoid" and clean_words([each.word]) == word]
    if ruling.side != "avoid" or not allowed:
        return ruling
    if ruling.condition:
        return None if replace(ruling, side="prefer") in allowed else ruling
    if all(each.word != ruling.word for each in allowed):
        return replace(ruling, condition=f'when written "{ruling.word}"')
    use = next((each.condition for each in allowed if each.condition), None)
    return replace(ruling, condition=f"except {use.removeprefix('only ')}") if use else None


def _with_offers_limited(rulings: list[Ruling], limit: str) -> list[Ruling]:
    """A word is offered only for the use that the last one was denied."""
    limited = []
    for each in rulings:
        limit = each.condition if each.side == "avoid" else limit
        is_exception = limit.startswith(("unless", "except"))
        limited.append(each if is_exception else replace(each, condition=each.condition or limit))
    return limited
