"""The committed report, and what the README takes from it."""

import shutil

from mentionvec.cli.report_stages import render
from mentionvec.suite.tables import provenance
from mentionvec.suite.tables.results_format import COLUMNS, PUBLISHED_COLUMNS, read_table
from tests.support import ROOT, cells_in

SAMPLE = ROOT / "reports/sample"
PUBLISHED_FILE = ROOT / "resources/published.tsv"
RESULTS = read_table(SAMPLE / "results.tsv", COLUMNS)


def markdown_in(folder):
    return {path.name: path.read_text() for path in folder.glob("*.md")}


def test_every_table_is_from_one_release():
    runs = provenance.read_runs(SAMPLE / provenance.FILE)
    assert len({run["versions"]["mentionvec"] for run in runs}) == 1
    recorded = {target.replace("_", "-") for run in runs for target in run["targets"]}
    assert {path.stem for path in SAMPLE.glob("*.md")} - recorded == {"index"}


def test_the_readmes_scores_are_the_reports():
    readme = (ROOT / "README.md").read_text().replace("**", "")
    results = RESULTS.query("metric == 'MAP'")
    datasets = ["X-McRae", "CSLB", "Morrow", "WordNet", "BabelNet"]

    def cells(values):
        return [" | ".join(f"{float(values[dataset]):.1f}" for dataset in datasets)]

    def ours(table, method):
        return cells(results.query(f"table == '{table}' and method == '{method}'").set_index("dataset")["value"])

    published = read_table(PUBLISHED_FILE, PUBLISHED_COLUMNS).query("table == '3' and metric == 'MAP'")
    highest = published["value"].astype(float).groupby(published["dataset"]).max()
    expected = {
        "[mentionvec](reports/sample/best.md), on the whole datasets": ours("best", "BEST"),
        "Li et al. 2021, best row (AVG_filter)": cells(highest),
        "[mentionvec](reports/sample/best-paired.md), on the sample's words": ours("best-paired", "BEST"),
        "Our run of AVG_filter, on the same words": ours("best-paired", "AVG_filter"),
    }
    assert {row: cells_in(readme, row) for row in expected} == expected


def test_the_tables_are_what_the_scores_give(tmp_path):
    copy = shutil.copytree(SAMPLE, tmp_path / "sample", ignore=shutil.ignore_patterns("*.md"))
    render(copy)
    assert markdown_in(copy) == markdown_in(SAMPLE)
