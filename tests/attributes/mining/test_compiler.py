import subprocess
import sys

import numpy as np

from kbuild.attributes.mining import mine
from kbuild.attributes.mining.loops import compiler, pairs


def test_a_later_run_does_without_numba(tmp_path):
    (text := tmp_path / "text.txt").write_text("The door of the car is red.")
    mine([text], tmp_path / "first.parquet")
    code = "import sys; from kbuild.attributes.mining import mine; mine(*sys.argv[1:]); print(*sys.modules)"
    later = [sys.executable, "-c", code, text, tmp_path / "later.parquet"]
    assert "numba" not in subprocess.check_output(later, text=True).split()
    assert (tmp_path / "later.parquet").read_bytes() == (tmp_path / "first.parquet").read_bytes()


def test_damaged_machine_code_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "_folder", lambda: tmp_path)
    for _ in range(2):
        compiler._machine_code.cache_clear()
        counts = np.zeros(3, np.int64)
        assert pairs.count_repeats(np.array([4, 4, 7]), counts) == 2
        assert counts.tolist() == [2, 1, 0]
        (kept,) = tmp_path.iterdir()
        kept.write_bytes(kept.read_bytes()[:100])
