"""The real workflow, in miniature."""

import json
import re
import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest

from mentionvec import Encoder
from mentionvec.core.processor import processor_name
from mentionvec.io import caches, store
from mentionvec.io.files import sha256
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.evaluation.scores import read_scores
from mentionvec.pipeline.selection.selections import read_mentions
from mentionvec.suite.report.document import load_document
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import LI2021, REPORTING, Project, jobs, snakemake
from tests.support import ROOT, TINY_BERT, cosines, dropped_by_definition


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("workflow"))
    project.run()
    return project


def test_a_dump_becomes_a_table(project):
    results = read_table(project.folder / "reports/mini/results.tsv", COLUMNS)
    table = results[(results["table"] == "3") & (results["metric"] == "MAP")].set_index("method")
    assert set(table.index) == {"Mine", "SG", "BERT_static"} | {
        f"{e}_{m}" for e in ("NM", "AVG") for m in ("all", "outlier", "filter")
    }
    assert table.loc["AVG_filter", "value"] == "100.00"
    assert set(table["coverage"].drop(["Mine", "SG"])) == {f"{16 / 17:.4f}"}
    assert table.loc["Mine", "coverage"] == f"{2 / 17:.4f}"
    assert {"8", "9", "3-full", "3-vs-SG", "3-chosen"} <= set(results["table"])
    markdown = (project.folder / "reports/mini/li2021-table3.md").read_text()
    assert "| AVG_filter | **100.0** |" in markdown
    assert r"it's \$HOME; \`true\` {x}" in markdown


def test_the_page_holds_every_part_and_needs_no_other_file(project):
    page = (project.folder / "reports/mini/index.html").read_text()
    titles = re.findall(r"<h3>li2021, (\w+ \w+):", page)
    assert sorted(titles) == sorted(
        [*(f"Table {n}" for n in (1, 2, 3, 6, 7, 8, 9, 12)), *(f"Figure {n}" for n in (1, 2, 3)), "static rows"]
    )
    assert re.findall(r'(?:src|href)="(#|data:|[^"]*)', page).count("data:") == 4
    assert set(re.findall(r'(?:src|href)="(#|data:|[^"]*)', page)) == {"#", "data:", "https://arxiv.org/abs/2012.07580"}
    assert page.index("Findings</h2>") < page.index("Scores</h2>")
    assert "ANEW is not scored" in page
    assert sha256(project.folder / "my data/it's a $dump.bz2") in page
    assert str(project.folder) not in page


def test_the_examples_agree_with_brute_force(project):
    def rows(name):
        return load_document(project.folder / f"reports/mini/examples/li2021-{name}.json").tables[0].rows

    mentions = list(read_mentions(project.folder / "results/mini/li2021/Things/RAND/selection.h5"))
    owners, encoder = np.array([m.word for m in mentions]), Encoder(TINY_BERT)
    words = list(owners[::6])
    static = encoder.static(words)
    order = np.argsort(-cosines(static, static[[words.index("passion_fruit")]]))
    assert ["Passion fruit", "BERT_static", ", ".join(words[n] for n in order[1:6])] in rows("table6")
    assert ["durian", "AVG_filter", "no vector"] in rows("table6")
    dropped = dropped_by_definition(encoder.encode(mentions), owners, [5])[5]
    assert rows("table7")[0][-1] == f"{dropped[owners == 'saw'].sum()} of 6"
    assert [row[0] for row in rows("table1") if "[apple]" in row[1]] == ["apple"] * 3
    assert rows("table2")[0][3:] == ["17", "17", "16", "96"]


def test_the_users_vectors_are_set_against_the_papers_method(project):
    results = read_table(project.folder / "reports/mini/results.tsv", COLUMNS).set_index(["table", "method", "metric"])
    ours, theirs = (float(results["resplit_value"]["3", method, "MAP"]) for method in ("AVG_filter", "Mine"))
    gap = float(results["value"]["3-vs-Mine", "AVG_filter", "MAP"])
    assert gap == pytest.approx(ours - theirs, abs=0.02)
    assert f"| AVG_filter − Mine | {gap:+.1f} |" in (project.folder / "reports/mini/li2021-table3.md").read_text()


