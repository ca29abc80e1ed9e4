"""Taxonomies as tables. A row names its parent, by id or by label, or else spells out its levels or its path."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import partial

from mentionvec.core.records import label_key
from mentionvec.io.ontology.additions import appended
from mentionvec.io.ontology.taxonomies.entries import (
    STEP,
    Entry,
    Lineage,
    Taxonomy,
    as_first_written,
    entries_of,
    lineages_of,
)
from mentionvec.io.ontology.taxonomies.layouts import Layout
from mentionvec.io.ontology.taxonomies.outlines import lineage_in, step_in
from mentionvec.io.tables import Row
from mentionvec.io.tsv import as_text


class _Table:
    def __init__(self, rows: Sequence[Row], layout: Layout) -> None:
        self._layout = layout
        self._first = rows[max(layout.header, 0)]
        has_header = layout.header >= 0
        self._body = [row for row in rows[layout.header + 1 :] if not has_header or row.cells != self._first.cells]
        if not self._body:
            self._first.reject("rows under the header")
        for row in self._body:
            if has_header and len(row.cells) > len(self._first.cells):
                row.reject(f"the columns {', '.join(self._first.cells)}")
        self._ids = {self._cell(row, role) for row in self._body for role in ("id", "label")}
        self._step = step_in([self._cell(row, "path") for row in self._body])
        self._parents_are_ids = True
        self.entries = self._by_parents() if "parent" in layout.places else self._by_lineages()

    def _cell(self, row: Row, role: str) -> str:
        cell = " ".join(row.cell(self._layout.places[role]).split()) if role in self._layout.places else ""
        return cell.removesuffix(".0") if role == "parent" and cell not in self._ids else cell  # as pandas writes ids

    def _by_parents(self) -> list[Entry]:
        entries = []
        labels: dict[str, str] = {}
        named: dict[str, set[str]] = {}
        rows = [row for row in self._body if self._cell(row, "label") or self._cell(row, "id")]
        for row in rows:
            label = self._cell(row, "label") or self._cell(row, "id")
            name = self._cell(row, "id") or label
            if labels.setdefault(name, label) != label:
                row.reject(f"another id than that of {labels[name]!r}")
            named.setdefault(label, set()).add(name)
            entries.append(Entry(name, label, self._cell(row, "parent"), self._cell(row, "definition")))
        entries = _with_parents_as_written(entries)
        if "id" not in self._layout.places:
            return entries
        parents = [entry.parent for entry in entries]
        self._parents_are_ids = sum(map(labels.__contains__, parents)) >= sum(map(named.__contains__, parents))
        bearers = {name: {name} for name in labels} if self._parents_are_ids else named
        return [self._with_parent(entry, row, bearers) for entry, row in zip(entries, rows, strict=True)]

    def _with_parent(self, entry: Entry, row: Row, bearers: dict[str, set[str]]) -> Entry:
        if entry.parent in ("", "0", "-", "-1", "NULL", "null") and entry.parent not in bearers:
            return entry._replace(parent="")
        names = bearers.get(entry.parent, set() if self._parents_are_ids else {entry.parent})
        if len(names) != 1:
            row.reject(f"a parent that is the {'id' if self._parents_are_ids else 'name'} of just one row")
        return entry._replace(parent=min(names))

    def _by_lineages(self) -> list[Entry]:
        lineages = list(zip(as_first_written(self._lineages()), self._body, strict=True))
        ids = {lineage: self._cell(row, "id") for lineage, row in lineages}
        definitions = {lineage: self._cell(row, "definition") for lineage, row in lineages}
        return entries_of(self._first.path, filter(None, ids), ids, definitions)

    def _lineages(self) -> Iterator[Lineage]:
        """Blank levels on the left are those of the row above, as under merged cells."""
        above: Lineage = ()
        for row in self._body:
            if not self._layout.levels:
                text = self._cell(row, "path")
                yield lineage_in(text, self._step) if self._step else tuple(filter(None, [text]))
                continue
            cells = [" ".join(row.cell(place).split()) for place in self._layout.levels]
            filled = [level for level, cell in enumerate(cells) if cell]
            if not filled:
                yield ()
                continue
            if filled[0] > len(above):
                row.reject("a class at each level above the first that is filled")
            above = (*above[: filled[0]], *filter(None, cells))
            yield above

    def rows_for(self, new: Sequence[Entry]) -> list[list[str]]:
        """With any columns on the left that the reader skips, in which row numbers go on."""
        last = self._body[-1]
        rows = []
        for count, (entry, lineage) in enumerate(zip(new, lineages_of([*self.entries, *new], new), strict=True), 1):
            by_role = {
                "id": entry.name,
                "label": entry.label,
                "parent": entry.parent if self._parents_are_ids else lineage[-2],
                "definition": entry.definition,
                "path": (self._step[0] if self._step else STEP).join(lineage),
            }
            cells = {place: by_role[role] for role, place in self._layout.places.items()}
            cells |= dict(zip(self._layout.levels, lineage, strict=False))
            margin = [str(int(cell) + count) if cell.isdecimal() else "" for cell in last.margin]
            rows.append([*margin, *(cells.get(place, "") for place in range(max(cells) + 1))])
        return rows


def _with_parents_as_written(entries: Sequence[Entry]) -> list[Entry]:
    """A parent that no row names exactly may be typed in another way."""
    names = [text for entry in entries for text in (entry.name, entry.label)]
    exact = set(names)
    spellings = {label_key(text): text for text in reversed([*names, *(entry.parent for entry in entries)])}
    return [
        entry if entry.parent in exact else entry._replace(parent=spellings[label_key(entry.parent)])
        for entry in entries
    ]


def as_table(rows: Sequence[Row], layout: Layout) -> Taxonomy:
    table = _Table(rows, layout)
    has_ids = "id" in layout.places
    return Taxonomy(
        table.entries,
        partial(_edited, table, rows[max(layout.header, 0)]),
        table.rows_for,
        has_ids=has_ids,
        has_definitions="definition" in layout.places,
        is_tree=has_ids or "parent" not in layout.places,
    )


def _edited(table: _Table, header: Row, text: str, new: Sequence[Entry]) -> str:
    """New rows have as many separators as the header's line."""
    width = len(next(csv.reader([text.split("\n")[header.line - 1]], delimiter=header.separator)))
    lines = io.StringIO()
    writer = csv.writer(lines, delimiter=header.separator, lineterminator="\n")
    for cells in table.rows_for(new):
        writer.writerow([*map(as_text, cells), *[""] * (width - len(cells))])
    return appended(text) + lines.getvalue()
