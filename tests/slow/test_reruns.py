"""After a change, a dry run plans what depends on it, and nothing else."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from transformers import AutoModelForMaskedLM, AutoTokenizer

from mentionvec.pipeline.selection.selections import read_mentions
from tests.project import LI2021, REPORTING, Project, copy_of_suite, jobs
from tests.slow.support import keeping_date
from tests.support import TINY_BERT

SCORING = {"score_vectors"}
RECIPE = {"embed_words"}
AVERAGING = SCORING | RECIPE | {"gather_vectors", "rank_mentions", "average_mentions"}
MODELLING = AVERAGING | {"fetch_model", "encode", "static_vectors"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    model = tmp_path_factory.mktemp("model")
    for part in (AutoModelForMaskedLM, AutoTokenizer):
        part.from_pretrained(TINY_BERT).save_pretrained(model)
    root = copy_of_suite(tmp_path_factory.mktemp("suite"))
    project = Project(tmp_path_factory.mktemp("project"), root=root, li2021=LI2021 | {"model": str(model)})
    project.run()
    return project


def planned(project, **changes):
    return jobs(project.run("--dry-run", **changes)) - {"all", "collect_results", *REPORTING}


@contextmanager
def edited(path, old, new):
    data = path.read_bytes()
    assert old in data
    try:
        with keeping_date(path):
            path.write_bytes(data.replace(old, new))
        yield
    finally:
        with keeping_date(path):
            path.write_bytes(data)


def test_an_input_file_of_the_same_size_and_date(project):
    with edited(project.folder / "my data/mine.txt", b"apple 1", b"apple 2"):
        assert planned(project) == SCORING | {"import_vectors"}


def test_a_corpus_that_another_target_has_parsed_again(tmp_path):
    """It has as many sentences as before, and the candidates of all datasets are already new."""
    corpus = {"files": ["text.txt"], "shards": 1}
    li2021 = {"datasets": ["Things"], "skipgram": False}
    project = Project(tmp_path, corpus=corpus, li2021=li2021, wang2022={"datasets": ["Things"]})
    first, second = (f"results/mini/{study}/Things/RAND/selection.h5" for study in ("li2021", "wang2022"))
    for day in ("Monday", "Friday"):
        (tmp_path / "text.txt").write_text("".join(f"She ate a pear on {day} in week {n}.\n" for n in range(9)))
        project.run(first)
        assert jobs(project.run(second)) - {"all"} == {"select_mentions"}
        assert all(day in mention.sentence for mention in read_mentions(tmp_path / second))


def test_a_model_that_changed_in_its_folder(project):
    with edited(Path(project.config["li2021"]["model"], "config.json"), b'"gelu"', b'"relu"'):
        assert planned(project) == MODELLING


def test_another_revision(project):
    assert planned(project, li2021=project.config["li2021"] | {"revision": "v2"}) == MODELLING


def test_a_setting(project):
    assert planned(project, skipgram={"dimension": 9}) == SCORING | {"train_skipgram"}


@pytest.mark.parametrize(
    ("module", "old", "new", "expected"),
    [
        ("pipeline/evaluation/kernels.py", b"SCALE = 0.0", b"SCALE = 0.5", SCORING),
        ("pipeline/filtering/idiosyncrasy.py", b"= 15_000", b"= 15_001", AVERAGING),
        (
            "pipeline/encoding/encoder.py",
            b'{"cpu": 2048',
            b'{"cpu": 2049',
            SCORING | RECIPE | {"encode", "static_vectors"},
        ),
        (
            "pipeline/encoding/kernels/avx2.c",
            b"#include",
            b"# include",
            SCORING | RECIPE | {"encode", "static_vectors"},
        ),
    ],
)
def test_a_stages_code(project, module, old, new, expected):
    with edited(project.root / "src/mentionvec" / module, old, new):
        assert planned(project) == expected


def test_a_comment_reruns_nothing(project):
    with edited(project.root / "src/mentionvec/pipeline/evaluation/kernels.py", b"# In ", b"# Note: in "):
        assert "Nothing to be done" in project.run("--dry-run")


def test_results_without_snakemakes_records_are_not_taken_for_other_settings(project, tmp_path):
    records = shutil.move(project.folder / ".snakemake", tmp_path)
    try:
        assert "made with other settings" in project.run(seed=1, status=1)
    finally:
        shutil.rmtree(project.folder / ".snakemake")
        shutil.move(records, project.folder)
