import gzip
import io

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, f1_score
from sklearn.svm import SVC

from benchmarks.stability import noisy_scores
from mentionvec import InputError
from mentionvec.io.vectors.reading import read_vectors
from mentionvec.io.vectors.word_vectors import Variant, WordVectors
from mentionvec.pipeline.datasets.classes import Dataset, Examples
from mentionvec.pipeline.evaluation import kernels, metrics, svm
from mentionvec.pipeline.evaluation.logistic import LogisticRegression
from mentionvec.pipeline.evaluation.protocol import evaluate
from mentionvec.pipeline.evaluation.repeats import Repeats
from tests.support import first_best, read_dataset, write_splits

MEMBERS = {name: [f"{name[0]}{number}" for number in range(40)] for name in ("fruit, ripe", "tool", "04")}
MEMBERS["tool"][:5] = ["ice_cream", "AC/DC", "null", "NA", "TRUE"]
WORDS = [word for words in MEMBERS.values() for word in words]
VECTORS = (np.repeat(np.eye(3, 10), 40, axis=0) + 0.7 * np.random.default_rng(0).normal(size=(120, 10))).astype("f4")


@pytest.fixture
def folder(tmp_path):
    return write_splits(tmp_path / "things", MEMBERS)


def highest_best_threshold(labels, scores):
    return max(set(scores), key=lambda threshold: (round(f1_score(labels, scores >= threshold), 12), threshold))


def reference_scores(dataset, vector_of, choose="dataset"):
    """The protocol in plain scikit-learn: each class's test AP and F1, and its C."""
    rows, validation = [], []
    for parts in dataset.classes.values():
        train, valid, test = (([vector_of[dataset.words[w]] for w in e.words], e.labels) for e in parts.values())
        rows.append([])
        validation.append([])
        for c in (0.01, 0.1, 1, 10, 100):
            decide = SVC(kernel="linear", C=c).fit(*train).decision_function
            predicted = decide(test[0]) >= highest_best_threshold(valid[1], decide(valid[0]))
            rows[-1].append((average_precision_score(test[1], decide(test[0])), f1_score(test[1], predicted), c))
            validation[-1].append(average_precision_score(valid[1], decide(valid[0])))
    return np.array([row[place] for row, place in zip(rows, first_best(validation, choose), strict=True)]).T


@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), max_size=12))
def test_metrics_equal_scikit_learn_even_with_ties(pairs):
    labels, scores = (np.array(column) for column in zip((True, 0.0), *pairs, strict=True))
    assert metrics.average_precision(labels, scores) == pytest.approx(average_precision_score(labels, scores))
    assert metrics.best_threshold(labels, scores) == highest_best_threshold(labels, scores)
    assert metrics.f1(labels, scores > 0) == pytest.approx(f1_score(labels, scores > 0))


@pytest.mark.parametrize("options", [{}, {"choose": "class"}])
def test_the_protocol_equals_a_loop_of_svc_fits(folder, options):
    dataset = read_dataset(folder)
    (ours,) = evaluate(dataset, WordVectors.plain(WORDS, VECTORS), svm.Svm(threads=2, **options))
    expected = reference_scores(dataset, dict(zip(WORDS, VECTORS, strict=True)), **options)
    np.testing.assert_allclose([ours.per_class[name] for name in ("AP", "F1", "C")], expected)


def test_a_word_without_a_vector_gets_the_mean(folder):
    dataset = read_dataset(folder)
    (ours,) = evaluate(dataset, WordVectors.plain(WORDS[12:], VECTORS[12:]), svm.Svm())
    vector_of = dict(zip(WORDS, VECTORS, strict=True)) | dict.fromkeys(WORDS[:12], VECTORS[12:].mean(0))
    np.testing.assert_allclose(ours.per_class["AP"], reference_scores(dataset, vector_of)[0])
    assert ours.coverage == 0.9


def test_a_class_without_covered_positives_is_skipped_and_reported(folder):
    (scores,) = evaluate(read_dataset(folder), WordVectors.plain(WORDS, VECTORS), svm.Svm(), scored_words=WORDS[:80])
    assert (scores.classes, scores.skipped) == (["fruit, ripe", "tool"], ["04"])
    assert Repeats([scores]).summary(0)[0]["note"] == "classes skipped: 1 of 3"


