"""Writing tables in which users' text stays text. In TSV and CSV, a would-be formula gets a leading apostrophe."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from mentionvec.core.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"^([=+@]|-(?![\d.]*$))")
_MAX_SHEET = 1_048_575, 16_384  # rows and columns


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) or _looks_guarded(cell) else cell


def as_typed(cell: str) -> str:
    """A cell as it was before `as_text`."""
    return cell[1:] if _looks_guarded(cell) else cell


def _looks_guarded(cell: str) -> bool:
    return cell.startswith("'") and not cell.endswith("'") and bool(_FORMULA.match(cell.lstrip("'")))


def tsv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter="\t", lineterminator="\n").writerow(map(as_text, cells))
    return line.getvalue()


def to_tsv(table: "pd.DataFrame", separator: str = "\t") -> str:
    def guarded(cell: Any) -> Any:
        return as_text(cell) if isinstance(cell, str) else cell

    table = (
        table.apply(lambda column: column if column.dtype.kind in "fiub" else column.map(guarded))
        if len(table)
        else table
    )
    return table.rename(columns=guarded).to_csv(sep=separator, index=False, lineterminator="\n")


def write_table(table: "pd.DataFrame", file: BinaryIO, path: Path | None) -> None:
    """Write to an open file, in the format that its path's ending names: .csv, .xlsx or .parquet, or else TSV."""
    suffix = path.suffix.lower() if path else ""
    if suffix == ".xlsx":
        if len(table) > _MAX_SHEET[0] or len(table.columns) > _MAX_SHEET[1]:
            raise InputError(f"{path}: a spreadsheet can't hold {len(table):,} rows of {len(table.columns):,} cells")
        _write_sheet(table, file)
    elif suffix == ".parquet":
        table.rename(columns=str).to_parquet(file)
    else:
        file.write(to_tsv(table, "," if suffix == ".csv" else "\t").encode())


def _write_sheet(table: "pd.DataFrame", file: BinaryIO) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if value != value else value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
        text.data_type = "s"
        return text

    sheet.append(list(map(cell, table.columns)))
    for row in table.itertuples(index=False):
        sheet.append(list(map(cell, row)))
    book.save(file)
