import pytest

from mentionvec.pipeline.selection.selections import read_mentions
from tests.slow.support import assert_same_scores, run


def selections(folder):
    return {path.relative_to(folder): list(read_mentions(path)) for path in folder.glob("results/**/selection.h5")}


@pytest.mark.parametrize(("cores", "corpus_shards", "encoder_shards"), [(1, 2, 1), (2, 5, 3)])
def test_cores_and_shards_change_no_result(plain, tmp_path, cores, corpus_shards, encoder_shards):
    (tmp_path / "shards.yaml").write_text(f"corpus: {{shards: {corpus_shards}}}\nencoder: {{shards: {encoder_shards}}}")
    run(tmp_path, "--cores", str(cores), "--configfile", tmp_path / "shards.yaml")
    assert len(selections(plain)) > 10
    assert selections(tmp_path) == selections(plain)
    assert_same_scores(tmp_path, plain)
