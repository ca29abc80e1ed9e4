"""What a user's table says of words and their classes, in whichever layout."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mentionvec.core.errors import InputError, some_of
from mentionvec.core.records import label_key
from mentionvec.io.columns import Columns, find_columns, plain_columns
from mentionvec.io.headers import DEFINITION_COLUMN, WORD_COLUMN, fitting, only, own_roles
from mentionvec.io.tables import Row, parse_number
from mentionvec.pipeline.datasets.reading import AS_IS, Reading

log = logging.getLogger(__name__)
CLASS_COLUMN = "class(es)?|categor(y|ies)|property|feature|labels?|kind|group|type|tags?|topic"
CLASS_HEADER = {"word": WORD_COLUMN, "class": CLASS_COLUMN}
NO_LABEL = "(none)"
_MEMBER_HEADER = {"member": "label|member|is member|value|target|y|gold|positive"}
_ANSWERS = dict.fromkeys(("1", "1.0", "true", "yes", "y", "x"), True)
_ANSWERS |= dict.fromkeys(("0", "0.0", "false", "no", "n"), False)
_NO_CLASS = ("|".join((*DEFINITION_COLUMN, "id|notes?|comments?|remarks?|source|pos")),)
_LIST = re.compile(r"""\[\s*(?:(?:'[^']*'|"[^"]*")\s*,?\s*)+\]""")


class Statement(NamedTuple):
    word: str
    name: str  # of the class
    is_member: bool
    columns: dict[str, str]  # the row's other cells, by their headers


def statements(rows: Sequence[Row], reading: Reading = AS_IS) -> list[Statement]:
    """From a word and its classes a row, perhaps with a column of 0 and 1; or from such a column for each class."""
    chosen = {**reading.columns, **_inferred(rows, reading)}
    table = None if chosen.keys() & {"class", "member"} else answer_columns(rows, reading)
    if table:
        class_names = list(table.places)[1:]
        return [
            Statement(cells["word"], name, _ANSWERS[cells[name].lower()], others)
            for cells, others in table.records()
            for name in class_names
            if cells[name]
        ]
    table = find_columns(rows, CLASS_HEADER, _MEMBER_HEADER, chosen) or _headerless(rows)
    records = list(table.records())
    answers = [cells["member"].lower() for cells, _ in records] if "member" in table.places else []
    is_answered = bool(answers) and all(answer in _ANSWERS for answer in answers)
    if not is_answered and ("member" in reading.columns or "0" in answers or "-1" in answers):
        raise InputError(f"{rows[0].path}: the column {table.header[table.places['member']]!r} must hold only 0 and 1")
    memberships = [_ANSWERS[answer] for answer in answers] if is_answered else [True] * len(records)
    return [
        Statement(cells["word"], name, is_member, others)
        for (cells, others), is_member in zip(records, memberships, strict=True)
        for name in _names_in(cells["class"])
    ]


def answer_columns(rows: Sequence[Row], reading: Reading = AS_IS) -> Columns | None:
    """The table as a word and a column of 0 and 1 for each class, if it has any."""
    table = find_columns(rows, {"word": WORD_COLUMN}, chosen=reading.columns, quiet=True)
    if not table:
        return None
    body = list(table.body)
    word = table.places["word"]
    answers = {name: at for at, name in enumerate(table.header) if at != word and _are_answers(_values(body, at, name))}
    if not answers:
        return None
    log.info("%s: word from %r, and a class from each of %s", rows[0].path, table.header[word], some_of(list(answers)))
    return Columns(table.header, {"word": word} | answers, ["word"], body)


def _inferred(rows: Sequence[Row], reading: Reading) -> dict[str, str]:
    """The header of the classes' column, and if need be of the words', where only one is plausible."""
    if "class" in reading.columns:
        return {}
    table = find_columns(rows, {"word": WORD_COLUMN}, chosen=reading.columns, quiet=True)
    if not table:
        return _by_class_header(rows)
    if "class" in own_roles(table.header):
        return {"class": own_roles(table.header)["class"]}
    body = list(table.body)
    header = Row(rows[0].path, body[0].line - 1, table.header)
    values = {at: _values(body, at, name) for at, name in enumerate(table.header) if at != table.places["word"]}
    answers = [at for at, own in values.items() if _are_answers(own)]
    texts = [at for at, own in values.items() if own and at not in answers]
    named = [at for at in fitting(table.header, CLASS_COLUMN) if at in texts]
    unnamed = [
        at
        for at in texts
        if at not in (*named, *fitting(table.header, _NO_CLASS))
        and _could_be_classes(values[at], len(body), len(values))
    ]
    varying = [at for at in named if len(values[at]) > 1] or [at for at in unnamed if len(values[at]) > 1]
    if answers and not named and varying:
        raise InputError(
            f"{header.path}: the classes could be in {table.header[varying[0]]!r}, or be marked under "
            f"{table.header[answers[0]]!r}; choose with --column 'class={table.header[varying[0]]}', or remove it"
        )
    if named and varying and varying[0] not in named:
        varying = [*named, *varying]  # a constant class is seldom meant, but may be
    places = varying or named or ([] if answers else unnamed)
    return {"class": table.header[only(header, "class", places)]} if places else {}


def _by_class_header(rows: Sequence[Row]) -> dict[str, str]:
    """In two columns, the one beside the classes' holds the words. A class that recurs is no header."""
    header = rows[0].cells
    places = fitting(header, CLASS_COLUMN)
    if (
        len(header) != 2
        or len(places) != 1
        or any(row.cell(places[0]) == header[places[0]] and row.cells != header for row in rows)
    ):
        return {}
    return {"word": header[1 - places[0]], "class": header[places[0]]}


def _headerless(rows: Sequence[Row]) -> Columns:
    table = plain_columns(rows, *CLASS_HEADER)
    pairs = [row.cells for row in table.rows()]
    words = Counter(word for word, _ in pairs)
    classes = Counter(label_key(name) for _, name in pairs)
    singles = [name for name, size in classes.items() if size == 1]
    if len(singles) == len(pairs) >= 2 * len(words) > 2:
        rows[0].reject("a header such as word,label or label,word, since the first column looks like the labels")
    if len(classes) > 2 and singles == [label_key(pairs[0][1])]:
        rows[0].reject("the header word,label, since this row could be a header or an example")
    return table


def _values(body: Sequence[Row], column: int, header: str) -> set[str]:
    return {row.cell(column).lower() for row in body} - {"", header.lower()}


def _are_answers(values: set[str]) -> bool:
    return bool(values) and values <= _ANSWERS.keys()


def _could_be_classes(values: set[str], rows: int, columns: int) -> bool:
    """The only other column could. Among several, one that repeats its words could."""
    return columns == 1 or (len(values) < rows and any(parse_number(value) is None for value in values))


def _names_in(cell: str) -> list[str]:
    """Several are separated by "; ", as `label` writes them, or are a Python list, as pandas does."""
    if _LIST.fullmatch(cell):
        return [quoted[1:-1] for quoted in re.findall("'[^']*'|\"[^\"]*\"", cell)]
    return [name.strip() for name in cell.split("; ") if name.strip() not in ("", NO_LABEL)]