def test_each_row_leads_to_its_file_and_the_record_to_the_code_and_the_machine(project):
    results = read_table(project.folder / "reports/mini/results.tsv", COLUMNS)
    assert all((project.folder / "results/mini" / source).exists() and source for source in results["source"])
    (row,) = results.query("table == '3' and method == 'NM_all' and metric == 'F1'").itertuples()
    scores = read_scores(project.folder / "results/mini" / row.source)[1][0]
    assert (row.value, row.precision) == (f"{100 * scores.per_class['F1'].mean():.2f}", "fp32")
    (run,) = json.loads((project.folder / "reports/mini/provenance.json").read_text())["runs"]
    head = subprocess.run(["git", "-C", ROOT, "rev-parse", "HEAD"], capture_output=True, text=True, check=False)
    assert run["commit"].startswith(head.stdout.strip() or "unknown")
    assert {(encoder["processor"], encoder["kernel"]) for encoder in run["encoders"]} == {(processor_name(), "torch")}


def test_snakemakes_own_report(project):
    project.run("--report", "report.html")
    assert "li2021-figure2.svg" in (project.folder / "report.html").read_text()


def test_a_named_target_plans_only_its_own_jobs(project):
    output = project.run("li2021_static", "--dry-run", name="other", corpus={"files": ["absent"]})
    assert "score_vectors" in jobs(output)
    assert not {"parse_corpus", "encode", "draw_figure"} & jobs(output)


def test_the_recipe_needs_no_dictionary(project):
    planned = jobs(project.run("best", "--dry-run", name="other", definitions={"files": []}))
    assert "embed_words" in planned
    assert "look_up" not in planned


@pytest.mark.parametrize("encoding", ["MASK", "LAST"])
def test_word_vectors_are_the_means_of_their_mentions(project, encoding):
    selected = project.folder / "results/mini/li2021/Things/RAND"
    mentions, (folder,) = list(read_mentions(selected / "selection.h5")), selected.glob(f"*/{encoding}")
    means = Encoder(TINY_BERT).encode(mentions, encoding).reshape(16, 6, -1).mean(1)
    stored = WordVectors.load(folder / "words.h5")
    assert stored.words == [mention.word for mention in mentions[::6]]
    assert cosines(stored.variants[0].vectors, means).min() > 0.99999
    with store.read(folder / "idiosyncrasy.h5", "idiosyncrasy") as reader:
        search = reader.metadata["searches"]["6"]
    assert (search["backend"], min(search["agreement"])) == ("hnsw", 1)


def test_a_second_run_does_nothing_even_on_other_hardware(project):
    assert "Nothing to be done" in project.run()
    assert "Nothing to be done" in project.run("--cores", "1", device="cpu", encoder={"shards": 2, "batch_tokens": 99})


def test_a_new_svm_grid_only_scores_again(project):
    output = project.run("--dry-run", svm={"linear": {"C": [3]}})
    assert jobs(output) == {"score_vectors", "collect_results", "all", *REPORTING}


def test_the_ranks_serve_every_k(project):
    planned = jobs(project.run("--dry-run", filter={"k": [5]}))
    assert "average_mentions" in planned
    assert not {"rank_mentions", "encode"} & planned


def test_a_further_dataset_searches_the_corpus_again_and_leaves_the_others_alone(project):
    more = {"datasets": {"Things": "things", "More": "things"}, "li2021": LI2021 | {"datasets": ["Things", "More"]}}
    outputs = re.findall(r"\n +output: (.*)", project.run("li2021_table3", "--dry-run", **more))
    of_things = [files for files in outputs if "/Things/" in files]
    assert len(of_things) == 3  # two shards, and their merge
    assert all("More/candidates/sampled" in files for files in of_things)


