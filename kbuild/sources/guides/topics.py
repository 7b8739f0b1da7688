"""The sentences of a passage, sorted by the words that they are about.

One heading often covers advice on several unrelated words, and one piece of advice often takes two sentences.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import product

from kbuild.sources.entries import plain
from kbuild.sources.guides.advice import (
    HEADING,
    PRONOUN,
    Advice,
    Ruling,
    opening_scope,
    read_advice,
    sentences_of,
    with_terms_marked,
    with_words,
)
from kbuild.sources.guides.outline import Block
from kbuild.sources.guides.word_lists import discussed_words, marked_words, mentioned
from kbuild.sources.guides.wordings import pattern

_ALIKE = 0.65


@dataclass
class Sentence:
    line: int
    paragraph: int
    text: str
    advice: list[Advice]

    def words(self, *sides: str) -> list[str]:
        return [word for each in self.advice for word in each.words(*sides)]


@dataclass
class Topic:
    line: int
    words: list[str] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)
    heading: tuple[str, ...] = ()

    def has(self, side: str) -> bool:
        return any(each.words(side) for each in self.advice)

    def add(self, sentence: Sentence, advice: Advice | None = None) -> None:
        if not self.sentences or self.sentences[-1] is not sentence:
            self.sentences.append(sentence)
        self.advice += [advice] if advice else []
        words = advice.words("avoid", "prefer") if advice else discussed_words(sentence.text)
        self.words += [word for word in words if word not in self.words]


def read_sentences(paragraphs: Sequence[Block], heading: tuple[str, ...], use: str = "") -> list[Sentence]:
    """With the words filled in that their advice leaves to the heading or to a pronoun.

    ``use`` is the one that the heading names, as in "impact (verb)".
    """
    sentences = [
        Sentence(block.line, number, text, list(read_advice(text)))
        for number, block in enumerate(paragraphs)
        for text in sentences_of(block.text)
    ]
    heading = tuple(word for word in heading if not pattern("<craft>").search(word) or word.islower())
    is_headword = any(word.islower() for word in heading)
    heading = tuple(word.lower() for word in heading)
    offered = {word for each in sentences for word in each.words("prefer")}
    unnamed = tuple(word for word in heading if word not in offered) or heading
    for previous, sentence in zip([None, *sentences], sentences, strict=False):
        before = previous if previous and previous.paragraph == sentence.paragraph else None
        referent = sentence if _has_its_own_subject(sentence) else before
        last = _subject(referent, unnamed) if referent else unnamed
        completed = []
        for advice in sentence.advice:
            advice = _within(advice, use) if advice.words("avoid") == (HEADING,) else advice
            advice = with_words(advice, {HEADING: unnamed, PRONOUN: last})
            if not (last := advice.words()):
                continue
            if previous and re.match(r"For (?:example|instance)\b", sentence.text):
                advice = _within(advice, opening_scope(previous.text))
            if before and is_headword:
                advice = _within(advice, _side_scope(before, advice, heading))
            if _respells(advice, heading) or set(last) & set(heading):
                advice = replace(advice if offered else _with_heading_offered(advice, heading), is_sure=True)
            completed.append(advice)
        sentence.advice = [each for each in completed if not _bans_no_word(each, heading)]
    _drop_unpartnered(sentences)
    return sentences


def _has_its_own_subject(sentence: Sentence) -> bool:
    """Like '"Mob" takes sides, so avoid it', where the heading is not what is meant."""
    is_order = sentence.text.startswith(("Don't", "Do not", "Avoid", "Use"))
    return not is_order and not set(marked_words(sentence.text)) <= set(sentence.words())


def _respells(advice: Advice, heading: tuple[str, ...]) -> bool:
    """Words as alike as "email" and "e-mail" are meant as words, with or without quotes."""
    pairs = product(advice.words("avoid"), advice.words("prefer") or heading)
    return any(SequenceMatcher(None, *pair).ratio() > _ALIKE for pair in pairs)


def _with_heading_offered(advice: Advice, heading: tuple[str, ...]) -> Advice:
    """Under "advisor", "Do not use adviser" speaks for the heading."""
    is_outright = len(heading) == 1 and not any(each.condition for each in advice.rulings)
    if not is_outright or mentioned(heading, " ".join(advice.words())) or not _respells(advice, heading):
        return advice
    return replace(advice, rulings=(*advice.rulings, Ruling(heading[0], "prefer")))


def _bans_no_word(advice: Advice, heading: tuple[str, ...]) -> bool:
    """Like 'Do not say "a flock of girls"', under "flock", or "Do not use them interchangeably"."""
    if pattern("<no_ban>").match(advice.rulings[0].condition):
        return True
    phrases = (word for word in advice.words("avoid") if word not in heading)
    return any(pattern("<example_of_word>").match(each) and mentioned(heading, each) for each in phrases)


def _side_scope(previous: Sentence, ban: Advice, heading: tuple[str, ...]) -> str:
    """In another word's entry, "Use X to describe this. Don't use Y." denies Y only that use."""
    offer = previous.advice[-1] if previous.advice else ban
    if offer.words() != offer.words("prefer") or ban.words("prefer") or set(heading) & set(ban.words()):
        return ""
    scope = offer.rulings[0].condition
    has_other_senses = re.search(r"\bto (?:describe|refer|mean)", scope) and " " not in ban.words()[0]
    return scope if has_other_senses or set(heading).isdisjoint(offer.words()) else ""


