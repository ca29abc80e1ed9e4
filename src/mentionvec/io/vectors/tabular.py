"""Word vectors as tables, in the layout of `DataFrame.to_csv`: a word a row, and a column for each dimension."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.core.records import word_key
from mentionvec.io.files import read_head
from mentionvec.io.headers import WORD_COLUMN, distinct_headers, fitting
from mentionvec.io.spreadsheets import is_spreadsheet
from mentionvec.io.tables import Row, parse_number, stream_cells
from mentionvec.io.text import read_opening
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.vectors.non_vectors import require_words_and_vectors, without_totals
from mentionvec.io.vectors.word_vectors import WordVectors

if TYPE_CHECKING:
    import pandas as pd

_SPACED, _SEPARATED = (re.compile(rf"{marks}[-+]?\.?\d") for marks in ("(?<![,;]) ", '[,;\t] ?"?'))
_OPEN_LIST = re.compile(r'[,;\t]"?\[ *-?\d+\.')
_SAMPLE_ROWS = 20
_OURS = re.compile(r"(\d+|word)( \(yours\))*")
_LIST = re.compile(r"\[\s*-?\d+\.[-+\d.e,\s]*\]")
_NUMBERED = re.compile(r"(.*?)(\d+)")


def read_table(path: Path) -> WordVectors | None:
    """The vectors in a table, or None for text in word2vec's or GloVe's layout."""
    if read_head(path).startswith(b"PAR1"):
        import pandas as pd

        try:
            frame = pd.read_parquet(path)
        except (ValueError, OSError) as error:
            raise InputError(f"{path}: not a Parquet table of vectors ({error})") from error
        return of_frame(frame, path)
    if not is_spreadsheet(path) and not _has_separators(read_opening(path)):
        return None
    rows = stream_cells(path)
    sample = list(islice(rows, _SAMPLE_ROWS))
    while len(sample) > 1 and len(sample[0].cells) == 1:  # a title
        del sample[0]
    if any(map(_LIST.fullmatch, sample[-1].cells)):
        return _of_rows_with_lists(path, [*sample, *rows])
    header = sample.pop(0).cells if _is_header(sample) else []
    return _of_rows(header, sample, rows) if sample else WordVectors([], [])


def of_frame(frame: "pd.DataFrame", source: Path | str = "the DataFrame") -> WordVectors:
    """The words are the index, or else a column. Columns that hold no dimension are kept as text."""
    frame = frame if frame.index.dtype.kind in "iu" else frame.reset_index(names=frame.index.name or "word")
    frame = _with_lists_spread(frame, source)
    header = list(map(str, frame.columns))
    numeric = [dtype.kind in "fiu" for dtype in frame.dtypes]
    word, dimensions, others = _layout(header, numeric)
    if not dimensions or not all(numeric[at] for at in dimensions):
        raise InputError(f"{source}: expected a column of words, and columns of numbers or one of lists of numbers")
    stored = WordVectors.plain(list(map(str, frame.iloc[:, word])), frame.iloc[:, dimensions].to_numpy(np.float32))
    _check(source, stored, header, dimensions)
    columns = {_as_given(header[at]): list(map(str, frame.iloc[:, at].fillna(""))) for at in others}
    return without_totals(source, replace(stored, columns=columns))


def to_frame(stored: WordVectors) -> "pd.DataFrame":
    """With the words as the index, and the user's columns before the dimensions."""
    import pandas as pd

    frame = pd.DataFrame(stored.variants[0].vectors, pd.Index(stored.words, name="word"))
    own = {f"{name} (yours)" if _OURS.fullmatch(name) else name: cells for name, cells in stored.columns.items()}
    return pd.concat([pd.DataFrame(own, frame.index), frame], axis=1) if own else frame


def with_all_rows(stored: WordVectors) -> WordVectors:
    """A vector for each of the user's rows."""
    if not stored.listing:
        return stored
    rows, words, columns = stored.listing
    return replace(WordVectors.plain(list(words), stored.variants[0].vectors[list(rows)]), columns=columns)


