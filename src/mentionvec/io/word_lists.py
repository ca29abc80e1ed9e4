"""Users' lists of words."""

import logging
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, dropwhile
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from mentionvec.core.bundled import RESOURCES
from mentionvec.core.capitals import is_in_capitals, lowered
from mentionvec.core.errors import InputError
from mentionvec.core.records import VARIANTS, WORD_BEHIND_ID, ListedRow, Term, spelling, word_key
from mentionvec.io.columns import find_columns
from mentionvec.io.counted_words import counted_words
from mentionvec.io.headers import DEFINITION_COLUMN, WORD_COLUMN, beside
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import COMMENT, Row, parse_number, read_cells, read_rows, rows_of_frame

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)
Words: TypeAlias = "Iterable[str] | Iterable[Term] | Path | pd.DataFrame"
MAX_TERM = 10_000  # characters
_OPTIONAL = {"definition": DEFINITION_COLUMN, "id": "id"}
_HEADER = re.compile("words?|terms?|nouns?", re.IGNORECASE)
_TITLE = re.compile(r".*:|\S+( \S+)+")
_OPEN_QUOTE = re.compile(r'(^|[,;])"[^"]+$')
_FENCE = "```"  # around text that was pasted from Markdown
_Lines: TypeAlias = list[tuple[int, list[str]]]
_SEPARATOR = re.compile(r";|,(?!\d)|(?<!\d),")


def terms_of(words: Words, *, keep_case: bool = False, columns: Mapping[str, str] = {}) -> list[Term]:
    """A list's distinct terms, each with its own name. Rows with one word are one term, unless definitions differ."""
    listed = listed_terms(words, columns)
    end = max((row.place + 1 for term in listed for row in term.rows), default=0)
    by_key: dict[tuple[str, ...], tuple[Term, list[ListedRow]]] = {}
    for place, term in enumerate(listed, end):
        key = (spelling(term.word) if keep_case else word_key(term.word), term.definition, term.name)
        by_key.setdefault(key, (term, []))[1].extend(term.rows or [ListedRow(place, term.word, term.columns)])
    terms = [replace(term, rows=tuple(rows)) for term, rows in by_key.values()]
    return _named(terms, _source_of(words))


def listed_terms(words: Words, columns: Mapping[str, str] = {}) -> list[Term]:
    """A term for each row that has a word."""
    if isinstance(words, str):
        raise InputError(f"words must be a list or a Path, but is the string {words!r}")
    if isinstance(words, Path):
        listed = _read_terms(words.expanduser(), columns)
    elif hasattr(words, "columns"):
        listed = _terms_in(rows_of_frame(words), columns) or []
        if not listed and len(words):  # type: ignore[arg-type]
            raise InputError("the DataFrame has no column `word`")
    else:
        listed = [_term(word) for word in words]
    tidy = (replace(term, word=_tidy(term.word), definition=_tidy(term.definition)) for term in listed)
    terms = [term for term in tidy if term.word]
    if not terms:
        raise InputError(f"{words}: the file has no words" if isinstance(words, Path) else "there are no words")
    longest = max((term.word for term in terms), key=len)
    if len(longest) > MAX_TERM:
        raise InputError(f"{_source_of(words)}: the term {longest[:40]!r}... has over {MAX_TERM:,} characters")
    return terms


def columns_of(terms: Sequence[Term]) -> dict[str, list[str]]:
    """The word list's other columns. If some vectors are not named by their words, the words are one of them."""
    names = dict.fromkeys(name for term in terms for name in term.columns)
    columns = {WORD_BEHIND_ID: [term.word for term in terms]} if any(term.name != term.word for term in terms) else {}
    for name in names:
        columns[beside({WORD_BEHIND_ID, *columns}, name)] = [term.columns.get(name, "") for term in terms]
    return columns


def variants_of(terms: Iterable[Term]) -> dict[str, list[str]]:
    """The other names of those words that have any, in the column that `terms` writes."""
    cells = ((term.word, cell) for term in terms for name, cell in term.columns.items() if name.lower() == VARIANTS)
    return {word: names for word, cell in cells if (names := list(filter(None, map(_tidy, cell.split(";")))))}


def read_word_list(path: Path) -> list[str]:
    """The words of a file that has one a line, or of a table whose header names its column of words."""
    return [term.word for term in listed_terms(path)]


def _source_of(words: Words) -> object:
    return words if isinstance(words, Path) else "the word list"


