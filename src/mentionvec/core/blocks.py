"""Going through long arrays in blocks, so that memory stays bounded."""

from collections.abc import Iterator


def blocks_of(count: int, size: int) -> Iterator[slice]:
    """Slices of at most `size` that cover `count` rows."""
    for start in range(0, count, size):
        yield slice(start, min(start + size, count))
