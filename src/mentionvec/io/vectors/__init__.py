"""Word vectors and their file formats."""

from pathlib import Path
from typing import TypeAlias

from mentionvec.io.vectors.lookup import Vectors

GivenVectors: TypeAlias = Vectors | str | Path | None

__all__ = ["GivenVectors", "Vectors"]
