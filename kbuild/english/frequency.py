"""How common a word or a phrase is."""

import math
from functools import cache

from wordfreq import zipf_frequency

_USUAL_PHRASE = 2.4


@cache
def commonness(word: str, tagged: int = 0) -> float:
    """On the Zipf scale, where 3 is once in a million words.

    wordfreq rates a phrase by its words, so the times that it was ``tagged`` in a corpus must vouch for it.
    """
    zipf = zipf_frequency(word, "en")
    return zipf if word.isalpha() else min(max(0, zipf - 1), _USUAL_PHRASE + 0.6 * math.log1p(tagged))
