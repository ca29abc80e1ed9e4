"""Whole runs that meet damaged files, a full disk, each other, and awkward text."""

import html
import shutil
import subprocess

import pytest

from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import LI2021, MEMBERS, Project, command
from tests.slow.support import assert_same_scores, keeping_date, started
from tests.support import write_splits

SIMPLE = {"sentences": 6, "datasets": ["Things"]}
TABLE = "li2021_table3"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sound"), li2021=SIMPLE)
    project.run(TABLE)
    return project.folder


@pytest.fixture
def project(sound, tmp_path):
    shutil.copytree(sound, tmp_path, dirs_exist_ok=True)
    return Project(tmp_path, li2021=SIMPLE)


def zero_the_middle(path):
    size = path.stat().st_size
    with keeping_date(path), path.open("rb+") as file:
        file.seek(size // 2)
        file.write(bytes(size // 4))


def test_a_damaged_chunk_is_encoded_again(sound, project):
    chunk = next(project.folder.glob("results/cache/*-masked-*/*.h5"))
    zero_the_middle(chunk)
    assert "start the run again" in project.run(TABLE, "--forcerun", "average_mentions", status=1)
    project.run(TABLE)
    assert chunk.with_suffix(".damaged").exists()
    assert_same_scores(project.folder, sound, tolerance=0)


def test_a_damaged_intermediate_is_named_and_the_report_stays(sound, project):
    words = next(project.folder.glob("results/mini/**/MASK/words.h5"))
    zero_the_middle(words)
    output = project.run(TABLE, "--forcerun", "score_vectors", status=1)
    assert "MASK/words.h5: the file is damaged" in output
    assert_same_scores(project.folder, sound, tolerance=0)
    words.unlink()
    project.run(TABLE)
    assert_same_scores(project.folder, sound, tolerance=0)


def test_scores_that_failed_to_reach_the_table_reach_it_in_the_next_run(project):
    results, svm = project.folder / "reports/mini/results.tsv", {"linear": {"C": [3]}}
    whole = results.read_text()
    results.write_text(whole[:-20])
    assert "results.tsv: its last row is cut short" in project.run(TABLE, svm=svm, status=1)
    with keeping_date(results):
        results.write_text(whole)
    project.run(TABLE, svm=svm)
    assert set(read_table(results, COLUMNS).query("metric == 'C'")["value"]) == {"3"}


@pytest.fixture
def small_disk(tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", tmp_path], check=False).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


def test_a_disk_that_keeps_filling_up_loses_nothing(sound, small_disk):
    project, filler = Project(small_disk, li2021=SIMPLE), small_disk / "filler"
    options = project.configure()

    def run_with_room(kilobytes, *arguments):
        filler.unlink(missing_ok=True)
        filler.write_bytes(bytes(shutil.disk_usage(small_disk).free - 1024 * kilobytes))
        line = command(small_disk, *arguments, *options)
        result = subprocess.run(line, capture_output=True, text=True, check=False)
        filler.unlink()
        assert result.returncode == 0 or "No space left on device" in result.stderr, result.stderr
        return result.returncode

    assert all(run_with_room(kilobytes, TABLE) for kilobytes in (0, 20, 60, 100, 150, 200))
    project.run(TABLE)
    assert_same_scores(small_disk, sound, tolerance=0)
    # Scores of other runs are only in results.tsv, which is rewritten.
    results = small_disk / "reports/mini/results.tsv"
    rows = results.read_text().splitlines(keepends=True)
    others = [row.replace("li2021", f"paper{n}", 1) for n in range(10) for row in rows[1:]]
    results.write_text("".join(rows + others))
    expected, size = sorted(results.read_text().splitlines()), results.stat().st_size // 1024
    for kilobytes in (size // 2, size + 40, 2 * size):
        run_with_room(kilobytes, TABLE, "--forcerun", "collect_results")
        project.run(TABLE)
        assert sorted(results.read_text().splitlines()) == expected


def test_two_runs_share_a_cache(sound, tmp_path):
    projects = [Project(tmp_path / name, li2021=SIMPLE, name=name, results_dir=str(tmp_path / "both")) for name in "ab"]
    first, second = (started(command(p.folder, TABLE, *p.configure()), p.folder / "run.log") for p in projects)
    with first as one, second as other:
        assert (one.wait(900), other.wait(900)) == (0, 0)
    for project in projects:
        assert_same_scores(project.folder, sound, tolerance=0)


def test_awkward_paths_work_and_awkward_words_stay_text(tmp_path, mentionvec):
    words = ["<script>", "=1+1", "100%_x"]
    folder = tmp_path / """a "b" it's $(c)"""
    data, results = folder / "my data", folder / "my 'results'"
    examples = {name: {"dataset": "Things", "show": words} for name in ("table1", "table6", "table7", "figure1")}
    li2021 = LI2021 | {"examples": LI2021["examples"] | examples}
    project = Project(folder, li2021=li2021, data_dir=str(data), results_dir=str(results))
    write_splits(data / "things", MEMBERS | {"tool": [*MEMBERS["tool"], *words]})
    sentences = (f"He typed {word.replace('_', ' ')} on day {day} again.\n" for word in words for day in range(6))
    (data / "more.txt").write_text("".join(sentences))
    project.run(corpus={"files": ["it's a $dump.bz2", "more.txt"]})
    page = (folder / "reports/mini/index.html").read_text()
    assert page.count("<script") == 1  # the page's own
    assert all(f">{html.escape(word)}<" in page for word in words)
    latex = (folder / "reports/mini/li2021-table6.tex").read_text()
    assert all(text in latex for text in (r"\textless{}script\textgreater{}", r"100\%\_x"))
    table = mentionvec("neighbours", next(results.glob("mini/**/STATIC/words.h5")), "saw", "-n", "30").stdout
    assert {"<script>", "'=1+1", "100%_x"} <= set(table.split())
