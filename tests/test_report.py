import numpy as np
import pandas as pd
from markdown_it import MarkdownIt

from mentionvec.evaluation.scores import MethodScores, save_scores
from mentionvec.report.markdown import table3
from mentionvec.report.results import COLUMNS, PUBLISHED_COLUMNS, read_table, to_tsv, update_results
from tests.support import ROOT

PUBLISHED = read_table(ROOT / "resources/published.tsv", PUBLISHED_COLUMNS)


def record(results, dataset, precision):
    per_class = {"AP": np.full(2, precision), "F1": np.array([0.2, 0.4]), "C": np.ones(2), "threshold": np.zeros(2)}
    scores = MethodScores("filter", "k=3", 0.25, 0, {"k=3": 0.5}, 0.9, [], ["a", "b"], per_class)
    labels = {"paper": "li2021", "table": "3", "model": "m", "encoding": "MASK", "strategy": "RAND", "n_sentences": "5"}
    save_scores(results.with_name("scores.h5"), [scores], labels | {"dataset": dataset}, [], [1])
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
    markdown = table3(results, PUBLISHED, corpus="<b>my</b> *own* _big_ [corpus](x) | 2", precision="fp32")
    assert "| AVG_filter | 70.0 (73.0) | 30.0 (64.1) |" in markdown
    assert "| GloVe | – (47.7) | – (40.1) |" in markdown
    assert "&lt;b&gt;my&lt;/b&gt; *own* _big_ [corpus](x) | 2" in MarkdownIt().render(markdown)


def test_no_cell_becomes_a_spreadsheet_formula():
    cells = ["=1+1", "@a", "-a", "-", "-1.5", "null"]
    assert to_tsv(pd.DataFrame({"dataset": cells})).split()[1:] == ["'=1+1", "'@a", "'-a", "-", "-1.5", "null"]
