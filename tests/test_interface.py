"""The public names: their documentation, and what programs of earlier releases expect of them."""

import doctest
import inspect
import pickle
import re

import pytest

import mentionvec
from tests.support import ROOT


@pytest.mark.parametrize("name", mentionvec.__all__)
def test_a_public_name_explains_its_arguments_and_its_example_holds(name):
    public = getattr(mentionvec, name)
    assert ">>> " in public.__doc__
    members = (getattr(public, member) for member in vars(public) if member[0] != "_")
    for function in filter(callable, (public, *members)) if name != "InputError" else ():
        arguments = set(inspect.signature(function).parameters) - {"self"}
        assert arguments <= set(re.findall(r"^ +\**(\w+): ", function.__doc__ or "", re.MULTILINE)), function
    names = vars(inspect.getmodule(public)) | {name: getattr(mentionvec, name) for name in mentionvec.__all__}
    examples = doctest.DocTestParser().get_doctest(public.__doc__, names, name, None, None)
    assert not doctest.DocTestRunner().run(examples).failed


def test_the_modules_of_public_names_keep_their_former_names():
    from mentionvec.errors import InputError

    from mentionvec.vectors import Vectors

    assert (InputError, Vectors) == (mentionvec.InputError, mentionvec.Vectors)
    assert pickle.loads(b"cmentionvec.records\nMention\n.") is mentionvec.Mention


def test_only_the_declarations_name_a_paper():
    sources = (*(ROOT / "src").rglob("*.py"), *(ROOT / "src").rglob("*.html"), *(ROOT / "workflow").rglob("*.smk"))
    naming = [path for path in sources if "papers" not in path.parts and re.search("li2021|wang2022", path.read_text())]
    assert [path.name for path in naming] == ["workflow.py"]  # a target's name, in the help of `run`
