"""Tables, Parquet and JSON Lines, whose rows are documents."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError, guess_or_list
from mentionvec.core.languages import length_in_words
from mentionvec.io.files import open_binary
from mentionvec.io.headers import distinct_headers
from mentionvec.io.tables import stream_cells
from mentionvec.io.text import read_lines
from mentionvec.pipeline.corpus.blocks import BLOCK_BYTES

log = logging.getLogger(__name__)
Record = Mapping[str, Any]
_SAMPLE_ROWS = 200
_PROSE = 4  # words in a column's average cell, or twice as many characters of a script without spaces
_KEPT = ("title", "id", "url")


def table_records(path: Path) -> Iterator[Record]:
    """Shorter rows at the top are a title. A first row that has prose is no header."""
    rows = (row.cells for row in stream_cells(path, long_cells=True))
    sample = list(islice(rows, _SAMPLE_ROWS))
    ((width, _),) = Counter(map(len, sample)).most_common(1)
    first, *below = dropwhile(lambda cells: len(cells) < min(width, 2), sample)
    is_header = not any(length_in_words(cell) > _PROSE for cell in first)
    names = distinct_headers(first) if is_header else [f"column {number}" for number in range(1, width + 1)]
    return (dict(zip(names, cells, strict=False)) for cells in chain([] if is_header else [first], below, rows))


def parquet_records(path: Path) -> Iterator[Record]:
    import pyarrow
    import pyarrow.parquet

    try:
        with open_binary(path) as file:
            for batch in pyarrow.parquet.ParquetFile(file).iter_batches(_SAMPLE_ROWS):
                yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{path}: the Parquet file is damaged ({error})") from error


def json_records(path: Path) -> Iterator[Record]:
    for number, line in read_lines(path):
        try:
            yield dict(json.loads(line)) if line.strip() else {}
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not a JSON object: {line[:60]!r}") from error


def as_json_lines(path: Path, records: Iterator[Record], text_column: str | None) -> Iterator[bytes]:
    """In batches, with the chosen columns as the `text` of each record."""
    sample = list(islice(records, _SAMPLE_ROWS))
    columns = _text_columns(path, sample, text_column)
    names = {key: name for record in sample for name in record if (key := name.lower()) in _KEPT}
    batch = bytearray()
    for record in chain(sample, records):
        kept = {key: str(record[name]) for key, name in names.items() if record.get(name) not in (None, "")}
        text = "\n\n".join(_text_in(record.get(column)) for column in columns)
        batch += json.dumps(kept | {"text": text}).encode() + b"\n"
        if len(batch) >= BLOCK_BYTES:
            yield bytes(batch)
            batch.clear()
    yield bytes(batch)


def _text_columns(path: Path, sample: Sequence[Record], chosen: str | None) -> list[str]:
    names = list(dict.fromkeys(name for record in sample for name in record))
    named = [name for name in names if name.lower() == (chosen or "text").lower()]
    if named:
        return named
    if chosen:
        raise InputError(f"{path}: there is no column {chosen!r}; {guess_or_list(chosen, names, 'there are')}")
    prose = [name for name in names if _is_prose([_text_in(record.get(name)) for record in sample])]
    if not prose:
        raise InputError(f"{path}: no column holds sentences; name one with --column text=NAME")
    _report_choice(path, ", ".join(prose))
    return prose


@cache  # a file is sampled for its language before it is read
def _report_choice(path: Path, columns: str) -> None:
    log.info("%s: the text is that of %s; --column text=NAME chooses another", path, columns)


def _text_in(cell: Any) -> str:
    """A list of paragraphs is text too."""
    return "\n\n".join(part for part in (cell if isinstance(cell, list) else [cell]) if isinstance(part, str))


def _is_prose(cells: Sequence[str]) -> bool:
    lengths = [length_in_words(cell) for cell in cells if cell]
    return sum(lengths) >= _PROSE * len(lengths) > 0
