"""Each rule's conda environment has all that its stage can import."""

import ast
import re
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, requires

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

RULES = "".join(path.read_text() for path in (ROOT / "workflow/rules").glob("*.smk"))
STAGES = sorted(set(re.findall(r"conda:\s+(CPU|DEVICE)_ENV.*?mentionvec stage ([\w-]+)", RULES, re.DOTALL)))
DISTRIBUTIONS = packages_distributions()


def path_of(module):
    stem = ROOT.joinpath("src", *module.split("."))
    return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.exists()), None)


def imports_of(module, stage):
    """Also those within functions; but of the commands, only the stage's own and those of helpers."""
    tree = ast.parse(path_of(module).read_text())
    for statement in tree.body:
        is_command = module.startswith("mentionvec.cli") and isinstance(statement, ast.FunctionDef)
        is_helper = is_command and "stages" in module and statement.name.startswith(("_", "join_run"))
        if isinstance(statement, ast.If) or (is_command and statement.name != stage and not is_helper):
            continue
        if is_helper and statement.name.startswith("_") and f"def {stage}(" not in path_of(module).read_text():
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield from re.findall(r"^(mentionvec\.papers\.\w+):", node.value)


def needed_by(stage):
    waiting, seen = ["mentionvec.cli"], set()
    while waiting:
        module = waiting.pop()
        if module not in seen:
            seen.add(module)
            if module.startswith("mentionvec.") and path_of(module):
                waiting += [module.rpartition(".")[0], *imports_of(module, stage.replace("-", "_"))]
    outside = {module.partition(".")[0] for module in seen} - {"mentionvec", *sys.stdlib_module_names}
    return {canonicalize_name(DISTRIBUTIONS.get(name, [name])[0]) for name in outside}


def listed_in(environment):
    *from_conda, pip = yaml.safe_load((ROOT / f"envs/{environment}.yaml").read_text())["dependencies"]
    return from_conda, pip["pip"]


@cache
def provided_by(environment):
    from_conda, from_pip = listed_in(environment)
    waiting = [re.split("[=<>]", entry)[0].replace("pytorch-cpu", "torch") for entry in (*from_conda, *from_pip)]
    provided = set()
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in provided:
            provided.add(name)
            try:
                needs = list(map(Requirement, requires(name) or ()))
            except PackageNotFoundError:
                continue
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return provided


@pytest.mark.parametrize(("kind", "stage"), STAGES)
def test_a_rules_environment_has_its_imports(kind, stage):
    for environment in ("cpu", "gpu") if kind == "DEVICE" else ("cpu",):
        assert needed_by(stage) - provided_by(environment) == set(), environment


def test_the_comparison_sees_every_rule_and_late_imports():
    assert {stage for _, stage in STAGES} == set(re.findall(r"mentionvec stage ([\w-]+)", RULES))
    assert {"sentencex", "indexed-bzip2", "torch"} <= needed_by("embed-words")
    assert "model2vec" in needed_by("peer-vectors") - needed_by("encode")


@pytest.mark.parametrize("environment", ["cpu", "gpu"])
def test_an_environment_has_the_versions_that_are_tested(environment):
    assert set(listed_in(environment)[1]) <= set((ROOT / "envs/requirements.txt").read_text().lower().split())