@pytest.mark.parametrize(
    ("learner", "setting"),
    [(svm.Svm(), "C"), (svm.Svm(gammas=[kernels.SCALE, 0.01, 1]), "gamma"), (LogisticRegression(), "epoch")],
)
def test_nothing_is_chosen_on_test_data(folder, learner, setting):
    dataset = read_dataset(folder)
    noise = np.random.default_rng(1).normal(size=VECTORS.shape).astype("f4")
    vectors = WordVectors(WORDS, [Variant("filter", "k=5", noise), Variant("filter", "k=3", VECTORS)])
    flipped = {n: p | {"test": Examples(p["test"].words, ~p["test"].labels)} for n, p in dataset.classes.items()}
    (honest,), (other,) = (evaluate(data, vectors, learner) for data in (dataset, Dataset(dataset.words, flipped)))
    assert honest.setting == other.setting == "k=3"
    assert setting in honest.per_class
    for chosen in honest.per_class.keys() - {"AP", "F1"}:
        np.testing.assert_array_equal(honest.per_class[chosen], other.per_class[chosen])
    assert honest.per_class["AP"].mean() != other.per_class["AP"].mean()


def test_rounding_hardly_moves_morrow(shared_data):
    assert np.ptp(noisy_scores(shared_data, "dataset")) <= 1


def listed(dataset):
    return {
        n: [(dataset.words[w], y) for e in p.values() for w, y in zip(e.words, e.labels, strict=True)]
        for n, p in dataset.classes.items()
    }


def test_a_subsample_keeps_its_words_labels_and_grows_by_adding(folder):
    dataset = read_dataset(folder)
    small, large = dataset.subsample(30, seed=0), dataset.subsample(60, seed=0)
    assert len(small.words) == 30
    assert set(small.words) < set(large.words)
    assert small.words != dataset.subsample(30, seed=1).words
    assert listed(small) == {n: [row for row in rows if row[0] in small.words] for n, rows in listed(dataset).items()}


def test_without_the_leak_a_word_stays_in_its_first_part():
    parts = {"train": [0, 1], "valid": [1, 2], "test": [0, 2, 3]}
    leaky = Dataset(list("abcd"), {"x": {p: Examples(np.array(w), np.ones(len(w), bool)) for p, w in parts.items()}})
    assert [part.words.tolist() for part in leaky.deduplicated().classes["x"].values()] == [[0, 1], [2], [3]]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n" + text.replace(", ice", ",ice").replace("\n", " ,\t\n\t\n")).encode(),
        lambda text: "".join('"{}"\t"{}"\n'.format(*line.split("\t")) for line in text.splitlines()).encode(),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_split_files_as_people_save_them(folder, tmp_path, resave):
    original = read_dataset(folder)
    for path in folder.iterdir():
        path.write_bytes(resave(path.read_text()))
    read_dataset(folder).save(tmp_path / "dataset.h5", [])
    assert listed(Dataset.load(tmp_path / "dataset.h5")) == listed(original)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.replace(b"tool\t", b"tool "), "line 2: expected a class, a tab"),
        (lambda data: data.replace(b"\n", b"\tchecked\n"), "line 1: expected a class, a tab"),
        (lambda data: data + b"tool\tsaw\n", "line 4: the class 'tool' has a line already"),
        (lambda data: data.replace(b"tool", b"tools"), "class 'tools?', which"),
        (lambda data: data.replace(b"t7", b"\0"), "line 2: not a text file"),
        (lambda data: b"", "empty"),
    ],
)
def test_a_bad_split_file_is_named(folder, spoil, cause):
    path = folder / "pos_test_data.txt"
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match=cause) as error:
        read_dataset(folder)
    assert path.name in str(error.value)


def save_with_gensim(path, **options):
    vectors = KeyedVectors(10)
    vectors.add_vectors(WORDS, VECTORS)
    vectors.save_word2vec_format(str(path), **options)
    return path


@pytest.mark.parametrize("name", ["vectors", "vectors.gz"])
@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_vector_files_written_by_gensim(tmp_path, name, options):
    loaded = read_vectors(save_with_gensim(tmp_path / name, **options))
    assert loaded.words == WORDS
    np.testing.assert_array_equal(loaded.variants[0].vectors, VECTORS)


