"""The rows that a curator has marked in a table of suggestions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from mentionvec.core.errors import InputError
from mentionvec.io.columns import find_columns
from mentionvec.io.headers import DEFINITION_COLUMN
from mentionvec.io.tables import Row
from mentionvec.io.tsv import as_typed

_YES = frozenset({"x", "y", "yes", "1", "1.0", "true", "ok", "accept", "accepted", "✓", "✔", "wahr", "vrai", "ja"})
_NO = frozenset({"", "n", "no", "0", "0.0", "false", "-", "?", "reject", "rejected", "falsch", "faux", "nein"})
# The required and optional columns of the tables of `complete`, `place` and `match`.
_LAYOUTS = (
    ({"subject": "subject", "kind": "kind", "target": "target"}, {"relation": "relation"}),
    ({"term": "term", "parent": "parent"}, {"definition": DEFINITION_COLUMN, "id": "id", "same_as": "same as"}),
    ({"left": "left", "right": "right"}, {"left_id": "left id", "right_id": "right id"}),
)
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ufffe\uffff]")


class Mark(NamedTuple):
    row: Row
    cells: dict[str, str]  # by role, each on one line

    def refusal(self, cause: object) -> InputError:
        return InputError(f"{self.row.path}, line {self.row.line}: {cause}")


def read_marks(rows: list[Row]) -> list[Mark]:
    marks = list(_marked(rows))
    if not marks:
        raise InputError(f"{rows[0].path}: no row is marked; put an x in the column `accept`")
    return marks


def _marked(rows: list[Row]) -> Iterator[Mark]:
    for required, optional in _LAYOUTS:
        table = find_columns(rows, required, {**optional, "accept": "accept(ed)?"})
        if table:
            break
    else:
        rows[0].reject("the table of `complete`, `place` or `match`, with its header")
    if "accept" not in table.places:
        raise InputError(f"{rows[0].path}: there is no column `accept`, in which to mark rows")
    for row in replace(table, required=[]).rows():
        texts = (" ".join(_CONTROL.sub(" ", as_typed(cell)).split()) for cell in row.cells)
        cells = dict(zip(table.places, texts, strict=True))
        mark = cells["accept"].lower()
        if mark in _YES:
            lacking = [role for role in required if not cells[role] and not (role == "parent" and cells.get("same_as"))]
            if lacking:
                row.reject(f"a {lacking[0]} in a marked row")
            yield Mark(row, cells)
        elif mark not in _NO:
            replace(row, cells=[mark]).reject("x, yes, no or nothing under `accept`")
