"""The dataset that a user means by a path or a name."""

import logging
from collections.abc import Collection
from pathlib import Path

import yaml

from mentionvec.core import bundled
from mentionvec.core.errors import InputError, require_choice
from mentionvec.io import archives, repositories
from mentionvec.io.columns import find_columns
from mentionvec.io.files import find_variant
from mentionvec.io.headers import WORD_COLUMN, fitting, own_roles
from mentionvec.io.locations import Locator, read_manifest
from mentionvec.io.tables import Row, parse_number, read_cells
from mentionvec.pipeline.datasets.formats import FORMATS, DatasetSource
from mentionvec.pipeline.datasets.jobs import AnyDataset, read_nouns, read_source
from mentionvec.pipeline.datasets.pairs import PAIR_HEADER, SCORE_NAME, spaced_out
from mentionvec.pipeline.datasets.reading import AS_IS, Reading
from mentionvec.pipeline.datasets.statements import CLASS_HEADER, answer_columns

log = logging.getLogger(__name__)
WORD_FORMATS = [name for name, format in FORMATS.items() if format.kind != "ontology"]


def open_dataset(
    name: str | Path,
    format: str | None,
    seed: int,
    negatives: Collection[str] | None,
    data_dir: Path,
    cache: Path,
    reading: Reading = AS_IS,
) -> AnyDataset:
    """A file or folder, or else a built-in dataset, which is downloaded if need be."""
    path = Path(name).expanduser()
    if path.exists():
        format = format or _format_of(path, reading)
        require_choice("format", format, WORD_FORMATS)
        source = DatasetSource(str(path), format)
        files = [find_variant(Path(file)) or Path(file) for file in source.files]
    else:
        source = _built_in(str(name))
        locator = Locator(
            data_dir, bundled.RESOURCES, cache / "downloads", read_manifest(bundled.RESOURCES / "sources.tsv")
        )
        files = [_fetched(file, locator) for file in source.files]
        if source.nouns:
            return read_source(source.format, files, seed, read_nouns(_fetched(source.nouns, locator)))
    makes_splits = source.kind == "classes" and not FORMATS[source.format].has_splits
    if negatives and not makes_splits:
        log.warning("%s: no splits are made for it, so the given negatives are not used", name)
    return read_source(source.format, files, seed, negatives if makes_splits else None, reading=reading)


def _built_in(name: str) -> DatasetSource:
    entries = yaml.safe_load(bundled.DATASETS.read_bytes())["datasets"]
    listed = {key: DatasetSource.of(entry) for key, entry in entries.items()}
    sources = {key: source for key, source in listed.items() if source.kind != "ontology"}
    for key, source in sources.items():
        if key.lower() == name.lower():
            return source
    raise InputError(f"{name}: no such file or folder, and none of the built-in datasets ({', '.join(sources)})")


def _fetched(name: str, locator: Locator) -> Path:
    path = Path(locator.locate(name))
    if not path.exists():
        if name in archives.ARCHIVES:
            archives.fetch(name, path)
        else:
            repositories.fetch_listed(name, locator.manifest, locator.downloads)
    return path


def _format_of(path: Path, reading: Reading) -> str:
    if path.is_dir():
        complete = (
            name for name in WORD_FORMATS if FORMATS[name].files and find_variant(path / FORMATS[name].files[0])
        )
        return next(complete, "splits")
    rows = spaced_out(read_cells(path))
    if "SimLex999" in rows[0].cells:
        return "simlex"
    if "score" in reading.columns or find_columns(rows, PAIR_HEADER, chosen=reading.columns, quiet=True):
        return "pairs"
    headed = find_columns(rows, {"word": WORD_COLUMN}, chosen=reading.columns, quiet=True)
    is_rated = bool(headed and any(map(SCORE_NAME.search, headed.header)) and not own_roles(headed.header))
    if find_columns(rows, CLASS_HEADER, chosen=reading.columns, quiet=True) or _is_only_answers(rows, reading):
        if is_rated and "class" not in reading.columns and not _is_only_answers(rows, reading):
            raise InputError(f"{path}: it could hold classes or ratings; give --format")
        return "classes"
    body = [row.cells for row in rows[len(rows) // 2 :]]  # clear of any title and header
    numbers = [[parse_number(cell) for cell in cells] for cells in body]
    widths = [sum(number is not None for number in row) for row in numbers]
    if 2 * widths.count(0) >= len(widths):
        return "classes"
    if 2 * sum(len(row) >= 3 and row[:2] == [None, None] for row in numbers) > len(numbers):
        repeats = headed and len({cells[1] for cells in body}) <= max(len(body) // 4, 1)
        if headed and (max(map(len, body)) > 3 or repeats or fitting(headed.header, "pos|part of speech")):
            return "ratings"
        if headed or max(map(len, body)) > 3:
            raise InputError(
                f"{path}: it could hold pairs or ratings; name its columns with --column, or give --format"
            )
        return "pairs"
    if is_rated or max(map(len, body)) > 2 or any(number and number % 1 for row in numbers for number in row):
        return "ratings"
    raise InputError(f"{path}: its whole numbers could be classes or ratings; give --format")


def _is_only_answers(rows: list[Row], reading: Reading) -> bool:
    """Whether each column of numbers holds only 0 and 1, and so is a class and no scale."""
    numbers = {parse_number(cell) for row in rows for cell in row.cells} - {None}
    return numbers <= {0, 1} and bool(answer_columns(rows, reading))
