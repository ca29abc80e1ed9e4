"""The rule by which paired differences become a verdict."""

import numpy as np
import pytest

from mentionvec.pipeline.evaluation.folds import Folds, cross_validation
from mentionvec.pipeline.evaluation.intervals import Mean
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Claim
from mentionvec.suite.papers import read_papers
from mentionvec.suite.papers.by_levels.layout import finding
from mentionvec.suite.tables.claims import by_dataset
from mentionvec.suite.tables.levels import published_results
from mentionvec.suite.tables.results import Results, Run
from mentionvec.suite.tables.verdict_rules import data_needed, pooled, verdict
from mentionvec.suite.tables.verdicts import _judgement, verdicts


def simulated_difference(numbers, classes, seeds, gain):
    """Folds, classes and seeds each add their own noise."""
    shapes = {(seeds, 5, classes): 0.1, (seeds, 5, 1): 0.02, (classes,): 0.03, (seeds, 1, 1): 0.005}
    gaps = gain + sum(numbers.normal(0, spread, shape) for shape, spread in shapes.items())
    folds = [Folds(list(map(str, range(classes))), {"MAP": by_fold}) for by_fold in gaps]
    return cross_validation(folds, "MAP").cells() | {"seeds": str(seeds)}


def share_with_a_sign(datasets, seeds, gain=0):
    numbers = np.random.default_rng(0)
    runs = ([[simulated_difference(numbers, classes, seeds, gain)] for classes in datasets] for _ in range(200))
    return np.mean([verdict(pooled(groups), None, leads=True) in ("holds", "contradicted") for groups in runs])


@pytest.mark.parametrize("seeds", [1, 3])
@pytest.mark.parametrize("datasets", [[2], [6], [50], [13, 25, 28, 50, 50]], ids=str)
def test_noise_alone_seldom_gives_a_sign(datasets, seeds):
    assert share_with_a_sign(datasets, seeds) <= 0.07


def test_a_real_gain_gets_its_verdict():
    assert share_with_a_sign([13, 25, 28, 50, 50], seeds=1, gain=0.04) >= 0.9


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("low", "high", "published", "expected"),
    [
        (0.1, 3, None, "holds"),
        (0.1, 3, 2.9, "holds"),
        (4, 6, 2, "holds"),
        (0.1, 3, 3.1, "smaller than published"),
        (-2, 3, 3.1, "smaller than published"),
        (-2, 3, 2.9, "undecided"),
        (-0.9, 0.9, 5, "no effect"),
        (0.2, 0.9, None, "no effect"),
        (-0.9, 1.1, None, "undecided"),
        (-3, -0.1, 5, "contradicted"),
    ],
)
def test_the_interval_decides(low, high, published, expected, sign):
    mean = Mean(sign * (low + high) / 2, (high - low) / 2 / 1.96, np.inf)
    assert verdict(mean, published and sign * published, leads=sign > 0) == expected


def row(table, dataset, value, **cells):
    figures = {"value": str(value), "ci_low": str(value / 2), "ci_high": str(value * 3 / 2)}
    named = {"table": table, "dataset": dataset, "method": "AVG_filter", "metric": "MAP", "n_sentences": "5"}
    named |= {"paper": "li2021", "model": "m", "encoding": "MASK", "layer": "", "strategy": "HOME"}
    spreads = {"seeds": "1", "classes": "20", "resplits": "5", "resplit_value": "", "fold_sd": "0.5", "class_sd": "1"}
    return named | figures | spreads | cells


def judged(claim, rows):
    """The verdict, the mean difference, the number of datasets and the worst."""
    run = Run(Config(name="mine"), Results(rows), Results([]))
    tables = [table for paper in read_papers(run.config) for table in paper.tables]
    cells = _judgement(claim, by_dataset(claim, tables, run), run)
    return [*cells[:2], *cells[4:6]]


def test_what_is_said_to_decide_a_claim_does():
    def verdict_with(**cells):
        return verdict(pooled([[row("3-vs-SG", "Morrow", 2, **{"fold_sd": "1.4"} | cells)]]), None, leads=True)

    assert data_needed([[row("", "", 2, fold_sd="1.4")]], None, leads=True) == "About 2 seeds would decide it."
    assert [verdict_with(seeds=seeds) for seeds in "12"] == ["undecided", "holds"]
    needed = data_needed([[row("", "", 2, fold_sd="3")]], None, leads=True)
    assert needed == "About 8 times the words and classes would decide it."
    assert [verdict_with(fold_sd=str(3 / n**0.5), classes=str(20 * n)) for n in (7, 8)] == ["undecided", "holds"]


