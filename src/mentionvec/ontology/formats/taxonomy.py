"""A plain taxonomy: a table with a parent and a child in each row."""

import csv
import io
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.columns import Columns, find_columns, plain_columns
from mentionvec.io.tables import read_cells
from mentionvec.io.tsv import as_text, as_typed
from mentionvec.ontology.axioms import SUBCLASS, Axiom, Description, Ontology
from mentionvec.ontology.formats.additions import Additions, appended
from mentionvec.ontology.formats.source import Source

_HEADERS = {"parent": "parents?|broader|hypernyms?|superclass", "child": "child|children|narrower|hyponyms?|subclass"}


def taxonomy_columns(path: Path) -> Columns:
    rows = read_cells(path)
    if len(rows[0].cells) != 2 and not find_columns(rows, _HEADERS, quiet=True):
        rows[0].reject("OWL, OBO or SKOS, or else a parent and a child in each row")
    return find_columns(rows, _HEADERS) or plain_columns(rows, "parent", "child")


def read_taxonomy(path: Path) -> Ontology:
    pairs = {(as_typed(row.cells[0]), as_typed(row.cells[1])) for row in taxonomy_columns(path).rows()}
    axioms = sorted(Axiom(child, Description(SUBCLASS, parent)) for parent, child in pairs if parent != child)
    if not axioms:
        raise InputError(f"{path}: no row has a parent and another child")
    names = sorted({name for pair in pairs for name in pair})
    return Ontology(axioms, names, {name: name for name in names})


def with_additions(source: Source, text: str, additions: Additions) -> str:
    table = taxonomy_columns(source.path)
    separator = read_cells(source.path)[-1].separator
    last_line = text.rstrip().rpartition("\n")[2]
    last_row = next(csv.reader([last_line], delimiter=separator))
    margin = max(len(last_row) - len(table.header), 0)  # such as pandas' index
    rows = io.StringIO()
    writer = csv.writer(rows, delimiter=separator, lineterminator="\n")
    for child, superclass in additions.axioms:
        cells = {table.places["parent"]: superclass.target, table.places["child"]: child}
        writer.writerow(as_text(cells.get(column, "")) for column in range(-margin, len(table.header)))
    return appended(text) + rows.getvalue()
