"""What speaks for each sense of a word in a sentence, and for each word that could stand there."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from kbuild.choice.collocations import collocations_of
from kbuild.choice.context.offers import Cluster, Offer
from kbuild.choice.context.slot import Slot, parts_of_speech
from kbuild.choice.context.weights import Evidence, language_model
from kbuild.choice.lookup import WordSense
from kbuild.choice.senses import plausibility
from kbuild.english.forms import frequency, inflect
from kbuild.english.inflection import content_words
from kbuild.english.replacements import replacements, times_chosen
from kbuild.english.tagging import usual_tag
from kbuild.model import Precedence
from kbuild.store.results import Store

if TYPE_CHECKING:
    from kbuild.choice.context.guesses import Guesses
    from kbuild.english.embeddings import Vectors


class Option(NamedTuple):
    offer: Offer
    form: str
    evidence: Evidence


class Scene:
    """A slot, with what the model and the collocations say of it."""

    def __init__(self, store: Store, slot: Slot) -> None:
        self.store, self.slot = store, slot
        self._company_of: dict[tuple[str, str], Evidence] = {}
        self._guesses: Guesses | None = None
        if model := language_model():
            from kbuild.choice.context import guesses

            self._guesses = guesses.Guesses(model, slot)

    def form(self, sense: WordSense) -> str:
        return self.slot.form or self.slot.written(sense.spelling, self._tag([sense]))

    def of_a_sense(self, cluster: Cluster) -> Evidence:
        meant, _, others = cluster
        found = {
            "plausible": plausibility(meant),
            "in the lexicon": meant.precedence >= Precedence.LEXICON,
            "in a book": meant.precedence == Precedence.BOOK,
            "inflected": meant.word != self.slot.form.lower(),
            "part of speech": parts_of_speech(self.slot)[meant.pos],
            "alone": not others,
        }
        if guesses := self._guesses:
            tag, weights = self._tag([meant]), {each.spelling: each.closeness**2 / 1e4 for each in others}
            meaning = guesses.meaning(weights.items()) + _definition(guesses, meant)
            forms = {self.slot.written(word, tag): weight for word, weight in weights.items()}
            return found | guesses.of_a_sense(meaning, meant.pos, forms, self.form(meant))
        company = self._company([(each.spelling, meant.pos) for each in others])
        liked = [each.get("preferred", 0) for each in company]
        return found | {
            "best preferred": max(liked, default=0),
            "mean preferred": sum(liked) / (len(liked) or 1),
            "defined nearby": any(word in self.slot.bases for word in _defining_words(meant)),
        }

    def options(self, cluster: Cluster, offers: Sequence[Offer]) -> list[Option]:
        """For the words that might replace a sense."""
        meant, own, _ = cluster
        tag, form = self._tag([meant]), self.form(meant)
        # "Kids" is a word of its own, and also the plural of "kid".
        by_form: dict[str, Option] = {}
        for option in (self._option(each, meant.pos, tag) for each in offers):
            if not option.offer.is_outsider or option.form != form:
                by_form.setdefault(option.form, option)
        options = list(by_form.values())
        edits = replacements().get((meant.word, meant.pos), {})
        for (member, *_), _, evidence in options:
            evidence |= {
                "rarer": max(0, own.familiarity - member.familiarity) / 100,
                "loaded": abs(member.attitude) / 100,
                "other tone": abs(member.attitude - own.attitude) / 100,
                "holds the word": meant.word in member.spelling.split(),
                "same stem": meant.word[:4] == member.spelling[:4],
                "edits": math.log1p(edits.get(member.spelling, 0)),
                "edits of any word": math.log1p(times_chosen(member.spelling, meant.pos)),
            }
        if guesses := self._guesses:
            meanings = {
                "word": guesses.meaning([(meant.spelling, 1)]),
                "cluster": guesses.meaning(
                    (each.member.spelling, each.evidence["listed"]) for each in offers
                ),
                "definition": _definition(guesses, meant),
            }
            more = [
                guesses.of_a_word(each.offer.member.spelling, each.form, form, meanings) for each in options
            ]
        else:  # The model knows more than the collocations do, and looking up so many takes as long.
            more = self._company([(each.offer.member.spelling, meant.pos) for each in options])
        return [
            each._replace(evidence=each.evidence | found) for each, found in zip(options, more, strict=True)
        ]

    def options_among(self, clusters: Sequence[Cluster]) -> list[Option]:
        """For words that are named together. The model does not see the one that stands in the sentence."""
        senses, options = [each.meant for each in clusters], []
        company = self._company([(each.word, each.pos) for each in senses])
        for (meant, own, _), liked in zip(clusters, company, strict=True):
            tag = self._tag([each for each in senses if each.pos == meant.pos])
            option = self._option(Offer(own, liked), meant.pos, tag)
            if self._guesses:
                option.evidence.update(self._guesses.of_a_word(own.spelling, option.form, "", {}))
            options.append(option)
        return options

    def _tag(self, senses: Sequence[WordSense]) -> str:
        """A word in the slot shows its form. In a blank, the model tries each."""
        slot, guesses = self.slot, self._guesses
        tags = next(filter(None, (slot.tags(each.word, each.pos) for each in senses)), [""])
        if slot.form or not guesses:
            return tags[0]
        return max(
            tags, key=lambda tag: guesses.likelihood([slot.written(each.spelling, tag) for each in senses])
        )

    def _option(self, offer: Offer, pos: str, tag: str) -> Option:
        member, slot = offer.member, self.slot
        form, word = slot.written(member.spelling, tag), member.spelling.lower()
        evidence: Evidence = {
            "familiar": member.familiarity / 100,
            "frequent": frequency(word, pos),
            "usual sense": math.sqrt(member.likelihood / 1000),
            "phrase": " " in word,
            "long phrase": word.count(" ") > 1,
            "unheard-of form": bool(usual_tag(word)) and not usual_tag(inflect(word, tag).split()[-1]),
            "usual part of speech": usual_tag(inflect(word, tag))[:2] == tag[:2],
            "in the sentence": form.lower() in (*slot.words_before, *slot.words_after),
            "other article": slot.words_before[:1] == ["a" if word[0] in "aeiou" else "an"],
            "same article": slot.words_before[:1] == ["an" if word[0] in "aeiou" else "a"],
        }
        return Option(offer, form, offer.evidence | evidence)

    def _company(self, words: Sequence[tuple[str, str]]) -> list[Evidence]:
        """How strongly each word, in its part of speech, prefers or shuns the words beside the slot."""
        words = [(word.lower(), pos) for word, pos in words]
        new = [word for word in words if word not in self._company_of]
        for word, collocations in collocations_of(self.store, new).items():
            found = self._company_of[word] = {}
            for each in collocations:
                beside = (
                    self.slot.bases_after if each.construction.startswith("~") else self.slot.bases_before
                )
                if distance := beside.get(each.collocate):
                    strength = math.log1p(each.strength) / 5 / distance
                    found[each.verdict.value] = max(strength, found.get(each.verdict.value, 0))
        return [self._company_of[word] for word in words]


def _defining_words(sense: WordSense) -> list[str]:
    return [word for word in content_words((sense.definition or "").lower()) if word != sense.word]


def _definition(guesses: "Guesses", sense: WordSense) -> "Vectors":
    return guesses.meaning((word, 1) for word in _defining_words(sense))
