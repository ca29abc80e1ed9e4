import hashlib
import html
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from mentionvec import InputError
from mentionvec.io.json_files import load_json
from mentionvec.io.tsv import to_tsv
from mentionvec.pipeline.evaluation.scores import MethodScores, save_scores
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers import read_papers, recorded_papers
from mentionvec.suite.report.document import Document, Table, save_document
from mentionvec.suite.tables import provenance
from mentionvec.suite.tables.report_folder import ReportFolder
from mentionvec.suite.tables.results_file import update_results
from mentionvec.suite.tables.results_format import CLASS_COLUMNS, COLUMNS, PUBLISHED_COLUMNS, read_table
from tests.support import ROOT, cells_in

PUBLISHED_FILE = ROOT / "resources/published.tsv"
PUBLISHED = read_table(PUBLISHED_FILE, PUBLISHED_COLUMNS)
CONFIG = Config(name="mine")
LI2021 = read_papers(CONFIG)[0]
NO_FILES = {"models": [], "receipts": [], "scores": [], "sources": {}, "other_studies": []}


def report(folder):
    return ReportFolder(folder, recorded_papers(provenance.configs(folder / provenance.FILE)))


def written(folder, target):
    report(folder).write_table(target)
    return (folder / f"{target.replace('_', '-')}.md").read_text()


def verdicts(folder):
    return next(iter(report(folder).verdicts().values())).document.tables[0].rows


def note_run(folder, config, targets, **files):
    run = provenance.describe_run(config, targets=targets, **NO_FILES | {"times": folder / "times"} | files)
    provenance.save_runs(folder / provenance.FILE, provenance.read_runs(folder / provenance.FILE), run)


def collect(folder, target, files, config=CONFIG):
    """Each file is its methods' scores and its labels."""
    paths = [folder / f"{number}.h5" for number in range(len(files))]
    for path, (methods, labels) in zip(paths, files, strict=True):
        save_scores(path, methods, {"seed": "0", "target": target} | labels, [], {})
    update_results(folder, folder, paths, read_papers(config), [target], seed=0)
    note_run(folder, config, [target])
    return read_table(folder / "results.tsv", COLUMNS)


def record(folder, dataset, *precisions, table="3", config=CONFIG):
    """A precision for each seed."""
    files = []
    for seed, precision in enumerate(precisions):
        per_class = {"AP": np.full(2, precision), "F1": np.array([0.2, 0.4]), "C": np.ones(2)}
        scores = MethodScores("filter", f"k={3 + seed}", 0.25, 0, {}, 0.9, [], ["a", "b"], per_class, 5)
        labels = {"paper": "li2021", "table": table, "model": "m", "encoding": "MASK", "strategy": "RAND"}
        files.append(([scores], labels | {"dataset": dataset, "seed": str(seed)}))
    return collect(folder, f"li2021_table{table}", files, config)


def test_a_table_holds_only_its_last_run_under_that_runs_caption(tmp_path):
    first, second = (Config(name="mine", corpus={"description": name}) for name in ("the first", "the second"))
    record(tmp_path, "NA", 0.1, table="8", config=first)
    record(tmp_path, "Morrow", 0.2, config=first)
    table = record(tmp_path, "X-McRae", 0.7, config=second)
    assert list(table)[: len(PUBLISHED.columns) + 3] == [*PUBLISHED, "ci_low", "ci_high", "coverage"]
    rows = table.loc[table["metric"] == "MAP", ["table", "dataset", "value"]].to_numpy().tolist()
    assert rows == [["3", "X-McRae", "70.00"], ["8", "NA", "10.00"]]
    assert set(read_table(tmp_path / "classes.tsv", CLASS_COLUMNS)["dataset"]) == {"X-McRae", "NA"}
    report(tmp_path).write_page()
    page = (tmp_path / "index.html").read_text()
    assert re.findall(r"<h3>li2021, Table (\d).*?Corpus: ([\w ]+)", page, re.DOTALL) == [
        ("3", "the second"),
        ("8", "the first"),
    ]
    assert "Each table names its own corpus" in page


