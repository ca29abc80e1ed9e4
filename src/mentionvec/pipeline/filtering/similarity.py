"""Cosines within a pool."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mentionvec.pipeline.filtering.pool import Pool

NO_NEIGHBOUR = -2.0  # below any cosine
_READ_ROWS = 8192


def unit_rows(pool: Pool, which: slice | NDArray[np.intp], device: torch.device) -> Tensor:
    rows = torch.from_numpy(pool.rows(which)).to(device)
    return rows.div_(rows.norm(dim=1, keepdim=True).clamp_min_(1e-30))


def load_block(pool: Pool, block: slice, device: torch.device) -> Tensor:
    """Unit rows, read piece by piece so that the block is in memory only once."""
    rows = torch.empty(block.stop - block.start, pool.dimension, device=device)
    for piece in cut(block.start, block.stop, _READ_ROWS):
        rows[shifted(piece, -block.start)] = unit_rows(pool, piece, device)
    return rows


def cut(start: int, stop: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, stop)) for first in range(start, stop, size)]


def shifted(rows: slice, by: int) -> slice:
    return slice(rows.start + by, rows.stop + by)


def hide_own(similarities: Tensor, row_owners: Tensor, column_owners: Tensor) -> Tensor:
    return similarities.masked_fill_(row_owners[:, None] == column_owners, NO_NEIGHBOUR)
