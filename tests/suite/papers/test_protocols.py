"""What each table of the papers asks of its jobs, against docs/method.md. No job is run."""

import json

import pytest
import yaml

from mentionvec.core.code_hashes import code_hash
from mentionvec.suite import papers
from mentionvec.suite.config.reading import read_config
from mentionvec.suite.tables.paper import function
from mentionvec.suite.workflow.jobs import scores, selection, sources, vectors
from mentionvec.suite.workflow.setup import Setup
from tests.support import ROOT


@pytest.fixture(scope="module")
def setup():
    changes = {"seed": 7, "seeds": 2, "li2021": {"overrides": {"WordNet": {"words": 500, "min_sentences": 4}}}}
    return Setup(read_config([ROOT / "config/paper.yaml"], changes))


def job_of(setup, record, table, dataset, encoding="MASK", repetition=0):
    """For the first experiment that fits."""
    wanted = (table, dataset, encoding, repetition)
    found = (e for e in setup.plan.experiments if (e.table, e.dataset, e.encoding, e.repetition) == wanted)
    return record(setup, vars(next(found)))


def settings_of(*arguments, **options):
    return json.loads(job_of(*arguments, **options).settings)


@pytest.mark.parametrize(
    ("table", "encoding", "file"),
    [("3", "MASK", "dataset"), ("8", "MASK", "dataset"), ("9", "MASK", "in-domain"), ("9-full", "STATIC", "in-domain")],
)
def test_only_table_9_has_in_domain_negatives(setup, table, encoding, file):
    assert job_of(setup, scores.ScoreVectors, table, "Morrow", encoding).splits.endswith(f"Morrow/{file}.h5")


@pytest.mark.parametrize(
    ("table", "dataset", "classifier", "deduplicated"),
    [
        ("3", "Morrow", "linear", False),
        ("8", "Morrow", "rbf", False),
        ("9", "Morrow", "linear", False),
        ("poster1", "SS", "logistic", False),
        ("poster1-dedup", "SS", "logistic", True),
        ("poster1-svm", "X-McRae", "linear", False),
        ("poster2", "SS", "logistic", False),
    ],
)
def test_each_table_has_its_classifier(setup, table, dataset, classifier, deduplicated):
    settings = settings_of(setup, scores.ScoreVectors, table, dataset)
    assert (settings["classifier"], settings["deduplicate"]) == (classifier, deduplicated)
    assert ("gamma" in settings) == (classifier == "rbf")
    assert settings.get("only_plain_at") == (20 if table == "poster2" else None)


def test_similarity_has_one_fixed_setting_of_each_filter(setup):
    fixed, tuned = (
        settings_of(setup, vectors.AverageMentions, *cell)["grids"] for cell in (("4", "SimLex"), ("3", "CSLB"))
    )
    assert (fixed["ks"], fixed["keep"]) == ([5], [0.5])
    assert (tuned["ks"], tuned["keep"]) == ([3, 5, 10, 20, 50, 100], [0.05, 0.1, 0.2, 0.5, 0.8, 0.9])


@pytest.mark.parametrize("repetition", [0, 1])
def test_each_seed_draws_its_own_splits_sentences_and_weights(setup, repetition):
    seeds = [
        settings_of(setup, sources.ReadDataset, "3", "Morrow", repetition=repetition)["seed"],
        settings_of(setup, sources.SplitInDomain, "9", "Morrow", repetition=repetition)["seed"],
        settings_of(setup, sources.ReadOntology, "5", "Wine", repetition=repetition)["seed"],
        json.loads(job_of(setup, selection.SelectMentions, "3", "Morrow", repetition=repetition).search)["seed"],
        settings_of(setup, scores.ScoreVectors, "poster1", "SS", repetition=repetition)["seed"],
    ]
    assert seeds == [7 + repetition] * 5
    trainings = settings_of(setup, scores.ScoreOntology, "5", "Wine", repetition=repetition)["seeds"]
    assert trainings == [[7, 8, 9], [10, 11, 12]][repetition]


def test_only_the_static_rows_are_scored_on_all_words(setup):
    assert job_of(setup, scores.ScoreVectors, "3-full", "CSLB", "STATIC").selection == []
    (covered,) = job_of(setup, scores.ScoreVectors, "3", "CSLB", "STATIC").selection
    assert covered.endswith("li2021/CSLB/RAND/selection.h5")


def test_an_override_is_for_its_dataset_and_keeps_what_the_examples_show(setup):
    minimums = [
        settings_of(setup, selection.SelectMentions, "3", name)["min_sentences"] for name in ("WordNet", "CSLB")
    ]
    assert minimums == [4, 10]
    subsample = settings_of(setup, sources.ReadDataset, "3", "WordNet")["subsample"]
    assert subsample == {"words": 500, "keep": ["austrian", "emeritus", "rent", "saint"]}
    assert settings_of(setup, sources.ReadDataset, "3-full", "WordNet", "STATIC")["subsample"] == {}


def test_a_variant_of_table_5_has_its_own_settings(setup):
    usual, tuned = (settings_of(setup, scores.ScoreOntology, table, "Wine")["rgcn"] for table in ("5", "5-tuned"))
    assert (usual["smoothness"], tuned["smoothness"], tuned["hidden"]) == (0.1, 0.001, usual["hidden"])


def test_every_function_that_a_paper_names_exists(setup):
    records = [record for paper in papers.read_papers(setup.config) for record in (paper, *paper.exhibits)]
    records += [part for table in setup.plan.tables for part in table.scored_parts]
    keys = (
        "check",
        "verdicts",
        "inputs",
        "make",
        "methods",
        "embedding",
        "scoring",
        "results",
        "layout",
        "finding",
        "plot",
    )
    names = {getattr(record, key, None) for record in records for key in keys}
    defaults = yaml.safe_load((ROOT / "src/mentionvec/suite/papers/tables.yaml").read_text())["defaults"]
    assert all(callable(function(name)) for name in filter(None, {*names, *map(defaults.get, keys)}))


@pytest.mark.parametrize(("old", "new"), [("RAND", "HOME"), ("return 1", "return 2")])
def test_a_papers_file_and_the_functions_that_it_names_count_as_code(tmp_path, old, new):
    files = {
        "__init__.py": 'FILE = "mine.yaml"',
        "mine.yaml": "layout: own:lay\nrows: RAND",
        "own.py": "def lay(): return 1",
    }
    for package, replacement in ((tmp_path / "before", old), (tmp_path / "after", new)):
        (package / "papers").mkdir(parents=True)
        for name, text in files.items():
            (package / "papers" / name).write_text(text.replace(old, replacement))
    assert len({code_hash("papers", "FILE", package=package) for package in tmp_path.iterdir()}) == 2
