"""The demo through each profile and through conda, against a plain run."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.project import Project, command
from tests.slow.slurm import ask, one_node_slurm
from tests.slow.support import assert_same_scores, run, started, wait_for
from tests.slow.test_declared_tables import PLUGINS, TABLE
from tests.suite.test_finished_run import OWN, STUDY
from tests.support import ROOT

PROFILES = ROOT / "workflow/profiles"
# Notes what each job asked for, and starts it in the background.
SUBMIT = """#!/bin/sh
echo "$1 $2 $3 $4 $5" >> submitted.txt
"$6" >> jobs.log 2>&1 &
echo $!
"""


def test_slurm_retries_a_cancelled_job_with_more_memory(tmp_path, tmp_path_factory, request):
    def encoding_jobs(states):
        """The id, the rule with its wildcards, the memory and the GPUs of each."""
        columns = "--Format=JobID:|,Comment:|,MinMemory:|,tres-per-job:"
        rows = ask("squeue", "--noheader", f"--states={states}", columns).splitlines()
        return [row.split("|") for row in rows if "|rule_encode_wildcards" in row]

    options = ["--profile", PROFILES / "slurm", "--slurm-status-command", "squeue"]
    options += ["--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"]
    log = tmp_path / "run.log"
    with one_node_slurm(tmp_path_factory.mktemp("slurm")), started(command(tmp_path, *options), log) as process:
        wait_for(lambda: process.poll() is not None or encoding_jobs("RUNNING"), 1800)
        assert process.poll() is None, log.read_text()[-5000:]
        number, name, memory, gpus = encoding_jobs("RUNNING")[0]
        ask("scancel", number)
        assert process.wait(3600) == 0, log.read_text()[-5000:]
        assert [job[0] for job in encoding_jobs("CANCELLED")] == [number]
        (retried,) = (job for job in encoding_jobs("COMPLETED") if job[1] == name)
    assert "gpu:1" in gpus
    assert int(retried[2].removesuffix("M")) == 2 * int(memory.removesuffix("M"))
    assert_same_scores(tmp_path, request.getfixturevalue("plain"))


def test_another_scheduler_gets_each_jobs_needs(plain, tmp_path):
    (tmp_path / "submit").write_text(SUBMIT)
    submit = f"sh {shlex.quote(str(tmp_path / 'submit'))} "
    submit += "{name} {threads} {resources.mem_mb} {resources.runtime} {resources.gpu}"
    options = ["--profile", PROFILES / "generic", "--cluster-generic-submit-cmd", submit]
    output = run(tmp_path, *options, "--jobs", "3", "--seconds-between-status-checks", "1")
    submitted = [line.split() for line in (tmp_path / "submitted.txt").read_text().splitlines()]
    assert min(int(need) for job in submitted for need in job[1:4]) > 0
    assert {job[0] for job in submitted if job[4] == "1"} == {"encode", "embed_words", "score_ontology"}
    assert len(submitted) < int(re.search(r"total +(\d+)", output)[1])  # the others are local
    assert max(int(job[3]) for job in submitted) < 30  # minutes
    assert "Error" not in output
    assert_same_scores(tmp_path, plain)


@pytest.mark.skipif(not shutil.which("conda"), reason="needs conda on the PATH")
def test_conda(plain, tmp_path):
    output = run(tmp_path, "--sdm", "conda")
    assert len(set(re.findall(r"Activating conda environment: (\S+)", output))) == 2
    assert_same_scores(tmp_path, plain)


def test_a_clusters_jobs_load_the_plugins_of_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "submit").write_text(SUBMIT)
    (tmp_path / "my plugins.py").write_text(f"{PLUGINS}\n{STUDY}")
    (tmp_path / "llm.jsonl").write_text(json.dumps(OWN))
    table = TABLE | {"layers": [-1], "baselines": [], "aggregators": ["MEDIAN"], "classifier": "NEAREST"}
    table |= {"strategies": ["DAY", "SHORT"], "mentions": {"LLM": "llm.jsonl"}}
    project = Project(tmp_path, li2021={"datasets": []}, device="cpu", tables={"mine": table})
    next(tmp_path.glob("my data/*.bz2")).rename("dump.bz2")  # Snakemake leaves a $ in a job's inputs to the shell
    config = project.configure(corpus={"files": ["dump.bz2"]})
    options = ["--profile", "generic", "--cluster-generic-submit-cmd", "sh submit {name} 1 1 1 0", "--jobs", "2"]
    program = [sys.executable, "-m", "mentionvec", "run", "mine", "--plugin", "my plugins.py"]
    subprocess.run([*program, *options, "--seconds-between-status-checks", "1", *config], check=True)
    assert "sample_shard" in (tmp_path / "submitted.txt").read_text()
    markdown = (tmp_path / "reports/mini/mine.md").read_text()
    assert all(f"| {strategy} | FIRST | **100.0** |" in markdown for strategy in ("DAY", "SHORT", "LLM"))
