"""Tokens, with the coarse parts of speech that the grammar and the chunker go by."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from kbuild.english.tagging import usual_tag
from kbuild.model import Pos
from kbuild.wordnet.database import WordNet


class Tag(StrEnum):
    """One letter each, so that patterns can run as regular expressions. Patterns write ``<NOUN>``."""

    NOUN = "N"
    VERB = "V"
    VERB_S = "Z"
    VERB_ED = "D"
    VERB_ING = "G"
    BE = "B"
    MODAL = "M"
    ADJECTIVE = "J"
    COMPARATIVE = "C"
    ADVERB = "R"
    DETERMINER = "T"
    PREPOSITION = "P"
    PRONOUN = "O"
    RELATIVE = "W"
    CONJUNCTION = "K"
    SUBORDINATOR = "S"
    PUNCTUATION = "p"
    QUOTATION = "q"
    OTHER = "o"
    # The paper's placeholder for a near-synonym, in each of its forms.
    NS = "X"
    NS_S = "Y"
    NS_ED = "E"
    NS_ING = "I"
    OUTSIDER = "Q"
    """A word that the text marks and talks about, but that is not one of the entry's."""


@dataclass(slots=True)
class Token:
    text: str
    """In lower case."""
    start: int
    end: int
    tag: Tag = Tag.OTHER
    word: str = ""
    """The near-synonym that the token stands for."""
    marked: bool = False


_PENN = {
    Tag.NOUN: "NN NNS NNP NNPS",
    Tag.VERB: "VB VBP",
    Tag.VERB_S: "VBZ",
    Tag.VERB_ED: "VBD VBN",
    Tag.VERB_ING: "VBG",
    Tag.MODAL: "MD",
    Tag.ADJECTIVE: "JJ",
    Tag.COMPARATIVE: "JJR JJS",
    Tag.ADVERB: "RB RBR RBS",
    Tag.DETERMINER: "DT PDT PRP$",
    Tag.PREPOSITION: "IN TO RP",
    Tag.PRONOUN: "PRP EX",
    Tag.RELATIVE: "WDT WP WP$",
    Tag.CONJUNCTION: "CC",
    Tag.SUBORDINATOR: "WRB",
}
_TAG_OF_PENN = {penn: tag for tag, names in _PENN.items() for penn in names.split()}
# Penn's tags lump these with words that open no clause, or with other verbs.
_CLOSED = {
    Tag.BE: "is are be was were been",
    Tag.SUBORDINATOR: "while whilst whereas though tho although because if unless since whether",
    Tag.RELATIVE: "that",
    Tag.PRONOUN: "one",
    Tag.CONJUNCTION: "yet",
    Tag.ADVERB: "more less most least much oftener oftenest",
}
_TAG_OF_CLOSED = {word: tag for tag, words in _CLOSED.items() for word in words.split()}
_TAG_OF_POS = {Pos.NOUN: Tag.NOUN, Pos.ADJECTIVE: Tag.ADJECTIVE, Pos.VERB: Tag.VERB, Pos.ADVERB: Tag.ADVERB}
FINITE = (Tag.BE, Tag.MODAL, Tag.VERB_S)
_SUBJECTS = frozenset(
    ["it", "he", "who", "which", "word", "term", "former", "latter", "each", "other", "first", "last"]
)
_AFTER_A_VERB = (Tag.DETERMINER, Tag.RELATIVE, Tag.PRONOUN)


class Tagger:
    """Gives each word its commonest tag, then finds the verbs that this takes for nouns."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._tags = dict(_TAG_OF_CLOSED)

    def usual_tag(self, text: str) -> Tag:
        if text not in self._tags:
            self._tags[text] = self._look_up(text)
        return self._tags[text]

    def find_verbs(self, tokens: Sequence[Token]) -> None:
        """Make a verb of "stresses" in "X stresses haste", and a noun of "uses" in "in general uses"."""
        before: list[Token] = []
        for token, after in zip(tokens, [*tokens[1:], None], strict=False):
            doubtful = before and after and token.tag in (Tag.NOUN, Tag.ADJECTIVE)
            if doubtful and after and after.tag not in (*FINITE, Tag.PUNCTUATION) and after.text != "of":
                token.tag = self._verb_tag(before[-2:], token.text, after) or token.tag
            elif before and token.tag in (Tag.VERB, Tag.VERB_S) and self._is_noun(before[-1], token.text):
                token.tag = Tag.NOUN
            if token.tag is not Tag.ADVERB:
                before.append(token)

    def _is_noun(self, before: Token, text: str) -> bool:
        modified = before.text in ("a", "an", "the", "its") or before.tag is Tag.ADJECTIVE
        return (
            modified
            and before.text not in _SUBJECTS
            and text not in ("has", "does")
            and self._uses(text, Pos.NOUN) > 0
        )

    def _verb_tag(self, before: Sequence[Token], text: str, after: Token) -> Tag | None:
        last = before[-1]
        joined = before[0].tag is Tag.CONJUNCTION
        if last.tag is Tag.MODAL or last.text in ("we", "they", "both", "does", "do", "words", "terms"):
            return Tag.VERB if self._wordnet.lemmas(text, Pos.VERB) else None
        if not (last.word or last.tag in (Tag.OUTSIDER, Tag.CONJUNCTION) or last.text in _SUBJECTS):
            return None
        verbs, nouns = (self._uses(text, pos) for pos in (Pos.VERB, Pos.NOUN))
        if not verbs:
            return None
        likely = verbs >= nouns or after.tag in _AFTER_A_VERB
        if text.endswith("s") and not text.endswith("ss"):
            bare = len(before) == 1 or before[0].tag is Tag.PUNCTUATION
            return Tag.VERB_S if likely or (bare and last.tag is not Tag.CONJUNCTION) else None
        return Tag.VERB if likely and joined and last.word else None

    def _uses(self, form: str, pos: Pos) -> int:
        bases = self._wordnet.base_forms(form, pos)
        return sum(1 + lemma.count for base in bases for lemma in self._wordnet.lemmas(base, pos))

    def _look_up(self, text: str) -> Tag:
        if not text[0].isalnum():
            return Tag.PUNCTUATION
        if penn := usual_tag(text):
            return _TAG_OF_PENN.get(penn, Tag.OTHER)
        pos = next((pos for pos in _TAG_OF_POS if self._wordnet.base_forms(text, pos)), None)
        if pos is Pos.VERB:
            endings = {"s": Tag.VERB_S, "ed": Tag.VERB_ED, "ing": Tag.VERB_ING}
            return next((tag for ending, tag in endings.items() if text.endswith(ending)), Tag.VERB)
        return _TAG_OF_POS[pos] if pos else Tag.ADVERB if text.endswith("ly") else Tag.NOUN
