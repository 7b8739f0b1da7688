"""Bullets that make sense only with the line above their list, such as "Do not say:" or "Words to avoid"."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from kbuild.sources.entries import MARK_END, MARK_START, mark, plain, straightened
from kbuild.sources.guides.advice import advice_in, is_term, sentences_of, with_terms_marked
from kbuild.sources.guides.outline import Block
from kbuild.sources.guides.wordings import pattern

_BAN = "Avoid these words:"
_DO_NOT = "Do not"
_ET_CETERA = r",? (?:or|and) (?:any )?(?:other|similar) .*"
_HEAD = r".+?(?= ?\(|: | ?[—–]| - |[,;] <filler>*<use> |\. |(?:\.|[;,](?: and| or)?)?$)"
_MAX_TERM_WORDS = 7
_MAX_BANNED_WORDS = 5


def with_bullets_completed(blocks: Iterable[Block]) -> Iterator[Block]:
    opening = under_title = ""
    follows_bans = False
    for are_bullets, run in groupby(blocks, lambda block: block.is_item):
        if are_bullets:
            completed = list(_completed(opening, list(run), follows_bans))
            follows_bans = len(completed) > 1 and _side(opening) == "avoid"
            yield from completed
            continue
        for block in run:
            text = plain(block.text)
            if block.level:
                under_title = _BAN if pattern("<ban_title>").search(text) else ""
            lead_in = _lead_in(text)
            opening = lead_in or ("" if pattern("<ends_ban_list>").match(text) else under_title)
            follows_bans = follows_bans and bool(lead_in)
            if lead_in and not block.level:
                block = block._replace(text=" ".join(sentences_of(block.text)[:-1]))
            if block.text or block.cells:
                yield block


def _lead_in(text: str) -> str:
    """The last sentence, if it is advice that lacks only its words."""
    if pattern("<filler>*<do_not>[:…]?$").match(text):
        return _DO_NOT
    if pattern("<ban_title>:$").search(text) and text.count(" ") < _MAX_TERM_WORDS:
        return _BAN
    if pattern("<offer_title>").match(text):
        return "Use these words:"
    if not text.endswith((":", "…", "...")) and not pattern(
        "(?:<warn>|(?:instead,? )?<use>|<in_place_of>|not(?= this))(?: this)?$"
    ).match(text):
        return ""
    sentence = sentences_of(text)[-1].rstrip(":.…") + ":"
    return sentence if _side(sentence) else ""


def _side(opening: str) -> str:
    rulings = (each for advice in advice_in(f"{opening} {mark('x')}") for each in advice.rulings)
    return next((each.side for each in rulings if each.word == "x"), "")


def _completed(opening: str, bullets: list[Block], follows_bans: bool) -> Iterator[Block]:
    if opening == _DO_NOT:
        for bullet in bullets:
            order = f"{opening} {bullet.text[:1].lower()}{bullet.text[1:]}"
            is_order = advice_in(order) or pattern("<use> ").match(plain(bullet.text))
            yield bullet._replace(text=order) if is_order else bullet
        return
    side = _side(opening)
    texts = [side and _as_terms(bullet.text, opening, side) for bullet in bullets]
    stands_for_others = not follows_bans and pattern(r"instead|\btry\b|alternative|replace").search(opening)
    if stands_for_others and all(text.endswith(MARK_END) for text in texts):
        # "Instead of" lists words for one thing, while "Avoid" lists unrelated ones.
        yield bullets[0]._replace(text=f"{opening} {', '.join(texts)}")
        return
    lists_good_words = (
        side == "prefer"
        and not stands_for_others
        and (follows_bans or pattern("<word_noun>|say").search(opening))
    )
    for bullet, text in zip(bullets, texts, strict=True):
        if not text or (lists_good_words and advice_in(bullet.text)):
            yield bullet
        elif lists_good_words and text.endswith(MARK_END):
            # As a row it stands alone, and is not taken to replace the word before it.
            yield Block(bullet.line, cells=(("use", plain(text)),))
        else:
            yield bullet._replace(text=f"{opening} {text}")


def _as_terms(bullet: str, opening: str, side: str) -> str:
    """A bullet that opens with words, and not a sentence, with marks around them."""
    bullet = pattern(_ET_CETERA).sub("", bullet)
    head = pattern(_HEAD).match(bullet)
    # In "deliver, seldom needed but can use 'give'", the list ends at the first comma.
    if head and re.search(r"""^[^"'‘“\x02]*, .* ["'‘“\x02]""", head[0]):
        head = re.match("[^,]+", bullet)
    terms = plain(head[0]).split(", ") if head else []
    most = _MAX_TERM_WORDS if side == "prefer" else _MAX_BANNED_WORDS
    if not head or not all(is_term(term, most) for term in terms) or advice_in(head[0]):
        return ""
    # What follows a plain "Avoid:" may be anything.
    if bullet[0] in f"{MARK_START}\"'“‘" or opening.lower().endswith("avoid:"):
        return with_terms_marked(straightened(bullet))
    is_craft = not pattern("<word_noun>|say").search(opening) and any(map(pattern("<craft>").search, terms))
    is_sentence = " " in head[0] and bullet[head.end() :] == "."
    rest = re.sub(r"^[;,]?(?: and| or)?$", "", bullet[head.end() :])
    return "" if is_craft or is_sentence else ", ".join(map(mark, terms)) + rest