def test_a_change_below_encode_is_noticed_when_encode_runs_too(project):
    receipt = next(project.folder.glob("results/cache/receipts/mini/**/*.h5")).relative_to(project.folder)
    output = project.run("all", "--forcerun", receipt, "--dry-run", svm={"linear": {"C": [3]}})
    assert jobs(output) == {"encode", "score_vectors", "collect_results", "all", *REPORTING}


def test_another_configuration_encodes_only_its_new_mentions(project):
    receipts = [
        f"results/cache/receipts/more/li2021/Things/{TINY_BERT.replace('/', '--')}/masked-{n}.h5" for n in (0, 1)
    ]
    project.run(*receipts, name="more", li2021={"sentences": 7, "datasets": ["Things"]})
    encoded = 0
    for receipt in receipts:
        with store.read(project.folder / receipt, "cache-receipt") as reader:
            encoded += reader.metadata["encoded"]
    assert encoded == 16


def test_a_deleted_cache_is_filled_again_when_needed(project, tmp_path):
    shutil.move(project.folder / "results/cache", tmp_path / "cache")
    try:
        assert "encode" in jobs(project.run("--dry-run", filter={"k": [2]}))
    finally:
        shutil.move(tmp_path / "cache", project.folder / "results/cache")


def test_a_pruned_cache_takes_its_receipts_along(project, tmp_path):
    cache = shutil.copytree(project.folder / "results/cache", tmp_path / "cache")
    (unmasked,) = (part for part in caches.parts_of(cache) if "-unmasked-" in part.name)
    caches.remove(cache, unmasked)
    assert {path.name for path in cache.glob("receipts/**/*.h5")} == {"masked-0.h5", "masked-1.h5"}


def test_the_paper_configuration_plans_without_data_or_network(tmp_path):
    arguments = ("--dry-run", "--profile", ROOT / "workflow/profiles/gpu", "--configfile", ROOT / "config/paper.yaml")
    status, output = snakemake(tmp_path, *arguments)
    assert status == 0, output
    assert {"download", "download_dump", "encode", "train_skipgram", "download_archive", *REPORTING} <= jobs(output)
    for model in ("bert-base-uncased", "bert-large-uncased", "roberta-base", "roberta-large"):
        assert f"--{model}/MASK/scores-poster2.h5" in output
    for table in (3, 4, 8, 9, 10):
        assert f"--bert-large-uncased/MASK/scores-{table}.h5" in output
    assert "device=cuda" in output
    readers = re.findall(r"^(?:local)?rule (?!train_skipgram)\w+:\n +input: (.*)", output, re.MULTILINE)
    readings = Counter(shard for inputs in readers for shard in re.findall(r"corpus/\d+\.h5", inputs))
    assert (len(readings), max(readings.values())) == (32, 3)
    assert re.search(r"^Skip-gram +1 +\d\d\.\d ", output, re.MULTILINE)
    assert jobs(output) <= set(re.findall(r">(\w+)</text>", (ROOT / "docs/rules.svg").read_text()))


@pytest.mark.parametrize(
    ("overlay", "cause"),
    [
        ("encoder: {precison: int8}", "bad.yaml: encoder.precison: no such key"),
        ("li2021: {datasets: [morow]}", "the dataset morow, which is not under `datasets`; did you mean 'Morrow'?"),
        ("seeds: 1000", "seeds: should be less than or equal to 30"),
        ("extends: sample", ": not found under data_dir"),
        ("extends: simple\ncorpus: {url: 'http://127.0.0.1:9/', download_gb: 1e6}", "GB of disk, and"),
    ],
)
def test_a_bad_config_stops_before_any_job(tmp_path, overlay, cause):
    (tmp_path / "bad.yaml").write_text(overlay)
    status, output = snakemake(tmp_path, "--configfile", tmp_path / "bad.yaml")
    assert status != 0
    assert cause in output
    assert "Traceback" not in output
