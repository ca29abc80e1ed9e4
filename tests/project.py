"""A folder with a small corpus and dataset, and Snakemake run on it."""

import bz2
import random
import re
import shutil
import subprocess
import sys

import yaml

from tests.support import ROOT, dump_xml, page_xml, write_splits

MEMBERS = {
    "fruit": ["apple", "pear", "plum", "cherry", "banana", "peach", "lemon", "passion_fruit", "durian"],
    "tool": ["hammer", "saw", "drill", "chisel", "wrench", "spade", "file", "rake"],
}
FRAMES = {
    "fruit": ["She ate a sweet, ripe {} for lunch on day {}.", "The juice of the {} was drunk {} times."],
    "tool": ["He fixed the shed with a steel {} on day {}.", "The workman's {} was sharpened {} times."],
}
EXAMPLES = {
    "table1": ["apple", "durian"],
    "table6": ["Passion fruit", "durian"],
    "table7": ["saw"],
    "figure1": ["saw", "durian"],
    "figure2": ["fruit"],
    "figure3": ["unused"],
}
LI2021 = {
    "sentences": 6,
    "datasets": ["Things", "ANEW"],
    "vectors": {"Mine": "mine.txt"},
    "examples": {name: {"dataset": "Things", "show": shown} for name, shown in EXAMPLES.items()},
}

REPORTING = ("write_table", "tabulate_examples", "draw_figure", "write_page")


def command(folder, *arguments, root=ROOT):
    return [sys.executable, "-m", "snakemake", "-s", root / "Snakefile", "-d", folder, "--cores", "2", *arguments]


def snakemake(folder, *arguments, root=ROOT):
    line = command(folder, *arguments, root=root)
    result = subprocess.run(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    return result.returncode, result.stdout


def copy_of_suite(folder):
    """A root whose code and resources a test may change."""
    for name in ("config", "envs", "profiles", "resources", "src", "workflow"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "Snakefile", folder)
    return folder


def jobs(output):
    """The rules in Snakemake's table of planned jobs. Its log doesn't name a rule that has a `message`."""
    return set(re.findall(r"^(\w+) +\d+$", output, re.MULTILINE)) - {"total"}


class Project:
    def __init__(self, folder, sentences=8, root=ROOT, **config):
        self.folder, self.root, self.config = folder, root, config
        numbers = random.Random(0)
        pages = [
            page_xml(word, " ".join(frame.format(word.replace("_", " "), numbers.randrange(999)) for frame in frames))
            for name, words in MEMBERS.items()
            for frames in [FRAMES[name] * (sentences // 2)]
            for word in words[:8]
        ]
        write_splits(folder / "my data/things", MEMBERS)
        (folder / "my data/mine.txt").write_text("apple 1 0\nsaw 0 1\n")
        (folder / "my data/it's a $dump.bz2").write_bytes(bz2.compress(dump_xml(*pages)))

    def configure(self, **changes):
        config = {
            "name": "mini",
            "data_dir": "my data",
            "corpus": {"description": "it's $HOME; `true` {x}", "files": ["it's a $dump.bz2"]},
            "encoder": {"shards": 2},
            "datasets": {"Things": "things"},
            "li2021": LI2021,
            "filter": {"k": [3, 5]},
            "skipgram": {"dimension": 8},
            "wang2022": {"datasets": []},
        }
        (self.folder / "mini.yaml").write_text(yaml.safe_dump(config | self.config | changes))
        return "--configfile", self.folder / "mini.yaml"

    def run(self, *arguments, status=0, **changes):
        actual, output = snakemake(self.folder, *arguments, *self.configure(**changes), root=self.root)
        assert actual == status, output
        return output
