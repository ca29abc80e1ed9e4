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


def damaged(data, numbers):
    place = numbers.choice(
        [numbers.randrange(100), numbers.randrange(len(data)), len(data) - 1 - numbers.randrange(10)]
    )
    flipped = data[:place] + bytes([data[place] ^ 1 << numbers.randrange(8)]) + data[place + 1 :]
    return numbers.choice([data[:place], flipped, data[:place].ljust(len(data), b"\0")])
