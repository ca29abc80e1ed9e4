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


def damaged(data, chance):
    place = chance.choice([chance.randrange(100), chance.randrange(len(data)), len(data) - 1 - chance.randrange(10)])
    flipped = data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :]
    return chance.choice([data[:place], flipped, data[:place].ljust(len(data), b"\0")])
