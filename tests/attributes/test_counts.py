import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kbuild.attributes import counts
from kbuild.errors import InputError

ROWS = {
    "concept": ["car", "car", "ship"],
    "relation": ["attribute", "value", "attribute"],
    "feature": ["door", "red", "hull"],
    "count": [3, 2, 2**40],
}


@pytest.fixture
def path(tmp_path):
    counts.write_counts(tmp_path / "c.parquet", [pa.table(ROWS)], [counts.CorpusFile("a.txt", 9)])
    return tmp_path / "c.parquet"


def test_counts_survive_the_trip(path):
    assert counts.read_counts(path).to_pydict() == ROWS
    assert pq.read_schema(path).types == counts.SCHEMA.types
    assert counts.corpus_files(path) == [("a.txt", 9, "")]


def test_reading_some_rows(path):
    assert counts.read_counts(path, concepts=["car"], relations=["value"])["feature"].to_pylist() == ["red"]
    assert len(counts.read_counts(path, concepts=[])) == 0


def test_counts_that_another_tool_wrote_are_read(path):
    pq.write_table(pa.table(dict(reversed(ROWS.items())) | {"note": [1, 2, 3]}), path)
    assert counts.read_counts(path).to_pydict() == ROWS


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pa.table({"text": ["a"]}), "no column concept"),
        (pa.table(ROWS | {"count": [1, None, 2]}), "empty cells"),
        (pa.table(ROWS | {"count": ["a", "b", "c"]}), "not a Parquet file of counts"),
        (pa.table(ROWS, metadata={"kbuild.counts": '{"version": 2}'}), "format 2"),
    ],
)
def test_other_tables_are_refused(path, table, message):
    pq.write_table(table, path)
    with pytest.raises(InputError, match=message):
        counts.read_counts(path)


def test_damaged_and_missing_files_are_refused(path):
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged"):
        counts.read_counts(path)
    with pytest.raises(InputError, match="does not exist"):
        counts.read_counts(path.with_name("absent.parquet"))
