"""The scheduler's timers, in a workflow of trivial jobs."""

import subprocess
import sys

SNAKEFILE = """
import threading
from mentionvec.suite.workflow import snakemake_patch

snakemake_patch.keep_one_timer()
timers = []

def count_timers(wildcards, input):
    timers.append(sum(isinstance(thread, threading.Timer) for thread in threading.enumerate()))

onsuccess:
    print(max(timers))

rule all:
    input: expand("{number}.txt", number=range(20))

rule touch:
    output: "{number}.txt"
    params: count_timers
    shell: "touch {output}"
"""


def most_timers(folder, *options):
    (folder / "Snakefile").write_text(SNAKEFILE)
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--scheduler", "greedy", *options]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True, timeout=120)
    return int(result.stdout)


def test_finished_jobs_leave_no_timers_behind(tmp_path):
    assert most_timers(tmp_path) in (1, 2)  # the last one may still be ending


def test_a_run_with_a_limit_on_its_rate_goes_on_after_reaching_it(tmp_path):
    most_timers(tmp_path, "--max-jobs-per-timespan", "8/1s")
    assert len(list(tmp_path.glob("*.txt"))) == 20
