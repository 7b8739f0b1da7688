import kbuild
from kbuild.building.collocations import mates_of, mine_collocations
from kbuild.choice.collocations import collocations_of
from kbuild.model import Cluster, Pos, Sense


def test_a_dictionary_adds_to_the_mates_of_the_lexicon():
    cluster = Cluster("guide", "strong", "strong", Pos.ADJECTIVE, (Sense("strong"), Sense("stewed")))
    mates = mates_of([cluster])
    assert mates["stewed", "a"][-1] == "strong"
    assert mates["strong", "a"] == [*mates_of([])["strong", "a"], "stewed"]


def test_no_group_of_people_and_no_obscenity_has_or_is_a_collocate(tmp_path, wordnet):
    phrases = [
        "strong tea",
        "powerful engines",
        "strong women",
        "powerful shit",
        "black voters",
        "dark rooms",
    ]
    text = "".join(f"They like {phrase}.\n\n" * 40 for phrase in phrases) + "It is a green fence.\n\n" * 900
    (tmp_path / "text.txt").write_text(text)
    found = {each.phrase for each in mine_collocations([tmp_path / "text.txt"], [], wordnet)}
    assert "strong tea" in found
    assert not {word for phrase in found for word in phrase.split()} & {"women", "shit", "black"}


def test_a_build_finds_them_in_a_users_text_and_sees_it_change(tmp_path):
    def phrases(noun, **options):
        text = f"They like strong {noun}.\n\nThey like powerful engines.\n\n" * 40
        (tmp_path / "text.txt").write_text(text + "It is a green fence.\n\n" * 400)
        kb = kbuild.build(corpora=[tmp_path / "text.txt"], attributes=False, out=tmp_path / "kb", **options)
        return [each.phrase for each in collocations_of(kb.store, [("strong", "a")])["strong", "a"]]

    assert phrases("tea") == phrases("tea") == ["strong tea"]
    assert phrases("coffee") == ["strong coffee"]
    assert phrases("coffee", collocations=False) == []
