"""A user's table with every kind of own method, run by Snakemake, and read back through `open_run`."""

import json
import re
import shutil

import h5py
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score

from mentionvec import Encoder, InputError, Mention, open_run
from tests.project import Project, jobs
from tests.support import ROOT, TINY_BERT

GUIDE = re.findall(r"```python\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
STUDY = GUIDE[0]
(SHARED,) = (code for code in GUIDE if "SHARED" in code)
OWN = {"word": "pear", "sentence": "A pear beside two pears.", "start": 18, "end": 23}
TABLE = {
    "datasets": ["Things"],
    "models": [TINY_BERT],
    "encodings": ["LAST"],
    "mentions": {"LLM": "llm.jsonl"},
    "filters": ["none", "filter", "outlier"],
    "aggregators": ["mean", "SHARED"],
    "sentences": [2, 12],
    "classifier": "NEAREST",
    "vectors": {"Mine": "mine.txt"},
}
ROW = {"strategy": "RAND", "sentences": 12, "aggregator": "mean"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    settings = {"plugins": ["mine.py"], "filter": {"k": [5], "backend": "exact"}, "encoder": {"precision": "fp32"}}
    project = Project(folder, sentences=16, tables={"mine": TABLE}, **settings)
    (folder / "mine.py").write_text(f"{STUDY}\n{SHARED}")
    (folder / "llm.jsonl").write_text(json.dumps(OWN))
    project.run("mine")
    return project


@pytest.fixture
def run(project):
    return open_run(project.folder / "results/mini")


def test_the_filter_as_an_aggregator_gives_the_built_in_row(run):
    assert len(SHARED.splitlines()) < 25
    assert 0 < run.mentions("Things", filter="filter", **ROW)["kept"].mean() < 1
    built_in = run.vectors("Things", filter="filter", **ROW)
    own = run.vectors("Things", filter="none", **ROW | {"aggregator": "shared"})
    np.testing.assert_allclose(own.matrix, built_in.matrix, atol=1e-6)
    scores = run.scores().query("table == 'mine' and strategy == 'RAND' and n_sentences == '12'").set_index("method")
    assert scores["value"]["all+SHARED"].tolist() == scores["value"]["filter"].tolist()


@pytest.mark.parametrize("filter", ["none", "filter", "outlier"])
@pytest.mark.parametrize("sentences", [2, 12])
def test_a_words_vector_is_the_mean_of_its_kept_mentions(run, filter, sentences):
    levels = ROW | {"filter": filter, "sentences": sentences}
    table = run.mentions("Things", **levels)
    assert list(table) == ["word", "sentence", "start", "end", "kept"]
    assert set(table["word"].value_counts()) == {sentences}
    encoded = Encoder(TINY_BERT).encode([Mention(*row[:4]) for row in table.itertuples(index=False)], "LAST")
    vectors = run.vectors("Things", **levels)
    expected = [encoded[(table["word"] == word) & table["kept"]].mean(0) for word in vectors.words]
    np.testing.assert_allclose(vectors.matrix, expected, atol=1e-4)


@pytest.mark.parametrize(("levels", "method"), [({"method": "Mine"}, "Mine"), (ROW | {"filter": "outlier"}, "outlier")])
def test_the_predictions_give_the_tables_scores(run, levels, method):
    by_class = [rows for _, rows in run.predictions("Things", **levels).groupby("class")]
    precision = np.mean([average_precision_score(rows["gold"], rows["score"]) for rows in by_class])
    f1 = np.mean([f1_score(rows["gold"], rows["predicted"]) for rows in by_class])
    scores = run.scores().query("table == 'mine' and strategy != 'LLM' and n_sentences != '2' and method == @method")
    assert scores["value"].tolist() == pytest.approx([100 * precision, 100 * f1], abs=0.006)


def test_a_file_of_vectors_is_scored_on_the_same_words(run):
    tested = (run.predictions("Things", **levels) for levels in ({"method": "Mine"}, ROW | {"filter": None}))
    theirs, ours = (table[["class", "word"]].to_numpy().tolist() for table in tested)
    assert theirs == ours
    assert run.vectors("Things", method="Mine").words == ["apple", "saw"]


def test_own_mentions_come_first_with_their_offsets(run):
    own, random = (run.mentions("Things", strategy=name, sentences=2, filter="none") for name in ("llm", "RAND"))
    first, second = own[own["word"] == "pear"].to_dict("records")
    assert first == OWN | {"kept": True}
    assert second["sentence"] == random[random["word"] == "pear"]["sentence"].iloc[0]
    assert own["word"].tolist() == random["word"].tolist()


@pytest.mark.parametrize(
    ("dataset", "levels", "message"),
    [
        ("Things", {"filter": "none", "sentences": 2}, "choose among the levels of strategy: RAND, LLM$"),
        ("Things", {"strategy": "HOME"}, "has strategy='HOME'; the levels are RAND, LLM"),
        ("Things", {"strategies": "RAND"}, "did you mean 'strategy'"),
        ("Things", {"method": "Mine"}, "made from no selected sentences"),
        ("Things", ROW | {"filter": "none", "seed": 3}, "unknown seed '3'"),
        ("Thing", {}, "did you mean 'Things'"),
    ],
)
def test_a_row_that_is_not_one_is_refused_with_the_levels(run, dataset, levels, message):
    with pytest.raises(InputError, match=message):
        run.mentions(dataset, **levels)


def test_a_run_of_an_earlier_release_says_what_it_lacks(project, tmp_path):
    for part in ("results/mini", "reports/mini"):
        shutil.copytree(project.folder / part, tmp_path / part)
    for path in (*tmp_path.rglob("scores-*.h5"), *tmp_path.rglob("words.h5")):
        with h5py.File(path, "r+") as file:
            for group in (file, *file.values()):
                for name in {"test", "kept"} & set(group if isinstance(group, h5py.Group) else ()):
                    del group[name]
    run = open_run(tmp_path / "results/mini")
    assert not run.mentions("Things", filter="filter", **ROW)["kept"].all()
    with pytest.raises(InputError, match="didn't store which mentions this filter kept"):
        run.mentions("Things", filter="outlier", **ROW)
    with pytest.raises(InputError, match="didn't store each word's prediction"):
        run.predictions("Things", method="Mine")


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("k=5", "k=4", {"gather_vectors", "average_mentions", "score_vectors"}),
        ("(3,", "(1,", {"score_vectors"}),
        ("np.median", "np.max", set()),
    ],
)
def test_an_edit_reruns_only_what_it_feeds(project, old, new, rules):
    file = project.folder / "mine.py"
    file.write_text(f"{STUDY}\n{SHARED}".replace(old, new))
    planned = jobs(project.run("mine", "--dry-run"))
    assert planned - {"mine", "collect_results", "write_table", "write_plot", "write_page"} == rules
