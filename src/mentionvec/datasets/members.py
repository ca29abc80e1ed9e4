"""Readers of files that say which words belong to which class, but hold no splits."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import word_key
from mentionvec.datasets.reading import AS_IS, Reading
from mentionvec.io.columns import WORD_COLUMN, Columns, find_columns, plain_columns, required_columns
from mentionvec.io.tables import Row, read_cells
from mentionvec.io.text import read_lines

log = logging.getLogger(__name__)
Members = dict[str, set[str]]  # by class
_MIN_MEMBERS = 10  # of a class in CSLB and Morrow
_SENSE_TAG = re.compile(r"[_ ]\(.*\)$")
# WordNet's lexicographer files for nouns, from number 3 on.
_SUPERSENSES = (
    *("Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication", "event", "feeling"),
    *("food", "group", "location", "motive", "object", "person", "phenomenon", "plant", "possession", "process"),
    *("quantity", "relation", "shape", "state", "substance", "time"),
)
CLASS_HEADER = {
    "word": WORD_COLUMN,
    "class": ("class(es)?|categor(y|ies)|property|feature", "labels?", "group|type|tag"),
}
_MEMBER_HEADER = {"member": "label|member|is member|value|target|y|gold|positive"}
_ANSWERS = dict.fromkeys(("1", "1.0", "true", "yes", "y", "x"), True)
_ANSWERS |= dict.fromkeys(("0", "0.0", "false", "no", "n"), False)


def read_class_table(path: Path, reading: Reading = AS_IS) -> Members:
    """Each class's words. Spellings that differ only in case, or in `_` for a space, are one."""
    return memberships(read_cells(path), reading)[0]


def memberships(rows: Sequence[Row], reading: Reading = AS_IS) -> tuple[Members, Members]:
    """Each class's words, and the words that are stated not to belong to it."""
    stated = statements(rows, reading)
    words = _first_spellings([s.word for s in stated])
    classes = _first_spellings([s.name for s in stated])
    rated = list(zip(words, classes, (statement.is_member for statement in stated), strict=True))
    members = _grouped((word, name) for word, name, is_member in rated if is_member)
    non_members = _grouped((word, name) for word, name, is_member in rated if not is_member)
    return members, non_members


class Statement(NamedTuple):
    word: str
    name: str  # of the class
    is_member: bool
    columns: dict[str, str]  # the row's other cells, by their headers


def statements(rows: Sequence[Row], reading: Reading = AS_IS) -> list[Statement]:
    """From a word and a class a row, perhaps with a column of 0 and 1; or from such a column for each class."""
    names_a_class_column = reading.columns.keys() & {"class", "member"}
    table = None if names_a_class_column else answer_columns(rows, reading)
    if table:
        class_names = list(table.places)[1:]
        return [
            Statement(cells["word"], name, _ANSWERS[cells[name].lower()], others)
            for cells, others in table.records()
            for name in class_names
            if cells[name]
        ]
    table = find_columns(rows, CLASS_HEADER, _MEMBER_HEADER, reading.columns) or plain_columns(rows, *CLASS_HEADER)
    records = list(table.records())
    has_member_column = table.places.get("member", table.places["class"]) != table.places["class"]
    answers = [cells["member"].lower() for cells, _ in records] if has_member_column else []
    is_answered = has_member_column and all(answer in _ANSWERS for answer in answers)
    if not is_answered and ("member" in reading.columns or "0" in answers or "-1" in answers):
        raise InputError(f"{rows[0].path}: the column {table.header[table.places['member']]!r} must hold only 0 and 1")
    memberships = [_ANSWERS[answer] for answer in answers] if is_answered else [True] * len(records)
    return [
        Statement(cells["word"], cells["class"], is_member, others)
        for (cells, others), is_member in zip(records, memberships, strict=True)
    ]


def answer_columns(rows: Sequence[Row], reading: Reading = AS_IS) -> Columns | None:
    """The table as a word and a column of 0 and 1 for each class, if that is what it is."""
    table = find_columns(rows, {"word": WORD_COLUMN}, chosen=reading.columns, quiet=True)
    if not table:
        return None
    body = list(table.body)
    word = table.places["word"]
    values = {name: {row.cell(at).lower() for row in body} - {"", name.lower()} for at, name in enumerate(table.header)}
    answers = {
        name: at
        for at, name in enumerate(table.header)
        if at != word and values[name] and values[name] <= _ANSWERS.keys()
    }
    classes = find_columns(rows, CLASS_HEADER, quiet=True)
    if not answers or (classes and classes.places["class"] not in answers.values()):
        return None
    log.info("%s: word from %r, and a class from each of %s", rows[0].path, table.header[word], some_of(list(answers)))
    return Columns(table.header, {"word": word} | answers, ["word"], body)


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
    found = []
    for number, line in read_lines(path):
        if line.strip() and not line.startswith(" "):  # the licence is indented
            try:
                _, lexicon, part_of_speech, count, *fields = line.split()
                if part_of_speech != "n":
                    raise ValueError
                lemmas = fields[: 2 * int(count, 16) : 2]
                found += [(lemma.lower(), _SUPERSENSES[int(lexicon) - 3]) for lemma in lemmas]
            except (ValueError, IndexError):
                raise InputError(f"{path}, line {number}: not a synset of WordNet's data.noun: {line[:60]!r}") from None
    if not found:
        raise InputError(f"{path}: the file holds no synsets")
    return _grouped(found)


def _grouped(pairs: Iterable[tuple[str, str]]) -> Members:
    members: Members = {}
    for word, name in pairs:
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
