import ast
import re

import h5py
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import InputError, __version__
from mentionvec.io import store
from tests.support import ROOT


@given(st.lists(st.lists(st.text(), max_size=5), min_size=1, max_size=3), st.integers(0, 6))
def test_any_texts_come_back(tmp_path_factory, appended, start):
    path = tmp_path_factory.mktemp("store") / "file.h5"
    with store.write(path, "selection") as writer:
        for texts in appended:
            writer.append_texts("words", texts)
    expected = [text for texts in appended for text in texts]
    with store.read(path, "selection") as reader:
        assert reader.texts("words") == expected
        assert reader.texts("words", start, start + 3) == expected[start : start + 3]


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "file.h5"

    def write(values):
        with store.write(path, "scores", inputs=[ROOT / "LICENSE"], settings={"C": [1]}) as writer:
            writer.put("values", np.array([1 / value for value in values]))

    write([1, 2])
    with pytest.raises(ZeroDivisionError):
        write([0])
    assert list(tmp_path.iterdir()) == [path]
    with store.read(path, "scores") as reader:
        assert reader.array("values").tolist() == [1, 0.5]
        assert (reader.provenance["mentionvec"], reader.provenance["settings"]) == (__version__, {"C": [1]})
        assert reader.provenance["inputs"][0]["path"].endswith("LICENSE")


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({}, "other HDF5 data"),
        ({"kind": "model"}, "found model"),
        ({"kind": "scores", "format_version": 99}, "upgrade"),
    ],
)
def test_other_files_are_refused(tmp_path, attributes, cause):
    with h5py.File(tmp_path / "file.h5", "w") as file:
        file.attrs.update(attributes)
    with pytest.raises(InputError, match=f"file.h5: .*{cause}"), store.read(tmp_path / "file.h5", "scores"):
        pass


def imports_h5py(path):
    imports = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Import | ast.ImportFrom))
    return any(re.search(r"\bh5py\b", ast.unparse(node)) for node in imports)


def test_only_the_store_opens_hdf5():
    assert [path.name for path in (ROOT / "src").rglob("*.py") if imports_h5py(path)] == ["store.py"]
