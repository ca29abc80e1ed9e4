"""The committed report, and what the README takes from it."""

import shutil

from mentionvec.cli.report_stages import render
from mentionvec.suite.tables import provenance
from mentionvec.suite.tables.results_format import COLUMNS, PUBLISHED_COLUMNS, read_table
from tests.support import ROOT, cells_in

SAMPLE = ROOT / "reports/sample"
PUBLISHED_FILE = ROOT / "resources/published.tsv"
RESULTS = read_table(SAMPLE / "results.tsv", COLUMNS)
RUNS = provenance.read_runs(SAMPLE / provenance.FILE)


def markdown_in(folder):
    return {path.name: path.read_text() for path in folder.glob("*.md")}


def test_every_table_has_the_record_of_its_run():
    recorded = {target.replace("_", "-") for run in RUNS for target in run["targets"]}
    assert {path.stem for path in SAMPLE.glob("*.md")} - recorded == {"index"}


def test_every_table_is_from_one_release():
    assert len({run["versions"]["mentionvec"] for run in RUNS}) == 1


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
        "[`embed`, from dictionaries](reports/sample/best.md)": ours("best", "BEST"),
        "Li et al.'s best method, as published": cells(highest),
        "[Our run of that method](reports/sample/li2021-table3.md)": ours("3", "AVG_filter"),
    }
    assert {row: cells_in(readme, row) for row in expected} == expected


def test_the_tables_are_what_the_scores_give(tmp_path):
    copy = shutil.copytree(SAMPLE, tmp_path / "sample", ignore=shutil.ignore_patterns("*.md"))
    render(copy)
    assert markdown_in(copy) == markdown_in(SAMPLE)
