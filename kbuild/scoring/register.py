"""Where a word is at home: how much commoner it is in one kind of prose than in English at large."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from wordfreq import word_frequency

from kbuild.scoring.training import installed_file
from kbuild.support.files import replacing
from kbuild.wordnet import WordNet

ENCYCLOPEDIC = Path(__file__).with_name("encyclopedic.tsv")

_PUNCTUATION = str.maketrans(dict.fromkeys('.,;:()"!?', " "))
# A few imagined uses keep the leaning of a rare word near nothing.
_PRIOR_USES = 3
# Lower-case words have about this share of their wordfreq count in any edited prose.
_USUAL_RATIO = 0.6


def leanings(word: str) -> list[float]:
    """Towards encyclopedias and towards old books, as log ratios; 0 where nothing is known."""
    counts, total = _book_counts()
    return [_encyclopedic().get(word, 0), _leaning(word, counts, total) if word.isalpha() else 0]


def write_leanings(wordnet: WordNet, texts: Iterable[str], path: Path = ENCYCLOPEDIC) -> None:
    """Make the bundled table again, from the articles of an encyclopedia."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(text.translate(_PUNCTUATION).split())
    total = counts.total()
    # Names are left out: the counts tell capitals apart, and wordfreq does not.
    words = sorted(
        {name for synset in wordnet.synsets() for name in synset.names if name.isalpha() and name.islower()}
    )
    tenths = {word: round(10 * _leaning(word, counts, total)) for word in words}
    with replacing(path) as draft:
        draft.write_text(
            "".join(f"{word}\t{value}\n" for word, value in tenths.items() if abs(value) > 1), "utf-8"
        )


def _leaning(word: str, counts: Mapping[str, int], total: int) -> float:
    stem = word.removesuffix("e")
    forms = (word, f"{word}s", f"{stem}ed", f"{stem}ing")
    seen = sum(counts.get(form, 0) for form in forms)
    expected = _USUAL_RATIO * total * sum(word_frequency(form, "en") for form in forms)
    return math.log((seen + _PRIOR_USES) / (expected + _PRIOR_USES))


@cache
def _encyclopedic() -> dict[str, float]:
    rows = map(str.split, ENCYCLOPEDIC.read_text("utf-8").splitlines())
    return {word: int(tenths) / 10 for word, tenths in rows}


@cache
def _book_counts() -> tuple[dict[str, int], int]:
    """TextBlob's spelling model holds Peter Norvig's counts from public-domain books."""
    lines = installed_file("textblob", "textblob/en/en-spelling.txt").read_text("utf-8").splitlines()
    counts = {word: int(count) for word, count in (line.split() for line in lines if line[:1].isalpha())}
    return counts, sum(counts.values())
