"""What `run` and `plan` show, and how jobs are started."""

import logging
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from mentionvec.suite.config.run import Config
from mentionvec.suite.workflow import hooks
from mentionvec.suite.workflow.console import PlannedJob, Progress
from mentionvec.suite.workflow.params import shell_prefix
from mentionvec.suite.workflow.setup import Setup
from tests.project import MEMBERS, Project
from tests.slow.support import wait_for
from tests.support import dump_xml, page_xml

TABLE = {"datasets": ["Things"], "sentences": [4]}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, li2021={"datasets": []}, tables={"mine": TABLE})


def test_a_run_of_thousands_of_oddly_named_files_shows_its_table_and_little_else(project, mentionvec):
    """Their names alone are longer than one argument may be."""
    words = [word.replace("_", " ") for listed in MEMBERS.values() for word in listed]
    names = [f"notes {{draft}} $HOME/{'long name ' * 3}{number}.txt" for number in range(2700)]
    Path(names[0]).parent.mkdir()
    for number, name in enumerate(names):
        Path(name).write_text(f"We saw one {words[number % len(words)]} there on day {number}.\n")
    Path(names[0]).rename("notes {draft}.txt")
    config = project.configure(corpus={"files": ["notes {draft}.txt", *names[1:]]})
    result = mentionvec("run", "--cores", "2", *config)
    assert result.returncode == 0, result.stderr
    assert len([line for line in result.stderr.splitlines() if not line.endswith(" left")]) < 6
    assert re.search(r"Things\n.* \d+\.\d\n\nFinished mine.\nThe report is reports/mini/index.html\n$", result.stdout)
    assert "notes {draft}.txt" in Path("reports/mini/provenance.json").read_text()
    assert "Nothing to be done" in mentionvec("run", *config).stderr


def test_a_failure_shows_its_cause(project, mentionvec):
    Path("cut.xml").write_text("<mediawiki><page><title>Fig</title>")
    result = mentionvec("run", "results/mini/corpus/0.h5", *project.configure(corpus={"files": ["cut.xml"]}))
    assert result.returncode == 1
    assert re.search(
        r"A job of parse_corpus failed.\nIts log, .*, ends:\n.*cut.xml: the file is cut short", result.stderr
    )
    assert len(result.stderr.splitlines()) < 8


def test_a_corpus_in_another_language_needs_its_key(project, mentionvec):
    Path("de.xml").write_bytes(dump_xml(page_xml("Ei", "Das Ei liegt im Nest.")).replace(b'"en"', b'"de"'))
    target = "results/mini/corpus/0.h5"
    refused = mentionvec("run", target, *project.configure(corpus={"files": ["de.xml"]}))
    assert "the corpus is in the language de; set `corpus.language`" in refused.stderr
    assert mentionvec("run", target, *project.configure(corpus={"files": ["de.xml"], "language": "de"})).returncode == 0


def test_the_papers_plan_fits_on_two_screens_and_a_workstations_disk(tmp_path, monkeypatch, mentionvec):
    monkeypatch.chdir(tmp_path)
    result = mentionvec("plan", "--configfile", "paper")
    assert result.returncode == 0, result.stderr
    assert len((result.stdout + result.stderr).splitlines()) < 150
    assert float(re.search(r"^All .* (\S+)$", result.stdout, re.MULTILINE)[1]) < 400
    assert not Path("results").exists()
    one = mentionvec("plan", "--configfile", "paper", "li2021_table4").stdout
    assert "Targets: li2021_table4.\n" in one
    assert "score_ontology" not in one


def test_the_time_left_follows_the_pace(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0)
    progress = Progress({number: PlannedJob("Encoding" if number < 5 else "Report", 60) for number in range(10)})
    progress.close()
    assert progress.text(0) == "Waiting: 0 of 10 jobs in 0 s, about 10 minutes left"
    for number in range(5):
        progress.stop(number, is_finished=True)
    monkeypatch.setattr("time.monotonic", lambda: 1020)
    progress.start(5)
    assert progress.text(1020) == "Report: 5 of 10 jobs in 17 minutes, about 15 minutes left"


@pytest.mark.parametrize(("given", "is_local", "expected"), [({}, True, 3), ({"gpu": 1}, True, 1), ({}, False, None)])
def test_a_workstation_runs_one_job_a_card(tmp_path, monkeypatch, given, is_local, expected):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(hooks, "has_cuda_driver", lambda: True)
    monkeypatch.setattr(hooks, "count_gpus", lambda: 3)
    monkeypatch.setattr(hooks, "logger", logging.getLogger("unused"))
    workflow = SimpleNamespace(
        dag=SimpleNamespace(needrun_jobs=lambda **_: []),
        local_exec=is_local,
        non_local_exec=not is_local,
        dryrun=False,
        global_resources=dict(given),
        deployment_settings=SimpleNamespace(deployment_method={"conda"}),
    )
    workflow.register_resource = workflow.global_resources.__setitem__
    hooks.Hooks(Setup(Config()), workflow).on_start()
    assert workflow.global_resources.get("gpu") == expected


SERVE = """
import os
from mentionvec.suite.workflow.servers import start_servers
start_servers(["read_dataset"] * 4)
print(os.environ["MENTIONVEC_SERVERS"], flush=True)
input()
"""
# A job loads its plug-ins first, so this one can say where it runs.
PROBE = """
import multiprocessing, os, sys, time
from threadpoolctl import threadpool_info
print(os.getpid(), os.getppid(), {pool["num_threads"] for pool in threadpool_info()}, flush=True)
if os.environ["WAIT"] == "0" and "mentionvec.suite.tables.report_folder" in sys.modules:  # in a server's fork
    multiprocessing.get_context("fork").Process(target=time.sleep, args=[600]).start()
time.sleep(float(os.environ["WAIT"]))
os._exit(0) if os.environ["WAIT"] == "0.1" else sys.exit(7)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there are jobs forked")
def test_a_forked_job_behaves_as_its_client_would(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
    (tmp_path / "probe.py").write_text(PROBE)
    stage = shlex.join(
        ["python", "-m", "mentionvec", "stage", "import-vectors", "a", "--output=b", "--plugin=probe.py"]
    )

    with subprocess.Popen([sys.executable, "-c", SERVE], **pipes) as run:
        servers = run.stdout.readline().strip()
        (server,) = psutil.Process(run.pid).children()

        def start(wait):
            variables = {"MENTIONVEC_SERVERS": servers, "OMP_NUM_THREADS": "2", "WAIT": wait}
            command = ["bash", "-c", shell_prefix(conda=False).format() + stage]
            return subprocess.Popen(command, env=os.environ | variables, start_new_session=True, **pipes)

        with start("0") as job:
            assert job.stdout.readline().split()[1:] == [str(server.pid), "{2}"]
            job.communicate(timeout=60)  # its worker has the pipe too
        assert job.returncode == 7
        with start("0.1") as crashing:
            pass
        assert crashing.returncode == 137
        with start("60") as job:
            forked = int(job.stdout.readline().split()[0])
            os.killpg(job.pid, signal.SIGKILL)
            wait_for(lambda: not psutil.pid_exists(forked), 20)
        run.communicate("\n")
    assert not server.is_running()
    with start("0") as alone:
        assert int(alone.stdout.readline().split()[1]) != server.pid
    assert alone.returncode == 7
