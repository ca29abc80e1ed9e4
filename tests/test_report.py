from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from mentionvec.evaluation.scores import MethodScores, save_scores
from mentionvec.report.claims import verdict
from mentionvec.report.li2021 import table3
from mentionvec.report.plots import plot_strategies
from mentionvec.report.results import COLUMNS, PUBLISHED_COLUMNS, read_table, to_tsv, update_results
from mentionvec.report.wang2022 import poster1, poster2
from tests.support import ROOT

PUBLISHED = read_table(ROOT / "resources/published.tsv", PUBLISHED_COLUMNS)
CAPTION = {"corpus": "c", "precision": "fp32", "definitions": "d", "generics": "g", "pmi_min_count": "3"}


def record(results, dataset, precision):
    per_class = {"AP": np.full(2, precision), "F1": np.array([0.2, 0.4]), "C": np.ones(2), "threshold": np.zeros(2)}
    scores = MethodScores("filter", "k=3", 0.25, 0, {"k=3": 0.5}, 0.9, [], ["a", "b"], per_class)
    labels = {"paper": "li2021", "table": "3", "model": "m", "encoding": "MASK", "strategy": "RAND", "n_sentences": "5"}
    save_scores(results.with_name("scores.h5"), [scores], labels | {"dataset": dataset}, [], {})
    update_results(results, [results.with_name("scores.h5")], seed=0)
    return read_table(results, COLUMNS)


def test_a_run_replaces_only_its_own_rows(tmp_path):
    for dataset, precision in (("NA", 0.1), ("X-McRae", 0.2), ("X-McRae", 0.7)):
        table = record(tmp_path / "results.tsv", dataset, precision)
    assert list(table) == [*PUBLISHED, "ci_low", "ci_high", "coverage"]
    rows = table.loc[table["metric"] == "MAP", ["dataset", "method", "value"]].to_numpy().tolist()
    assert rows == [["NA", "AVG_filter", "10.00"], ["X-McRae", "AVG_filter", "70.00"]]


def test_table3_shows_the_published_values_and_keeps_text_as_text(tmp_path):
    results = record(tmp_path / "results.tsv", "X-McRae", 0.7)
    markdown = table3(results, PUBLISHED, CAPTION | {"corpus": "<b>my</b> *own* _big_ [corpus](x) | 2"})
    assert "| AVG_filter | 70.0 (73.0) | 30.0 (64.1) |" in markdown
    assert "| GloVe | – (47.7) | – (40.1) |" in markdown
    assert "&lt;b&gt;my&lt;/b&gt; *own* _big_ [corpus](x) | 2" in MarkdownIt().render(markdown)


def test_no_cell_becomes_a_spreadsheet_formula():
    cells = ["=1+1", "@a", "-a", "-", "-1.5", "null"]
    assert to_tsv(pd.DataFrame({"dataset": cells})).split()[1:] == ["'=1+1", "'@a", "'-a", "-", "-1.5", "null"]


# Classes differ far more than strategies do, so only a paired interval can tell these apart.
BY_CLASS = np.linspace(0.1, 0.9, 20)
GAINS = {"RAND": 0, "HOME": 0.02, "PMI": -0.02, "POS": np.tile([0.05, -0.05], 10)}


def record_poster(folder, gains, table="poster1", model="bert-base-uncased", dataset="MC"):
    for strategy, gain in gains.items():
        per_class, filled = dict.fromkeys(("AP", "F1"), BY_CLASS + gain), 0.25 * (strategy != "RAND")
        methods = [MethodScores("all", "", 0, 0, {}, 1, [], ["c"] * 20, per_class, n, filled) for n in (1, 20)]
        labels = {"paper": "wang2022", "table": table, "model": model, "encoding": "MASK", "dataset": dataset}
        save_scores(folder / f"{strategy}.h5", methods, labels | {"strategy": strategy}, [], {})
    update_results(folder / "results.tsv", [folder / f"{strategy}.h5" for strategy in gains], seed=0)
    return read_table(folder / "results.tsv", COLUMNS)


def test_the_first_poster_table_judges_claims_by_paired_intervals(tmp_path):
    markdown = poster1(record_poster(tmp_path, GAINS), PUBLISHED, CAPTION)
    assert "| RAND | 1 | 50.0 (44.8) · 0% |" in markdown
    assert "| HOME | MASK | 1 | +2.0 (2.0 to 2.0) ✓ · 25% |" in markdown
    assert "| HOME beats RAND at n ≤ 5, masked | holds | 1 | 0 | 0 | +2.0 |" in markdown
    assert "| PMI beats RAND at n ≤ 5, masked | contradicted | 0 | 0 | 1 | -2.0 |" in markdown
    assert "| POS trails RAND, masked | undecided | 0 | 2 | 0 | +0.0 |" in markdown


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"for": 5, "against": 1}, "mixed"),
        ({"for": 1, "against": 1, "open": 22}, "undecided"),
        ({"for": 1, "open": 3}, "holds in part"),
        ({"for": 1, "open": 4}, "undecided"),
    ],
)
def test_weak_or_conflicting_evidence_is_called_so(evidence, expected):
    assert verdict(Counter(evidence)) == expected


def test_derived_rows_go_with_their_table(tmp_path):
    record_poster(tmp_path, GAINS)
    results = record_poster(tmp_path, {"HOME": 0})
    assert set(zip(results["table"], results["strategy"], strict=True)) == {
        ("poster1", "HOME"),
        ("poster1-filled", "HOME"),
    }
    assert "claims" not in poster1(results, PUBLISHED, CAPTION)


@pytest.mark.parametrize(
    ("model", "beside"), [("roberta-base", " (59.8)"), ("bert-base-uncased", " (61.5)"), ("mine", "")]
)
def test_the_second_poster_table_finds_each_models_published_value(tmp_path, model, beside):
    markdown = poster2(record_poster(tmp_path, GAINS, "poster2", model), PUBLISHED, CAPTION)
    assert f"| {model} | RAND | 20 | 50.0{beside} · 0% |" in markdown


def test_the_plot_names_every_strategy_and_repeats_exactly(tmp_path):
    results = record_poster(tmp_path, GAINS, dataset="$x$ <b>")
    for name in ("a.svg", "b.svg"):
        plot_strategies(results, tmp_path / name)
    assert set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()) >= {*GAINS, "$x$ <b>: MASK"}
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
