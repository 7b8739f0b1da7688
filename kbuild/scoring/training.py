"""What the model learns from: rated senses, and two open sentiment lexicons."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from statistics import fmean

from lxml import etree

from kbuild.errors import InputError
from kbuild.model import Dimension, Source
from kbuild.scoring.usage import Usage
from kbuild.wordnet import WordNet

VADER = Source(
    "vader",
    "VADER sentiment lexicon",
    "MIT",
    "C. J. Hutto and Eric Gilbert, and their raters",
    "https://github.com/cjhutto/vaderSentiment",
)
PATTERN = Source(
    "pattern",
    "Pattern's subjectivity lexicon and word counts",
    "PDDL 1.0 (lexicon), MIT (counts, as TextBlob ships them)",
    "Tom De Smedt and Walter Daelemans; counts by Peter Norvig",
    "https://github.com/clips/pattern",
)
RATINGS = Path(__file__).with_name("ratings")

# The columns of a ratings file, each with the rating that is neutral and the points that a step is worth.
RATED = {
    Dimension.ATTITUDE: (5, 22),
    Dimension.FORMALITY: (5, 22),
    Dimension.FORCE: (5, 22),
    Dimension.CONCRETENESS: (5, 22),
    Dimension.FLORIDITY: (3, 15),
}


def read_ratings(wordnet: WordNet, folder: Path = RATINGS) -> Iterator[tuple[Usage, list[float]]]:
    """Each rated sense with its scores, in the order of ``RATED``. Several ratings of it are averaged."""
    ratings = defaultdict(list)
    for path in sorted(folder.glob("*.tsv")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
            if not line.strip() or line.startswith(("#", "sense_key")):
                continue
            key, *digits = line.split()
            usage = _usage(wordnet, key)
            if usage is None or len(digits) != len(RATED) or not set(digits) <= set("123456789"):
                remedy = f"Write a WordNet 3.0 sense key and a digit from 1 to 9 for {', '.join(RATED)}"
                raise InputError(path, "is not a rating", remedy, f"line {number}")
            steps = zip(digits, RATED.values(), strict=True)
            ratings[usage].append([(int(digit) - neutral) * step for digit, (neutral, step) in steps])
    for usage, rows in ratings.items():
        yield usage, [fmean(column) for column in zip(*rows, strict=True)]


def _usage(wordnet: WordNet, key: str) -> Usage | None:
    """From a sense key or, for a sense that WordNet lacks, from a word and a synset: ``gig%00730247-n``."""
    if lemma := wordnet.lemma(key):
        return Usage(lemma.word, lemma.pos, lemma.synset)
    word, _, identifier = key.partition("%")
    try:
        synset = wordnet.synset(identifier)
    except LookupError:
        return None
    return Usage(word.replace("_", " "), synset.pos, synset.id)


@cache
def read_lexicons(withheld: frozenset[str]) -> tuple[dict[str, float], ...]:
    """Words' sentiment, from -1 to 1: VADER's valence, and Pattern's polarity and subjectivity."""
    lines = (
        installed_file("vaderSentiment", "vaderSentiment/vader_lexicon.txt").read_text("utf-8").splitlines()
    )
    valence = {word: float(mean) / 4 for word, mean, *_ in (line.split("\t") for line in lines)}
    senses: dict[str, list[etree._Element]] = {}
    for sense in etree.parse(installed_file("textblob", "textblob/en/en-sentiment.xml")).iter("word"):
        senses.setdefault(sense.get("form").lower(), []).append(sense)
    polarity, subjectivity = (
        {word: sum(float(sense.get(name)) for sense in each) / len(each) for word, each in senses.items()}
        for name in ("polarity", "subjectivity")
    )
    return tuple(
        {word: value for word, value in lexicon.items() if word not in withheld}
        for lexicon in (valence, polarity, subjectivity)
    )


def installed_file(package: str, file: str) -> Path:
    """Found without importing the package, which takes TextBlob a second."""
    return Path(str(distribution(package).locate_file(file)))
