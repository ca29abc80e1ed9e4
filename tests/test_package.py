"""The wheel, installed outside the checkout, and the docs' examples."""

import os
import re
import subprocess
import sys
import sysconfig

import pytest
import yaml

from mentionvec import open_run
from mentionvec.suite.tables.results_format import COLUMNS, read_table
from tests.project import Project
from tests.support import ROOT, TINY_BERT


def python(*arguments, path, folder):
    environment = os.environ | {"PYTHONPATH": str(path), "MENTIONVEC_CACHE": str(folder / "cache")}
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The dependencies are this environment's. `make check-install` starts from none."""
    folder = tmp_path_factory.mktemp("wheel")
    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, path="", folder=folder)
    python("-m", "pip", "install", "--no-deps", "--target", "site", *folder.glob("*.whl"), path="", folder=folder)
    assert (folder / "site/mentionvec/py.typed").exists()
    kernels = {path.name.split(".")[0] for path in (folder / "site/mentionvec/pipeline/encoding/kernels").glob("*.so")}
    assert kernels == ({"amx", "vnni", "avx512", "avx2"} if sysconfig.get_platform() == "linux-x86_64" else set())
    return folder / "site"


def test_the_study_of_the_guide_runs_in_an_empty_folder(installed, tmp_path):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
    assert [language for language, _ in blocks[:4]] == ["python", "yaml", "sh", "python"]
    code, config, command, analysis = (text for _, text in blocks[:4])
    (tmp_path / "mine.py").write_text(code)
    (tmp_path / "mine.yaml").write_text(config)
    (tmp_path / "data/vectors").mkdir(parents=True)
    (tmp_path / "data/vectors/glove.6B.300d.txt").write_text("frog 1 0\ncopper 0 1\n")  # in place of the download
    program, *arguments = command.split()
    log = python(installed / "bin" / program, *arguments, path=installed, folder=tmp_path)
    assert str(ROOT) + "/workflow" not in log

    markdown = (tmp_path / "reports/mine/short-sentences.md").read_text()
    scores = markdown.partition("## MAP")[2].partition("<details>")[0]
    *own, glove = re.findall(r"^\| (\w+) \| (\S+) \| \**([\d.]+)", scores, re.MULTILINE)
    assert [row[:2] for row in own] == [("RAND", "mean"), ("RAND", "MEDIAN"), ("SHORT", "mean"), ("SHORT", "MEDIAN")]
    assert glove[0] == "GloVe"
    assert all(float(row[2]) > 60 for row in own)
    run = open_run(tmp_path / "results/mine")
    random, short = (run.mentions("Categories", strategy=name)["sentence"].str.len() for name in ("RAND", "SHORT"))
    assert short.mean() < 0.8 * random.mean()
    errors = python("-c", analysis, path=installed, folder=tmp_path)
    assert len(re.findall(r"^.+ member of .+, but scores [\d.]+\n {4}\S", errors, re.MULTILINE)) == 10


def test_the_example_of_a_claim_needs_no_checkout(installed, tmp_path):
    guide = (ROOT / "docs/extending.md").read_text()
    (example,) = (text for text in re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL) if "claims:" in text)
    tables = yaml.safe_load(example.replace("X-McRae", "Things"))["tables"]
    tables["leads"] |= {"models": [TINY_BERT], "sentences": [4]}
    settings = Project(tmp_path).configure(tables=tables)
    python("-m", "mentionvec", "run", "leads", *settings, path=installed, folder=tmp_path)

    results = read_table(tmp_path / "reports/mini/results.tsv", COLUMNS)
    scores = results.set_index(["table", "strategy", "metric"])["value"].to_dict()
    assert (scores["leads", "INTRO", "MAP"], scores["leads-vs-RAND", "INTRO", "MAP"]) == ("100.00", "0.00")
    assert "| INTRO | 61.5 |" in (tmp_path / "reports/mini/leads.md").read_text()
    verdict = r"Lead sentences beat random ones.* \| untested \|"  # the two rows score alike in every class
    assert re.search(verdict, (tmp_path / "reports/mini/index.md").read_text())
