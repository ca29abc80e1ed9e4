"""Readers of files that say which words belong to which class, but hold no splits."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.core.records import label_key, word_key
from mentionvec.io.columns import required_columns
from mentionvec.io.tables import Row, read_cells
from mentionvec.io.text import read_lines
from mentionvec.pipeline.datasets.reading import AS_IS, Reading
from mentionvec.pipeline.datasets.statements import statements

Members = dict[str, set[str]]  # by class
_MIN_MEMBERS = 10  # of a class in CSLB and Morrow
_SENSE_TAG = re.compile(r"[_ ]\(.*\)$")
# WordNet's lexicographer files for nouns, from number 3 on.
_SUPERSENSES = (
    *("Tops", "act", "animal", "artifact", "attribute", "body", "cognition", "communication", "event", "feeling"),
    *("food", "group", "location", "motive", "object", "person", "phenomenon", "plant", "possession", "process"),
    *("quantity", "relation", "shape", "state", "substance", "time"),
)


def read_class_table(path: Path, reading: Reading = AS_IS) -> Members:
    """Each class's words. Spellings that differ only in case, or in `_` for a space, are one."""
    return memberships(read_cells(path), reading)[0]


def memberships(rows: Sequence[Row], reading: Reading = AS_IS) -> tuple[Members, Members]:
    """Each class's words, and the words that are stated not to belong to it."""
    stated = statements(rows, reading)
    words = _first_spellings((s.word for s in stated), word_key)
    classes = _first_spellings((s.name for s in stated), label_key)
    rated = list(zip(words, classes, (statement.is_member for statement in stated), strict=True))
    members = _grouped((word, name) for word, name, is_member in rated if is_member)
    non_members = _grouped((word, name) for word, name, is_member in rated if not is_member)
    return members, non_members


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


def _first_spellings(texts: Iterable[str], key: Callable[[str], str]) -> list[str]:
    first: dict[str, str] = {}
    return [first.setdefault(key(text), text) for text in texts]


READERS: dict[str, Callable[[Path], Members]] = {
    "classes": read_class_table,
    "cslb": read_cslb,
    "morrow": read_morrow,
    "wordnet": read_wordnet,
}
