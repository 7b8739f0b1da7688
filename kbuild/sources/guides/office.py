"""Word documents as HTML, and Excel workbooks as comma-separated text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kbuild.errors import InputError
from kbuild.support.files import open_bytes

_MAX_UNPACKED_BYTES = 128 * 2**20
_MAX_COLUMNS = 100


def word_html(path: Path) -> str:
    """Each paragraph has a line of its own, so a line's number is a paragraph's."""
    import mammoth

    with _opened(path) as stream:
        html = mammoth.convert_to_html(stream, convert_image=lambda image: []).value
    return re.sub(r"</(?:p|h\d|li)>", "\\g<0>\n", html)


def sheet_texts(path: Path) -> dict[str, str]:
    """By the title of each visible sheet."""
    import openpyxl

    texts = {}
    with _opened(path) as stream:
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
            text = io.StringIO()
            sheet.reset_dimensions()
            csv.writer(text, lineterminator="\n").writerows(row[:_MAX_COLUMNS] for row in sheet.values)
            if sheet.sheet_state == "visible" and text.getvalue().strip(",\n"):
                texts[sheet.title] = text.getvalue()
    return texts


@contextmanager
def _opened(path: Path) -> Iterator[io.BytesIO]:
    with open_bytes(path) as file:
        stream = io.BytesIO(file.read(_MAX_UNPACKED_BYTES))
    try:
        parts = zipfile.ZipFile(stream).infolist()
        if sum(part.file_size for part in parts) <= _MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):
                yield stream
            return
    # The libraries raise whatever their parsers do.
    except Exception as error:
        raise InputError(
            path, "is damaged, or locked with a password", "Open it and save it again"
        ) from error
    raise InputError(
        path, f"holds more than {_MAX_UNPACKED_BYTES // 2**20} MB", "Split it into smaller files"
    )
