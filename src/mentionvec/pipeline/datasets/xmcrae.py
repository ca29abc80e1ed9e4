"""X-McRae's own matrix of objects by properties, which has true negatives and a split by object."""

from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.tables import read_cells
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.datasets.splitting import cut, shuffled

_CELLS = {"1", "0", "-1", "-2"}  # yes, no, and two kinds of undecided


def read_xmcrae(matrix: Path, test_objects: Path, seed: int) -> Dataset:
    """Read the matrix. It has no validation part, so a seeded quarter of the training objects becomes one."""
    header, *rows = read_cells(matrix)
    for row in rows:
        if len(row.cells) != len(header.cells) or not {*row.cells[1:]} <= _CELLS:
            row.reject(f"an object and {len(header.cells) - 1} cells of 1, 0, -1 or -2")
    cells = {row.cells[0]: row.cells for row in rows}
    test = [row.cells[0] for row in read_cells(test_objects)]
    unknown = [word for word in test if word not in cells]
    if unknown:
        raise InputError(f"{test_objects}: {unknown[0]!r} is not in {matrix}")
    parts = [*cut(shuffled(cells.keys() - test, seed, "parts"), (75, 25)), test]

    def having(cell: str, column: int, words: list[str]) -> list[str]:
        return [word for word in words if cells[word][column] == cell]

    properties = list(enumerate(header.cells))[1:]
    return Dataset.of({name: [(having("1", n, p), having("0", n, p)) for p in parts] for n, name in properties})
