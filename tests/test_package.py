"""The wheel, installed outside the checkout, and the docs' examples."""

import os
import re
import subprocess
import sys
import sysconfig

import pytest
import yaml

from mentionvec.pipeline.selection.selections import read_mentions, read_sources
from mentionvec.suite.tables.results_file import COLUMNS, read_table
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


def test_the_opening_example_of_the_guide_gives_its_table_in_an_empty_folder(installed, tmp_path):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
    assert [language for language, _ in blocks[:3]] == ["python", "yaml", "sh"]
    code, config, command = (text for _, text in blocks[:3])
    assert len(config.splitlines()) <= 15
    (tmp_path / "mine.py").write_text(code)
    (tmp_path / "mine.yaml").write_text(config)
    program, *arguments = command.split()
    log = python(installed / "bin" / program, *arguments, path=installed, folder=tmp_path)
    assert str(ROOT) + "/workflow" not in log

    markdown = (tmp_path / "reports/mine/examples-by-layer.md").read_text()
    scores = markdown.partition("## MAP")[2].partition("<details>")[0]
    rows = re.findall(r"^\| (\w+) \| (\d) \| \**([\d.]+)", scores, re.MULTILINE)
    assert [row[:2] for row in rows] == [("RAND", "3"), ("RAND", "6"), ("EXAMPLE", "3"), ("EXAMPLE", "6")]
    assert all(float(row[2]) > 70 for row in rows)
    assert "distilgpt2" in markdown
    (selection,) = tmp_path.glob("results/mine/*/Categories/EXAMPLE/selection.h5")
    own = [m for m, source in zip(read_mentions(selection), read_sources(selection), strict=True) if source != "RAND"]
    assert len(own) > 20
    assert all("such" in mention.sentence[: mention.start] for mention in own)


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
