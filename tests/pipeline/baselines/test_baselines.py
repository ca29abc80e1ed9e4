"""Skip-gram and the peers."""

from pathlib import Path

import numpy as np
import pytest
from gensim.models import Word2Vec
from scipy.spatial.distance import cosine

from mentionvec import InputError
from mentionvec.pipeline.baselines.peers import distilled
from mentionvec.pipeline.baselines.skipgram import train_skipgram
from mentionvec.pipeline.corpus.parsing import parse_corpus
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from tests.support import TINY_BERT


def test_skipgram_learns_from_all_shards_and_repeats_on_one_thread(tmp_path):
    frames = {"She ate a sweet ripe {}.": ("Fig", "plum"), "He sharpened his steel {} today.": ("saw", "axe")}
    for number, (frame, words) in enumerate(frames.items()):
        (tmp_path / "text").write_text("\n".join(frame.format(word) for word in words * 300))
        parse_corpus([tmp_path / "text"], [tmp_path / f"{number}.h5"], workers=1)
    shards = sorted(tmp_path.glob("*.h5"))
    first, second = (train_skipgram(shards, tmp_path / name, 1, dimension=8, seed=1, sample=0) for name in "ab")
    vector = dict(zip(first.words, first.variants[0].vectors, strict=True))
    assert "." not in vector
    assert cosine(vector["fig"], vector["plum"]) < cosine(vector["fig"], vector["saw"])
    np.testing.assert_array_equal(first.variants[0].vectors, second.variants[0].vectors)
    with pytest.raises(InputError, match="no word occurs 9999 times"):
        train_skipgram(shards, tmp_path / "a", 1, dimension=8, min_count=9999)


def test_skipgram_reads_each_sentence_once_and_both_sources_throughout(tmp_path, monkeypatch):
    lines = [f"the {source} source has line {number}" for source in ("first", "second") for number in range(1000)]
    (tmp_path / "text").write_text("\n".join(f"{line.capitalize()}." for line in lines))
    parse_corpus([tmp_path / "text"], [tmp_path / "0.h5"], workers=1)
    read = []
    monkeypatch.setattr(
        Word2Vec, "train", lambda _, corpus_file, **options: read.extend(Path(corpus_file).read_text().splitlines())
    )
    train_skipgram([tmp_path / "0.h5"], tmp_path / "progress", 1, dimension=8, epochs=1)
    assert sorted(read) == sorted(lines)
    assert ["".join(tenth).count("first") for tenth in np.split(np.array(read), 10)] == [100] * 10


def test_skipgram_goes_on_from_its_last_epoch_to_the_same_vectors(tmp_path, monkeypatch):
    (tmp_path / "text").write_text("\n".join(f"Word {n % 7} follows word {n % 11} here." for n in range(900)))
    parse_corpus([tmp_path / "text"], [tmp_path / "0.h5"], workers=1)
    train, rates = Word2Vec.train, []

    def run(folder, stop_at=None, seed=0):
        def watched(model, **options):
            if len(rates) == stop_at:
                raise KeyboardInterrupt
            rates.append(options["start_alpha"])
            train(model, **options)

        rates.clear()
        monkeypatch.setattr(Word2Vec, "train", watched)
        options = {"dimension": 8, "epochs": 4, "min_alpha": 0.005, "seed": seed}
        return train_skipgram([tmp_path / "0.h5"], tmp_path / folder, 1, **options).variants[0].vectors

    unbroken = run("unbroken")
    assert rates == pytest.approx([0.025, 0.02, 0.015, 0.01])
    with pytest.raises(KeyboardInterrupt):
        run("broken", stop_at=3)
    np.testing.assert_array_equal(run("broken"), unbroken)
    assert rates == pytest.approx([0.01])
    (state,) = tmp_path.glob("broken/*/state.h5")
    state.write_bytes(state.read_bytes()[:-100])
    np.testing.assert_array_equal(run("broken"), unbroken)
    assert not np.array_equal(run("broken", seed=1), unbroken)
    assert (len(rates), state.exists()) == (4, False)


def test_model2vec_gives_each_word_its_own_vector_and_distils_once(tmp_path, monkeypatch):
    owl, again, cream = distilled(Checkpoint.resolve(TINY_BERT), ["owl", "Owl", "ice_cream"], tmp_path)
    monkeypatch.delattr(Checkpoint, "load_model")
    assert distilled(Checkpoint.resolve(TINY_BERT), ["owl"], tmp_path).tolist() == [owl.tolist()]
    assert owl.tolist() == again.tolist() != cream.tolist()
