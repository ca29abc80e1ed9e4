"""Passages packed into batches of similar length, with no padding."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.alignment import Passage

Array: TypeAlias = Any  # numpy's, or a tensor
LAST_STATE = slice(-1, None)  # of the hidden states h0 to hL


@dataclass(frozen=True)
class Batch:
    ids: Array  # all passages' tokens, back to back
    positions: Array  # of each token within its passage
    boundaries: Array  # where each passage starts, and then the number of tokens
    pieces: Array  # the tokens that belong to a target, target by target
    piece_targets: Array  # the number of each one's target
    piece_weights: Array  # 1 / the number of pieces of its target
    runs: list[tuple[int, int]]  # (passages, length) for each run of equally long passages, longest first
    rows: NDArray[np.intp]  # each target's row in the output

    @property
    def longest(self) -> int:
        return self.runs[0][1]

    def converted(self, convert: Callable[[NDArray[Any]], Array]) -> "Batch":
        """The same, with the arrays that a model reads turned into tensors."""
        names = ("ids", "positions", "boundaries", "pieces", "piece_targets", "piece_weights")
        return replace(self, **{name: convert(getattr(self, name)) for name in names})


def split_batches(passages: Sequence["Passage"], max_tokens: int) -> Iterator[list["Passage"]]:
    """Batches of at most `max_tokens`, with the longest passages first, so that a lack of memory shows at once."""
    batch: list[Passage] = []
    tokens = 0
    for passage in sorted(passages, key=lambda passage: -len(passage.ids)):
        if batch and tokens + len(passage.ids) > max_tokens:
            yield batch
            batch = []
            tokens = 0
        batch.append(passage)
        tokens += len(passage.ids)
    if batch:
        yield batch


def pack(passages: Sequence["Passage"]) -> Batch:
    lengths = [len(passage.ids) for passage in passages]
    boundaries = np.cumsum([0, *lengths])
    targets = [
        (row, first + start, stop - start)
        for passage, first in zip(passages, boundaries.tolist(), strict=False)
        for row, start, stop in passage.targets
    ]
    rows, starts, sizes = np.array(targets).T
    return Batch(
        ids=np.fromiter(chain.from_iterable(passage.ids for passage in passages), np.int64),
        positions=count_up(np.array(lengths)),
        boundaries=boundaries.astype(np.int32),
        pieces=np.repeat(starts, sizes) + count_up(sizes),
        piece_targets=np.repeat(np.arange(len(rows)), sizes),
        piece_weights=np.repeat(1 / sizes, sizes).astype(np.float32),
        runs=[(len(list(run)), length) for length, run in groupby(lengths)],
        rows=rows,
    )


def count_up(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The ranges of these sizes, back to back: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
