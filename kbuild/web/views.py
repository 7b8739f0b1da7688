"""All that one of the page's views of words shows, gathered in one request."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kbuild.choice.lookup import POS_NAMES, WordSense, about_words, find_senses, normalise, words_in
from kbuild.choice.picking import Choice, pick_among
from kbuild.choice.profiles import Profile, profiles
from kbuild.choice.wishes import read_pos, read_wishes
from kbuild.errors import KbuildError
from kbuild.knowledge_base import KnowledgeBase
from kbuild.store.blocks import STARTING
from kbuild.store.queries import ask
from kbuild.store.results import Reach

if TYPE_CHECKING:
    from kbuild.choice.review import Mark

MAX_DRAFT_LENGTH = 20_000
_TITLE_WORDS = 3

log = logging.getLogger(__name__)


def words(kb: KnowledgeBase, start: str, *, offensive: bool = False) -> list[str]:
    if not (letters := normalise(start)):
        return []
    about = about_words([STARTING + letters], Reach.SENSES)
    rows = ask(kb.store, "explore/familiar-words", about, start=letters, offensive=int(offensive))
    return [word for word, _ in rows]


def split(kb: KnowledgeBase, word: list[str]) -> list[str]:
    return [each for typed in word for each in words_in(kb.store, typed)]


def review(kb: KnowledgeBase, text: str, **wishes: Any) -> list["Mark"]:
    if len(text) > MAX_DRAFT_LENGTH:
        raise KbuildError(
            f"The server reviews {MAX_DRAFT_LENGTH:,} characters at most. Use `kbuild review` for more."
        )
    return kb.review(text, **wishes)


def compare(
    kb: KnowledgeBase, word: list[str], *, cluster: Sequence[str] = (), **sense: Any
) -> list[Profile]:
    """The senses that ``cluster`` names, or else the closest."""
    meant = [
        _sense_in(find_senses(kb.store, each), label) for each, label in zip(word, cluster, strict=False)
    ]
    if len(found := {each.iri: each.spelling for each in meant if each}) == len(word):
        return profiles(kb.store, found)
    return kb.compare(word, **sense)


def clusters(
    kb: KnowledgeBase, word: list[str], *, cluster: str | None = None, pos: str | None = None, **wishes: Any
) -> list[dict[str, Any]]:
    """A pick by cluster. Only the named cluster, or else the first, has its words' profiles."""
    senses_by_word = [find_senses(kb.store, each) for each in word]
    senses = [sense for each in senses_by_word for sense in each]
    pos = _possible(read_pos(pos), senses_by_word)
    by_label: dict[str, list[Choice]] = defaultdict(list)
    for choice in kb.pick(word, pos=pos, **wishes):
        by_label[choice.cluster].append(choice)
    if len(word) == 1 and cluster not in by_label and (meant := _sense_in(senses, cluster)):
        # A link may lead to a sense that the pick leaves out, and must not show another in its place.
        log.warning("%r has no near-synonym in this sense.", meant.spelling)
        by_label[meant.cluster] = pick_among(kb.store, [meant], read_wishes())
    if not by_label:
        return []
    shown = cluster if cluster in by_label else next(iter(by_label))
    details = profiles(kb.store, {choice.sense: choice.word for choice in by_label[shown]})
    typed = sorted({sense.word for sense in senses})
    rows = ask(kb.store, "explore/cluster-origins", about_words(typed, Reach.FACTS), word=typed)
    origins = {label: {"source": source, "place": place} for label, source, place in rows}
    return [
        {
            "cluster": label,
            "title": _title(label, choices),
            **origins.get(label, {"source": None, "place": None}),
            "choices": choices,
            "profiles": details if label == shown else None,
        }
        for label, choices in by_label.items()
    ]


def _sense_in(senses: Sequence[WordSense], cluster: str | None) -> WordSense | None:
    return next((sense for sense in senses if sense.cluster == cluster), None)


def _possible(pos: str | None, senses_by_word: Sequence[Sequence[WordSense]]) -> str | None:
    """The part of speech may be left over from the word before."""
    for senses in senses_by_word:
        if pos and all(sense.pos != pos for sense in senses):
            log.warning(
                "%r is not known as %s, so every part of speech is shown.", senses[0].spelling, POS_NAMES[pos]
            )
            return None
    return pos


def _title(label: str, choices: Sequence[Choice]) -> str:
    """The closest words. A label itself may hold a source's short name, or a word that is not shown."""
    closest = sorted(
        choices, key=lambda each: (-each.closeness, each.word not in label, label.find(each.word), each.word)
    )
    return ", ".join(choice.word for choice in closest[:_TITLE_WORDS])
