"""Bytes -> tokens. Every text here must go on for ``PADDING`` bytes after its length."""

from typing import Any

from kbuild.attributes.mining.loops.compiler import Array, compiled, helper, int64, uint64
from kbuild.attributes.mining.loops.instructions import bytes_between, copy_64_bytes, trailing_zeros

PADDING = 192
WRAPPED_WIDTHS = (40, 160)
SPACE, NEWLINE, RETURN, APOSTROPHE, COMMA, HYPHEN, STOP, OTHER, UNDERSCORE = b" \n\r',-.;_"
ZERO, NINE, LOWER_A, LOWER_S, LOWER_Z, UPPER_A, UPPER_Z = b"09aszAZ"
CASE_BIT = 32
POSSESSIVE = APOSTROPHE - CASE_BIT
"""An apostrophe that is a token of its own. Look-up sets the case bit, and so finds it as ``'``."""


@helper
def _is_letter(byte: int) -> bool:
    return (LOWER_A <= byte | CASE_BIT <= LOWER_Z) | (ZERO <= byte <= NINE)


@helper
def _letters(text: Array, at: int) -> Any:
    cased = bytes_between(text, at, LOWER_A, LOWER_Z) | bytes_between(text, at, UPPER_A, UPPER_Z)
    return cased | bytes_between(text, at, ZERO, NINE)


@helper
def _each(text: Array, at: int, byte: int) -> Any:
    return bytes_between(text, at, byte, byte)


@compiled
def to_ascii(utf8: Array, alphabet: Array, text: Array) -> int:
    """Spell valid UTF-8 in ``alphabet``, with one ``\\n`` for a line end. Returns the length."""
    read = length = 0
    while read < len(utf8):
        if read + 64 < len(utf8):
            copy_64_bytes(utf8, read, text, length)
            plain = _letters(utf8, read) | _each(utf8, read, SPACE) | bytes_between(utf8, read, COMMA, STOP)
            run = int64(trailing_zeros(~plain))
            read += run
            length += run
            if run == 64:
                continue
        code = int64(utf8[read])
        read += 1
        if code == RETURN and read < len(utf8) and utf8[read] == NEWLINE:
            continue
        if code >= 0x80:
            more = 1 + (code >= 0xE0) + (code >= 0xF0)
            code &= 0x3F >> more
            for _ in range(min(more, len(utf8) - read)):
                code = code << 6 | utf8[read] & 0x3F
                read += 1
        for at in range(2):
            text[length] = alphabet[min(code, len(alphabet) - 1), at]
            length += text[length] != 0
    return length


@helper
def _settle_mark(text: Array, at: int) -> None:
    mark, before, after = text[at], text[at - 1], text[at + 1]
    in_word = _is_letter(before) & _is_letter(after)
    if mark == STOP:
        if after == OTHER:
            text[at + 1] = STOP
        # "3.5" and "example.com" read as numbers, but "ends.The" lacks a space.
        elif in_word and not (before >= LOWER_A and UPPER_A <= after <= UPPER_Z):
            text[at] = ZERO
    elif mark == HYPHEN:
        text[at] = HYPHEN if in_word else OTHER
    elif mark == UNDERSCORE:
        text[at] = ZERO if in_word else SPACE
    elif in_word:
        if after | CASE_BIT == LOWER_S and not _is_letter(text[at + 2]):
            text[at], text[at + 1] = POSSESSIVE, SPACE
    else:
        text[at] = POSSESSIVE if before == LOWER_S else SPACE


@helper
def _is_wrapped(text: Array, at: int, width: int) -> bool:
    following = at + 1
    while text[following] == SPACE:
        following += 1
    if text[following] == NEWLINE or not 0 < width <= WRAPPED_WIDTHS[1]:
        return False
    return bool(width >= WRAPPED_WIDTHS[0] or LOWER_A <= text[following] <= LOWER_Z)


@compiled
def find_tokens(text: Array, length: int, starts: Array, ends: Array) -> int:
    """Note where the words and marks of ASCII text start and end. Returns their number."""
    line_start = 0
    for row in range(0, length, 64):
        # What these mean depends on what stands around them.
        unsettled = bytes_between(text, row, HYPHEN, STOP) | _each(text, row, APOSTROPHE)
        unsettled |= _each(text, row, UNDERSCORE) | _each(text, row, NEWLINE)
        while unsettled:
            at = row + int64(trailing_zeros(unsettled))
            unsettled &= unsettled - uint64(1)
            if text[at] == NEWLINE:
                text[at] = SPACE if _is_wrapped(text, at, at - line_start) else STOP
                line_start = at + 1
            else:
                _settle_mark(text, at)
    count = ended = 0
    last_was_letter = last_was_mark = uint64(0)
    for row in range(0, length + 1, 64):
        inside = ~uint64(0) if length - row >= 64 else (uint64(1) << uint64(length - row)) - uint64(1)
        letters = (_letters(text, row) | _each(text, row, HYPHEN) | _each(text, row, APOSTROPHE)) & inside
        marks = ~(letters | _each(text, row, SPACE)) & inside
        after_letters = letters << uint64(1) | last_was_letter
        count = _note(letters & ~after_letters | marks, row, starts, count)
        ended = _note(after_letters & ~letters | marks << uint64(1) | last_was_mark, row, ends, ended)
        last_was_letter, last_was_mark = letters >> uint64(63), marks >> uint64(63)
    return count


@helper
def _note(bits: Any, row: int, places: Array, count: int) -> int:
    """Append the places of the set bits, sixteen at a time whether or not there are so many."""
    while bits:
        for _ in range(16):
            places[uint64(count)] = row + int64(trailing_zeros(bits))
            count += bits != 0
            bits &= bits - uint64(1)
    return count
