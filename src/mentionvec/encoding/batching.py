"""Passages packed into batches of similar length, with no padding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mentionvec.encoding.alignment import Passage


@dataclass(frozen=True)
class Batch:
    ids: Tensor  # all passages' tokens, back to back
    positions: Tensor  # of each token within its passage
    boundaries: Tensor  # where each passage starts, and then the number of tokens
    runs: list[tuple[int, int]]  # (passages, length) for each run of equally long passages, longest first
    pieces: Tensor  # the tokens that belong to a target
    piece_rows: Tensor  # the output row that each of those adds to
    piece_weights: Tensor  # 1 / the number of pieces of its target


def split_batches(passages: Sequence[Passage], max_tokens: int) -> Iterator[list[Passage]]:
    """Batches of at most `max_tokens`, with the longest passages first, so that a lack of memory shows at once."""
    batch: list[Passage] = []
    tokens = 0
    for passage in sorted(passages, key=lambda passage: -len(passage.ids)):
        if batch and tokens + len(passage.ids) > max_tokens:
            yield batch
            batch, tokens = [], 0
        batch.append(passage)
        tokens += len(passage.ids)
    if batch:
        yield batch


def pack(passages: Sequence[Passage], device: torch.device) -> Batch:
    def to_device(values: NDArray[Any]) -> Tensor:
        tensor = torch.from_numpy(values)
        # From pinned memory, a copy doesn't wait for the batches that the GPU is still working on.
        return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)

    lengths = [len(passage.ids) for passage in passages]
    boundaries = np.cumsum([0, *lengths])
    rows, starts, stops = np.array(
        [
            (row, first + start, first + stop)
            for passage, first in zip(passages, boundaries.tolist(), strict=False)
            for row, start, stop in passage.targets
        ]
    ).T
    sizes = stops - starts
    return Batch(
        ids=to_device(np.fromiter(chain.from_iterable(passage.ids for passage in passages), np.int64)),
        positions=to_device(_count_up(np.array(lengths))),
        boundaries=to_device(boundaries.astype(np.int32)),
        runs=[(len(list(run)), length) for length, run in groupby(lengths)],
        pieces=to_device(np.repeat(starts, sizes) + _count_up(sizes)),
        piece_rows=to_device(np.repeat(rows, sizes)),
        piece_weights=to_device(np.repeat(1 / sizes, sizes).astype(np.float32)),
    )


def _count_up(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The ranges of these sizes, back to back: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
