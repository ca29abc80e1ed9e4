"""The public names and their examples."""

import doctest
import inspect
import re

import pytest

import mentionvec
from tests.support import ROOT


@pytest.mark.parametrize("name", mentionvec.__all__)
def test_a_public_name_has_an_example_that_holds(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public = getattr(mentionvec, name)
    assert ">>> " in public.__doc__
    names = vars(inspect.getmodule(public)) | {name: getattr(mentionvec, name) for name in mentionvec.__all__}
    examples = doctest.DocTestParser().get_doctest(public.__doc__, names, name, None, None)
    assert not doctest.DocTestRunner().run(examples).failed


def test_only_the_declarations_and_the_config_name_a_paper():
    sources = (*(ROOT / "src").rglob("*.py"), *(ROOT / "src").rglob("*.html"), *(ROOT / "workflow").rglob("*.smk"))
    others = (path for path in sources if not {"papers", "config"} & set(path.parts))
    naming = [path for path in others if re.search("li2021|wang2022", path.read_text())]
    assert [path.name for path in naming] == ["workflow.py"]  # a target's name, in the help of `run`