def test_words_may_be_numbers_or_hold_spaces(tmp_path):
    (tmp_path / "vectors").write_text("1990 1 2\nice cream 3 4\nnan\t5\t6\n")
    assert read_vectors(tmp_path / "vectors").words == ["1990", "ice cream", "nan"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a 1 2\nc 3 4\nb 1\n", "line 3: expected a word and 2 numbers"),
        (b"a 1 2\nb 1 2 3\n", "line 2: expected a word and 2 numbers"),
        (b"a 0.1 0.2\nb 0.1\n", "line 1: expected a word and 1 numbers"),
        (b"a b\n", "line 1: expected a word and its numbers"),
        (b"3 2\na 1 2\n", "announces 3 vectors, but the file has 1"),
        (b"a 1 nan\n", "'a' holds a value that is not a finite number"),
        (b"2 2\na \0\0\0\0\0\0\0\0\nb \0\0", "cut short after 1 of its 2"),
        (b"", "no vectors"),
    ],
)
def test_a_bad_vector_file_is_named(tmp_path, data, cause):
    (tmp_path / "vectors").write_bytes(data)
    with pytest.raises(InputError, match=f"vectors.*{cause}"):
        read_vectors(tmp_path / "vectors")


def test_the_evaluate_command(folder, tmp_path, mentionvec):
    result = mentionvec("evaluate", save_with_gensim(tmp_path / "vectors.txt"), "--dataset", folder)
    table = pd.read_csv(io.StringIO(result.stdout), sep="\t")
    expected = 100 * reference_scores(read_dataset(folder), dict(zip(WORDS, VECTORS, strict=True)))[:2].mean(1)
    assert table[["dataset", "metric"]].to_numpy().tolist() == [["things", "MAP"], ["things", "F1"]]
    assert table["value"].tolist() == pytest.approx(expected, abs=0.005)


def test_the_evaluate_command_splits_a_table(tmp_path, mentionvec):
    table, outside = tmp_path / "things.tsv", tmp_path / "nouns.txt"
    table.write_text("".join(f"{word}\t{name}\n" for name in ("fruit, ripe", "tool") for word in MEMBERS[name]))
    outside.write_text("\n".join(MEMBERS["04"]))
    result = mentionvec("evaluate", save_with_gensim(tmp_path / "v"), "--dataset", table, "--negatives", outside)
    dataset = read_dataset(table, 0, MEMBERS["04"])
    expected = 100 * reference_scores(dataset, dict(zip(WORDS, VECTORS, strict=True)))[:2].mean(1)
    assert pd.read_csv(io.StringIO(result.stdout), sep="\t")["value"].tolist() == pytest.approx(expected, abs=0.005)


def test_the_evaluate_command_with_logistic_regression(folder, tmp_path, mentionvec):
    options = "--dataset", folder, "--classifier", "logistic", "--seed", 3
    table = pd.read_csv(
        io.StringIO(mentionvec("evaluate", save_with_gensim(tmp_path / "v"), *options).stdout), sep="\t"
    )
    (expected,) = evaluate(read_dataset(folder), WordVectors.plain(WORDS, VECTORS), LogisticRegression(seed=3))
    assert table["value"][1] == pytest.approx(100 * expected.per_class["F1"].mean(), abs=0.005)


@pytest.mark.parametrize(
    ("name", "classes"), [("x-macre", 50), ("cslb", 395), ("morrow", 13), ("wordnet", 25), ("babelnet", 28)]
)
def test_the_published_splits(shared_data, name, classes):
    assert len(read_dataset(shared_data / "properties/li2021" / name).classes) == classes


def test_of_equal_settings_the_first_wins(folder):
    apart = np.repeat(np.eye(3, dtype="f4"), 40, axis=0)
    variants = [Variant("filter", setting, apart * scale) for setting, scale in (("k=50", 1), ("k=3", 2))]
    (scores,) = evaluate(read_dataset(folder), WordVectors(WORDS, variants), svm.Svm())
    assert (scores.validation_map, scores.setting) == ({"k=50": 1, "k=3": 1}, "k=50")
    assert set(scores.per_class["C"]) == {0.01}
