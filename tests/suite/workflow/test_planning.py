"""What decides a job's reruns and needs, and the clearing up after a killed run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mentionvec import InputError
from mentionvec.core.code_hashes import code_hash
from mentionvec.io import code_memo
from mentionvec.suite.config.run import Config
from mentionvec.suite.workflow import inputs, resources, runs
from mentionvec.suite.workflow.costs import Cost
from tests.support import ROOT

PLACED = Config(partitions={"cpu": "short", "gpu": "cards"})
PACKAGE = {
    "__init__.py": "",
    "stage.py": (
        "from mentionvec import tools\nfrom mentionvec.tools import Shape\n"
        'def run(shape: Shape):\n    """Docstring."""\n    from mentionvec.late import finish\n'
        "    return finish(tools.scale(1))  # comment\n"
    ),
    "tools.py": "FACTOR = 2\nclass Shape: sides = 3\ndef scale(x): return FACTOR * x\ndef unused(): return 4\n",
    "late.py": 'def finish(x): return x, "words.txt", f"{x}.kernel.so", "mentionvec.named:VALUE"\n',
    "named.py": "VALUE = 7",
    "words.txt": "fig",
    "layer.h": "#define LANES 8",
}


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("scale(1)", "scale(5)", True),
        ("FACTOR = 2", "FACTOR = 5", True),
        ("return x,", "return -x,", True),
        ("fig", "date", True),
        ("VALUE = 7", "VALUE = 8", True),
        ("LANES 8", "LANES 16", True),
        ("return 4", "return 5", False),
        ("sides = 3", "sides = 5", False),
        ("Docstring", "Other", False),
        ("comment", "other", False),
    ],
)
def test_a_hash_covers_the_code_that_a_stage_can_reach(tmp_path, old, new, matters):
    for folder, replacement in ((tmp_path / "before", old), (tmp_path / "after", new)):
        folder.mkdir()
        for name, text in PACKAGE.items():
            (folder / name).write_text(text.replace(old, replacement))
    assert (len({code_hash("stage", "run", package=folder) for folder in tmp_path.iterdir()}) == 2) == matters


def test_a_remembered_hash_is_worked_out_again_when_the_package_changes(tmp_path, monkeypatch):
    place, remembered = ("core.errors", "some_of"), code_memo.remembered_code_hash.__wrapped__
    assert remembered(*place, tmp_path) == code_hash(*place)
    monkeypatch.setattr(code_memo, "code_hash", lambda *_: "new")
    assert remembered(*place, tmp_path) == code_hash(*place)
    monkeypatch.setattr(code_memo, "_package_stamp", lambda: "edited")
    assert remembered(*place, tmp_path) == "new"


def test_a_hash_is_the_same_in_every_version_of_python(tmp_path):
    """3.11, 3.12 and 3.13 gave this one. They differ in how they parse and print these lines."""
    (tmp_path / "stage.py").write_text(
        "class Run:\n    def run(self, rows):\n        for (a, b) in rows:\n"
        """            yield f"{a['x']!r:>{b}} \\" {'é'}" '', (c := lambda: 0), u'\\U0001fae8'\n""",
        encoding="utf-8",
    )
    assert code_hash("stage", "Run", package=tmp_path) == "99a3c337a1f3"


