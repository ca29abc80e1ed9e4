"""The idiosyncrasy ranks on disk. Each number of sentences makes a pool of its own, with its own ranks."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.io import store

if TYPE_CHECKING:
    from mentionvec.pipeline.filtering.idiosyncrasy import Ranking


def save_rankings(path: Path, rankings: Mapping[int, "Ranking"], pool: Path, settings: Mapping[str, Any]) -> None:
    with store.write(path, "idiosyncrasy", inputs=[pool], settings=settings) as writer:
        for sentences, ranking in rankings.items():
            writer.put(f"ranks/{sentences}", ranking.ranks)
        writer.set_metadata(searches={n: {"backend": r.backend, "agreement": r.agreement} for n, r in rankings.items()})


def read_ranks(path: Path, sentences: int) -> NDArray[np.int32]:
    with store.read(path, "idiosyncrasy") as reader:
        return reader.array(f"ranks/{sentences}")
