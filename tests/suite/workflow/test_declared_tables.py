"""The rows of a table that the config declares."""

import pytest

from mentionvec import InputError
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.config.tables import Row, Table
from mentionvec.suite.tables.levels import comparisons


def test_levels_that_make_no_difference_make_no_rows():
    table = Table(datasets=["D"], models=["m"], strategies=["RAND", "DEF", "PROMPT"], sentences=[1, 5], layers=[1, 2],
                  encodings=["MASK", "AVG", "STATIC"], baselines={"encoding": "STATIC"})  # fmt: skip
    static = Row("m", None, "STATIC", None, None, None)
    assert len(table.rows()) == (2 + 1 + 2) * 2 + (2 + 1) + 1
    assert comparisons(table)[0].baselines == {row: static for row in table.rows() if row != static}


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
