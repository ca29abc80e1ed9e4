"""The cells of an .xlsx, .xls or Parquet file."""

import logging
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, cast
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.io.files import open_binary, read_head

log = logging.getLogger(__name__)
_XLSX = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_PARQUET = b"PAR1\x15"
_Sheets = dict[str, list[Iterable[Any]]]


def is_spreadsheet(path: Path) -> bool:
    return read_head(path).startswith((_XLSX, _XLS, _PARQUET))


def read_sheet(path: Path) -> list[tuple[int, list[str]]]:
    """The numbered rows of the first visible sheet that has any, with each cell as text."""
    try:
        with open_binary(path) as file:
            head = read_head(path)
            readers = {_XLSX: _xlsx, _XLS: _xls, _PARQUET: _parquet}
            (read,) = (reader for mark, reader in readers.items() if head.startswith(mark))
            sheets = read(cast(IO[bytes], file))
    except Exception as error:  # the libraries pass on whatever their XML and ZIP readers raise
        raise InputError(f"{path}: neither text nor a spreadsheet in .xlsx or .xls, nor Parquet ({error})") from error
    filled = [name for name, rows in sheets.items() if any(cell not in (None, "") for row in rows for cell in row)]
    if len(filled) > 1:
        log.warning("%s: reading only the sheet %r of %d", path, filled[0], len(filled))
    rows = enumerate(sheets[filled[0]] if filled else (), 1)
    return [(number, [_text(cell, f"{path}, row {number}") for cell in row]) for number, row in rows]


def cells_of_frame(frame: Any) -> list[Iterable[Any]]:
    """A DataFrame's header and rows, with a named index as a further column."""
    frame = frame.reset_index() if frame.index.name and frame.index.name not in frame.columns else frame
    return [frame.columns, *frame.astype(object).where(frame.notna(), "").to_numpy().tolist()]


def _xlsx(file: IO[bytes]) -> _Sheets:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it doesn't know
        sheets = openpyxl.load_workbook(file, data_only=True).worksheets
    return {sheet.title: list(sheet.values) for sheet in sheets if sheet.sheet_state == "visible"}


def _xls(file: IO[bytes]) -> _Sheets:
    import xlrd

    book = xlrd.open_workbook(file_contents=file.read())
    convert: dict[int, Callable[[Any], Any]] = {
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_DATE: lambda value: xlrd.xldate_as_datetime(value, book.datemode),
    }

    def values_of(row: Iterable[Any]) -> list[Any]:
        return [convert[cell.ctype](cell.value) if cell.ctype in convert else cell.value for cell in row]

    visible = (sheet for sheet in book.sheets() if not sheet.visibility)
    return {sheet.name: list(map(values_of, sheet.get_rows())) for sheet in visible}


def _parquet(file: IO[bytes]) -> _Sheets:
    import pandas as pd

    return {"": cells_of_frame(pd.read_parquet(file))}


def _text(cell: Any, where: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return str(cell).removesuffix(".0")
    if not isinstance(cell, str | None):
        raise InputError(f"{where}: the spreadsheet has made the date or time {cell} of a cell; format it as text")
    return normalize("NFC", " ".join((cell or "").split()))
