"""Readers of files that say which words belong to which class, but hold no splits."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.io.tables import WORD_COLUMN, Row, named_columns, plain_columns, read_cells, required_columns
from mentionvec.io.text import read_lines

Members = dict[str, set[str]]  # by class
_MIN_MEMBERS = 10  # of a class in CSLB and Morrow
_SENSE_TAG = re.compile(r"[_ ]\(.*\)$")
# WordNet's lexicographer files for nouns, from number 3 on.
_SUPERSENSES = (
    *("Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication", "event", "feeling"),
    *("food", "group", "location", "motive", "object", "person", "phenomenon", "plant", "possession", "process"),
    *("quantity", "relation", "shape", "state", "substance", "time"),
)
CLASS_HEADER = {"word": WORD_COLUMN, "class": "class(es)?|categor(y|ies)|label|property|feature"}


def read_class_table(path: Path) -> Members:
    """A word and one of its classes a row. Spellings that differ only in case, or in `_` for a space, are one."""
    rows = read_cells(path)
    rows = named_columns(rows, CLASS_HEADER) or plain_columns(rows, *CLASS_HEADER)
    words, classes = (_first_spellings(row.cells[column] for row in rows) for column in (0, 1))
    return _grouped(zip(words, classes, strict=True))


def read_cslb(path: Path) -> Members:
    rows = required_columns(read_cells(path), "concept", "feature")
    senses = _grouped((row.cells[0], row.cells[1].replace(" ", "_")) for row in rows)
    return {name: {_SENSE_TAG.sub("", word) for word in words} for name, words in _large(senses).items()}


def read_morrow(path: Path) -> Members:
    import xlrd

    try:
        sheet = xlrd.open_workbook(path).sheet_by_index(0)
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, IndexError) as error:
        raise InputError(f"{path}: not Morrow and Duffy's .xls file ({error})") from error
    rows = [Row(path, n + 1, [str(cell).strip() for cell in sheet.row_values(n)]) for n in range(sheet.nrows)]
    rows = required_columns([row for row in rows if any(row.cells)] or [Row(path, 1, [])], "Exemplar", "Sub category")
    return _large(_grouped((row.cells[0].lower().replace(" ", "_"), row.cells[1]) for row in rows))


def read_wordnet(path: Path) -> Members:
    """The supersenses in `data.noun`. A word belongs to those of all its senses."""
    memberships = []
    for number, line in read_lines(path):
        if line.strip() and not line.startswith(" "):  # the licence is indented
            try:
                _, lexicon, part_of_speech, count, *fields = line.split()
                if part_of_speech != "n":
                    raise ValueError
                lemmas = fields[: 2 * int(count, 16) : 2]
                memberships += [(lemma.lower(), _SUPERSENSES[int(lexicon) - 3]) for lemma in lemmas]
            except (ValueError, IndexError):
                raise InputError(f"{path}, line {number}: not a synset of WordNet's data.noun: {line[:60]!r}") from None
    if not memberships:
        raise InputError(f"{path}: the file holds no synsets")
    return _grouped(memberships)


def _grouped(memberships: Iterable[tuple[str, str]]) -> Members:
    members: Members = {}
    for word, name in memberships:
        members.setdefault(name, set()).add(word)
    return members


def _large(members: Members) -> Members:
    return {name: words for name, words in members.items() if len(words) >= _MIN_MEMBERS}


def _first_spellings(texts: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    return [first.setdefault(word_key(text), text) for text in texts]


READERS: dict[str, Callable[[Path], Members]] = {
    "classes": read_class_table,
    "cslb": read_cslb,
    "morrow": read_morrow,
    "wordnet": read_wordnet,
}