def with_distinct_words(table: WordVectors) -> WordVectors:
    """Rows with one word and one vector are one word again."""
    if len(set(map(word_key, table.words))) == len(table.words):
        return table
    matrix = table.variants[0].vectors
    numbers: dict[tuple[str, int], int] = {}
    keys = ((word_key(word), hash(vector.tobytes())) for word, vector in zip(table.words, matrix, strict=True))
    rows = [numbers.setdefault(key, len(numbers)) for key in keys]
    if len(numbers) == len(rows):
        return table
    firsts = np.unique(rows, return_index=True)[1].tolist()
    return replace(
        WordVectors.plain([table.words[row] for row in firsts], matrix[firsts]),
        columns={name: [cells[row] for row in firsts] for name, cells in table.columns.items()},
        listing=Listing(rows, table.words, table.columns),
    )


def _as_given(header: str) -> str:
    return header.removesuffix(" (yours)") if _OURS.fullmatch(header) else header


def _has_separators(opening: str) -> bool:
    """Whether most lines hold their numbers between commas, semicolons or tabs, or else the first is a header."""
    lines = [line for line in re.split(r"[\r\n]+", opening) if line.strip()][:_SAMPLE_ROWS]
    if not lines or re.fullmatch(r"\d+\s+\d+\s*", lines[0]):
        return False
    if any(_OPEN_LIST.search(line) for line in lines):
        return True
    spaced = sum(len(_SPACED.findall(line)) for line in lines)
    return sum(len(_SEPARATED.findall(line)) for line in lines) > spaced or (not spaced and "," in lines[0])


def _is_header(sample: Sequence[Row]) -> bool:
    """pandas names the dimensions 0, 1, 2 and so on, which no vector is likely to be."""
    names = sample[0].cells[1:]
    numbered = [number for number in map(parse_number, names) if number is not None]
    counts_up = numbered in (list(map(float, range(start, start + len(numbered)))) for start in (0, 1))
    corner = sample[0].cells[0].lower()
    is_named = not corner or any(re.fullmatch(pattern, corner) for pattern in WORD_COLUMN)
    return len(numbered) < len(names) or (counts_up and (is_named or len(numbered) > 2))


def _layout(header: Sequence[str], numeric: Sequence[bool]) -> tuple[int, list[int], list[int]]:
    """The column of words, those of the dimensions, and the others. `to_frame`'s layout is known without a guess."""
    start = max((at for at, name in enumerate(header) if name == "0"), default=0)
    if start and header[0] == "word" and list(header[start:]) == list(map(str, range(len(header) - start))):
        return 0, list(range(start, len(header))), list(range(1, start))
    word = next(chain(fitting(header, WORD_COLUMN), (at for at, is_number in enumerate(numeric) if not is_number)), 0)
    numbers = [at for at, is_number in enumerate(numeric) if is_number and at != word]
    dimensions = _longest_series(header, numbers) or [at for at in numbers if header[at : at + 1] != ["id"]]
    return word, dimensions, sorted({*range(len(header))} - {word, *dimensions})


def _longest_series(header: Sequence[str], numbers: Sequence[int]) -> list[int]:
    """The columns that count from 0 or 1 after one stem, such as d0, d1 and d2. `sales2023` is of none."""
    series: dict[str, list[int]] = {}
    numeric = set(numbers)
    for at, name in enumerate(header):
        value = parse_number(name)
        found = _NUMBERED.fullmatch(name if value is None else f"{value:.0f}")
        if found and (at in numeric or not found[1]):
            own = series.setdefault(found[1], [])
            if int(found[2]) - len(own) in (0, 1) or (own and found[1]):
                own.append(at)
    return max(series.values(), key=len, default=[])