def test_scores_without_a_record_get_no_caption_of_another_run(tmp_path):
    record(tmp_path, "X-McRae", 0.7)
    record_poster(tmp_path, GAINS)
    (tmp_path / "provenance.json").unlink()
    for markdown in (written(tmp_path, target) for target in ("li2021_table3", "wang2022_poster1")):
        assert re.search("## Set-up\n\n- No record was kept.*\n\n## Terms", markdown)
        assert "Wikipedia" not in markdown


def test_a_datasets_name_in_a_quoted_sentence_is_not_explained(tmp_path):
    record(tmp_path, "X-McRae", 0.7)
    quotes = Table("", ["Method", "Sentence"], [["AVG_filter", "He swam at the Olympics."]], 2)
    save_document(tmp_path / "examples/li2021-table7.json", Document("Dropped", [], [quotes]))
    assert re.findall(r"- \*\*(\w+)\*\*", written(tmp_path, "li2021_table7")) == ["AVG_filter"]


def test_results_of_an_earlier_release_stay_beside_new_ones(tmp_path):
    old = record(tmp_path, "Morrow", 0.2, table="8")[COLUMNS[: COLUMNS.index("seeds")]]
    (tmp_path / "results.tsv").write_text(to_tsv(old))
    table = record(tmp_path, "X-McRae", 0.7)
    assert table[table["dataset"] == "Morrow"][old.columns].to_numpy().tolist() == old.to_numpy().tolist()
    assert "| AVG_filter | **20.0** |" in written(tmp_path, "li2021_table8")


def test_a_file_that_is_cut_short_is_refused_but_one_without_a_last_break_is_read(tmp_path):
    rows, path = len(record(tmp_path, "Morrow", 0.2)), tmp_path / "results.tsv"
    whole = path.read_text()
    for cut in (2, 12):
        path.write_text(whole[:-cut])
        with pytest.raises(InputError, match="its last row is cut short"):
            read_table(path, COLUMNS)
    path.write_text(whole[:-1])
    assert len(read_table(path, COLUMNS)) == rows


def test_a_cell_of_several_seeds_has_their_mean_and_spread(tmp_path):
    table = record(tmp_path, "X-McRae", 0.6, 0.7, 0.8).set_index("metric")
    assert table.loc["MAP", ["value", "sd", "seeds", "source"]].tolist() == ["70.00", "10.00", "3", "0.h5 1.h5 2.h5"]
    assert table.loc["k", "value"] == "3/4/5"
    markdown = written(tmp_path, "li2021_table3")
    assert cells_in(markdown, "AVG_filter")[:4] == ["**70.0**", "73.0", "60.0 to 80.0", "10.0"]
    assert "Seeds, counting from 0: 3." in markdown
    classes = read_table(tmp_path / "classes.tsv", CLASS_COLUMNS).query("`class` == 'b'")
    assert classes[["method", "seed", "AP", "F1", "source"]].to_numpy().tolist() == [
        ["AVG_filter", str(seed), f"{60 + 10 * seed}.00", "40.00", f"{seed}.h5"] for seed in range(3)
    ]


def test_table3_shows_the_published_values(tmp_path):
    record(tmp_path, "X-McRae", 0.7)
    markdown = written(tmp_path, "li2021_table3")
    of_map, of_f1 = ["**70.0**", "73.0", "70.0 to 70.0", "90.0%"], ["**30.0**", "64.1", "20.0 to 40.0", "90.0%"]
    assert cells_in(markdown, "AVG_filter") == [*of_map, *of_f1]
    assert "score 70.0 out of 100 (MAP) here, against the published 73.0" in markdown
    assert "From one seed (0)" in markdown
    assert cells_in(markdown, "GloVe") == ["–", "47.7", "–", "40.1"]
    latex = re.findall(r"AVG\\_filter & (\S+) ", (tmp_path / "li2021-table3.tex").read_text())
    assert latex == [r"\textbf{70.0}", "73.0", r"\textbf{30.0}", "64.1"]


