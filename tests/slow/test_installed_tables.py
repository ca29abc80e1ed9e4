"""The tables of ontologies and of the recipe, from the installed wheel."""

import numpy as np
import pytest
import yaml

from mentionvec import Sources, Vectors, embed, evaluate
from mentionvec.io.vectors.reading import read_vectors
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests import test_package
from tests.project import MEMBERS, Project
from tests.support import ROOT, TINY_BERT, cosines
from tests.test_package import python

installed = test_package.installed


@pytest.fixture(scope="module")
def finished(installed, tmp_path_factory):
    """A run of the installed workflow, with an ontology, the recipe's tables, PROMPT and a list of words."""
    folder = tmp_path_factory.mktemp("run")
    Project(folder)
    rules = [(word, name) for name, words in MEMBERS.items() for word in words]
    written = (f"ER{{body=[{word}], head=[{head}]}}\n" for word, name in rules for head in (name, f"day, {name}"))
    (folder / "rules.txt").write_text("".join(written).replace("[fruit", "[juice").replace("[tool", "[shed"))
    (folder / "words.txt").write_text("Word\r\nsaw\r\npassion fruit\r\nnull\r\n")
    config = {
        "name": "mini",
        "data_dir": "my data",
        "corpus": {"files": ["it's a $dump.bz2"], "shards": 1},
        "datasets": {"Things": "things", "Kinds": {"path": "rules.txt", "format": "rules"}},
        "li2021": {"datasets": ["Kinds"], "sentences": 4},
        "ontology": {"methods": ["AVG_filter"], "k": [2, 3], "seeds": 2, "folds": 4, "rgcn": {"max_epochs": 5}},
        "wang2022": {"datasets": ["Things"], "strategies": ["PROMPT"], "comparison": {"strategies": []}},
        "best": {
            "words": {"Mine": "words.txt"},
            "datasets": ["Things"],
            "ablation": {"datasets": ["Things"], "sentences": [1, 4]},
            "peers": {"datasets": ["Things"], "rows": {"word": {"recipe": "bare-word"}, "half": {"precision": "bf16"}}},
        },
    }
    (folder / "mini.yaml").write_text(yaml.safe_dump(config))
    log = python(installed / "bin/mentionvec", "run", "--configfile", "mini.yaml", path=installed, folder=folder)
    assert str(ROOT / "workflow") not in log
    return folder


def values(folder, table, metric):
    results = read_table(folder / "reports/mini/results.tsv", COLUMNS)
    rows = results[(results["table"] == table) & (results["metric"] == metric)]
    return dict(zip(rows["method"], map(float, rows["value"]), strict=True))


def test_the_ontologys_tables(finished):
    ours, baselines = values(finished, "5", "F1"), values(finished, "5-baselines", "F1")
    assert set(ours) == {"AVG_filter"}
    assert set(baselines) == {"random", "everything", "shuffled(AVG_filter)", "similarity(AVG_filter)"}
    assert values(finished, "5-baselines", "R")["everything"] == 100
    gain = values(finished, "5-vs-random", "F1")["AVG_filter"]
    assert gain == pytest.approx(ours["AVG_filter"] - baselines["random"], abs=0.02)
    assert values(finished, "5-open-baselines", "P")["everything"] < values(finished, "5-baselines", "P")["everything"]
    assert "| Concepts with a vector | 95.0% |" in (finished / "reports/mini/li2021-table5.md").read_text()


def test_the_recipes_tables(finished):
    ablation, costs = values(finished, "best-ablation", "MAP"), values(finished, "best-ablation-cost", "tokens")
    for method, gain in values(finished, "best-ablation-vs-RAND", "MAP").items():
        assert gain == pytest.approx(ablation[method] - ablation["masked RAND 4"], abs=0.02)
    assert costs["BEST"] == pytest.approx(sum(cost for name, cost in costs.items() if name.startswith("only")), abs=0.2)
    assert values(finished, "best-peers", "MAP").keys() == {"BEST", "word", "half"}
    (stored,) = finished.glob("results/mini/best/Things/NONE/*/RECIPE/words.h5")
    scored = evaluate(Vectors.load(stored), finished / "my data/things").set_index("metric")["value"]
    assert values(finished, "best", "F1")["BEST"] == scored["F1"]
    page = (finished / "reports/mini/index.html").read_text()
    assert page.index("<h3>li2021, Table 5") < page.index("Beyond the papers</h2>") < page.index("<h3>Ours: the recipe")
    results = read_table(finished / "reports/mini/results.tsv", COLUMNS).set_index(["table", "metric", "n_sentences"])
    f1 = float(results["value"].to_dict()["poster1", "F1", "5"])
    assert f"| PROMPT | 5 | **{f1:.1f}** |" in (finished / "reports/mini/wang2022-poster1.md").read_text()


@pytest.mark.parametrize(
    "stored", ["vectors/Mine.txt", "best/Things/NONE/*/RECIPE/words.h5", "best-ablation/Things/NONE/*/RECIPE/words.h5"]
)
def test_embed_gives_the_vectors_that_the_workflow_exports_and_scores(finished, tmp_path, stored):
    """tests/embedding has those of `embed` beside plain transformers."""
    (path,) = finished.glob(f"results/mini/{stored}")
    by_workflow = read_vectors(path) if path.suffix == ".txt" else WordVectors.load(path)
    sources = Sources(definitions=ROOT / "resources/demo/definitions.tsv", dictionary=False)
    by_embed = embed(by_workflow.words, sources, encoder=TINY_BERT, precision="fp32", cache=tmp_path)
    assert "passion_fruit" in by_workflow.words
    np.testing.assert_allclose(by_workflow.variants[0].vectors, by_embed.matrix, atol=1e-4)


def test_the_installed_command_embeds_in_the_same_space(installed, finished):
    inputs = ("--no-dictionary", "--definitions", ROOT / "resources/demo/definitions.tsv")
    arguments = ("embed", *inputs, "--words", "words.txt", "--model", TINY_BERT, "-o", "v.bin", "--threads", 1)
    python(installed / "bin/mentionvec", *arguments, path=installed, folder=finished)
    by_command, by_workflow = (Vectors.load(finished / name) for name in ("v.bin", "results/mini/vectors/Mine.txt"))
    assert by_command.words == by_workflow.words == ["saw", "passion_fruit", "null"]
    assert cosines(by_command.matrix, by_workflow.matrix).min() > 0.98  # its precision is auto, and the demo's fp32
