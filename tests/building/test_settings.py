import pytest

from kbuild import InputError
from kbuild.building.settings import read_settings


def settings(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "kb.toml").write_text(text, encoding)
    return read_settings(tmp_path / "kb.toml", options)


def test_paths_are_relative_to_the_file_and_options_win(tmp_path):
    found = settings(
        tmp_path, 'dictionaries = ["guide.md", "webster"]\nquotes = false', quotes=True, title=None
    )
    assert (found.dictionaries, found.quotes, found.title) == (
        (str(tmp_path / "guide.md"), "webster"),
        True,
        "kbuild",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_word_processors_file_reads_the_same(tmp_path, encoding):
    found = settings(tmp_path, 'Title = “Café”\r\n\r\nBase-IRI = "https://example.org/kb"\r\n', encoding)
    assert (found.title, found.base_iri) == ("Café", "https://example.org/kb/")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = kb", "line 1"),
        ('dictionary = "a"', "Use dictionaries"),
        ('quotes = "no"', "true or false"),
        ('formats = ["pdf"]', "Choose from turtle"),
        ('base_iri = "my kb"', "will not do as an IRI"),
        ('dictionaries = ["notes\\terms.md"]', "backslash"),
    ],
)
def test_mistakes_name_the_file_and_the_remedy(tmp_path, text, message):
    with pytest.raises(InputError, match=f"kb.toml.*{message}"):
        settings(tmp_path, text)
