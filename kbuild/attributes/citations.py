"""The sentences that show each link."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from kbuild.attributes.alphabet import plain_word
from kbuild.attributes.features import ATTRIBUTES, VALUE
from kbuild.attributes.mining.patterns import Patterns
from kbuild.attributes.mining.reading import read_passages
from kbuild.model.attributes import Citation
from kbuild.sources.corpora.discovery import CorpusPath

Link = tuple[str, str]
"""A concept, and an attribute or a value."""

MAX_CITATIONS = 2
MAX_CHARACTERS = 400


def cite(
    links: Iterable[Link], texts: Mapping[CorpusPath, str], patterns: Patterns, forms: Mapping[str, str]
) -> dict[Link, list[Citation]]:
    """``forms`` has the word that each other spelling or abbreviation was counted as."""
    wanted = defaultdict(list)
    for link in links:
        wanted[_last(link[0]), _last(link[1])].append(link)
    found: dict[Link, list[Citation]] = defaultdict(list)
    names = {text.path: name for text, name in texts.items()}
    for passage in read_passages(list(texts), patterns):
        for concept, relation, feature, sentence in passage.pairs():
            words = forms.get(concept, concept), forms.get(feature, feature)
            for link in wanted.get((_last(words[0]), _last(words[1])), ()):
                if relation in (*ATTRIBUTES, VALUE) and len(found[link]) < MAX_CITATIONS:
                    citation = Citation(names[passage.path], _excerpt(" ".join(sentence.split()), concept))
                    if citation not in found[link] and _shows(link, words, sentence):
                        found[link].append(citation)
    return found


def _last(phrase: str) -> str:
    return phrase.rpartition(" ")[2]


def _shows(link: Link, words: Link, sentence: str) -> bool:
    """A match is of one noun, where the link may be of a compound that ends in it."""
    return all(
        own == word or (" " in own and own[:-1] in plain_word(sentence))
        for own, word in zip(link, words, strict=True)
    )


def _excerpt(sentence: str, concept: str) -> str:
    if len(sentence) <= MAX_CHARACTERS:
        return sentence
    start = max(sentence.lower().find(concept[:-1]) - MAX_CHARACTERS // 2, 0)
    return f"…{sentence[start : start + MAX_CHARACTERS]}…"
