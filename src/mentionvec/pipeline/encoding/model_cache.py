"""What is slow to derive from a model and never changes: its description, its int8 weights and its prediction head."""

import json
import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.io import store
from mentionvec.io.code_memo import remembered_code_hash
from mentionvec.io.files import digest
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.description import Description, Packing
from mentionvec.pipeline.encoding.settings import ENCODER_VERSION

log = logging.getLogger(__name__)
Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class ModelCache:
    checkpoint: Checkpoint
    root: Path | None  # None to keep nothing

    @cached_property
    def description(self) -> Description:
        if not self.root:
            return Description.of(self.checkpoint)
        code = remembered_code_hash("pipeline.encoding.description", "Description", self.root)
        metadata = json.loads(self.part(f"description-{code}", self._describe)["json"].tobytes())
        packing = metadata.pop("packing")
        return Description(**metadata, packing=Packing(**packing) if packing else None)

    def part(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        """The cached arrays of this name. If they are absent or damaged, they are made and stored."""
        if not self.root:
            return make()
        key = digest(self.checkpoint.revision, ENCODER_VERSION)[:16]
        path = self.root / self.checkpoint.folder_name("model", key) / f"{name}.h5"
        if path.exists():
            try:
                return read_part(path)
            except store.Damaged:
                log.warning("%s is damaged, and is made again", path)
        arrays = make()
        with store.write(path, "model-part", settings=asdict(self.checkpoint)) as writer:
            for array_name, values in arrays.items():
                writer.put(array_name, values)
        return arrays

    def _describe(self) -> Arrays:
        text = json.dumps(asdict(Description.of(self.checkpoint)))
        return {"json": np.frombuffer(text.encode(), np.uint8)}


def read_part(path: Path) -> Arrays:
    with store.read(path, "model-part") as reader:
        return reader.arrays()
