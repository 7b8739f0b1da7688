"""Cues of attitude and style, found only where they speak of the word and not of the thing that it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kbuild.english.inflection import adjective_forms, regular_forms
from kbuild.model import DistinctionClass
from kbuild.nuances.clauses import Clause
from kbuild.nuances.coreference import Words
from kbuild.nuances.cues import TONE_LISTS
from kbuild.nuances.grammar import Context, Grammar
from kbuild.nuances.patterns import Span
from kbuild.nuances.sentences import Sentence
from kbuild.nuances.tokens import FINITE
from kbuild.wordnet.database import WordNet

_MAIN_SENSES = 2
_QUALIFIER_REACH = 9
"""How many tokens before a cue an adverb or a denial may stand."""
_SHARE_IN_A_GUIDE = 0.1


class ToneCue(NamedTuple):
    section: str
    """As in the cue file: "pejorative", "force-low"."""
    list: str
    base: str
    degree: str = ""
    """That of "stronger" is "more", and that of "strongest" is "most"."""

    @property
    def kind(self) -> DistinctionClass:
        return DistinctionClass(self.section.partition("-")[0])


class Remark(NamedTuple):
    cue: ToneCue
    span: Span
    """The cue and the words that go with it, as in "bad sense"."""
    scope: Span
    """The words before the cue that can qualify it."""


class RemarkFinder:
    def __init__(self, grammar: Grammar, wordnet: WordNet) -> None:
        self._grammar = grammar
        self._wordnet = wordnet
        self._cues: dict[str, list[ToneCue]] = {}
        for name, phrases in grammar.cues.items():
            section, _, kind = name.partition(".")
            for phrase in phrases if kind in TONE_LISTS and section != "reference" else ():
                for form, cue in _forms(ToneCue(section, kind, phrase)):
                    self._cues.setdefault(form, []).append(cue)
        self._longest = max((len(form.split()) for form in self._cues), default=1)
        self._first_words = {form.split()[0] for form in self._cues}

    def is_guide_to_attitude(self, sentences: Sequence[Sentence]) -> bool:
        """In a style guide "X is negative" gives an attitude. Elsewhere it means "X names a lack"."""
        plain = {
            form
            for form, cues in self._cues.items()
            if any(cue.kind.is_attitude and cue.list in ("labels", "adjectives") for cue in cues)
        }
        speaking = sum(any(token.text in plain for token in sentence.tokens) for sentence in sentences)
        # A few sentences prove nothing either way, and are most likely a user's own advice.
        return speaking + 1 >= _SHARE_IN_A_GUIDE * len(sentences)

    def find(self, clause: Clause, *, among_attitudes: bool) -> list[Remark]:
        contexts = [each for each in self._grammar.contexts if among_attitudes or not each.among_attitudes]
        tokens = clause.sentence.tokens
        found = (
            self._remark(clause, span, at, contexts)
            for span in self._places(clause)
            for at in range(*span)
            if tokens[at].text in self._first_words
            and not (tokens[at].word and (tokens[at].marked or tokens[at].word in clause.words))
        )
        remarks: list[Remark] = []
        for remark in filter(None, found):
            # The "bad" of "good or bad" is part of that cue.
            if not remarks or remark.span.start >= remarks[-1].span.start + len(remarks[-1].cue.base.split()):
                remarks.append(remark)
        # Where a thing and not its name is the subject, only "used figuratively" is about the name.
        return [each for each in remarks if clause.frame.has_tone or each.cue.kind == "figurativeness"]

    def _places(self, clause: Clause) -> Iterator[Span]:
        yield from (clause.part(name) for name in ("intro", "subject", "referring", "gap", "aside"))
        example = self._grammar.patterns["examples_follow"].search(clause.code, *clause.span)
        end = example.start if example else clause.span.end
        for span, link in clause.predicates:
            # The "which" of "X denotes a tendency, which may be bad" is the tendency.
            if (
                link != "which"
                or not clause.frame.has_phrase
                or clause.sentence.tokens[span.start].tag not in FINITE
            ):
                yield Span(span.start, min(span.end, end))

    def _remark(self, clause: Clause, span: Span, at: int, contexts: list[Context]) -> Remark | None:
        for end in range(min(at + self._longest, span.end), at, -1):
            for cue in self._cues.get(clause.words_in(Span(at, end)), ()):
                for context in contexts:
                    if covered := self._fit(clause, cue, context, span, Span(at, end)):
                        return Remark(cue, covered, Span(max(span.start, at - _QUALIFIER_REACH), at))
        return None

    def _fit(self, clause: Clause, cue: ToneCue, context: Context, span: Span, place: Span) -> Span | None:
        if cue.list not in context.lists or cue.section not in (context.sections or [cue.section]):
            return None
        # "A blunt, homely, and forcible word" runs over what was taken for the end of a predicate.
        after = context.after.match(clause.code, place.end, span.end)
        further = after or context.after.match(clause.code, place.end, clause.span.end)
        if not further or not (after or "with" in further.parts):
            return None
        before = clause.code[2 * span.start : 2 * place.start]
        if not context.before.search(before, 0, len(before)) or context.unless.search(before, 0, len(before)):
            return None
        if context.named and (not clause.named or self._describes_the_thing(clause.words, cue)):
            return None
        return Span(place.start, further.parts.get("with", place).end)

    def _describes_the_thing(self, words: Words, cue: ToneCue) -> bool:
        """A ceremony is a formal event by definition, so "ceremony is formal" says nothing of the word.

        Informal things have informal names, so "bunch is informal" holds of the word either way.
        """
        if cue.degree or cue.section == "formality-low":
            return False
        senses = [
            lemma for word in words for lemma in self._wordnet.lemmas(word) if lemma.number <= _MAIN_SENSES
        ]
        definitions = [self._wordnet.synset(lemma.synset).definition.split() for lemma in senses]
        return any(
            cue.base in definition and self._grammar.word_nouns.isdisjoint(definition)
            for definition in definitions
        )


def _forms(cue: ToneCue) -> Iterator[tuple[str, ToneCue]]:
    """A cue with its comparative, superlative and adverb. Some of the guesses are not words."""
    yield cue.base, cue
    if cue.list == "verbs":
        verb, space, rest = cue.base.partition(" ")
        yield regular_forms(verb)[0] + space + rest, cue
    if cue.list in ("nouns", "verbs"):
        return
    comparative, superlative, adverb = adjective_forms(cue.base)
    yield comparative, cue._replace(degree="more")
    yield superlative, cue._replace(degree="most")
    if cue.list != "qualifiers":
        yield adverb, cue._replace(list="labels" if cue.list == "labels" else "adverbs")