def test_a_table_explains_the_terms_that_it_uses_and_links_to_its_run(tmp_path):
    record_poster(tmp_path, GAINS)
    record(tmp_path, "X-McRae", 0.7)
    markdown = written(tmp_path, "wang2022_poster1")
    explained = set(re.findall(r"^- \*\*(.+?)\*\*: ", markdown, re.MULTILINE))
    assert {*GAINS, "MC", "F1", "MASK", "n", "filled", "✓, ✗"} <= explained
    assert not {"ENUM", "SS", "MAP", "random", "AVG_filter"} & explained
    assert "(index.html#run-1)" in markdown
    assert "(index.html#run-2)" in written(tmp_path, "li2021_table3")


def test_a_baseline_that_is_far_from_its_published_score_is_explained(tmp_path):
    def glove(table, dataset, precision):
        per_class = dict.fromkeys(("AP", "F1"), np.full(2, precision))
        labels = {"paper": "li2021", "table": table, "model": "mine.txt", "encoding": "-", "method": "GloVe"}
        return [MethodScores("all", "", 0, 0, {}, 1, [], ["a", "b"], per_class, 0)], labels | {"dataset": dataset}

    near = glove("3-full", "CSLB", 0.45)
    collect(tmp_path, "li2021_static", [near, glove("3-full", "Morrow", 0.8), glove("3-full-grid", "Morrow", 0.755)])
    (paragraph,) = re.findall("GloVe is [0-9].*", written(tmp_path, "li2021_static"))
    assert re.match(r"GloVe is 25.6 above .* Morrow .* from 0.1 up, its score changes by -4.5.* mine.txt", paragraph)
    collect(tmp_path, "li2021_static", [near])
    assert "its published score" not in written(tmp_path, "li2021_static")


def test_the_recipe_is_paired_with_the_papers_method(tmp_path):
    def scores(encoding, gains):
        values = {method: dict.fromkeys(("AP", "F1"), BY_CLASS + gain) for method, gain in gains.items()}
        labels = {"paper": "li2021", "table": "best-paired", "model": "m", "encoding": encoding, "dataset": "CSLB"}
        return [MethodScores(m, "", 0, 0, {}, 1, [], ["c"] * 20, v, 5) for m, v in values.items()], labels

    collect(tmp_path, "best_paired", [scores("RECIPE", {"BEST": 0.05}), scores("MASK", {"all": 0, "filter": 0.02})])
    markdown = written(tmp_path, "best_paired")
    assert "| BEST | **55.0** |\n| AVG_filter | 52.0 |\n| BEST − AVG_filter | +3.0 |" in markdown
    assert cells_in(markdown, "BEST − AVG_filter")[1] == "3.0 to 3.0"


def test_text_stays_text_in_every_format(tmp_path):
    text = r"<b>my</b> *own* _big_ [corpus](x) | 2% \input{a} $&#~^ {{ 7*7 }}"
    record(tmp_path, text, 0.7, config=Config(name="mine", corpus={"description": text}))
    report(tmp_path).write_page()
    markdown = MarkdownIt().enable("table").render(written(tmp_path, "li2021_table3"))
    for page in (markdown, (tmp_path / "index.html").read_text()):
        assert f"Corpus: {html.escape(text)}" in page
        assert f">{html.escape(text)}</th>" in page
    latex = (tmp_path / "li2021-table3.tex").read_text()
    assert latex.count(r"2\% \textbackslash{}input\{a\} \$\&\#\textasciitilde{}\textasciicircum{}") == 1


