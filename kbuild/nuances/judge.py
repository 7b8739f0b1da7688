"""Tells a statement about a word from an example of its use, or from the tail of another statement.

A logistic model over the shape of the clause. ``benchmarks/distinctions_fit.py`` fits its weights.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from kbuild.model import Entry, Pos
from kbuild.nuances.denotations import Candidate
from kbuild.nuances.patterns import Span
from kbuild.nuances.tokens import Tag, Token
from kbuild.wordnet.database import WordNet

WEIGHTS = Path(__file__).with_name("judge.json")
_TELLING = frozenset(
    ["his", "her", "our", "than", "same", "word", "words", "term", "sense", "use", "meaning", "or", "not"]
)
_CANDIDATES_REMEMBERED = 50
_OPEN_CLASSES = (Tag.NOUN, Tag.ADJECTIVE, Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING, Tag.OUTSIDER)


@cache
def _weights() -> Mapping[str, float]:
    weights: Mapping[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights


def is_statement(traits: Sequence[str]) -> bool:
    return sum(_weights().get(trait, 0.0) for trait in traits) > 0


def traits(candidate: Candidate, earlier: Sequence[Candidate], entry: Entry, wordnet: WordNet) -> list[str]:
    """What the model sees: tags, function words and cues, but never a near-synonym itself."""
    clause, link = candidate.clause, candidate.predicate.link
    shape = candidate.shape
    signal = "cue" if candidate.lead.cue else "tone" if candidate.lead.after_tone else "bare"
    phrase = list(_phrase_traits(candidate))
    subject = list(_subject_traits(candidate))
    context = [
        *_context_traits(candidate, earlier[-1] if earlier else None),
        *_entry_traits(candidate, earlier, entry),
    ]
    phrase += _meaning_traits(candidate, wordnet)
    found = ["bias", f"shape {shape}", f"signal {signal}", f"{shape}: {signal}", f"frame {clause.frame.name}"]
    found += [*phrase, *subject, *context]
    found += [f"{shape}: {trait}" for trait in (*phrase, *context, *(subject if link == "first" else ()))]
    found += [f"{signal}: {trait}" for trait in (*phrase, *subject)]
    return list(dict.fromkeys(found))


def _shape(token: Token) -> str:
    return token.tag.name if token.word or token.tag in _OPEN_CLASSES else token.text


def _phrase_traits(candidate: Candidate) -> Iterator[str]:
    clause, (start, end) = candidate.clause, candidate.predicate.span
    lead = clause.tokens_in(Span(start, candidate.phrase.start))
    phrase = clause.tokens_in(candidate.phrase)
    rest = clause.tokens_in(Span(candidate.phrase.start, end))
    yield f"class {candidate.kind}"
    yield f"frequency {candidate.frequency}"
    yield f"cue {candidate.lead.cue.split()[0][:5]}" if candidate.lead.cue else "no cue"
    yield from (f"lead has {token.tag.name}" for token in lead)
    yield f"lead ends {_shape(lead[-1])}" if lead else "no lead"
    yield f"opens {phrase[0].tag.name}"
    yield f"opens with {'NS' if phrase[0].word else phrase[0].text}"
    yield f"opens {' '.join(map(_shape, phrase[:2]))}"
    yield f"length {len(rest).bit_length()}"
    yield f"ends {phrase[-1].tag.name}"
    yield from (
        f"has {token.text}"
        for token in phrase
        if token.tag in (Tag.PRONOUN, Tag.BE) or token.text in _TELLING
    )
    yield from (
        "has own word" if token.word in clause.words else "has other word" for token in phrase if token.word
    )
    yield from (
        f"has {token.tag.name}" for token in rest if token.tag in (Tag.QUOTATION, Tag.OUTSIDER, Tag.RELATIVE)
    )
    yield from ["has remark"] * candidate.has_remark + ["about words"] * candidate.about_words
    content = [token for token in phrase if token.tag in _OPEN_CLASSES]
    yield f"content words {min(len(content), 4)}"


def _subject_traits(candidate: Candidate) -> Iterator[str]:
    clause = candidate.clause
    subject = clause.tokens_in(clause.subject)
    gap, intro = clause.tokens_in(clause.part("gap")), clause.tokens_in(clause.part("intro"))
    yield f"subject {' '.join(map(_shape, subject[:2]))}"
    yield f"words {min(len(clause.words), 4)}"
    yield f"gap {_shape(gap[0])}" if gap else "no gap"
    yield f"gap length {len(gap).bit_length()}"
    yield f"subject {_shape(subject[0]) if subject else ''} gap {gap[0].tag.name if gap else ''}"
    yield f"intro {_shape(intro[0])}" if intro else "no intro"
    yield f"intro length {len(intro).bit_length()}"
    if any(token.word for token in (*gap, *intro)):
        yield "near-synonym beside subject"


def _context_traits(candidate: Candidate, previous: Candidate | None) -> Iterator[str]:
    clause, start = candidate.clause, candidate.predicate.span.start
    tokens = clause.sentence.tokens
    before = [token.text for token in tokens[max(0, clause.span.start - 60) : clause.span.start]]
    yield f"after {_shape(tokens[clause.span.start - 1])}" if before else "opens sentence"
    if candidate.predicate.link != "first":
        joints = (
            token for token in tokens[start - 2 : start] if token.tag in (Tag.PUNCTUATION, Tag.CONJUNCTION)
        )
        yield f"joined by {' '.join(token.text for token in joints)}"
    text = f" {' '.join(before)} "
    yield from (f"sentence had {sign}" for sign in ("; as ,", "we", "thus", ":") if f" {sign} " in text)
    if previous and previous.clause.sentence is clause.sentence:
        earlier = previous.clause.tokens_in(previous.predicate.span)
        same = "same clause" if previous.clause is clause else "other clause"
        yield f"{same} {previous.clause.frame.name} {'cue' if previous.lead.cue else ''}"
        yield f"{same} length {(previous.phrase.end - previous.phrase.start).bit_length()}"
        yield f"{same} gap {bool(previous.clause.part('gap').end)}"
        yield f"{same} opens {tokens[previous.phrase.start].tag.name}"
        if any(token.tag in (Tag.RELATIVE, Tag.SUBORDINATOR) for token in earlier):
            yield f"{same} had relative"
        if previous.clause.span.end + 3 < clause.span.start:
            yield "skipped text"
    else:
        yield "first of sentence"
    if previous and previous.clause.words == clause.words:
        yield "same words"


def _entry_traits(candidate: Candidate, earlier: Sequence[Candidate], entry: Entry) -> Iterator[str]:
    """An entry first says what a word means, and then shows it in use."""
    word = candidate.clause.words[0]
    treated = [
        each
        for each in earlier[-_CANDIDATES_REMEMBERED:]
        if word in each.clause.words and each.clause is not candidate.clause
    ]
    yield f"word treated {min(len(treated), 3)}"
    yield f"word defined {any(each.lead.cue or each.shape == 'plain' for each in treated)}"
    yield f"entry length {len(entry.text).bit_length()}"
    if not treated and earlier:
        yield "new word"


def _meaning_traits(candidate: Candidate, wordnet: WordNet) -> Iterator[str]:
    """Examples speak of people and things, and statements echo the word's definitions."""
    clause = candidate.clause
    parts_of_speech, defining = _definitions(clause.words[0], wordnet)
    yield f"word is {parts_of_speech}, gap {bool(clause.part('gap').end)}"
    content = [token for token in clause.tokens_in(candidate.phrase) if token.tag in _OPEN_CLASSES]
    yield f"echoes {min(2, sum(token.text[:5] in defining for token in content))}"
    for token in content:
        if token.tag is Tag.NOUN and (field := _semantic_field(token.text, wordnet)):
            yield field


@lru_cache(maxsize=256)
def _definitions(word: str, wordnet: WordNet) -> tuple[str, frozenset[str]]:
    """A word's parts of speech, and the first five letters of each word that defines it."""
    senses = [wordnet.synset(lemma.synset) for lemma in wordnet.lemmas(word)]
    defining = frozenset(part[:5] for sense in senses for part in sense.definition.split())
    return "".join(sorted({sense.pos for sense in senses})), defining


@lru_cache(maxsize=2**13)
def _semantic_field(noun: str, wordnet: WordNet) -> str:
    bases = wordnet.base_forms(noun, Pos.NOUN)
    return wordnet.synset(wordnet.lemmas(bases[-1], Pos.NOUN)[0].synset).lexicographer_file if bases else ""
