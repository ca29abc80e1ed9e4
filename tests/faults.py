"""A full disk, and damage to a file."""

import resource
from contextlib import contextmanager


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def damaged(data, probability):
    place = probability.choice(
        [probability.randrange(100), probability.randrange(len(data)), len(data) - 1 - probability.randrange(10)]
    )
    flipped = data[:place] + bytes([data[place] ^ 1 << probability.randrange(8)]) + data[place + 1 :]
    return probability.choice([data[:place], flipped, data[:place].ljust(len(data), b"\0")])
