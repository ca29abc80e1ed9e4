"""Users' lists of words."""

import logging
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from mentionvec.core.bundled import RESOURCES
from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.io.tables import NOT_ROWS, WORD_COLUMN, named_columns, read_cells, read_rows

log = logging.getLogger(__name__)
_HEADER = re.compile("words?|terms?|nouns?", re.IGNORECASE)
_TITLE = re.compile(r".*:|\S+( \S+)+")
_OPEN_QUOTE = re.compile(r'(^|[,;])"[^"]+$')
_SEPARATOR = re.compile(r";|,(?!\d)|(?<!\d),")


def read_word_list(path: Path) -> list[str]:
    """The words of a file that has one a line, or of a table whose header names its column of words."""
    rows = [(number, cells) for number, cells in read_rows(path) if not cells[0].startswith(NOT_ROWS)]
    if broken := [number for number, cells in rows if any(map(_OPEN_QUOTE.search, cells))]:
        raise InputError(f"{path}, line {broken[0]}: a quote is not closed on its line")
    rows = [(number, kept) for number, cells in rows if (kept := [c.rstrip(",; ") for c in cells if c.strip(",; ")])]
    tabbed = [number for number, cells in rows if len(cells) > 1]
    separated = [number for number, cells in rows if _SEPARATOR.search(cells[0])]
    if tabbed or 2 * len(separated) > len(rows):
        if column := named_columns(read_cells(path), {"word": WORD_COLUMN}):
            return [row.cells[0] for row in column]
        raise InputError(
            f"{path}, line {(tabbed or separated)[0]}: expected one word or term, but found several columns; "
            "put each word on a line of its own, or write `word` above their column"
        )
    words = [cells[0] for _, cells in rows]
    for place, word in enumerate(words[:-1][:3]):
        if _HEADER.fullmatch(word) and all(map(_TITLE.fullmatch, words[:place])):
            log.warning("%s, line %d: %r is taken for a header; to keep it, list it last", path, rows[place][0], word)
            return words[place + 1 :]
    if not words:
        raise InputError(f"{path}: the file has no words")
    return words


def distinct_words(words: Iterable[str]) -> list[str]:
    """The words without blanks and repeats. Of spellings that differ in case, `_` or Unicode form, the first stays."""
    first: dict[str, str] = {}
    for word in words:
        if tidy := " ".join(unicodedata.normalize("NFC", word).split()):
            first.setdefault(word_key(tidy), tidy)
    return list(first.values())


def without_styling(words: list[str]) -> list[str]:
    """The words in lower case, if every one has a capital. Otherwise capitals mark names, and stay."""
    if len(words) < 2 or any(word[0].islower() for word in words) or not any(word[0].isupper() for word in words):
        return words
    log.info("every word has a capital, so none is taken for a name; if they are names, use embed's --keep-case")
    return [word.lower() for word in words]


def with_reference_nouns(words: list[str]) -> list[str]:
    """A short list, padded with common nouns: the mean of a few words is no centre to measure them from."""
    reference = read_word_list(RESOURCES / "reference-nouns.txt")
    return words if len(words) >= len(reference) else distinct_words([*words, *reference])
