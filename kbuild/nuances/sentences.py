"""An entry's text as sentences of tagged tokens, with its near-synonyms replaced by a placeholder.

Quotations shrink to one token and brackets are left out, so neither is taken for a statement.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from kbuild.english.inflection import regular_forms
from kbuild.model import Entry, Pos
from kbuild.nuances.advice import discouraged_words
from kbuild.nuances.tokens import Tag, Tagger, Token
from kbuild.wordnet.database import Relation, WordNet

_WORD = r"\w+(?:[-'’]\w+)*"
_TOKEN = re.compile(
    rf"""
      (?P<bracket> \( (?: [^()]{{1,400}}+ | \([^()]{{0,100}}\) ){{0,9}}+ \)
        | \[ [^\[\]]{{0,400}} \] | < [^<>]{{0,200}} > )
    | (?P<quotation> ["“] [^"“”]{{1,1500}} ["”] | (?<!\w) ['‘] \w [^'‘’\n]{{0,60}} ['’] (?!\w) )
    | (?P<word> (?i: e\.g | i\.e | etc | viz | cf | esp | vs | mrs? | dr | st ) \. | {_WORD} )
    | (?P<stop> [.!?] (?= \s+ [^a-z\s] | \s*$ ) | (?<=[a-z]{{3}}) \. (?=\s) | \n )
    | (?P<dash> --+ | [—–] | (?<=\s) - (?=\s) )
    | [,;:/]
    """,
    re.VERBOSE,
)
_WORDS = re.compile(_WORD)
_LABEL = re.compile(r"[(\[][A-Za-z][a-z ,;-]{3,40}\.?[)\]]")
_CONTRACTION = re.compile(r"(\w+)n['’]t")
_CONTRACTED = {"ca": "can", "wo": "will"}
_NEW_SENTENCE = re.compile(r"\s+[A-Z]")
_POINTERS = ("it", "this", "they", "these", "both", "the")
_MAX_MENTION_WORDS = 3
_ROOT_LETTERS = 4
_CONTENT_TAGS = (Tag.NOUN, Tag.ADJECTIVE, Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING, Tag.COMPARATIVE)


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: list[Token]
    text: str
    is_label: bool = False
    """Made from a bracket, as "X: informal" is from "X (informal)"."""


class SentenceReader:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._tagger = Tagger(wordnet)
        self._irregular: dict[str, list[str]] = defaultdict(list)
        for pos in (Pos.NOUN, Pos.VERB):
            for form, bases in wordnet.irregular_forms[pos].items():
                for base in bases:
                    self._irregular[base].append(form)

    def read(self, entry: Entry) -> list[Sentence]:
        forms = self._forms(entry.words)
        discouraged = discouraged_words(entry)
        sentences = []
        for raw in _split(entry):
            tokens = self._with_placeholders(raw, forms)
            if not tokens[0].word and (word := self._relative(tokens[0].text, entry.words)):
                tokens[0] = replace(tokens[0], tag=Tag.NS, word=word)
            text = entry.text[max(0, raw[0].start - 1) : raw[-1].end + 1].strip()
            words = [token for token in tokens if token.text[0] not in "(["]
            if discouraged and _lacks_a_subject(words):
                words = [*_gloss_opening(discouraged, words[0].start), *words]
            self._tagger.find_verbs(words)
            sentences.append(Sentence(words, text))
            sentences.extend(Sentence(label, text, is_label=True) for label in self._labels(tokens, entry))
        return [sentence for sentence in sentences if sentence.tokens]

    def _relative(self, text: str, words: tuple[str, ...]) -> str:
        """The word of the same root, if any: a sentence that opens with "amazement" is about "amaze"."""
        for word in words:
            for lemma in self._wordnet.lemmas(word) if word[:_ROOT_LETTERS] == text[:_ROOT_LETTERS] else ():
                related = self._wordnet.synset(lemma.synset).related(Relation.DERIVATION)
                if any(text in self._wordnet.synset(each).words for each in related):
                    return word
        return ""

    def _forms(self, words: tuple[str, ...]) -> dict[tuple[str, ...], tuple[str, Tag]]:
        """Every way to write each word. A listed word wins over another's inflection."""
        forms = {}
        spelled = {word: parts for word in words if (parts := _WORDS.findall(word.replace("’", "'")))}
        for word, parts in spelled.items():
            for at in {0, len(parts) - 1}:
                for form in (*regular_forms(parts[at]), *self._irregular.get(parts[at], ())):
                    tag = Tag.NS_S if form[-1] == "s" else Tag.NS_ING if form.endswith("ing") else Tag.NS_ED
                    forms[(*parts[:at], form, *parts[at + 1 :])] = (word, tag)
        return forms | {tuple(parts): (word, Tag.NS) for word, parts in spelled.items()}

    def _with_placeholders(
        self, raw: list[Token], forms: dict[tuple[str, ...], tuple[str, Tag]]
    ) -> list[Token]:
        firsts = {form[0] for form in forms}
        tokens = []
        at = 0
        while at < len(raw):
            token, size = raw[at], 1
            if token.tag is not Tag.QUOTATION:
                token.tag = self._tagger.usual_tag(token.text)
            if token.text in firsts:
                texts = tuple(each.text for each in raw[at : at + 5])
                size = next((size for size in range(len(texts), 1, -1) if texts[:size] in forms), 1)
                # A near-synonym such as "but" or "only" mostly does its ordinary work.
                meant = size > 1 or token.marked or at == 0 or token.tag in (*_CONTENT_TAGS, Tag.ADVERB)
                if meant and texts[:size] in forms:
                    word, tag = forms[texts[:size]]
                    token = Token(
                        " ".join(texts[:size]), token.start, raw[at + size - 1].end, tag, word, token.marked
                    )
            if token.marked and not token.word and token.tag in _CONTENT_TAGS:
                token.tag = Tag.OUTSIDER
            tokens.append(token)
            at += size
        return tokens

    def _labels(self, tokens: list[Token], entry: Entry) -> Iterator[list[Token]]:
        for word, bracket in pairwise(tokens):
            if word.word and bracket.text[0] in "([":
                texts = [":", *re.findall(r"[a-z-]+|,", bracket.text.replace(";", ","))]
                label = [replace(bracket, text=text, tag=self._tagger.usual_tag(text)) for text in texts]
                # In "between (archaic, betwixt)", the label is the other word's.
                if texts[-1] not in entry.words:
                    yield [word, *label]


def _lacks_a_subject(tokens: list[Token]) -> bool:
    """Like the reasons beside a word to avoid: "Offensive." or "Implies guilt."."""
    return bool(tokens) and tokens[0].text not in _POINTERS and not any(token.word for token in tokens)


def _gloss_opening(words: tuple[str, ...], position: int) -> list[Token]:
    """The tokens of "X, Y:", which take up no text."""
    tokens = []
    for word, after in zip(words, "," * (len(words) - 1) + ":", strict=True):
        tokens += [
            Token(word, position, position, Tag.NS, word),
            Token(after, position, position, Tag.PUNCTUATION),
        ]
    return tokens


def _split(entry: Entry) -> Iterator[list[Token]]:
    marked = bytearray(len(entry.text) + 1)
    for start, end in entry.marks:
        marked[start:end] = b"\1" * (end - start)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(entry.text):
        for token in _tokens(match):
            token.marked = token.marked or bool(marked[token.start])
            tokens.append(token)
        # A quotation or "etc." may hold the full stop of the sentence around it.
        last = match[0].rstrip("\"”'’")[-1:]
        closing = match.lastgroup == "quotation" or match[0] == "etc."
        closes = closing and last in ".!?" and _NEW_SENTENCE.match(entry.text, match.end())
        if tokens and (match.lastgroup == "stop" or closes):
            yield tokens
            tokens = []
    if tokens:
        yield tokens


def _tokens(match: re.Match[str]) -> list[Token]:
    text, (start, end) = match[0].lower().replace("’", "'"), match.span()
    if match.lastgroup == "stop" or (match.lastgroup == "bracket" and not _LABEL.fullmatch(match[0])):
        return []
    if match.lastgroup == "dash":
        return [Token("—", start, end)]
    if match.lastgroup == "quotation":
        words = list(_WORDS.finditer(match.string, start + 1, end - 1))
        if 0 < len(words) <= _MAX_MENTION_WORDS:
            tokens = [Token(word[0].lower().replace("’", "'"), *word.span(), marked=True) for word in words]
        else:
            tokens = [Token('"', start, end, Tag.QUOTATION)]
        return [*tokens, Token(text[-2], end - 2, end)] if text[-2] in ",;:" else tokens
    if text == "cannot":
        text = "can't"
    if (subject := text.partition("'")[0]) in ("it", "they") and subject != text:
        return [Token(subject, start, end), Token("is", start, end)]
    if negated := _CONTRACTION.fullmatch(text):
        return [Token(_CONTRACTED.get(negated[1], negated[1]), start, end), Token("not", start, end)]
    return [Token(text, start, end)]
