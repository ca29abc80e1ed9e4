"""Detecting a plain taxonomy's form."""

from contextlib import suppress
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.taxonomies.entries import Taxonomy
from mentionvec.io.ontology.taxonomies.layouts import Layout, named_layout, unnamed_layout
from mentionvec.io.ontology.taxonomies.outlines import as_outline, as_paths, lines_of, step_in
from mentionvec.io.ontology.taxonomies.tables import as_table
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import Row, read_cells


def stated_taxonomy(path: Path, text: str) -> Taxonomy | None:
    """None unless the file's header or shape shows it to be a taxonomy, and no mere list of words."""
    rows: list[Row] = []
    with suppress(InputError):  # lines of text need not make a table
        rows = read_cells(path)
    layout = named_layout(rows)
    if layout and layout.is_stated:
        return as_table(rows, layout)
    if is_spreadsheet(path):
        are_paths = all(len(row.cells) == 1 for row in rows) and step_in([row.cells[0] for row in rows])
        return as_table(rows, Layout({"path": 0})) if are_paths else None
    lines = lines_of(text)
    return as_outline(path, lines) or (None if layout else as_paths(path, lines))


def read_taxonomy(path: Path, text: str) -> Taxonomy:
    stated = stated_taxonomy(path, text)
    if stated:
        return stated
    rows = read_cells(path)
    return as_table(rows, named_layout(rows) or unnamed_layout(rows))
