"""Each mention's greatest cosine to another word's mention, by a blocked product over one triangle."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mentionvec.core.devices import without_tf32
from mentionvec.core.linear import make_linear
from mentionvec.core.progress import progress_bar
from mentionvec.pipeline.filtering.pool import Pool
from mentionvec.pipeline.filtering.similarity import NO_NEIGHBOUR, cut, hide_own, load_block, shifted, unit_rows

_TILE_ROWS = {"cpu": 1024, "mps": 4096, "cuda": 16_384}
# The most that float16 can move a cosine: 2^-11 for each input and for the output, and some slack for the sum.
_HALF_ERROR = 4 * 2.0**-11


@dataclass(frozen=True)
class _Tile:
    rows: Tensor
    owners: Tensor
    nearest: Tensor  # a view of the result
    first_word: int
    last_word: int


@without_tf32()
def nearest_foreign(
    pool: Pool, device: torch.device, memory_bytes: int, *, screen: bool | None = None, progress: bool = False
) -> Tensor:
    """As many rows as fit `memory_bytes` stay on the device, while the later ones stream past them.

    With `screen`, the default on CUDA, products are taken in float16, and repeated in float32 for just the rows whose
    maximum they may raise. The result is the same.
    """
    screen = device.type == "cuda" if screen is None else screen
    tile_rows = _TILE_ROWS[device.type]
    while tile_rows > 16 and 16 * tile_rows**2 > memory_bytes // 2:
        tile_rows //= 2
    resident_tiles = max((memory_bytes - 16 * tile_rows**2) // (4 * pool.dimension * tile_rows) - 1, 1)
    owners = torch.from_numpy(pool.owners).to(device)
    nearest = torch.full((len(pool),), NO_NEIGHBOUR, device=device)

    def tile(place: slice, rows: Tensor) -> _Tile:
        return _Tile(rows, owners[place], nearest[place], pool.owners[place.start], pool.owners[place.stop - 1])

    tiles = len(cut(0, len(pool), tile_rows))
    with progress_bar("exact filter", tiles * (tiles + 1) // 2, " tiles", visible=progress) as bar:
        for block in cut(0, len(pool), resident_tiles * tile_rows):
            rows = load_block(pool, block, device)
            resident = [tile(p, rows[shifted(p, -block.start)]) for p in cut(block.start, block.stop, tile_rows)]
            for index, place in enumerate(cut(block.start, len(pool), tile_rows)):
                later = resident[index] if index < len(resident) else tile(place, unit_rows(pool, place, device))
                (_compare_screened if screen else _compare)(resident[: index + 1], later)
                bar.update(min(index + 1, len(resident)))
            del rows, resident, later  # before the next block is loaded
    return nearest


def _foreign(similarities: Tensor, earlier: _Tile, later: _Tile) -> Tensor:
    shares_a_word = earlier.last_word >= later.first_word
    return hide_own(similarities, earlier.owners, later.owners) if shares_a_word else similarities


def _compare(tiles: list[_Tile], later: _Tile) -> None:
    product = make_linear(later.rows)
    for earlier in tiles:
        similarities = _foreign(product(earlier.rows), earlier, later)
        earlier.nearest.clamp_min_(similarities.amax(1))
        later.nearest.clamp_min_(similarities.amax(0))


def _compare_screened(tiles: list[_Tile], later: _Tile) -> None:
    columns = later.rows.half().T
    for earlier in tiles:
        rough = _foreign(earlier.rows.half() @ columns, earlier, later)
        for queries, others, best in ((earlier, later, rough.amax(1)), (later, earlier, rough.amax(0))):
            open_rows = (best.float() + _HALF_ERROR > queries.nearest).nonzero().flatten()
            if len(open_rows):
                exact = hide_own(queries.rows[open_rows] @ others.rows.T, queries.owners[open_rows], others.owners)
                queries.nearest[open_rows] = torch.maximum(queries.nearest[open_rows], exact.amax(1))


def nearest_foreign_of(pool: Pool, sample: NDArray[np.intp]) -> Tensor:
    """What `nearest_foreign` gives, for a few rows and on the CPU."""
    cpu = torch.device("cpu")
    owners = torch.from_numpy(pool.owners)
    product = make_linear(unit_rows(pool, sample, cpu))
    sample_owners = owners[sample]
    nearest = torch.full((len(sample),), NO_NEIGHBOUR)
    for place in cut(0, len(pool), _TILE_ROWS["cpu"]):
        nearest.clamp_min_(hide_own(product(unit_rows(pool, place, cpu)), owners[place], sample_owners).amax(0))
    return nearest
