"""The rule by which paired differences become a verdict."""

from collections import Counter

import numpy as np
import pytest

from mentionvec.pipeline.evaluation.resampling import Estimate, mean_of
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Claim
from mentionvec.suite.papers import read_papers
from mentionvec.suite.tables.claims import by_dataset, judgement, verdict
from mentionvec.suite.tables.levels import published_results
from mentionvec.suite.tables.results import Results, Run
from mentionvec.suite.tables.verdicts import verdicts

RUNS = {1: 1000, 2: 200, 3: 200}  # by seeds. With one, the share comes near the bound, and needs a finer estimate
# What a seed adds to each class's score, as with BERT-base at 1 to 3 sentences; and to all at once, at the worst seen.
NOISE = 0.12
SHARED = 0.02


def simulated_difference(numbers, classes, seeds, gain):
    """Of two methods that differ by their seeds, and by a gain."""
    first, second = (
        numbers.normal(0, NOISE, (seeds, classes)) + numbers.normal(0, SHARED, (seeds, 1)) for _ in range(2)
    )
    names = list(map(str, range(classes)))
    cells = Estimate.of([names] * seeds, list(map(mean_of, first - second + gain)), seed=0).cells()
    return cells | {"seeds": str(seeds), "classes": str(classes)}


def share_with_a_verdict(datasets, seeds, gain=0):
    numbers = np.random.default_rng(0)
    runs = ([[simulated_difference(numbers, classes, seeds, gain)] for classes in datasets] for _ in range(RUNS[seeds]))
    return np.mean([judgement(groups, leads=True)[0] != "undecided" for groups in runs])


@pytest.mark.parametrize("seeds", [1, 2, 3])
@pytest.mark.parametrize("datasets", [[2], [6], [17], [50], [13, 50], [13, 25, 28, 50, 50]], ids=str)
def test_a_seed_alone_gives_a_verdict_in_at_most_one_run_of_ten(datasets, seeds):
    assert share_with_a_verdict(datasets, seeds) <= 0.1


@pytest.mark.parametrize("seeds", [1, 3])
def test_a_real_gain_gets_its_verdict(seeds):
    assert share_with_a_verdict([13, 25, 28, 50, 50], seeds, gain=0.12) >= 0.9


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"for": 1}, "holds"),
        ({"for": 1, "open": 1}, "undecided"),
        ({"for": 2, "open": 3}, "holds in part"),
        ({"against": 3, "open": 2}, "contradicted"),
        ({"for": 2, "open": 5}, "undecided"),
        ({"for": 5, "against": 1}, "mixed"),
        ({}, "untested"),
    ],
)
def test_weak_or_conflicting_evidence_is_called_so(evidence, expected):
    assert verdict(Counter(evidence)) == expected


def row(table, dataset, value, **cells):
    figures = {"value": str(value), "ci_low": str(value / 2), "ci_high": str(value * 3 / 2)}
    named = {"table": table, "dataset": dataset, "method": "AVG_filter", "metric": "MAP", "n_sentences": "5"}
    named |= {"paper": "li2021", "model": "m", "encoding": "MASK", "layer": "", "strategy": "HOME"}
    return named | figures | {"seeds": "1", "classes": "20"} | cells


def judged(claim, rows):
    run = Run(Config(name="mine"), Results(rows), Results([]))
    tables = [table for paper in read_papers(run.config) for table in paper.tables]
    return judgement([[row for _, row in group] for group in by_dataset(claim, tables, run)], leads=True)


def test_a_dataset_counts_once_over_tables_and_scales():
    claim = Claim(text="It is better", method="AVG_filter", baseline="SG")
    rows = [row(f"{table}-vs-SG", "X-McRae", 3) for table in (3, 8, 9)]
    rows.append(row("3-vs-SG", "Morrow", 1, ci_low="-4"))
    assert judged(claim, rows) == ["undecided", "1", "1", "0", "+2.0"]
    scales = [row("10-vs-SG", name, 2) for name in ("Glasgow-VAL", "Glasgow-AOA", "WordSim", "WordSim-353")]
    assert judged(claim, scales) == ["holds", "3", "0", "0", "+2.0"]
    of_strategy = Claim(text="It is better", method={"strategy": "HOME"}, baseline={"strategy": "RAND"})
    assert judged(of_strategy, [row("poster1-vs-RAND", name, 2) for name in ("MC", "X-McRae")])[1] == "1"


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
    assert cells == ["holds", "1", "0", "0", "+3.0", "+7.5", "HOME − RAND"]


def test_a_method_that_did_nothing_is_no_evidence():
    rows = [row("3-vs-AVG_outlier", name, gap) for name, gap in (("X-McRae", 2), ("CSLB", -5), ("Morrow", 0))]
    rows += [row("3-chosen", name, share, metric="dropped") for name, share in (("X-McRae", 9), ("CSLB", 0))]
    claim = {"text": "It is better", "method": "AVG_filter", "baseline": "AVG_outlier"}
    assert judged(Claim(**claim, about_filter=True), rows) == ["holds", "1", "0", "0", "+2.0"]
    assert judged(Claim(**claim, about_filter=True), rows[1:]) == ["untested", "0", "0", "0", "–"]
    assert judged(Claim(**claim), rows)[0] == "mixed"


@pytest.mark.parametrize(("seeds", "low", "expected"), [(1, 1.1, "holds"), (2, 0.9, "undecided"), (3, 0.1, "holds")])
def test_under_three_seeds_the_interval_is_widened_by_half(seeds, low, expected):
    difference = row("3-vs-SG", "Morrow", 3, ci_low=str(low), seeds=str(seeds))
    assert judgement([[difference]], leads=True)[0] == expected


def test_a_claim_is_judged_on_its_own_rows_and_numbers_of_sentences():
    method = {"strategy": "HOME", "encoding": ["AVG", "LAST"]}
    claim = Claim(text="It is better", method=method, baseline={"strategy": "RAND"}, max_sentences=5)
    others = [{"encoding": "MASK"}, {"strategy": "PMI"}, {"n_sentences": "10"}, {"metric": "F1"}]
    rows = [row("poster1-vs-RAND", "SS", -40, **{"encoding": "LAST"} | cells) for cells in others]
    rows += [row("poster1-vs-RAND", "SS", gap, encoding=name) for name, gap in (("AVG", 2), ("LAST", 4))]
    assert judged(claim, rows) == ["holds", "1", "0", "0", "+3.0"]