def _of_rows(header: Sequence[str], sample: Sequence[Row], rest: Iterable[Row]) -> WordVectors:
    width = len(header) or len(sample[0].cells)
    # One bad cell must not make text of a dimension.
    numeric = [
        bool(at or header) and 2 * sum(parse_number(row.cell(at)) is not None for row in sample) >= len(sample)
        for at in range(width)
    ]
    word, dimensions, others = _layout(header, numeric)
    words: list[str] = []
    values = bytearray()
    columns = {at: list[str]() for at in others}
    for row in chain(sample, rest):
        try:
            if not dimensions or len(row.cells) > width:
                raise ValueError
            numbers = [row.cells[at].replace(",", ".").replace("−", "-") for at in dimensions]
            values += np.array(numbers, np.float32).data
        except (ValueError, IndexError):
            row.reject(f"a word and {len(dimensions) or 'its'} numbers")
        words.append(row.cell(word))
        for at in others:
            columns[at].append(row.cell(at))
    stored = WordVectors.plain(words, np.frombuffer(values, np.float32).reshape(len(words), -1))
    names = distinct_headers(header)
    _check(sample[0].path, stored, header, dimensions)
    stored = replace(stored, columns={_as_given(names[at]): cells for at, cells in columns.items()})
    return without_totals(sample[0].path, stored)


def _check(source: Path | str, stored: WordVectors, header: Sequence[str], dimensions: Sequence[int]) -> None:
    """A header that names the words, and the dimensions as pandas does, leaves no doubt."""
    if not fitting(header, WORD_COLUMN) or (len(dimensions) == 1 and header[dimensions[0]] != "0"):
        require_words_and_vectors(source, stored)


def _with_lists_spread(frame: "pd.DataFrame", source: Path | str) -> "pd.DataFrame":
    """In `to_frame`'s layout, if a column has a whole vector in each cell, as pandas and `datasets` keep them."""
    firsts = frame.iloc[0].items() if len(frame) else ()
    lists = {name: np.asarray(cell).dtype.kind for name, cell in firsts if isinstance(cell, list | tuple | np.ndarray)}
    names = [name for name in lists if lists[name] == "f"] or [name for name in lists if lists[name] in "iu"]
    if not names:
        return frame
    if len(names) > 1:
        raise InputError(f"{source}: {' and '.join(map(repr, names))} could each hold the vectors; keep only one")
    try:
        matrix = np.array(frame[names[0]].tolist(), np.float32).reshape(len(frame), -1)
    except (TypeError, ValueError) as error:
        raise InputError(f"{source}: the cells under {names[0]!r} are not equally long lists of numbers") from error
    rest = frame.drop(columns=names)
    texts = (at for at, dtype in enumerate(rest.dtypes) if dtype.kind not in "fiu")
    word = next(chain(fitting(list(map(str, rest.columns)), WORD_COLUMN), texts), None)
    if word is None:
        raise InputError(f"{source}: no column holds the words; add one that is called `word`")
    columns = {str(name): list(map(str, cells.fillna(""))) for name, cells in rest.items()}
    words = columns.pop(str(rest.columns[word]))
    return to_frame(replace(WordVectors.plain(words, matrix), columns=columns)).reset_index()


def _of_rows_with_lists(path: Path, rows: Sequence[Row]) -> WordVectors:
    """`to_csv` writes a list or an array as its text."""
    import pandas as pd

    def value(row: Row, cell: str) -> object:
        if not _LIST.fullmatch(cell):
            return cell
        try:
            return np.array(cell[1:-1].replace(",", " ").split(), np.float32)
        except ValueError:
            row.reject('whole vectors; NumPy shortens a long array with "..."')

    has_header = not any(map(_LIST.fullmatch, rows[0].cells))
    header = distinct_headers(rows[0].cells if has_header else [""] * len(rows[0].cells))
    body = [[value(row, row.cell(at)) for at in range(len(header))] for row in rows[has_header:]]
    return of_frame(pd.DataFrame(body, columns=header), path)
