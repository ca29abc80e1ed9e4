"""Word vectors and their file formats."""

from mentionvec.vectors.lookup import Vectors

__all__ = ["Vectors"]
