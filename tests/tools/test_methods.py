"""The steps that docs/terms.md describes, each against plain arithmetic or by its effect."""

import numpy as np
import pandas as pd
import pytest
from rdflib import SKOS, Graph
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

import mentionvec
from mentionvec import Vectors


def grouped(noise, kinds=5, size=20):
    numbers = np.random.default_rng(0)
    matrix = numbers.normal(size=(kinds, 64)).repeat(size, 0) + noise * numbers.normal(size=(kinds * size, 64))
    return Vectors([f"{row // size}-{row % size}" for row in range(len(matrix))], matrix.astype(np.float32))


def kind(word):
    return word.partition("-")[0]


def examples_of(vectors, each):
    return {word: kind(word) for word in vectors.words if int(word.partition("-")[2]) < each}


def smoothed(matrix, neighbours=5):
    unit = normalize(normalize(matrix) - normalize(matrix).mean(0))
    cosines = unit @ unit.T - 2 * np.eye(len(unit))
    weights = cosines.clip(min=0) * (cosines >= np.sort(cosines)[:, [-neighbours]])
    return normalize(unit + normalize(weights @ unit))


def in_order(table, vectors, column):
    return table.set_index("word")[column].reindex(vectors.words).to_numpy()


@pytest.mark.parametrize(("size", "neighbours"), [(29, 0), (30, 2), (100, 5)])
def test_words_move_towards_their_neighbours_in_a_list_of_thirty_or_more(size, neighbours):
    vectors = grouped(1, kinds=1, size=size)
    unit = smoothed(vectors.matrix, neighbours) if neighbours else normalize(vectors.matrix)
    typicality = in_order(mentionvec.cluster(vectors=vectors, k=1, names=False), vectors, "typicality")
    np.testing.assert_allclose(typicality, unit @ normalize([unit.mean(0)])[0], atol=1e-3)


def test_expand_ranks_by_the_seeds_and_the_first_results_less_the_unwanted():
    vectors = grouped(2)
    unit = smoothed(vectors.matrix)

    def scores(centre):
        found = unit @ normalize([centre])[0] - 0.5 * (unit @ unit[2]).clip(min=0)
        return np.where(np.arange(100) < 3, -np.inf, found)

    first_results = np.argsort(-scores(unit[:2].mean(0)))[:3]
    expected = scores(unit[:2].mean(0) + 0.5 * unit[first_results].mean(0))
    table = mentionvec.expand(vectors.words[:2], vectors=vectors, unlike=vectors.words[2:3], n=100)
    np.testing.assert_allclose(in_order(table, vectors, "score")[3:], expected[3:], atol=1e-4)


def test_label_is_ridge_regression_on_the_smoothed_words():
    vectors = grouped(3)
    is_example = np.arange(100) % 20 < 4
    unit = smoothed(vectors.matrix)
    ridge = Ridge(1, fit_intercept=False).fit(unit[is_example], np.eye(5).repeat(4, 0))
    table = mentionvec.label(examples_of(vectors, 4), vectors=vectors)
    decided = ~is_example & (table["label"] != "(none)")
    assert decided.sum() > 70
    assert table["label"][decided].astype(int).tolist() == ridge.predict(unit[decided]).argmax(1).tolist()
    assert table["is_example"].tolist() == is_example.tolist()


def test_the_confidence_is_calibrated_on_the_examples():
    """The kinds overlap so much that the usual slope would be 30 points too sure."""
    vectors = grouped(8, size=300)
    table = mentionvec.label(examples_of(vectors, 20), vectors=vectors).query("not is_example")
    accuracy = (table["label"] == table["word"].map(kind)).mean()
    assert 0.2 < accuracy < 0.5
    assert table["confidence"].mean() == pytest.approx(accuracy, abs=0.1)


def test_with_names_alone_the_nearest_words_stand_in_for_examples_and_there_is_no_confidence():
    vectors = grouped(1.5)
    table = mentionvec.label(vectors.words[::20], vectors=vectors)
    assert (table["label"].map(kind) == table["word"].map(kind)).mean() > 0.95
    assert table[["confidence", "runner_up_confidence"]].isna().all(axis=None)
    assert (table["score"] >= table["runner_up_score"]).all()


def test_a_property_is_judged_alike_whatever_else_is_asked():
    vectors = grouped(1.5)
    alone = mentionvec.label(["0-0"], vectors=vectors, multi=True)
    together = mentionvec.label(["0-0", "0-1", "3-0"], vectors=vectors, multi=True)
    assert alone["score: 0-0"].tolist() == together["score: 0-0"].tolist()
    assert ((alone["label"] == "0-0") == (alone["word"].map(kind) == "0")).mean() > 0.95
    assert together["label"][2] == "0-0; 0-1"


