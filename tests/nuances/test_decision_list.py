import pytest

from kbuild.model import Entry
from kbuild.nuances.chunks import count_chunks
from kbuild.nuances.decision_list import confidence, learn
from kbuild.nuances.sentences import SentenceReader
from kbuild.nuances.tokens import Tag

TAGS = {"can": Tag.MODAL, "may": Tag.MODAL, "sometimes": Tag.ADVERB, "loudly": Tag.ADVERB}


def chunk(text):
    return tuple((word, TAGS.get(word, Tag.VERB)) for word in text.split())


def test_equation_1():
    assert confidence(3, 10) == pytest.approx(3.1 / 10.2)


def test_main_and_auxiliary_rules_lead_to_each_other():
    counts = {
        "can suggest": 150,
        "sometimes suggests": 12,
        "can refer": 268,
        "may sometimes imply": 4,
        "loudly sing": 9,
    }
    examples = {chunk(text): count for text, count in counts.items()}
    lists = learn(
        examples, ["suggest"], [Tag.VERB], [Tag.MODAL, Tag.ADVERB], lambda word: word.removesuffix("s")
    )
    assert list(lists.main) == ["suggest", "suggests", "refer", "imply"]
    assert lists.main["suggests"] == 0.99
    assert list(lists.auxiliary) == ["sometimes", "can", "may"]
    assert lists.auxiliary["can"] == pytest.approx(confidence(150, 418))
    assert lists.patterns == set(examples) - {chunk("loudly sing")}


def test_the_cascade_replaces_near_synonyms_and_nests_its_chunks(wordnet):
    entry = Entry(
        "test", "slip", "slip", ("slip", "error"), "Slip may sometimes imply a very small fault.", "line 1"
    )
    (sentence,) = SentenceReader(wordnet).read(entry)
    chunks = [" ".join(word for word, _ in words) for words in count_chunks([sentence.tokens])]
    assert chunks == ["NS may sometimes imply", "a very small fault", "very small"]