def record_rows(folder, gains, table="3"):
    files = []
    for encoding, methods in gains.items():
        per_class = {
            m: dict.fromkeys(("AP", "F1"), BY_CLASS + gain) | {"C": np.ones(20)} for m, gain in methods.items()
        }
        scores = [MethodScores(m, "", 0, 0, {}, 1, [], ["c"] * 20, values, 5) for m, values in per_class.items()]
        labels = {"paper": "li2021", "table": table, "model": "m", "encoding": encoding, "dataset": "CSLB"}
        files.append((scores, labels | {"strategy": "RAND"}))
    collect(folder, f"li2021_table{table}", files)


def test_li2021s_claims_are_judged_by_paired_intervals(tmp_path):
    noise = np.tile([0.05, -0.05], 10)
    record_rows(tmp_path, {"MASK": {"all": 0, "filter": 0.02}, "LAST": {"all": 0.01, "filter": noise}})
    assert {row[-2]: (*row[1:3], row[4]) for row in verdicts(tmp_path)} == {
        "AVG_all − NM_all": ("contradicted", "-1.0", "-1.5"),
        "AVG_filter − AVG_all": ("smaller than published", "+2.0", "+5.1"),
        "NM_filter − NM_all": ("smaller than published", "-1.0", "-11.8"),
    }
    report(tmp_path).write_page()
    claim = "word helps classification](index.html#verdicts-li2021) | contradicted | It rests on CSLB alone."
    assert claim in (tmp_path / "index.md").read_text()
    assert "✓" in written(tmp_path, "li2021_table3")
    note_run(tmp_path, Config(name="demo"), ["li2021_table3"])
    assert not report(tmp_path).verdicts()
    assert not {"✓", "✗"} & set(written(tmp_path, "li2021_table3"))


def test_a_tie_is_called_one(tmp_path):
    record_rows(tmp_path, {"MASK": {"all": 0, "filter": 0.0001}, "LAST": {"all": -0.1}}, table="8")
    assert "the best is a tie between “AVG_all” and “AVG_filter” with" in written(tmp_path, "li2021_table8")


def test_a_verdict_pools_only_tables_of_one_model(tmp_path):
    gains = {"MASK": {"all": 0, "filter": 0.02}}
    record_rows(tmp_path, gains)
    record_rows(tmp_path, gains, table="8")
    note_run(tmp_path, Config(name="mine", li2021={"depth": {"model": "another"}}), ["li2021_depth"])
    assert "It pools Tables 3 and 8." in verdicts(tmp_path)[0][-1]
    note_run(tmp_path, Config(name="mine", li2021={"model": "another"}), ["li2021_table8"])
    assert "pools" not in verdicts(tmp_path)[0][-1]


def test_the_table_by_depth_pairs_rows_with_the_same_number_of_sentences(tmp_path):
    gains = {"MASK": {20: 0, 100: 0.03}, "LAST": {20: 0, 100: -0.2}}
    files = []
    for encoding, by_size in gains.items():
        scores = []
        for size, gain in by_size.items():
            for method, more in (("all", 0), ("outlier", 0.01), ("filter", gain)):
                values = dict.fromkeys(("AP", "F1"), BY_CLASS + size / 1000 + more)
                tried = {"k=10": size / 200, "k=3": size / 125} if method == "filter" else {"": 0.3}
                scores.append(MethodScores(method, max(tried), 0.1, 0, tried, 1, [], ["c"] * 20, values, size))
        labels = {"paper": "li2021", "table": "3-depth", "model": "m", "encoding": encoding, "dataset": "X-McRae"}
        labels |= {"strategy": "RAND", "words at 20": "9 of 9", "words at 100": "4 of 9"}
        files.append((scores, labels))
    collect(tmp_path, "li2021_depth", files)
    markdown = written(tmp_path, "li2021_depth")
    assert "| AVG_filter − AVG_all | +0.0 idle | +3.0 ✓ | +0.5 |" in markdown
    assert "| NM_filter − NM_all | +0.0 idle | -20.0 ✓ | -25.8 |" in markdown
    assert "| Words that reach n | 9 of 9 | 4 of 9 | – |" in markdown
    assert "| NM_filter | 52.0 | 40.0 | 45.0 |" in markdown
    assert (
        "| NM_all | **30.0** | 30.0 |\n| NM_filter k=3 | 16.0 | **80.0** |\n| NM_filter k=10 | 10.0 | 50.0 |"
        in markdown
    )
    report(tmp_path).write_page()
    assert "Chosen hyper-parameters" not in (tmp_path / "index.html").read_text()
    # The comparison at 20 sentences, which decides nothing, is no part of a verdict.
    assert verdicts(tmp_path)[-1][1:5] == ["smaller than published", "-20.0", "[-20.0, -20.0]", "-25.8"]


