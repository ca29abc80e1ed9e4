"""Adding to a plain taxonomy, in its own form."""

import io
import re
from zipfile import ZipFile, is_zipfile

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.additions import Additions
from mentionvec.io.ontology.source import Source
from mentionvec.io.ontology.taxonomies.entries import Entry
from mentionvec.io.spreadsheets import sheet_with_table
from mentionvec.io.tables import read_cells

# The parts of a workbook that openpyxl writes back whole.
_KEPT = re.compile(r"(?!xl/).*|xl/(_rels/|theme/|worksheets/|tables/|printerSettings/|workbook|styles|shared|calc).*")


def with_additions(source: Source, text: str, additions: Additions) -> str:
    return source.taxonomy.edit(text, _entries(additions))


def workbook_with_additions(source: Source, additions: Additions) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if not is_zipfile(source.path) or read_cells(source.path)[0].separator:
        raise InputError(f"{source.path}: rows can't be added to this kind of spreadsheet; save it as .xlsx or CSV")
    with ZipFile(source.path) as archive:
        lost = [name for name in archive.namelist() if not _KEPT.fullmatch(name)]
    if lost:
        raise InputError(f"{source.path}: adding rows could lose its {lost[0]}; save the taxonomy's sheet as CSV")
    book = openpyxl.load_workbook(io.BytesIO(source.path.read_bytes()), rich_text=True)
    title, rows = sheet_with_table(source.path)
    sheet = book[title]
    last = max(rows)
    assert source.taxonomy.rows_for
    for number, texts in enumerate(source.taxonomy.rows_for(_entries(additions)), last + 1):
        for column, text in enumerate(texts, 1):
            if text:
                sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", text)).data_type = "s"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _entries(additions: Additions) -> list[Entry]:
    definitions = {term.name: term.definition for term in additions.terms}
    return [
        Entry(subject, additions.labels[subject], superclass.target, definitions.get(subject, ""))
        for subject, superclass in additions.axioms
    ]
