"""CSV and xlsx files as rows of text, in and out."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from touchline.errors import Refused

MAX_UNPACKED_MB = 100
MAX_ROWS = 200_000
MAX_COLUMNS = 100

Grid = Iterator[list[str]]

# A spreadsheet runs a CSV cell that starts like this as a formula, unless an apostrophe leads.
_FORMULA = r"'*[=+\-@\t\r]"


def read_grids(path: Path) -> Iterator[Grid]:
    """Each sheet of a workbook, or each way that a text file's cells could be separated."""
    if path.suffix.lower() == ".xlsx":
        return map(iter, _worksheets(path))
    text = path.read_text("utf-8-sig")
    return (_text_rows(text, separator) for separator in ",;\t|")


def _text_rows(text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in _within_limit(reader):
            yield [re.sub(f"^'(?={_FORMULA})", "", cell).strip() for cell in row[:MAX_COLUMNS]]
    except csv.Error as error:
        raise Refused(f"row {reader.line_num}", str(error)) from None


def _worksheets(path: Path) -> list[list[list[str]]]:
    from openpyxl import load_workbook

    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
                raise Refused("file", f"it unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return [_cells(sheet) for sheet in load_workbook(file, True, data_only=True).worksheets]
    except (Refused, OSError):
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        raise Refused("file", f"it is not an xlsx workbook that we can read: {error}") from None


def _cells(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs write them wrongly
    rows = _within_limit(sheet.iter_rows(values_only=True))
    return [list(map(_as_text, row[:MAX_COLUMNS])) for row in rows]


def _within_limit(rows: Iterator[Any]) -> Iterator[Any]:
    yield from islice(rows, MAX_ROWS)
    if any(any(row) for row in islice(rows, 1000)):
        raise Refused("file", f"it has more than the limit of {MAX_ROWS:,} rows")


def _as_text(cell: Any) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return "" if cell is None else str(cell).strip()


def write_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    def safe(cell: Any) -> Any:
        return "'" + cell if isinstance(cell, str) and re.match(_FORMULA, cell) else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(safe, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def write_xlsx(rows: Iterable[Sequence[Any]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Touchline")
    sheet.freeze_panes = "A2"
    for column in "ABCD":
        sheet.column_dimensions[column].width = 22

    def safe(value: Any) -> Any:
        if not (isinstance(value, str) and value.startswith(("=", "#"))):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    for row in rows:
        sheet.append(list(map(safe, row)))
    book.save(file)
    return file.getvalue()
