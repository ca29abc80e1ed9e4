"""An experiment that is repeated, through the real workflow."""

import json

import numpy as np
import pytest

from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.encoding.precision import has_int8
from mentionvec.pipeline.selection.selections import read_mentions
from mentionvec.suite.tables.results_format import CLASS_COLUMNS, COLUMNS, read_table
from tests.project import MEMBERS, Project, jobs
from tests.slow.support import count_keys

TARGETS = ("li2021_table3", "li2021_depth")
SETTINGS = {
    "datasets": {"Kinds": {"path": "kinds.csv", "seeds": 2}},
    "corpus": {"files": ["it's a $dump.bz2"], "shards": 1},
    "encoder": {"precision": "auto"},
    "filter": {"k": [3], "backend": "exact"},
    "li2021": {"sentences": 5, "datasets": ["Kinds"], "skipgram": False, "depth": {"sentences": {"Kinds": [5]}}},
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Its classes cut across what the corpus says, so that scores vary."""
    project = Project(tmp_path_factory.mktemp("seeds"), **SETTINGS)
    words = [word for listed in MEMBERS.values() for word in listed[:8]]
    (project.folder / "my data/kinds.csv").write_text("".join(f"{w},{'ab'[n % 2]}\n" for n, w in enumerate(words)))
    project.run(*TARGETS)
    return project


def test_each_seed_has_its_own_sentences_and_splits_and_none_is_encoded_twice(project):
    folders = [project.folder / f"results/mini/{study}/Kinds" for study in ("li2021", "li2021+1")]
    first, second = ({*read_mentions(folder / "RAND/selection.h5")} for folder in folders)
    assert first - second
    assert len({str(Dataset.load(folder / "dataset.h5").classes) for folder in folders}) == 2
    chunks = project.folder.glob("results/cache/*-masked-*/*.h5")
    assert sum(count_keys(chunk) for chunk in chunks) == len(first | second)


def test_a_cell_is_the_mean_of_its_seeds_in_whichever_table_it_stands(project):
    results = read_table(project.folder / "reports/mini/results.tsv", COLUMNS).query("metric == 'MAP'")
    cells = ["method", "value", "sd", "ci_low", "ci_high"]
    in_table, by_depth = (results.query(f"table == {id!r} and encoding != 'STATIC'")[cells] for id in ("3", "3-depth"))
    assert in_table.to_numpy().tolist() == by_depth.to_numpy().tolist()
    classes = read_table(project.folder / "reports/mini/classes.tsv", CLASS_COLUMNS).query("table == '3'")
    by_seed = classes["AP"].astype(float).groupby([classes["method"], classes["seed"]]).mean()
    for row in in_table.itertuples():
        expected = by_seed[row.method].mean(), np.std(by_seed[row.method], ddof=1)
        assert (float(row.value), float(row.sd)) == pytest.approx(expected, abs=0.02)
    assert in_table["sd"].astype(float).any()


def test_the_caption_has_the_users_corpus_and_the_precision_that_auto_chose(project):
    precision = json.loads((project.folder / "results/mini/precision.json").read_text())["precision"]
    if precision == "auto":
        precision = "int8" if has_int8("cpu") else "fp32"
    markdown = (project.folder / "reports/mini/li2021-table3.md").read_text()
    assert f"in {precision}, up to 5 sentences a word. Corpus: it's a \\$dump.bz2." in markdown


def test_a_further_seed_leaves_the_others_alone(project):
    output = project.run(*TARGETS, "--dry-run", datasets={"Kinds": {"path": "kinds.csv", "seeds": 3}})
    made = [line for line in output.splitlines() if "output:" in line and "/Kinds/" in line and "sampled" not in line]
    assert made
    assert all("+2/Kinds/" in line for line in made)
    assert "choose_precision" not in jobs(output)
