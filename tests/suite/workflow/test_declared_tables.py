"""The rows of a table that the config declares."""

import pytest

from mentionvec import InputError
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.config.tables import Row, Table
from mentionvec.suite.tables.levels import comparisons


def test_levels_that_make_no_difference_make_no_rows():
    table = Table(datasets=["D"], models=["m"], strategies=["RAND", "DEF", "PROMPT"], sentences=[1, 5], layers=[1, 2],
                  encodings=["MASK", "AVG", "STATIC"], baselines={"encoding": "STATIC"})  # fmt: skip
    static = Row("m", None, "STATIC", None, None, None, None)
    assert len(table.rows()) == (2 + 1 + 2) * 2 + (2 + 1) + 1
    assert comparisons(table)[0].baselines == {row: static for row in table.rows() if row != static}


def test_a_file_is_compared_with_a_baseline_that_is_one_row_and_can_be_one():
    baselines = [{"strategy": "RAND"}, {"strategy": "RAND", "sentences": 1}, "GloVe"]
    table = Table(datasets=["D"], mentions={"llm": "a"}, sentences=[1, 5], vectors={"GloVe": "b"}, baselines=baselines)
    *rows, glove = table.rows()
    by_level, to_one_row, to_glove = (comparison.baselines for comparison in comparisons(table))
    assert [(row.strategy, row.sentences) for row in rows] == [("RAND", 1), ("RAND", 5), ("LLM", 1), ("LLM", 5)]
    assert (glove in by_level, to_one_row[glove], to_glove) == (False, rows[0], dict.fromkeys(rows, glove))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("{datasets: [D], layer: [1]}", "tables.mine.layer: no such key; did you mean 'layers'"),
        ("{models: [m]}", "tables.mine.datasets: this key is needed"),
        ("{datasets: [D], strategies: [MINE]}", "unknown strategy 'MINE'.* needs its file"),
        ("{datasets: [D], filters: [outliers]}", "did you mean 'outlier'"),
        ("{datasets: [D], encodings: [AVG], layers: [1]}", "layers go with the encodings"),
        ("{datasets: [D], models: [a/m, b/m]}", "two models end in the same name"),
        ("{datasets: [D], baselines: {encoding: LAST}}", "the encoding LAST, which no row has"),
        ("{datasets: [D], aggregators: [meen]}", "unknown aggregator .* did you mean 'mean'"),
        ("{datasets: [D], mentions: {home: mine.jsonl}}", "the name HOME is that of another strategy"),
        ("{datasets: [D], baselines: GloVe}", "or else one of the table's `vectors`"),
        ("{datasets: [D], prefix: 'query: '}", "a prefix goes with the encoding POOLED"),
        ("{datasets: [D], encodings: POOLED, models: a/e5, prefix: {e6: q}}", "unknown model under `prefix`"),
        ("{datasets: [D], classifier: linaer}", "unknown classifier .* did you mean 'linear'"),
        ("{datasets: [D], claims: {text: T, method: RAND, baseline: {layer: null}}}", "method names a level of"),
        ("{datasets: [D], claims: {text: T, method: {strategy: POS}, baseline: {strategy: RAND}}}", "strategy POS"),
        ("{datasets: [D], sentences: [1, 2], published: {dataset: D, value: 50}}", "value 50 fits 2 rows"),
        ("{datasets: [D], published: {dataset: E, value: 50}}", "E, which is none of the table's datasets"),
    ],
)
def test_a_faulty_table_is_refused_when_the_config_is_read(tmp_path, table, message):
    (tmp_path / "my.yaml").write_text(f"tables: {{mine: {table}}}")
    with pytest.raises(InputError, match=message):
        read_config([tmp_path / "my.yaml"])
