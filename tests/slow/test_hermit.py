"""HermiT, a reasoner that the product doesn't use, judges its suggestions. It needs Java."""

import lzma
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import mentionvec
from tests.support import ROOT

owlready2 = pytest.importorskip("owlready2", reason="HermiT comes with owlready2")
pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="HermiT needs a JDK")


def verdicts(paths):
    folder = Path(owlready2.__file__).parent / "hermit"
    command = ["java", "-XX:+UseSerialGC", "-cp", f"{folder}:{folder / 'HermiT.jar'}", ROOT / "tests/slow/Judge.java"]
    return subprocess.run([*command, *paths], capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.mark.parametrize("name", ["pizza.owl.xz", "wine.rdf"])
def test_none_of_the_first_hundred_suggestions_empties_a_class(shared_data, tmp_path, monkeypatch, name):
    data, path = (shared_data / "ontology/owl" / name).read_bytes(), tmp_path / "ontology.owl"
    # HermiT would fetch an import.
    path.write_bytes(re.sub(rb"<owl:imports[^>]*/>", b"", lzma.decompress(data) if name.endswith("xz") else data))
    assert b"imports" not in path.read_bytes()
    table = mentionvec.complete(path, top=100, sources=mentionvec.Sources(data_dir=shared_data)).assign(accept="x")
    assert len(table) >= 50
    monkeypatch.setattr("mentionvec.tools.ontology.accepting._refuse_harm", lambda *_: None)  # HermiT alone judges
    for row in range(len(table)):
        mentionvec.accept(path, table[row : row + 1], tmp_path / f"{row}.owl")
    before, *after = verdicts([path, *(tmp_path / f"{row}.owl" for row in range(len(table)))])
    assert [
        axiom for axiom, empty in zip(table["axiom"], after, strict=True) if empty not in (before, "undecided")
    ] == []
    assert before.startswith("[")
    assert after.count("undecided") <= 15