def _within(advice: Advice, scope: str) -> Advice:
    return replace(
        advice, rulings=tuple(replace(each, condition=each.condition or scope) for each in advice.rulings)
    )


def _drop_unpartnered(sentences: list[Sentence]) -> None:
    """A plain "Mob is rude" is advice only before an offer, and a loose offer only after a ban."""
    found = [(sentence, advice) for sentence in sentences for advice in sentence.advice]
    for at, (sentence, advice) in enumerate(found):
        if advice.needs_partner:
            is_warning = bool(advice.words("avoid"))
            beside = found[at + 1 : at + 2] if is_warning else found[max(at - 3, 0) : at]
            if not any(
                other.paragraph == sentence.paragraph
                and each.words() == each.words("prefer" if is_warning else "avoid")
                for other, each in beside
            ):
                sentence.advice.remove(advice)


def _subject(sentence: Sentence, heading: tuple[str, ...]) -> tuple[str, ...]:
    """What an "it" in the next sentence stands for; nothing, if that is in doubt."""
    words = marked_words(sentence.text)
    if not words or (set(words) & set(heading) and not sentence.advice):
        return heading if not words else tuple(word for word in words if word in heading)
    is_one_list = pattern(r"<opening><marked>(?:,? (?:and |or )?<marked>)*[^\x02]*$").match(
        with_terms_marked(sentence.text)
    )
    return words if len(words) == 1 or is_one_list else ()


def with_heading_replaced(sentences: list[Sentence], heading: tuple[str, ...]) -> None:
    """Under "mob", an opening "Use crowd instead." speaks against the heading, which it does not name."""
    words = [word.lower() for word in heading]
    at = next((at for at, each in enumerate(sentences) if each.advice), None)
    if at is None or not words or any(pattern("<craft>").search(word) for word in words):
        return
    first, earlier = sentences[at], [plain(each.text) for each in sentences[:at]]
    advice = first.advice[0]
    is_judged = any(pattern("<verdict>").match(text) for text in (*earlier, plain(first.text)))
    is_named = any(mentioned(words, " ".join(each.words("avoid", "prefer"))) for each in sentences)
    if is_named or advice.words("avoid", "allow"):
        return
    offer, text, is_alone = advice.rulings[0], plain(first.text), len(sentences) == 1
    opens = not earlier or (heading[0].islower() and sentences[at - 1].paragraph != first.paragraph)
    says_instead = opens and re.search(r"\binstead\b|^(?:Prefer|Replace)\b", text, re.IGNORECASE)
    # Under "temperature", "Use Celsius" or "We use X" says how to write of the subject.
    is_a_word = advice.is_sure or (is_alone and offer.word.islower() and not words[0].endswith("s"))
    is_custom = re.match("We (?!prefer)", text) and not pattern("<comparing>").search(offer.reason)
    is_headword = is_a_word and (heading[0].islower() or is_alone) and not is_custom
    if (
        is_judged
        or says_instead
        or (not earlier and offer.condition.partition(" ")[0] in ("", "unless", "except"))
    ):
        against = (Ruling(word, "avoid", "" if is_judged else offer.condition) for word in words)
        is_sure = bool(is_judged or says_instead or is_headword)
        first.advice[0] = Advice((*against, *advice.rulings), is_sure=is_sure, is_guess=not is_sure)


