"""Skip-gram and the peers."""

from pathlib import Path

import numpy as np
import pytest
from gensim.models import Word2Vec
from scipy.spatial.distance import cosine

from mentionvec import InputError
from mentionvec.baselines.peers import distilled
from mentionvec.baselines.skipgram import train_skipgram
from mentionvec.corpus.shards import parse_corpus
from mentionvec.encoding.checkpoint import Checkpoint
from tests.support import TINY_BERT


def test_skipgram_learns_from_all_shards_and_repeats_on_one_thread(tmp_path):
    frames = {"She ate a sweet ripe {}.": ("Fig", "plum"), "He sharpened his steel {} today.": ("saw", "axe")}
    for number, (frame, words) in enumerate(frames.items()):
        (tmp_path / "text").write_text("\n".join(frame.format(word) for word in words * 300))
        parse_corpus([tmp_path / "text"], [tmp_path / f"{number}.h5"], workers=1, accept_truncated=False)
    shards = sorted(tmp_path.glob("*.h5"))
    first, second = (train_skipgram(shards, tmp_path, 1, dimension=8, seed=1, sample=0) for _ in range(2))
    vector = dict(zip(first.words, first.variants[0].vectors, strict=True))
    assert "." not in vector
    assert cosine(vector["fig"], vector["plum"]) < cosine(vector["fig"], vector["saw"])
    np.testing.assert_array_equal(first.variants[0].vectors, second.variants[0].vectors)
    with pytest.raises(InputError, match="no word occurs 9999 times"):
        train_skipgram(shards, tmp_path, 1, dimension=8, min_count=9999)


def test_skipgram_reads_each_sentence_once_and_both_sources_throughout(tmp_path, monkeypatch):
    lines = [f"the {source} source has line {number}" for source in ("first", "second") for number in range(1000)]
    (tmp_path / "text").write_text("\n".join(f"{line.capitalize()}." for line in lines))
    parse_corpus([tmp_path / "text"], [tmp_path / "0.h5"], workers=1, accept_truncated=False)
    read = []
    monkeypatch.setattr(
        Word2Vec, "train", lambda _, corpus_file, **options: read.extend(Path(corpus_file).read_text().splitlines())
    )
    train_skipgram([tmp_path / "0.h5"], tmp_path, 1, dimension=8)
    assert sorted(read) == sorted(lines)
    assert ["".join(tenth).count("first") for tenth in np.split(np.array(read), 10)] == [100] * 10


def test_model2vec_gives_each_word_its_own_vector_and_distils_once(tmp_path, monkeypatch):
    owl, again, cream = distilled(Checkpoint.resolve(TINY_BERT), ["owl", "Owl", "ice_cream"], tmp_path)
    monkeypatch.delattr(Checkpoint, "load_model")
    assert distilled(Checkpoint.resolve(TINY_BERT), ["owl"], tmp_path).tolist() == [owl.tolist()]
    assert owl.tolist() == again.tolist() != cream.tolist()
