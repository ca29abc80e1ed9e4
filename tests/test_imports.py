"""What must work without the heavy packages."""

import subprocess
import sys

import pytest

from tests.support import ROOT


def run_without(packages, code):
    blocked = f"import sys; sys.modules.update(dict.fromkeys({packages.split()})); {code}"
    return subprocess.run([sys.executable, "-c", blocked], cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from mentionvec.cli import main; sys.argv[1:] = ['--help']; main()", "extract"),
        (
            "from mentionvec.suite.workflow import inputs, plan; from mentionvec.suite import papers; print('planned')",
            "planned",
        ),
    ],
)
def test_help_and_planning_import_nothing_heavy(code, expected):
    result = run_without("torch transformers numpy pandas sklearn h5py inflect requests scipy matplotlib", code)
    assert expected in result.stdout, result.stderr


def test_the_gpu_benchmark_needs_only_torch_transformers_numpy_and_h5py():
    code = "import tests.test_accelerator; from benchmarks.gpu import main; main(['--smoke'])"
    result = run_without("hnswlib snakemake gensim sklearn pandas inflect sentencex indexed_bzip2 pytest", code)
    assert "Exact filter" in result.stdout, result.stderr