def test_a_change_in_the_middle_of_a_large_file_changes_its_stamp(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, stamp = tmp_path / "corpus", inputs._stamp.__wrapped__
    with path.open("wb") as file:
        file.truncate(70_000_000)
    before, date = stamp([str(path)]), path.stat().st_mtime_ns
    with monkeypatch.context() as patch:
        patch.delattr(inputs, "sha256")  # an unchanged one is not read again
        assert stamp([str(path)]) == before
    with path.open("rb+") as file:
        file.seek(35_000_000)
        file.write(b"x")
    os.utime(path, ns=(date, date))
    assert stamp([str(path)]) != before


def test_a_packages_file_keeps_its_path_and_date_in_another_python(tmp_path, monkeypatch):
    locator, found = inputs.WorkflowLocator(tmp_path, tmp_path, tmp_path / "downloads", {}), []
    for version, text in (("3.11", "fig"), ("3.12", "fig"), ("3.13", "nut")):
        (tmp_path / version / "shipped").mkdir(parents=True)
        (tmp_path / version / "shipped/__init__.py").write_text(text)
        monkeypatch.syspath_prepend(tmp_path / version)
        path = locator.find("package:shipped/__init__.py")
        found.append((path, path.stat().st_mtime_ns, path.read_text()))
    assert found[0] == found[1]
    assert found[2][::2] == (found[0][0], "nut")


def test_needs_grow_with_the_input_and_the_attempt(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(2 * 10**9)
    absent, large = [tmp_path / "absent"], [tmp_path / "large"]
    memory = resources.megabytes(100, per_gb=1000)
    assert [memory(None, absent, 1), memory(None, large, 1), memory(None, large, 2)] == [100, 2100, 4200]
    times = [(Cost(cpu=6), 1, 1), (Cost(cpu=6), 1, 2), (Cost(cpu=9600, alone=True), 16, 1), (Cost(cpu=1e6), 1, 1)]
    assert [resources.minutes_for(*job) for job in times] == [11, 22, 60, 48 * 60]
    placed = resources.placement(PLACED, from_gb=1)
    assert {name: [need(None, files) for files in (absent, large)] for name, need in placed.items()} == {
        "gpu": [0, 1],
        "device": ["cpu", "auto"],
        "slurm_partition": ["short", "cards"],
    }
    assert resources.placement(PLACED, precision="int8")["gpu"](None, large) == 0


@pytest.mark.parametrize(
    ("cards", "precision", "is_cluster_job", "device"),
    [("0", "fp32", True, "cuda"), ("", "bf16", True, "cuda"), ("", "fp32", True, "auto"), ("0", "bf16", False, "auto")],
)
def test_a_cluster_job_insists_on_its_gpu(monkeypatch, cards, precision, is_cluster_job, device):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", cards)
    placed = resources.placement(Config(encoder={"precision": precision}), is_cluster_job=is_cluster_job)
    assert placed["device"](None, []) == device


RUNS = "import os; from pathlib import Path; from mentionvec.suite.workflow import runs"
ENTER = f"{RUNS}; runs.enter(Path('work')); print(os.environ['MENTIONVEC_RUN_LOCK'], flush=True); input()"
JOIN = f"{RUNS}; runs.join(); print(flush=True); input()"


def test_a_run_waits_for_the_jobs_that_outlived_a_killed_one(tmp_path):
    def start(code, **variables):
        environment = os.environ | {"PYTHONPATH": str(ROOT / "src")} | variables
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True, **pipes)

    with start(ENTER) as killed, start(JOIN, MENTIONVEC_RUN_LOCK=killed.stdout.readline().strip()) as job:
        job.stdout.readline()
        (partial := tmp_path / "work/.words.h5.1.part").parent.mkdir()
        partial.touch()
        killed.kill()
        killed.wait()
        with start(ENTER) as later:
            assert "waiting for the jobs" in later.stderr.readline()
            assert partial.exists()
            job.communicate("\n")
            later.communicate("\n")
    assert not partial.exists()


def test_only_a_dead_runs_locks_and_partial_files_are_removed(tmp_path):
    def start():
        environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        process = subprocess.Popen([sys.executable, "-c", ENTER], cwd=tmp_path, env=environment, **pipes)
        process.stdout.readline()
        return process

    files = [tmp_path / name for name in (".snakemake/locks/0.lock", "work/.words.h5.1.part", "work/words.h5")]
    with start() as first:
        for file in files:
            file.parent.mkdir(exist_ok=True)
            file.touch()
        start().communicate(b"\n")
        assert all(map(Path.exists, files))
        first.kill()
    start().communicate(b"\n")
    assert list(map(Path.exists, files)) == [False, False, True]


def test_another_folder_may_use_results_only_with_the_same_settings(tmp_path, monkeypatch):
    work = tmp_path / "work"
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "first")
    runs.claim(work, "old settings")
    runs.claim(work, "new settings")
    monkeypatch.chdir(tmp_path / "second")
    runs.claim(work, "new settings")
    with pytest.raises(InputError, match="work: made with other settings"):
        runs.claim(work, "old settings")