def _term(word: object) -> Term:
    if not isinstance(word, str | Term):
        raise InputError(f"a word must be a string, not {word!r}")
    return word if isinstance(word, Term) else Term(word)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _named(terms: list[Term], source: object) -> list[Term]:
    """A term without an id is named by its word, and a later one with that word by `word#2` and so on."""
    names = {term.name for term in terms if term.name}
    repeated = [name for name, uses in Counter(term.name for term in terms).items() if name and uses > 1]
    if repeated:
        raise InputError(f"{source}: the id {repeated[0]!r} is given to different words or definitions")
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for row, term in enumerate(terms):
        if not term.name:
            numbered = chain([term.word], (f"{term.word}#{number}" for number in numbers[term.word]))
            terms[row] = replace(term, name=next(name for name in numbered if name not in names))
            names.add(terms[row].name)
    return terms


def _terms_in(rows: Sequence[Row], chosen: Mapping[str, str]) -> list[Term] | None:
    """None if no header names a column of words. Ids count only beside definitions, which are what they tell apart."""
    table = find_columns(rows, {"word": WORD_COLUMN}, _OPTIONAL, chosen)
    if not table:
        return None
    has_ids = {"definition", "id"} <= table.places.keys()
    return [
        Term(cells["word"], cells.get("definition", ""), cells["id"] if has_ids else "", others)
        for cells, others in table.records()
    ]


def _read_terms(path: Path, chosen: Mapping[str, str]) -> list[Term]:
    trimmed = ((n, [cell.rstrip(",; ") for cell in cells if cell.strip(",; ")]) for n, cells in read_rows(path))
    lines = [(number, cells) for number, cells in trimmed if cells]
    rows = [(number, cells) for number, cells in lines if not COMMENT.match(cells[0])]
    tabbed = [number for number, cells in rows if len(cells) > 1]
    separated = [number for number, cells in rows if _SEPARATOR.search(cells[0])]
    is_mostly_separated = 2 * len(separated) > len(rows)
    may_have_header = bool(rows) and rows[0][0] in separated
    if tabbed or chosen or is_mostly_separated or may_have_header:
        table = read_cells(path)
        if not chosen and all(len(row.cells) == 2 and parse_number(row.cells[1]) is not None for row in table):
            log.info("%s: taking the first column for words, and the second for their counts", path)
            return [Term(row.cells[0]) for row in table]
        terms = _terms_in(table, chosen)
        if terms:
            return terms
        if all(len(row.cells) == 1 for row in table) and (tabbed or separated):  # it had only pandas' index beside it
            lines = [(row.line, row.cells) for row in table]
        elif tabbed or is_mostly_separated:
            raise InputError(
                f"{path}, line {(tabbed or separated)[0]}: expected one word or term, but found several columns; "
                "put each word on a line of its own, or write `word` above their column"
            )
    return list(map(Term, _plain_words(path, lines)))


def _plain_words(path: Path, lines: _Lines) -> list[str]:
    """Those of a file with one column."""
    rows = list(dropwhile(lambda line: COMMENT.match(line[1][0]), lines))
    broken = [number for number, cells in rows if any(map(_OPEN_QUOTE.search, cells))]
    if broken:
        raise InputError(f"{path}, line {broken[0]}: a quote is not closed on its line")
    words = [cells[0] for _, cells in rows]
    for number, cells in rows if is_spreadsheet(path) else ():
        Row(path, number, cells).refuse_dates(cells)
    for place, word in enumerate(words[:-1][:3]):
        if _HEADER.fullmatch(word) and all(map(_TITLE.fullmatch, words[:place])):
            log.warning("%s, line %d: %r is taken for a header; to keep it, list it last", path, rows[place][0], word)
            return [word for word in words[place + 1 :] if word != _FENCE]
    comments = [(number, cells[0]) for number, cells in rows if COMMENT.match(cells[0])]
    if comments and len(rows) == len(lines):  # a file that opens with a comment may have more
        raise InputError(
            f"{path}, line {comments[0][0]}: {comments[0][1]!r} could be a term or a comment; "
            "write `word` above the list if it is a term, or else a first line that starts with `# `"
        )
    if comments:
        log.info("%s: skipped %d comments, such as %r", path, len(comments), comments[0][1])
    words = [word for word in words if not COMMENT.match(word)]
    return counted_words(path, words) or words


def without_styling(words: list[str]) -> list[str]:
    """The words in lower case, acronyms aside, if most have a capital. Otherwise capitals mark names, and stay."""
    capitalised = sum(word[0].isupper() for word in words)
    if len(words) < 2 or capitalised <= sum(word[0].islower() for word in words):
        return words
    log.info("most words have a capital, so none is taken for a name; if they are names, use embed's --keep-case")
    in_capitals = is_in_capitals(words)
    return [lowered(word, in_capitals=in_capitals) for word in words]


def reference_nouns_for(words: Sequence[str]) -> list[str]:
    """The common nouns that join a short list: the mean of a few words is no centre to measure them from."""
    reference = read_word_list(RESOURCES / "reference-nouns.txt")
    if len(words) >= len(reference):
        return []
    keys = set(map(word_key, words))
    return [noun for noun in reference if noun not in keys]