def test_labels_names_count_only_if_they_help_on_the_examples():
    plain = grouped(4, size=40)
    centres = plain.matrix.reshape(5, 40, -1).mean(1)
    names = ["ant", "bee", "cod", "doe", "eel"]
    vectors = Vectors([*plain.words, *names], np.vstack([plain.matrix, centres]))

    def labelled(labels):
        table = mentionvec.label({w: labels[int(k)] for w, k in examples_of(plain, 3).items()}, vectors=vectors)
        return [labels.index(label) if label in labels else -1 for label in table["label"][:200]], table.attrs

    coded, _ = labelled(["c1", "c2", "c3", "c4", "c5"])
    named, helped = labelled(names)
    misnamed, misled = labelled([*names[1:], names[0]])
    truth = np.arange(5).repeat(40)
    assert helped["share_of_names"] > 0
    assert (truth == named).mean() > (truth == coded).mean() + 0.05
    assert (misled["share_of_names"], misnamed) == (0, coded)


@pytest.mark.parametrize(("kinds", "size"), [(3, 6), (18, 16), (40, 10)])
def test_the_chosen_k_is_the_number_of_kinds(kinds, size):
    assert mentionvec.cluster(vectors=grouped(1, kinds, size), names=False)["cluster"].nunique() == kinds