def test_a_dataset_counts_once_over_tables_and_scales():
    claim = Claim(text="It is better", method="AVG_filter", baseline="SG")
    rows = [row(f"{table}-vs-SG", "X-McRae", 3) for table in (3, 8, 9)]
    rows.append(row("3-vs-SG", "Morrow", -2))
    assert judged(claim, rows) == ["undecided", "+0.5", "2", "Morrow -2.0 ✗"]
    scales = [row("10-vs-SG", name, 2) for name in ("Glasgow-VAL", "Glasgow-AOA", "WordSim", "WordSim-353")]
    assert judged(claim, scales)[:3] == ["holds", "+2.0", "3"]
    of_strategy = Claim(text="It is better", method={"strategy": "HOME"}, baseline={"strategy": "RAND"})
    assert judged(of_strategy, [row("poster1-vs-RAND", name, 2) for name in ("MC", "X-McRae")])[2] == "1"


def test_a_users_claim_stands_beside_the_published_difference():
    claim = {"text": "It is better", "method": {"strategy": "HOME"}, "baseline": {"strategy": "RAND"}}
    values = [{"strategy": name, "dataset": "Morrow", "value": value} for name, value in (("HOME", 70), ("RAND", 62.5))]
    table = {"datasets": "Morrow", "models": "m", "strategies": ["RAND", "HOME"], "sentences": 5}
    config = Config(name="mine", tables={"mine": table | {"claims": claim, "published": values}})
    paper = read_papers(config)[-1]
    run = Run(
        config, Results([row("mine-vs-RAND", "Morrow", 3, method="all")]), Results(published_results(*paper.tables))
    )
    ((_, *cells),) = verdicts(paper, run)[0].rows
    assert cells == [
        "smaller than published",
        "+3.0",
        "[2.1, 3.9]",
        "+7.5",
        "1",
        "–",
        "HOME − RAND",
        "The effect itself holds. It rests on Morrow alone.",
    ]


@pytest.mark.parametrize(("gap", "tally"), [(3, "1 is clearly higher and 0"), (-3, "0 are clearly higher and 1")])
def test_a_finding_counts_the_cells_that_clearly_differ(gap, tally):
    table = {"datasets": "Morrow", "models": "m", "strategies": ["RAND", "HOME"], "sentences": 5}
    config = Config(name="mine", tables={"mine": table | {"baselines": [{"strategy": "RAND"}]}})
    scores = {"RAND": 60, "HOME": 60 + gap}
    rows = [row("mine", "Morrow", value, method="all", strategy=name) for name, value in scores.items()]
    rows.append(row("mine-vs-RAND", "Morrow", gap, method="all", ci_low=str(gap - 1), ci_high=str(gap + 1)))
    said = finding(read_papers(config)[-1].tables[0], Run(config, Results(rows), Results([])))
    assert said.endswith(f"Of 1 cell beside RAND, {tally} clearly lower.")


def test_a_method_that_did_nothing_is_no_evidence():
    rows = [row("3-vs-AVG_outlier", name, gap) for name, gap in (("X-McRae", 2), ("CSLB", -5), ("Morrow", 0))]
    rows += [row("3-chosen", name, share, metric="dropped") for name, share in (("X-McRae", 9), ("CSLB", 0))]
    claim = {"text": "It is better", "method": "AVG_filter", "baseline": "AVG_outlier"}
    assert judged(Claim(**claim, about_filter=True), rows) == ["holds", "+2.0", "1", "–"]
    assert judged(Claim(**claim, about_filter=True), rows[1:]) == ["untested", "–", "0", "–"]
    rows[-1]["resplit_value"] = "4"  # the folds chose another k than the dataset's own split
    assert judged(Claim(**claim, about_filter=True), rows) == judged(Claim(**claim), rows)
    assert judged(Claim(**claim), rows)[:2] == ["contradicted", "-1.5"]


@pytest.mark.parametrize(("classes", "expected"), [("20", "holds"), ("3", "undecided"), ("1", "undecided")])
def test_one_split_is_judged_with_a_caution_and_by_its_number_of_classes(classes, expected):
    claim = Claim(text="It is better", method="AVG_filter", baseline="SG")
    run = Run(Config(name="mine"), Results([row("3-vs-SG", "Morrow", 3, resplits="", classes=classes)]), Results([]))
    found, *_, note = _judgement(claim, by_dataset(claim, read_papers(run.config)[0].tables, run), run)
    assert (found, "Not re-split" in note) == (expected, True)


def test_a_claim_is_judged_on_its_own_rows_and_numbers_of_sentences():
    method = {"strategy": "HOME", "encoding": ["AVG", "LAST"]}
    claim = Claim(text="It is better", method=method, baseline={"strategy": "RAND"}, max_sentences=5)
    others = [{"encoding": "MASK"}, {"strategy": "PMI"}, {"n_sentences": "10"}, {"metric": "F1"}]
    rows = [row("poster1-vs-RAND", "SS", -40, **{"encoding": "LAST"} | cells) for cells in others]
    rows += [row("poster1-vs-RAND", "SS", gap, encoding=name) for name, gap in (("AVG", 2), ("LAST", 4))]
    assert judged(claim, rows) == ["holds", "+3.0", "1", "–"]