@pytest.mark.parametrize("claim", LI2021.claims, ids=lambda claim: claim.text)
def test_each_claim_is_what_the_published_tables_show(claim):
    tables = [table.published_id for table in LI2021.tables if claim in table.claims]
    rows = PUBLISHED[PUBLISHED["table"].isin(tables) & PUBLISHED["metric"].isin(["MAP", "spearman"])]
    means = rows["value"].astype(float).groupby(rows["method"]).mean()
    assert (means[claim.method.name] > means[claim.baseline.name]) == claim.leads


def test_a_table_whose_file_was_not_supplied_says_so(tmp_path):
    collect(tmp_path, "li2021_table12", [], Config(li2021={"datasets": ["ANEW"]}))
    assert "ANEW is not scored: its file was not supplied" in written(tmp_path, "li2021_table12")


def test_provenance_keeps_the_records_of_other_targets(tmp_path):
    source = tmp_path / "words"
    (tmp_path / "times/encode/li2021").mkdir(parents=True)
    for name in "ab":
        (tmp_path / f"times/encode/li2021/{name}.tsv").write_text("s\tmax_rss\n1.5\t9\n")
    for targets, paper in ((["a", "b"], "li2021"), (["c"], "li2021"), (["b", "c"], "wang2022")):
        source.write_text(paper)
        note_run(tmp_path, CONFIG, targets, other_studies={"li2021", "wang2022"} - {paper}, sources={"words": source})
    runs = load_json(tmp_path / "provenance.json")["runs"]
    assert [(run["targets"], run["stages"], run["inputs"]["words"]) for run in runs] == [
        (["a"], {"encode": {"jobs": 2, "seconds": 3}}, hashlib.sha256(b"li2021").hexdigest()),
        (["b", "c"], {}, hashlib.sha256(b"wang2022").hexdigest()),
    ]


def test_a_later_run_shows_only_the_settings_that_differ(tmp_path):
    note_run(tmp_path, Config(li2021={"vectors": {"Mine": "mine.txt"}}), ["a"])
    note_run(tmp_path, Config(seeds=3, li2021={"vectors": {"Yours": "yours.txt"}}, data_dir="/home/me"), ["b"])
    first, second = (part.blocks[-1].rows for part in provenance.documents(tmp_path / "provenance.json", []).values())
    assert dict(first).items() >= {"seeds": "1", "li2021.vectors.Mine": "mine.txt"}.items()
    assert dict(second) == {"seeds": "3", "li2021.vectors.Mine": "–", "li2021.vectors.Yours": "yours.txt"}


def test_no_cell_becomes_a_spreadsheet_formula():
    cells = ["=1+1", "@a", "-a", "-", "-1.5", "null"]
    assert to_tsv(pd.DataFrame({"dataset": cells})).split()[1:] == ["'=1+1", "'@a", "'-a", "-", "-1.5", "null"]


# Classes differ far more than strategies do, so only a paired interval can tell these apart.
BY_CLASS = np.linspace(0.1, 0.9, 20)
GAINS = {"RAND": 0, "HOME": 0.02, "PMI": -0.02, "POS": np.tile([0.05, -0.05], 10)}


