"""SIGKILL at seeded moments, and the same command again."""

import os
import random
import signal
import time
from contextlib import ExitStack

from mentionvec import store
from tests.project import LI2021, Project, command
from tests.slow.support import assert_same_scores, started, wait_for

KILLS = 20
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
        return list(self.folder.glob("results/cache/*masked-*/*.h5"))

    def progress(self):
        return self.count(JOB_FINISHED) + len(self.chunks())

    def start_and_reach(self, milestone):
        process = self.start()
        wait_for(lambda: process.poll() is not None or (self.count(JOB_STARTED, True) and self.progress() >= milestone))
        return process

    def stored_mentions(self):
        return sum(len(store.peek(chunk, "keys")) for chunk in self.chunks())


def test_twenty_kills_change_no_result_and_cost_a_chunk_each_at_most(tmp_path):
    moments = random.Random(0)
    with ExitStack() as stack:
        unbroken, broken = Runs(tmp_path / "unbroken", stack), Runs(tmp_path / "broken", stack)
        unbroken.finish()
        lost = []
        for number, milestone in enumerate(sorted(moments.sample(range(int(0.9 * unbroken.progress())), KILLS))):
            before = len(broken.chunks())
            process = broken.start_and_reach(milestone)
            time.sleep(moments.uniform(0, 0.5))
            assert process.poll() is None, broken.logs[-1].read_text()[-5000:]
            alone = number % 4 == 3  # Snakemake's jobs then run on beside the next start
            (os.kill if alone else os.killpg)(process.pid, signal.SIGKILL)
            process.wait()
            if not alone:
                lost.append(max(0, broken.count(CHUNK_STARTED, True) - (len(broken.chunks()) - before)))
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
