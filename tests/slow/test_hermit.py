"""HermiT, a reasoner that the product doesn't use, judges its suggestions. It needs Java."""

import lzma
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mentionvec

owlready2 = pytest.importorskip("owlready2", reason="HermiT comes with owlready2")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


def unsatisfiable(path):
    folder = Path(owlready2.__file__).parent / "hermit"
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", f"{folder}:{folder / 'HermiT.jar'}"]
    command += ["org.semanticweb.HermiT.cli.CommandLine", "-U", path.as_uri()]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return {"everything"} if "nconsistent" in result.stderr or result.returncode else set(result.stdout.split())


@pytest.mark.parametrize("name", ["pizza.owl.xz", "wine.rdf"])
def test_none_of_the_first_hundred_suggestions_empties_a_class(shared_data, tmp_path, name):
    data, path = (shared_data / "ontology/owl" / name).read_bytes(), tmp_path / "ontology.owl"
    # HermiT would fetch an import.
    path.write_bytes(re.sub(rb"<owl:imports[^>]*/>", b"", lzma.decompress(data) if name.endswith("xz") else data))
    assert b"imports" not in path.read_bytes()
    table = mentionvec.complete(path, top=100, sources=mentionvec.Sources(data_dir=shared_data)).assign(accept="x")
    before = unsatisfiable(path)
    assert "everything" not in before
    assert len(table) >= 50
    for row in range(len(table)):
        mentionvec.accept(path, table[row : row + 1], tmp_path / f"{row}.owl")
    with ThreadPoolExecutor(2) as pool:
        after = list(pool.map(unsatisfiable, (tmp_path / f"{row}.owl" for row in range(len(table)))))
    assert [axiom for axiom, empty in zip(table["axiom"], after, strict=True) if empty != before] == []
