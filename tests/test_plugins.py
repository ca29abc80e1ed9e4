"""Plug-ins in the commands and in Python. tests/suite/workflow and test_package.py have them in the workflow."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

from mentionvec import Encoder, InputError, Mention, Vectors, View, embed, plugins
from mentionvec.cli import app
from mentionvec.cli.workflow import _with_setting
from mentionvec.core import registry
from tests.support import TINY_BERT

FILE = '''"""Mine."""
import numpy as np
from mentionvec import plugins
import helper

DAYS = open("days.txt").read().split()
SHARE = 0.5

def day_of(tokens):
    return tokens[helper.PLACE]

@plugins.strategy("early")
def is_early(occurrence):
    return day_of(occurrence.tokens) in DAYS  # the first ones

@plugins.filter("FIRST")
def first_half(vectors):
    return np.arange(len(vectors)) < SHARE * len(vectors)
'''
FILES = {"mine.py": FILE, "helper.py": "PLACE = 2", "days.txt": "0 1"}
EMBED = f"embed corpus.txt --words words.txt --model {TINY_BERT} --precision fp32 --threads 1 --plugin mine.py"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def files(old="", new=""):
        sys.modules.pop("helper", None)
        for name, text in FILES.items():
            Path(name).write_text(text.replace(old, new))

    files()
    return files


def test_a_strategy_is_sampled_in_other_processes_and_filled_by_rand(run):
    out, _ = run("select corpus.txt --words words.txt --strategy Early -n 3 --threads 2 --plugin mine.py")
    rows = [row for row in map(json.loads, out.splitlines()) if row["word"] == "fig"]
    assert [row["source"] for row in rows] == ["EARLY", "EARLY", "RAND"]
    assert {row["sentence"][7] for row in rows[:2]} == {"0", "1"}


def test_a_filter_and_an_edit_reach_the_vectors(run, write):
    def fig(*days):
        mentions = [Mention("fig", f"On day {day}, a fig lay on the table.", 12, 15) for day in days]
        return Encoder(TINY_BERT).encode(mentions).mean(0)

    write("0 1", "3")
    run(f"{EMBED} --strategy EARLY -n 2 --filter first -o v.h5")
    np.testing.assert_allclose(Vectors.load("v.h5")["fig"], fig(3), atol=1e-4)
    assert "1 of 2 kept" in run("explain fig --plugin mine.py")[0]
    write("0 1", "4 5")
    run(f"{EMBED} --strategy EARLY -n 2 -o v.h5")
    np.testing.assert_allclose(Vectors.load("v.h5")["fig"], fig(4, 5), atol=1e-4)


def test_a_program_can_define_one_and_define_it_again(run):
    def sentence(day):
        plugins.strategy("DAY")(lambda occurrence: day in occurrence.tokens)
        made = embed(["fig"], "corpus.txt", recipe=View("DAY", n=1), encoder=TINY_BERT, precision="fp32")
        return made.explain("fig")[0].mention.sentence

    assert [sentence("2")[:8], sentence("4")[:8]] == ["On day 2", "On day 4"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("SHARE = 0.5", "SHARE = = 0.5", "mine.py, line 7: SyntaxError: invalid syntax"),
        ("import helper", "import helpers", "mine.py, line 4: ModuleNotFoundError"),
        ("PLACE = 2", "PLACE = 99", "mine.py, line 10: the strategy EARLY failed: IndexError"),
        ("< SHARE", "< SHAPE", "mine.py, line 18: the filter FIRST failed: NameError"),
        ("return np.arange(len(vectors)) <", "return vectors *", "line 16: the filter FIRST must give True or False"),
        ("return np.arange(len(vectors)) <", "return [0, 1] #", "but gave list of shape (2,)"),
        ("return np.arange", "np.arange", "but gave None"),
        ('"early"', '"rand"', "mine.py, line 12: the name RAND is that of a built-in strategy"),
        ('strategy("early")', "strategy", "mine.py, line 12: the strategy needs a name"),
        ('filter("FIRST")', 'strategy("EARLY")', "mine.py, line 16: the strategy EARLY is defined already"),
        ("in DAYS", ".count('0')", "line 12: the strategy EARLY gave the number"),
        (
            '"early")\ndef is_early(occurrence):\n    return',
            '"early", ranks=True)\ndef f(occurrence):\n   ',
            "finite number",
        ),
        ("@plugins", "# ", "mine.py: adds nothing"),
        ('"early"', '"other"', "unknown strategy 'EARLY'"),
    ],
)
def test_an_error_names_its_file_and_line(run, write, old, new, message):
    write(old, new)
    assert message in run(f"{EMBED} --strategy EARLY -n 2 --filter FIRST -o v.h5", status=1)[1]


def test_a_name_without_its_file_says_what_is_missing():
    for settings in ({"strategy": "MINE"}, {"filter": "MINE"}):
        with pytest.raises(InputError, match="needs its file, as --plugin"):
            View(**settings)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("in DAYS", "not in DAYS", {"EARLY"}),
        ("tokens[helper.PLACE]", "tokens[1]", {"EARLY"}),
        ("PLACE = 2", "PLACE = 3", {"EARLY"}),
        ("0 1", "0 2", {"EARLY"}),
        ("SHARE = 0.5", "SHARE = 0.6", {"FIRST"}),
        ("import numpy as np", "import numpy.ma as np", {"FIRST"}),
        ("SHARE = 0.5", "SHARE = 0.5\nnp.random.seed(1)", {"EARLY", "FIRST"}),
        ("the first ones", "other\n\n", set()),
        ("Mine.", "Yours.", set()),
        ("SHARE = 0.5", "SHARE = 0.5\nimport os\ndef unused(): pass", set()),
    ],
)
def test_an_edit_changes_only_the_fingerprints_that_it_can_reach(write, old, new, changed):
    def fingerprints():
        plugins.load("mine.py")
        return {(plugin.name, plugin.fingerprint) for plugin in registry.PLUGIN_ENTRIES}

    before = fingerprints()
    write(old, new)
    assert {name for name, _ in fingerprints() - before} == changed


def test_every_command_takes_the_option(run):
    groups = (group.typer_instance for group in app.registered_groups if not group.hidden)
    commands = [command for group in groups for command in group.registered_commands]
    assert len(commands) > 12
    for command in commands:
        assert "--plugin" in run(f"{command.name or command.callback.__name__} --help")[0]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["mine", "-n"], ["--config=p=1", "mine", "-n"]),
        (["mine", "--config", "a=2"], ["mine", "--config", "p=1", "a=2"]),
        (["--config=a=2", "mine"], ["mine", "--config", "p=1", "a=2"]),
    ],
)
def test_run_hands_the_files_to_the_config(given, expected):
    from snakemake.cli import get_argument_parser

    ours, theirs = (get_argument_parser().parse_args(line) for line in (_with_setting(given, "p=1"), expected))
    assert (ours.targets, ours.config) == (theirs.targets, theirs.config)
