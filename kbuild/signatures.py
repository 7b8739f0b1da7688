"""Comparing meanings without a model. A signature holds one bit for each axis of an embedding."""

import math


def closeness(a: bytes, b: bytes) -> float:
    """An estimate of the cosine of two meanings: 1 for the same, about 0 for unrelated or unknown ones."""
    if not a or len(a) != len(b):
        return 0.0
    differing = (int.from_bytes(a) ^ int.from_bytes(b)).bit_count()
    return math.cos(math.pi * differing / (8 * len(a)))
