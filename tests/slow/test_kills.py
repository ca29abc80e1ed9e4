"""SIGKILL at seeded moments, and the same command again."""

import os
import random
import signal
import time
from contextlib import ExitStack

from tests.project import LI2021, Project, command
from tests.slow.support import assert_same_scores, count_keys, started, wait_for

KILLS, KILLS_IN_CHUNKS = 20, 3
CHUNK_STARTED, JOB_STARTED, JOB_FINISHED = "starting a chunk", "Execute ", "Finished jobid"


class Runs:
    """One project's runs, each with its own log."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.logs = folder, stack, []
        project = Project(folder, sentences=800, li2021=LI2021 | {"sentences": 600})
        self.command = command(folder, *project.configure())

    def start(self):
        self.logs.append(self.folder / f"run-{len(self.logs)}.log")
        return self.stack.enter_context(started(self.command, self.logs[-1], MENTIONVEC_DEBUG="1"))

    def finish(self):
        assert self.start().wait(900) == 0, self.logs[-1].read_text()[-5000:]

    def count(self, event, last_only=False):
        return sum(log.read_text().count(event) for log in self.logs[-1 if last_only else 0 :])

    def chunks(self):
        return list(self.folder.glob("results/cache/*-fp32-*/*.h5"))

    def progress(self):
        return self.count(JOB_FINISHED) + len(self.chunks())

    def unsaved_chunks(self):
        return self.count(CHUNK_STARTED) - len(self.chunks())

    def start_and_reach(self, milestone, delay, stop_in_chunk):
        """Chunks are too brief to be hit by chance. The second is aimed at, since the first must then survive."""
        process = self.start()

        def early():
            return process.poll() is not None or (stop_in_chunk and self.count(CHUNK_STARTED, True) > 1)

        wait_for(lambda: early() or (self.count(JOB_STARTED, True) and self.progress() >= milestone))
        deadline = time.monotonic() + delay
        wait_for(lambda: early() or time.monotonic() >= deadline)
        return process

    def stored_mentions(self):
        return sum(count_keys(chunk) for chunk in self.chunks())


def test_twenty_kills_change_no_result_and_cost_a_chunk_each_at_most(tmp_path):
    moments = random.Random(0)
    with ExitStack() as stack:
        unbroken, broken = Runs(tmp_path / "unbroken", stack), Runs(tmp_path / "broken", stack)
        unbroken.finish()
        lost = []
        for number, milestone in enumerate(sorted(moments.sample(range(int(0.9 * unbroken.progress())), KILLS))):
            alone = number % 4 == 3  # Snakemake's jobs then run on beside the next start
            stop_in_chunk = not alone and sum(lost) < KILLS_IN_CHUNKS
            process = broken.start_and_reach(milestone, moments.uniform(0, 0.5), stop_in_chunk)
            assert process.poll() is None, broken.logs[-1].read_text()[-5000:]
            (os.kill if alone else os.killpg)(process.pid, signal.SIGKILL)
            process.wait()
            if not alone:
                lost.append(broken.unsaved_chunks() - sum(lost))
        broken.finish()
    repeated = broken.count(CHUNK_STARTED) - unbroken.count(CHUNK_STARTED)
    print(f"{repeated} of {len(unbroken.chunks())} chunks were encoded again; by kill: {lost}")
    assert max(lost) == 1  # and so some kill did hit a chunk
    assert repeated <= sum(lost)
    assert broken.stored_mentions() == unbroken.stored_mentions()
    assert_same_scores(broken.folder, unbroken.folder, tolerance=0)
    for table in unbroken.folder.glob("reports/mini/*.md"):
        assert (broken.folder / "reports/mini" / table.name).read_text() == table.read_text()
    assert not list(broken.folder.glob("results/mini/**/.*.part"))
