from pyoxigraph import parse

import kbuild
from kbuild.sources import catalog
from kbuild.support.paths import RELEASE


def test_the_releases_licence_has_each_notice_in_full():
    licence = " ".join((RELEASE / "LICENSE.md").read_text("utf-8").split())
    for source in (catalog.WORDNET, catalog.WORDFREQ):
        assert " ".join(source.notice.split()) in licence


def test_a_modules_header_has_wordnets_notice_and_credits_the_interlingual_index(tmp_path):
    (tmp_path / "guide.md").write_text("## thrifty, stingy\n\nStingy is pejorative.\n")
    kbuild.build(dictionaries=[tmp_path / "guide.md"], attributes=False, out=tmp_path / "kb")
    triples = parse(path=tmp_path / "kb" / "dictionary.ttl")
    header = " ".join(each.object.value for each in triples if each.subject.value.endswith("/dictionary"))
    assert catalog.WORDNET.notice in header
    assert catalog.ILI.title in header