def record_poster(folder, gains, table="poster1", model="bert-base-uncased", dataset="MC"):
    files = []
    for strategy, gain in gains.items():
        per_class, filled = dict.fromkeys(("AP", "F1"), BY_CLASS + gain), 0.25 * (strategy != "RAND")
        methods = [MethodScores("all", "", 0, 0, {}, 1, [], ["c"] * 20, per_class, n, filled) for n in (1, 20)]
        labels = {"paper": "wang2022", "table": table, "model": model, "encoding": "MASK", "dataset": dataset}
        files.append((methods, labels | {"strategy": strategy}))
    return collect(folder, f"wang2022_{table}", files)


def test_the_first_poster_table_judges_claims_by_paired_intervals(tmp_path):
    record_poster(tmp_path, GAINS)
    markdown = written(tmp_path, "wang2022_poster1")
    assert cells_in(markdown, "RAND | 1")[:2] == ["50.0", "44.8"]
    assert cells_in(markdown, "HOME | MASK | 1") == ["+2.0 ✓", "2.0 to 2.0", "25%"]
    assert "| HOME | **52.0** | **52.0** |" in markdown
    assert re.search(r"With one sentence, the best choice is HOME .* F1 of 52.0, against 50.0", markdown)
    assert markdown.count("the best choice is HOME") == 2
    assert markdown.count("the best choice is HOME (") == 1
    assert {str(row[0]).split()[0]: row[1:5] for row in verdicts(tmp_path)} == {
        "HOME": ["smaller than published", "+2.0", "[2.0, 2.0]", "+10.5"],
        "PMI": ["contradicted", "-2.0", "[-2.0, -2.0]", "+12.0?"],
        "POS": ["smaller than published", "+0.0", "[-2.7, 2.7]", "-3.7"],
    }


def test_derived_rows_go_with_their_table(tmp_path):
    record_poster(tmp_path, GAINS)
    results = record_poster(tmp_path, {"HOME": 0})
    assert set(zip(results["table"], results["strategy"], strict=True)) == {
        ("poster1", "HOME"),
        ("poster1-filled", "HOME"),
    }
    assert not report(tmp_path).verdicts()


@pytest.mark.parametrize(
    ("model", "beside"), [("roberta-base", ["59.8"]), ("bert-base-uncased", ["61.5"]), ("mine", [])]
)
def test_the_second_poster_table_finds_each_models_published_value(tmp_path, model, beside):
    record_poster(tmp_path, GAINS, "poster2", model)
    cells = cells_in(written(tmp_path, "wang2022_poster2"), f"{model} | RAND | 20")
    assert [cell for cell in cells if re.fullmatch(r"[\d.]+", cell)] == ["50.0", *beside]


def test_the_plot_names_every_strategy_and_repeats_exactly(tmp_path):
    record_poster(tmp_path, GAINS, dataset="$x$ <b>")
    drawn = []
    for _ in range(2):
        report(tmp_path).write_plot("wang2022_poster1")
        drawn.append((tmp_path / "wang2022-poster1.svg").read_bytes())
    assert set(ElementTree.fromstring(drawn[0]).itertext()) >= {*GAINS, "MASK", "F1, as the mean over $x$ <b>"}
    assert drawn[0] == drawn[1]


def test_a_table_keeps_the_link_to_its_run_when_an_earlier_run_is_replaced(tmp_path):
    path = tmp_path / provenance.FILE
    for target in ("first", "second", "first", "first"):
        run = {"targets": [target], "date": "2027-01-04", "versions": {"mentionvec": "0.5.0"}}
        provenance.save_runs(path, provenance.read_runs(path), run)
    texts = {target: link.text.partition(" of ")[0] for target, link in provenance.links(path).items()}
    assert texts == {"second": "Run 2", "first": "Run 3"}