def test_nested_groups_are_written_as_skos_that_rdflib_reads(tmp_path):
    fine = grouped(0.3, kinds=6, size=8)
    vectors = Vectors(fine.words, fine.matrix + 2 * grouped(0, kinds=8, size=24).matrix[-48:])
    table = mentionvec.cluster(vectors=vectors, k=[6, 2], names=False, skos=tmp_path / "groups.ttl")
    kinds = table["word"].map(kind).astype(int)
    assert adjusted_rand_score(kinds, table["cluster"]) == adjusted_rand_score(kinds // 3, table["cluster_2"]) == 1
    graph = Graph().parse(tmp_path / "groups.ttl")
    labels = {concept: str(label) for concept, label in graph.subject_objects(SKOS.prefLabel)}
    broader = {(labels[below], labels[above]) for below, above in graph.subject_objects(SKOS.broader)}
    pairs = [table[columns].itertuples(index=False, name=None) for columns in (["word", "name"], ["name", "name_2"])]
    assert broader == {*pairs[0], *pairs[1]}
    assert len(set(graph.subjects(SKOS.topConceptOf))) == 2


def test_each_word_ends_in_the_group_with_the_nearest_centre_and_the_largest_comes_first():
    vectors = grouped(4, size=60)
    groups = in_order(mentionvec.cluster(vectors=vectors, k=5, names=False), vectors, "cluster") - 1
    unit = smoothed(vectors.matrix)
    centres = normalize([unit[groups == group].mean(0) for group in range(5)])
    assert (unit @ centres.T).argmax(1).tolist() == groups.tolist()
    assert pd.Series(np.bincount(groups)).is_monotonic_decreasing


def test_bert_names_the_groups_and_otherwise_their_most_typical_members_do():
    words = ["owl", "hawk", "crow", "eagle", "violin", "flute", "trumpet", "cello"]
    vectors = Vectors(words, np.eye(2).repeat(4, 0) + np.random.default_rng(0).normal(0, 0.1, (8, 2)))
    assert in_order(mentionvec.cluster(vectors=vectors, k=2), vectors, "name").tolist() == [
        *["birds"] * 4,
        *["instruments"] * 4,
    ]
    first = mentionvec.cluster(vectors=vectors, k=2, names=False).groupby("cluster").first()
    assert first["name"].tolist() == [f"like {word}" for word in first["word"]]


def test_past_the_landmarks_a_word_is_mapped_beside_its_kind_and_labels_are_kept(monkeypatch):
    monkeypatch.setattr("mentionvec.tools.word_map.layout._LANDMARKS", 60)
    vectors = grouped(0.7)
    table = mentionvec.map(vectors=vectors, labels={"0-0": "first"}, names=False)
    points = table[["x", "y"]].to_numpy()
    centres = points.reshape(5, 20, 2).mean(1)
    assert np.square(points[:, None] - centres).sum(2).argmin(1).tolist() == np.arange(5).repeat(20).tolist()
    assert table["label"].tolist() == ["first", *["(unlabelled)"] * 99]


def test_words_that_the_landmarks_say_nothing_of_lie_beside_their_neighbours(monkeypatch):
    monkeypatch.setattr("mentionvec.tools.word_map.layout._LANDMARKS", 40)
    random = np.random.default_rng(0)
    matrix = random.normal(size=(100, 48)).repeat(7, 0) + 0.5 * random.normal(size=(700, 48))
    table = mentionvec.map(vectors=Vectors(list(map(str, range(700))), matrix), k=2, names=False)
    points = table[["x", "y"]].to_numpy().reshape(100, 7, 2)
    # The 40 landmarks keep t-SNE's places, so they may lie apart.
    assert (np.linalg.norm(points - np.median(points, axis=1, keepdims=True), axis=2) < 0.05).mean() > 0.94


def test_first_names_are_not_called_by_another_sex_or_age():
    men = ["richard", "stephen", "sean", "scott", "greg", "alan", "darryl", "robert"]
    women = ["joan", "margaret", "julie", "suzanne", "sara", "helen", "laurie", "laura"]
    cities = ["hagerstown", "bloomington", "springfield", "wilmington", "trenton", "dayton", "albany", "denver"]
    vectors = Vectors([*men, *women, *cities], np.eye(3).repeat(8, 0))
    names = mentionvec.cluster(vectors=vectors, k=3).set_index("word")["name"]
    assert names["richard"].endswith("names")
    assert "names" not in names["denver"]


def test_a_name_is_neither_vague_nor_a_member_and_differs_from_the_others():
    groups = [["owl", "hawk", "eagle"], ["crow", "robin", "finch"], ["table", "pencil", "bucket"], ["tree", "bush"]]
    words = [word for group in groups for word in group]
    vectors = Vectors(words, np.eye(4).repeat(list(map(len, groups)), 0))
    names = mentionvec.cluster(vectors=vectors, k=4).set_index("word")["name"]
    assert names.nunique() == 4
    assert not names.str.contains("like").any()
    assert names["table"] not in ("items", "objects", "things")
    assert names["tree"] not in ("trees", "species")


def test_a_shared_head_noun_names_a_group():
    groups = [["Desk Lamps", "Floor Lamps", "Oil Lamps"], ["math teacher", "music teacher", "history teacher"]]
    vectors = Vectors([*groups[0], *groups[1]], np.eye(2).repeat(3, 0))
    assert set(mentionvec.cluster(vectors=vectors, k=2)["name"]) == {"lamps", "teachers"}


@pytest.mark.parametrize("count", [1000, 20_000])
def test_a_list_of_all_sorts_gets_groups_that_are_tight(count):
    numbers = np.random.default_rng(0)
    halves = np.sign(numbers.normal(size=(400, 1))) * numbers.normal(size=40) / 3
    kinds = numbers.normal(size=(400, 40)) + halves
    matrix = kinds[np.arange(count) % 400] + numbers.normal(size=(count, 40))
    table = mentionvec.cluster(vectors=Vectors(list(map(str, range(count))), matrix), names=False)
    assert table["cluster"].nunique() >= 24
    assert table["typicality"].mean() > 0.55


def test_the_commonest_words_make_dozens_of_groups(shared_data):
    glove = Vectors.load(shared_data / "vectors/glove.6B.50d.slice.txt.bz2")
    table = mentionvec.cluster(vectors=Vectors(glove.words[:20_000], glove.matrix[:20_000]), names=False)
    assert table["cluster"].nunique() >= 24


def test_a_page_holds_only_the_columns_that_are_asked_for(run, tmp_path):
    vectors = grouped(0.3, kinds=2, size=4)
    private = {"salary": "81500", "email": "ann@example.org", "patient": "P-7741", "notes": "on leave", "id": "EMP99"}
    columns = {name: [cell] * 8 for name, cell in (private | {"definition": "A worker.", "team": "Lifts"}).items()}
    Vectors(vectors.words, vectors.matrix, columns=columns).save("v.h5")
    for output in ("m.html", "m.svg"):
        run(f"map --vectors v.h5 --no-names --show team -o {output}")
        assert [cell for cell in private.values() if cell in (tmp_path / output).read_text()] == []
    page = (tmp_path / "m.html").read_text()
    assert ("A worker." in page, "Lifts" in page, "salary" in page) == (True, True, False)
    assert "did you mean 'team'" in run("map --vectors v.h5 --no-names --show teams -o m.html", status=1)[1]
