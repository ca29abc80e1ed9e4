"""HermiT, a reasoner that the product doesn't use, judges its suggestions. It needs Java."""

import lzma
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import mentionvec

owlready2 = pytest.importorskip("owlready2", reason="HermiT comes with owlready2")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


def unsatisfiable(paths):
    """Each file's unsatisfiable classes. An inconsistent file fails the test."""
    folder = Path(owlready2.__file__).parent / "hermit"
    command = ["java", "-cp", f"{folder}:{folder / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine", "-U"]
    result = subprocess.run([*command, *map(Path.as_uri, paths)], capture_output=True, text=True, check=False)
    found = [set(part.split()) for part in result.stdout.split("Classes equivalent to")[1:]]
    assert len(found) == len(paths), f"{paths[len(found)]}: {result.stderr[:500]}"
    return found


@pytest.mark.parametrize("name", ["pizza.owl.xz", "wine.rdf"])
def test_none_of_the_first_hundred_suggestions_empties_a_class(shared_data, tmp_path, name):
    data, path = (shared_data / "ontology/owl" / name).read_bytes(), tmp_path / "ontology.owl"
    # HermiT would fetch an import.
    path.write_bytes(re.sub(rb"<owl:imports[^>]*/>", b"", lzma.decompress(data) if name.endswith("xz") else data))
    assert b"imports" not in path.read_bytes()
    table = mentionvec.complete(path, top=100, sources=mentionvec.Sources(data_dir=shared_data)).assign(accept="x")
    assert len(table) >= 50
    table.to_csv(tmp_path / "suggestions.csv")
    for row in range(len(table)):
        mentionvec.accept(path, table[row : row + 1], tmp_path / f"{row}.owl")
    before, *after = unsatisfiable([path, *(tmp_path / f"{row}.owl" for row in range(len(table)))])
    assert [axiom for axiom, empty in zip(table["axiom"], after, strict=True) if empty != before] == []
