import pytest

from kbuild import InputError
from kbuild.sources.lexicon.validation import faults


def test_the_lexicon_is_valid(wordnet):
    assert [str(fault) for fault in faults(wordnet)] == []


@pytest.mark.parametrize(
    ("row", "note", "message"),
    [
        ("slip|n|12", "", "line 2: has a bad rating"),
        ("slip|noun", "", "line 2: 'slip' and 'noun' name no sense"),
        ("slip|n\nSlip|n", "", "line 3: has this sense of 'Slip' twice"),
        ("slip|99999999-n", "", "no synset 99999999-n"),
        ("slip|n|||||||error, slip", "", "repeats a word"),
        ("slip|n|||||||error:noun", "", "'error' and 'noun' name no sense"),
        ("slip|n|||||||lapse, error:v", "", "gives 'error' another part of speech"),
        ("Dane|n|4|||||group|-", "", "not neutral"),
        ("Dane|n|5|||||group", "", "leaves a group's near-synonyms"),
        ("slip|n", "a fault\n  slip|n|hints at haste", "line 2: 'hints at haste' is no statement"),
        ("slip|n", "a fault\n  slip|n\nan error\n  slip|n", "line 3: 'slip' has another note"),
        ("slip|n", "a fault\n  lapse|n", "'lapse' has no row"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, wordnet, row, note, message):
    files = {"senses/s.tsv": f"word\n{row}", "notes/s.txt": note, "offensive.tsv": "", "forms.txt": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text.replace("|", "\t"))
    with pytest.raises(InputError, match=message):
        raise next(faults(wordnet, tmp_path))
