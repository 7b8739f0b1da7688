"""The few near-synonyms and attributes that a class gets as annotations."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from kbuild.english.embeddings import embed
from kbuild.merging.matching import SYNSET_ID, Match
from kbuild.merging.survey import Link, Member
from kbuild.model import Pos
from kbuild.wordnet import WordNet

MOST = 5
_MAX_ATTITUDE = 25
_MIN_FORMALITY = -35
_MIN_LIKENESS_OF_SYNONYM = 0.68
_MIN_LIKENESS_OF_ATTRIBUTE = 0.35
_LINKS_CONSIDERED = 15
_BASES = ("stated", "mined", "wordnet", "inherited")


def best_near_synonyms(members: Mapping[Match, list[Member]], wordnet: WordNet) -> dict[Match, list[str]]:
    """The closest plain words: nobody labels a class with one that blames, praises or is slang."""
    fits = _fitting(members, _MIN_LIKENESS_OF_SYNONYM, wordnet)
    chosen = {}
    for match, found in members.items():
        loaded = {
            each.word
            for each in found
            if abs(each.attitude) > _MAX_ATTITUDE or each.formality < _MIN_FORMALITY
        }
        near = [each for each in found if each.word not in loaded and fits(match, each)]
        near.sort(key=lambda each: (-each.closeness, each.synset != match.meaning))
        chosen[match] = _first_few((each.word for each in near), match, wordnet)
    return chosen


def best_attributes(links: Mapping[Match, list[Link]], wordnet: WordNet) -> dict[Match, list[str]]:
    """A general corpus also links a house to its speaker, so its attributes must be like the definition."""
    strongest = {match: sorted(found, key=_strength)[:_LINKS_CONSIDERED] for match, found in links.items()}
    fits = _fitting(strongest, _MIN_LIKENESS_OF_ATTRIBUTE, wordnet)
    return {
        match: _first_few((each.word for each in found if fits(match, each)), match, wordnet)
        for match, found in strongest.items()
    }


def _strength(link: Link) -> tuple[int, float]:
    return _BASES.index(link.basis), -link.weight


def _fitting(
    offers: Mapping[Match, Sequence[Link | Member]], least: float, wordnet: WordNet
) -> Callable[[Match, Link | Member], bool]:
    """Tests the cosine of two definitions. The user's own sources are taken at their word."""

    def text(meaning: str, word: str) -> str:
        return wordnet.synset(meaning).description if SYNSET_ID.fullmatch(meaning) else word

    texts = {text(match.meaning, match.label) for match in offers}
    texts |= {text(each.synset, each.word) for found in offers.values() for each in found}
    vectors = dict(zip(sorted(texts), embed(sorted(texts)), strict=True))
    return lambda match, each: (
        each.is_users
        or vectors[text(match.meaning, match.label)] @ vectors[text(each.synset, each.word)] >= least
    )


def _first_few(words: Iterable[str], match: Match, wordnet: WordNet) -> list[str]:
    """Without the class's own label, and with one form of each word."""

    def base(word: str) -> str:
        shortest = min(wordnet.base_forms(word.lower(), Pos.NOUN) or [word.lower()], key=len)
        return shortest.replace("-", "").replace(" ", "")

    by_base = {base(match.label): ""}
    for word in words:
        by_base.setdefault(base(word), word)
    return list(by_base.values())[1 : MOST + 1]