def topics_of(sentences: list[Sentence], main: Topic | None) -> list[Topic]:
    """``main`` is the entry of the heading's words, if the passage is about them."""
    topics = [main] if main else []
    current = main
    for sentence in sentences:
        if current and current.sentences and current.sentences[-1].paragraph != sentence.paragraph:
            current = _carried_over(current, sentence, main)
        for advice in sentence.advice:
            current = next(_homes(advice, sentence, current, main), None)
            if current is None:
                topics.append(current := Topic(sentence.line))
            current.add(sentence, advice)
        if not sentence.advice:
            if main and mentioned(main.words, sentence.text):
                current = main
            elif current is None:
                topics.append(current := Topic(sentence.line))
            current.add(sentence)
    return topics


def _carried_over(last: Topic, sentence: Sentence, main: Topic | None) -> Topic | None:
    """The topic that a new paragraph starts in."""
    if last.advice and last.advice[-1].is_label:
        is_label = sentence.advice[0].is_label if sentence.advice else re.match(r"\W*\w+\W*:", sentence.text)
        if is_label:
            return last
    words = {*discussed_words(sentence.text), *sentence.words()}
    is_offer = sentence.advice and re.match(r"\W*instead\b(?! of)", sentence.text, re.IGNORECASE)
    goes_on = not words.isdisjoint(last.words) or (
        len(last.words) == 1 and words and not (last.advice or sentence.advice)
    )
    return last if is_offer or (goes_on and not main) else main


def _homes(advice: Advice, sentence: Sentence, current: Topic | None, main: Topic | None) -> Iterator[Topic]:
    """The topics that a piece of advice may belong to, best first."""
    avoid, prefer = advice.words("avoid"), advice.words("prefer")
    last = current.advice[-1] if current and current.advice else None
    if current and last and prefer and not avoid and not last.words("prefer", "allow") and not last.is_label:
        yield current
    for topic in filter(None, (main, current)):
        if not set(avoid or advice.words()).isdisjoint(topic.words) or (
            topic is main and set(prefer) & set(topic.words)
        ):
            yield topic
    if not current or (avoid and prefer):
        return
    side, other = ("avoid", "prefer") if avoid else ("prefer", "avoid")
    is_same_paragraph = any(each.paragraph == sentence.paragraph for each in current.sentences[-1:])
    if advice.is_label and last and last.is_label:
        # Whichever side the first label takes, its return starts the next pair.
        is_adjacent = sentence.line <= current.sentences[-1].line + 1
        if not current.has(side) or (last.words(side) and is_adjacent and (current.has(other) or prefer)):
            yield current
    elif (
        not current.has(side)
        or (is_same_paragraph and (current is main or (prefer and last and not last.words("avoid"))))
        or (prefer and _bans_its_heading(current))
    ):
        yield current


def _bans_its_heading(topic: Topic) -> bool:
    rulings = (each for advice in topic.advice[:1] for each in advice.rulings)
    return any(each.side == "avoid" and not each.condition and each.word in topic.heading for each in rulings)
