"""An array on disk for the time of a computation."""

import math
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError


@contextmanager
def scratch_array(shape: tuple[int, ...], cache: Path | None) -> Iterator[NDArray[np.float32]]:
    """In the cache, or else the temporary folder. A mapped file that outgrows its disk would crash the process."""
    folder = cache or Path(gettempdir())
    folder.mkdir(parents=True, exist_ok=True)
    size = 4 * math.prod(shape)
    free = shutil.disk_usage(folder).free
    if size > free:
        raise InputError(
            f"{folder}: the vectors of {shape[0]:,} mentions need {size / 1e9:,.1f} GB while they are compared, and "
            f"{free / 1e9:,.1f} are free. Put the cache on a larger disk, or take fewer sentences"
        )
    with TemporaryFile(dir=folder) as file:
        if sys.platform == "linux":  # so that the growing cache can't take its room
            os.posix_fallocate(file.fileno(), 0, size)
        yield np.memmap(file, np.float32, "w+", shape=shape)
