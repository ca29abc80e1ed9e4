"""Strategies that rank, aggregators, classifiers and users' own mentions, in the commands and in Python."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, f1_score
from sklearn.naive_bayes import GaussianNB

from mentionvec import Encoder, InputError, Mention, Sources, Vectors, View, embed, evaluate, plugins
from mentionvec.core.records import Page
from mentionvec.io import store
from mentionvec.pipeline.filtering.averaging import average_variants
from mentionvec.pipeline.filtering.filters import FilterSettings
from mentionvec.pipeline.filtering.pool import open_pool
from mentionvec.pipeline.selection.candidates import save_candidates
from mentionvec.pipeline.selection.given import read_given
from mentionvec.pipeline.selection.sampling import priority_of, sample_pages
from mentionvec.pipeline.selection.searches import Search
from mentionvec.pipeline.selection.selections import read_mentions, select_mentions
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.vocabulary import Vocabulary
from tests.pipeline.evaluation.test_classification import MEMBERS, VECTORS, WORDS, highest_best_threshold
from tests.support import TINY_BERT, read_dataset, write_splits

FILE = """import numpy as np
from sklearn.naive_bayes import GaussianNB
from mentionvec import plugins

@plugins.aggregator("MEDIAN")
def median(pool):
    return np.stack([np.median(pool.vectors[pool.word_ids == word], axis=0) for word in range(len(pool.words))])

class Mine(GaussianNB):
    def predict_proba(self, X):
        return super().predict_proba(X)

@plugins.classifier("BAYES")
def bayes(seed):
    return Mine()
