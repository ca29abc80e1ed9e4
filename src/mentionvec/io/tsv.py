"""Cells that a spreadsheet would run as a formula get a leading apostrophe."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = r"^([=+@]|-(?![\d.]*$))"


def as_text(cell: str) -> str:
    return re.sub(_FORMULA, r"'\1", cell)


def to_tsv(table: "pd.DataFrame") -> str:
    return table.replace(_FORMULA, r"'\1", regex=True).to_csv(sep="\t", index=False, lineterminator="\n")


def as_typed(cell: str) -> str:
    """A cell as it was before `as_text`."""
    return cell[1:] if cell.startswith("'") and re.match(_FORMULA, cell[1:]) and not cell.endswith("'") else cell
