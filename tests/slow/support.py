"""Runs to watch while they go, and the comparison of finished ones."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import numpy as np

from mentionvec.io import store
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import snakemake

# In points out of 100. Batching changes a vector's last bits, which can swap two nearly tied words.
SCORE_TOLERANCE = 0.1


def run(folder, *arguments):
    status, output = snakemake(folder, *arguments)
    assert status == 0, output[-5000:]
    return output


def count_keys(chunk):
    with store.read(chunk, "cache-chunk") as reader:
        return len(reader.on_disk("keys"))


def wait_for(condition, seconds=900):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


@contextmanager
def started(command, log, **environment):
    """A process in a group of its own, none of which outlives the block."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | environment, start_new_session=True
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def keeping_date(path):
    """As when a disk loses a block, or a file comes from an archive."""
    status = path.stat()
    yield
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def assert_same_scores(folder, expected_folder, tolerance=SCORE_TOLERANCE):
    actual, expected = (read_table(next(f.glob("reports/*/results.tsv")), COLUMNS) for f in (folder, expected_folder))
    labels = list(COLUMNS[: COLUMNS.index("value")])
    assert len(expected) > 0
    assert actual[labels].equals(expected[labels])
    values, expected_values = actual["value"], expected["value"]
    differing = values != expected_values
    gaps = (values[differing].astype(float) - expected_values[differing].astype(float)).abs()
    print(f"{differing.sum()} of {len(expected)} scores differ, by at most {max(gaps, default=0):.2f}")
    if tolerance:  # the R-GCN's hundreds of steps amplify last bits until a rule flips, so its input is compared
        _assert_same_concept_vectors(folder, expected_folder)
        of_rgcn = actual["table"].str.match(r"5\b(?!.*baselines)") & actual["encoding"].isin(["MASK", "LAST"])
        gaps = gaps[~of_rgcn[differing]]
    assert (gaps <= tolerance).all(), actual[differing].assign(expected=expected_values).to_string()


def _assert_same_concept_vectors(folder, expected_folder):
    paths = list(expected_folder.glob("results/*/ontology/concepts/RAND/*/*/words.h5"))
    assert paths
    for path in paths:
        actual = WordVectors.load(folder / path.relative_to(expected_folder))
        for variant, expected in zip(actual.variants, WordVectors.load(path).variants, strict=True):
            np.testing.assert_allclose(variant.vectors, expected.vectors, atol=1e-5)