"""
EMBED = f"embed --model {TINY_BERT} --precision fp32 --threads 1 -o v.h5"
FLOATS = st.floats(width=32, allow_nan=False, min_value=-(2.0**100), max_value=2.0**100)


@given(FLOATS, FLOATS)
def test_a_higher_score_has_a_smaller_priority(first, second):
    assert np.sign(priority_of(second) - priority_of(first)) == np.sign(first - second)


def test_a_ranking_takes_the_highest_and_their_best_occurrences_on_any_number_of_shards(tmp_path):
    plugins.strategy("LATE", ranks=True)(lambda occurrence: occurrence.first - 9.5)
    sentences = [f"The fig is {'very ' * (day % 7)}like a fig on day {day}." for day in range(60)]
    search = Search(Vocabulary.of(["fig"]), SelectionSettings(12), ["LATE", "RAND"])

    def selected(shards):
        files = [tmp_path / f"{shard}-of-{shards}.h5" for shard in range(shards)]
        for shard, file in enumerate(files):
            save_candidates(file, sample_pages([Page("", sentences[shard::shards], 0)], [search])[0], [], {})
        select_mentions(search.vocabulary, files, tmp_path / "s.h5", strategy="LATE", sentences=12, min_sentences=1)
        return list(read_mentions(tmp_path / "s.h5"))

    whole = selected(1)
    assert [mention.sentence.count("very") for mention in whole] == [6] * 8 + [5] * 4
    assert all(mention.start == mention.sentence.rindex("fig") for mention in whole)
    assert selected(2) == selected(7) == whole


@pytest.fixture
def pool_file(tmp_path):
    with store.write(tmp_path / "pool.h5", "mention-vectors") as writer:
        writer.append_texts("words", ["fig", "saw"])
        writer.put("counts", [3, 2])
        writer.put("filled", np.zeros(5, bool))
        writer.allocate("vectors", (5, 2))[:] = np.arange(10).reshape(5, 2)
    return tmp_path / "pool.h5"


@pytest.mark.parametrize(("size", "rows"), [(3, [[0, 1, 2, 3, 4], [0, 2, 3, 4]]), (1, [[0, 3], [0, 3]])])
def test_an_aggregator_gets_the_kept_mentions_mapped_and_may_change_them(pool_file, size, rows):
    seen = []

    @plugins.aggregator("WIDE")
    def wide(pool):
        assert isinstance(pool.vectors.base, np.memmap)
        seen.append([int(first) // 2 for first in pool.vectors[:, 0]])
        assert [pool.words[word] for word in pool.word_ids] == ["fig" if row < 3 else "saw" for row in seen[-1]]
        pool.vectors[:] = -1
        return np.ones((2, 7))

    before = pool_file.read_bytes()
    with open_pool(pool_file) as (_, pool):
        settings = FilterSettings([1], ranks=np.array([0, 5, 0, 5, 5] if size == 3 else [0, 0]))
        variants = average_variants(pool, size, ["filter"], settings, ["WIDE", "mean"])
    assert (seen, pool_file.read_bytes()) == (rows, before)
    assert [variant.method for variant in variants] == ["all+WIDE", "filter+WIDE", "all", "filter"]
    assert (variants[0].vectors.shape, variants[2].vectors[0, 0]) == ((2, 7), size - 1)


def test_an_aggregator_works_in_embed_and_in_a_saved_recipe(run):
    Path("mine.py").write_text(FILE)
    run(f"{EMBED} corpus.txt --words words.txt -n 5 --aggregator median --plugin mine.py")
    selected = map(json.loads, run("select corpus.txt --words words.txt -n 5")[0].splitlines())
    mentions = [Mention(*list(row.values())[:4]) for row in selected if row["word"] == "fig"]
    expected = np.median(Encoder(TINY_BERT).encode(mentions), axis=0)
    np.testing.assert_allclose(Vectors.load("v.h5")["fig"], expected, atol=1e-4)
    np.testing.assert_allclose(embed(["fig"], recipe="v.h5")["fig"], expected, atol=1e-4)
    Path("mine.py").write_text(FILE.replace("np.median", "np.max"))
    plugins.load("mine.py")
    with pytest.raises(InputError, match="another version of the plug-in MEDIAN"):
        embed(["fig"], recipe="v.h5")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("np.stack(", "np.concatenate(", "line 5: the aggregator MEDIAN must give a matrix with a row for each"),
        ("return np.stack", "return np.nan * np.stack", "line 5: the aggregator MEDIAN gave a value that is not a"),
        ("return np.stack", "np.stack", "line 5: the aggregator MEDIAN must give a matrix"),
        ("return np.stack", "return 'a', np.stack", "line 5: the aggregator MEDIAN failed: ValueError"),
        ("word_ids", "owners", "line 7: the aggregator MEDIAN failed: AttributeError"),
    ],
)
def test_a_faulty_aggregator_is_named_with_its_line(run, old, new, message):
    Path("mine.py").write_text(FILE.replace(old, new))
    _, error = run(f"{EMBED} corpus.txt --words words.txt -n 2 --aggregator MEDIAN --plugin mine.py", status=1)
    assert f"mine.py, {message}" in error


def test_a_classifier_gets_the_papers_protocol(tmp_path):
    folder = write_splits(tmp_path / "things", MEMBERS)
    seeds = []
    plugins.classifier("BAYES")(lambda seed: seeds.append(seed) or GaussianNB())
    table = evaluate(Vectors(WORDS, VECTORS), folder, classifier="bayes", seed=4).set_index("metric")
    dataset = read_dataset(folder)
    matrix = VECTORS[[WORDS.index(word) for word in dataset.words]]
    expected = []
    for train, valid, test in (parts.values() for parts in dataset.classes.values()):
        model = GaussianNB().fit(matrix[train.words], train.labels)
        held_out, scores = (model.predict_proba(matrix[part.words])[:, 1] for part in (valid, test))
        predicted = scores >= highest_best_threshold(valid.labels, held_out)
        expected.append([average_precision_score(test.labels, scores), f1_score(test.labels, predicted)])
    assert table["value"][["MAP", "F1"]].tolist() == pytest.approx(100 * np.mean(expected, axis=0), abs=0.006)
    assert table["ci_low"]["MAP"] < table["value"]["MAP"] < table["ci_high"]["MAP"]
    assert set(seeds) == {4}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("", "", None),
        ("return Mine()", "return Mine", "line 13: the classifier BAYES must give a scikit-learn estimator"),
        ("return Mine()", "return Mine(priors=[1])", "line 13: the classifier BAYES failed: ValueError"),
        ("predict_proba(X)", "predict_proba(Y)", "line 11: the classifier BAYES failed: NameError"),
        ("predict_proba(X)", "predict_proba(X)[0]", "line 13: the classifier BAYES must give the shape"),
        ("predict_proba(X)", "predict_proba(X) * np.nan", "line 13: the classifier BAYES gave a value that is not"),
    ],
)
def test_a_classifier_in_the_command_and_its_faults(run, old, new, message):
    Path("mine.py").write_text(FILE.replace(old, new) if old else FILE)
    write_splits(Path("things"), MEMBERS)
    Vectors(WORDS, VECTORS).save("v.npz")
    output, error = run(
        "evaluate v.npz --dataset things --classifier BAYES --plugin mine.py", status=int(bool(message))
    )
    assert f"mine.py, {message}" in error if message else pd.read_csv(io.StringIO(output), sep="\t")["value"][0] > 50


def test_selected_sentences_give_the_vectors_of_their_corpus(run):
    run("select corpus.txt --words words.txt -n 3 -o mine.jsonl")
    run(f"{EMBED} corpus.txt --words words.txt -n 3")
    expected = Vectors.load("v.h5")
    run(f"{EMBED} --mentions mine.jsonl -n 3")
    found = Vectors.load("v.h5")
    assert found.words == expected.words
    np.testing.assert_allclose(found.matrix, expected.matrix, atol=1e-5)


def test_decomposed_accents_and_offsets_with_a_point_are_read(tmp_path):
    line = {"word": "café", "sentence": "Zoe\u0308's cafe\u0301 is shut.", "start": 7.0, "end": 12.0}
    (tmp_path / "mine.jsonl").write_text(json.dumps(line, ensure_ascii=False), "utf-8")
    assert [(m.word, m.start, m.end) for m in read_given([tmp_path / "mine.jsonl"])] == [("café", 7, 12)]


def test_own_mentions_keep_their_offsets_and_come_before_the_corpus(run):
    line = {"word": "FIG", "sentence": "A fig among figs.", "start": 12, "end": 16}
    Path("mine.jsonl").write_text(f"\ufeff{json.dumps(line)}\r\n\r\n{json.dumps(line)}", newline="")
    made = embed(["fig"], Sources("corpus.txt", mentions="mine.jsonl"), recipe=View(n=2), encoder=TINY_BERT)
    own, filled = (row.mention for row in made.explain("fig"))
    assert (own.marked, filled.sentence[:6]) == ("A fig among [figs].", "On day")
    with pytest.raises(InputError, match="has no mention of any of the 1 words"):
        embed(["owl"], Sources(mentions="mine.jsonl"), recipe=View(), encoder=TINY_BERT)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": 5, "end": 8}, "5:8 marks 'rt ', which is not 'art'"),
        ({"start": 14, "end": 17}, "14:17 marks only a part of a longer word"),
        ({"end": 99}, "the span 4:99 of 'art' is not inside"),
        ({"start": "4"}, "need a whole number under the key 'start'"),
        ({"sentence": None}, "need a text under the key 'sentence'"),
        ({"word": " "}, "4:7 marks 'art', which is not ''"),
    ],
)
def test_offsets_that_do_not_fit_are_refused_by_line(tmp_path, changes, message):
    good = {"word": "art", "sentence": "The art of a party.", "start": 4, "end": 7}
    (tmp_path / "mine.jsonl").write_text(f"{json.dumps(good)}\n\n{json.dumps(good | changes)}\n")
    with pytest.raises(InputError, match=f"mine.jsonl, line 3: {message}"):
        list(read_given([tmp_path / "mine.jsonl"]))
