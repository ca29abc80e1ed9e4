"""A table that the config declares, with plug-ins, through the real workflow."""

import re

import numpy as np
import pytest

from mentionvec import Encoder, evaluate
from mentionvec.io.vectors import Vectors
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.selection.selections import read_mentions
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import Project, jobs
from tests.support import TINY_BERT

PLUGINS = """from mentionvec import plugins

@plugins.strategy("DAY")
def names_a_day(occurrence):
    return "day" in occurrence.tokens

@plugins.filter("FIRST")
def first(vectors):
    return [row == 0 for row in range(len(vectors))]
"""


TABLE = {
    "title": "50% & <b>",
    "datasets": ["Things"],
    "models": [TINY_BERT],
    "strategies": ["RAND", "day"],
    "layers": [0, -1],
    "filters": ["none", "FIRST"],
    "sentences": [3],
    "baselines": [{"layer": 0}, {"strategy": "RAND", "filter": "none"}],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("declared")
    (folder / "it's mine.py").write_text(PLUGINS)
    settings = {"plugins": "it's mine.py", "tables": {"my_table": TABLE}, "seeds": 2, "encoder": {"shards": 1}}
    project = Project(folder, li2021={"datasets": []}, **settings)
    project.run()
    return project


def results(project, table):
    rows = read_table(project.folder / "reports/mini/results.tsv", COLUMNS).query("metric == 'MAP' and table == @table")
    return rows.set_index(["strategy", "layer", "method"])


def test_a_cell_is_the_mean_over_seeds_of_what_evaluate_gives(project):
    scores = []
    for study in ("table-my_table", "table-my_table+1"):
        folder = project.folder / "results/mini" / study / "Things/DAY"
        mentions = list(read_mentions(folder / "selection.h5"))[::3]
        assert all(" day " in mention.sentence for mention in mentions)
        firsts = Encoder(TINY_BERT).encode(mentions, layer=0)
        stored = WordVectors.load(next(folder.glob("*/MASK@0/words.h5")))
        np.testing.assert_allclose(stored.variants[1].vectors, firsts, atol=1e-4)
        scored = evaluate(Vectors(stored.words, firsts), project.folder / "my data/things", missing="drop")
        scores.append(scored.set_index("metric")["value"]["MAP"])
    cell = results(project, "my_table").loc["DAY", "0", "FIRST"]
    assert (float(cell["value"]), cell["seeds"]) == (pytest.approx(np.mean(scores), abs=0.01), "2")


def test_each_row_is_paired_with_its_baselines(project):
    values = results(project, "my_table")["resplit_value"].astype(float)
    assert len(values) == 8
    assert values["RAND", "-1", "all"] > values["RAND", "0", "all"]
    by_layer, by_method = (results(project, f"my_table-vs-{name}")["value"] for name in ("layer 0", "RAND, no filter"))
    assert (len(by_layer), len(by_method)) == (4, 6)
    for (strategy, layer, method), gap in by_layer.items():
        assert float(gap) == pytest.approx(values[strategy, layer, method] - values[strategy, "0", method], abs=0.02)
    for (strategy, layer, method), gap in by_method.items():
        assert float(gap) == pytest.approx(values[strategy, layer, method] - values["RAND", layer, "all"], abs=0.02)


def test_it_has_markdown_latex_a_plot_and_a_place_on_the_page(project):
    report = project.folder / "reports/mini"
    markdown, page = (report / "my-table.md").read_text(), (report / "index.html").read_text()
    assert "| Strategy | Layer | Filter | Things |" in markdown
    assert "| DAY | -1 | FIRST | **100.0** |" in markdown
    assert r"\caption{50\% \& \textless{}b\textgreater{}. MAP" in (report / "my-table.tex").read_text()
    assert ">DAY, FIRST<" in (report / "my-table.svg").read_text()
    assert re.search(r"cells beside layer 0.*<h3>50% &amp; &lt;b&gt;</h3>.*data:image/svg", page, re.DOTALL)
    assert "mine.py" in page
    assert str(project.folder) not in page


def test_all_layers_come_from_one_pass(project):
    (log,) = project.folder.glob("results/mini/logs/encode/table-my_table/*/*/*.log")
    encoded, mentions = re.search(r"encoded (\d+) of (\d+)", log.read_text()).groups()
    assert int(encoded) <= int(mentions) <= 16 * 3 * 2
    assert len(list(project.folder.glob("results/cache/*-masked-*"))) == 2


def test_an_edit_reruns_only_what_it_feeds(project):
    def planned(old, new):
        (project.folder / "it's mine.py").write_text(PLUGINS.replace(old, new))
        return project.run("--dry-run")

    reporting = {"collect_results", "write_table", "write_plot", "write_page", "all"}
    assert jobs(planned("def first", "# The first one.\ndef first")) == reporting  # for the file's hash in the record
    assert jobs(planned("row == 0", "row == 1")) == reporting | {"gather_vectors", "average_mentions", "score_vectors"}
    output = planned('"day"', '"times"')
    assert {"sample_shard", "select_mentions", "encode"} <= jobs(output)
    assert "parse_corpus" not in jobs(output)
    assert set(re.findall(r"output: \S+/Things/([A-Z]+)/", output)) == {"DAY"}


def test_a_model_that_lacks_a_layer_is_refused_as_it_is_fetched(project):
    project.run("fetch", status=1, name="deep", tables={"deep": TABLE | {"layers": [0, 3]}})
    (log,) = project.folder.glob("results/deep/logs/fetch_model/*.log")
    assert "has no layer 3" in log.read_text()
