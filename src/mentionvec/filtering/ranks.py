"""The idiosyncrasy ranks on disk."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mentionvec import store

if TYPE_CHECKING:
    from mentionvec.filtering.idiosyncrasy import Ranking


def save_ranking(path: Path, ranking: "Ranking", pool: Path, settings: Mapping[str, Any]) -> None:
    with store.write(path, "idiosyncrasy", inputs=[pool], settings=settings) as writer:
        writer.put("ranks", ranking.ranks)
        writer.set_facts(backend=ranking.backend, agreement=ranking.agreement)


def read_ranks(path: Path) -> NDArray[np.int32]:
    with store.read(path, "idiosyncrasy") as reader:
        return reader.array("ranks")
