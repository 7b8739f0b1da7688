"""The file of counts: Parquet with the columns ``concept``, ``relation``, ``feature`` and ``count``."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from kbuild.errors import InputError
from kbuild.support.files import replacing

FORMAT_VERSION = 1
FREQUENCY = "frequency"
"""The relation that counts the noun itself. Its feature is empty."""
SCHEMA = pa.schema(
    {"concept": pa.string(), "relation": pa.string(), "feature": pa.string(), "count": pa.int64()}
)
ROW_GROUP = 2**19

_KEY = "kbuild.counts"
_TEXT_COLUMNS = SCHEMA.names[:3]
_ENCODED_SCHEMA = pa.schema(
    {**dict.fromkeys(_TEXT_COLUMNS, pa.dictionary(pa.int32(), pa.string())), "count": pa.int64()}
)
_REMEDY = "Make it with `kbuild mine CORPUS --out COUNTS.parquet`"


class CorpusFile(NamedTuple):
    """A file that was mined: its name without any folder, its size in bytes, and a digest of them."""

    name: str
    size: int
    digest: str = ""


def read_counts(
    path: str | Path, *, concepts: Collection[str] | None = None, relations: Collection[str] | None = None
) -> pa.Table:
    """The rows of a counts file, or just those of some concepts or relations."""
    batches = stream_counts(Path(path), concepts=concepts, relations=relations)
    return pa.concat_tables([SCHEMA.empty_table(), *batches])


def stream_counts(
    path: Path, *, concepts: Collection[str] | None = None, relations: Collection[str] | None = None
) -> Iterator[pa.Table]:
    """Like ``read_counts``, half a million rows at a time."""
    for batch in encoded_counts(path, concepts=concepts, relations=relations):
        yield pa.table(batch).cast(SCHEMA)


def encoded_counts(
    path: Path, *, concepts: Collection[str] | None = None, relations: Collection[str] | None = None
) -> Iterator[pa.RecordBatch]:
    """Like ``stream_counts``, with the words as numbers into a dictionary for each batch and column."""
    wanted = {
        column: pa.array(sorted(values), pa.string())
        for column, values in (("relation", relations), ("concept", concepts))
        if values is not None
    }
    with _opened(path) as file:
        if not file.num_row_groups:  # Older versions of pyarrow fail on such a file.
            return
        for batch in file.iter_batches(ROW_GROUP, columns=SCHEMA.names, use_threads=False):
            if any(column.null_count for column in batch.columns):
                raise InputError(path, "has empty cells", _REMEDY)
            for column, values in wanted.items():
                words = batch[column]
                batch = batch.filter(pc.is_in(words.dictionary.cast(pa.string()), values).take(words.indices))
            yield batch.select(SCHEMA.names).cast(_ENCODED_SCHEMA)


def corpus_files(path: Path) -> list[CorpusFile]:
    """The files whose text a counts file counts."""
    with _opened(path) as file:
        description = _description(file)
        digests = iter(description.get("digests", []))
        return [CorpusFile(name, size, next(digests, "")) for name, size in description.get("corpora", [])]


def patterns_digest(path: Path) -> str:
    """What tells the patterns behind some counts from others. Empty if the file does not say."""
    with _opened(path) as file:
        return str(_description(file).get("patterns", ""))


def relations_in(path: Path) -> set[str]:
    """The relations that patterns found, as against the parser."""
    names = {name for batch in encoded_counts(path) for name in batch["relation"].dictionary.to_pylist()}
    return {name for name in names if not name.startswith("parsed:")}


def is_counts(path: Path) -> bool:
    try:
        return set(SCHEMA.names) <= set(pq.read_schema(path).names)
    except (OSError, pa.ArrowException):
        return False


def write_counts(
    path: Path, tables: Iterable[pa.Table], corpora: Sequence[CorpusFile], patterns: str = ""
) -> int:
    """Write sorted rows, whose words are dictionary-encoded. Returns their number."""
    schema = pa.schema([column.with_nullable(False) for column in _ENCODED_SCHEMA])
    rows = 0
    with (
        replacing(path) as draft,
        # Without Arrow's own schema in the file, every reader sees plain strings.
        pq.ParquetWriter(
            draft,
            schema,
            store_schema=False,
            write_statistics=False,
            use_dictionary=_TEXT_COLUMNS,
            dictionary_pagesize_limit=2**28,
            column_encoding={"count": "DELTA_BINARY_PACKED"},
            write_batch_size=2**16,
        ) as writer,
    ):
        for table in tables:
            writer.write_table(table.cast(schema))
            rows += len(table)
        description = {
            "version": FORMAT_VERSION,
            "corpora": [source[:2] for source in sorted(corpora)],
            "digests": [source.digest for source in sorted(corpora)],
            "patterns": patterns,
        }
        writer.add_key_value_metadata({_KEY: json.dumps(description)})
    return rows


def sort_words(words: pa.LargeStringArray) -> tuple[pa.LargeStringArray, NDArray[np.int32]]:
    """Distinct words in order, and the place that each one takes."""
    order = pc.sort_indices(words).to_numpy()
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return words.take(order), places


def unite_words(columns: Sequence[Any]) -> tuple[pa.LargeStringArray, list[NDArray[np.int32]]]:
    """The distinct words of several columns in order, and each column as places among them."""
    pieces = [piece.cast(pa.large_string()) for each in columns for piece in getattr(each, "chunks", [each])]
    encoded = pa.chunked_array(pieces, pa.large_string()).combine_chunks().dictionary_encode()
    words, places = sort_words(encoded.dictionary)
    numbers = places[encoded.indices.to_numpy()]
    return words, np.split(numbers, np.cumsum([len(column) for column in columns]))[:-1]


def _description(file: pq.ParquetFile) -> Any:
    return json.loads((file.metadata.metadata or {}).get(_KEY.encode(), "{}"))


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    if not path.is_file():
        raise InputError(path, "is not a file" if path.exists() else "does not exist", _REMEDY)
    try:
        names = pq.read_schema(path).names
        if missing := [name for name in SCHEMA.names if name not in names]:
            raise InputError(path, f"has no column {missing[0]}, so it is not a file of counts", _REMEDY)
        with pq.ParquetFile(path, read_dictionary=_TEXT_COLUMNS, pre_buffer=False) as file:
            version = _description(file).get("version", FORMAT_VERSION)
            if version != FORMAT_VERSION:
                problem = f"holds counts of format {version}, and this kbuild reads format {FORMAT_VERSION}"
                raise InputError(path, problem, "Mine the corpus again, or use the kbuild that wrote it")
            yield file
    except (pa.ArrowException, OSError, ValueError, AttributeError) as error:
        if getattr(error, "errno", None):
            raise
        raise InputError(path, f"is damaged, or not a Parquet file of counts ({error})", _REMEDY) from error
