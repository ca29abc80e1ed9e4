"""Full disks and damaged files. tests/slow has them in whole runs."""

import errno
import random

import h5py
import numpy as np
import pytest

from mentionvec import InputError
from mentionvec.io.files import write_text
from mentionvec.io.vectors.word_vectors import WordVectors
from tests.faults import damaged, room_for

VECTORS = np.random.default_rng(0).normal(size=(500, 32)).astype(np.float32)
WORDS = [f"w{number}" for number in range(len(VECTORS))]


@pytest.fixture
def stored(tmp_path):
    WordVectors.plain(WORDS, VECTORS).save(tmp_path / "words.h5", [], {})
    return tmp_path / "words.h5"


@pytest.mark.parametrize("share", [0, 0.01, 0.1, 0.5, 0.99, 0.99999])
def test_a_full_disk_names_the_file_and_leaves_the_earlier_one(stored, share):
    earlier = stored.read_bytes()
    writers = (lambda: WordVectors.plain(WORDS, -VECTORS).save(stored, [], {}), lambda: write_text(stored, "x" * 10**6))
    for write in writers:
        with pytest.raises(OSError, match=r"/words\.h5'$") as caught, room_for(int(share * len(earlier))):
            write()
        assert caught.value.errno == errno.EFBIG
        assert [path.read_bytes() for path in stored.parent.iterdir()] == [earlier]


def test_any_damage_to_a_file_is_named(stored):
    data, numbers = stored.read_bytes(), random.Random(0)
    for number in range(300):
        path = stored.with_name(f"{number}.h5")
        path.write_bytes(damaged(data, numbers))
        with pytest.raises(InputError, match=rf"/{number}\.h5: .*damaged"):
            WordVectors.load(path)


def test_another_program_can_read_and_edit_a_file_with_a_checksum(stored):
    with h5py.File(stored, "r+") as file:
        file["vectors/0"][0] = 2 * file["vectors/0"][0]
    np.testing.assert_array_equal(WordVectors.load(stored).variants[0].vectors[0], 2 * VECTORS[0])
