"""Readers of the publishers' files and of users' tables, and the making of splits."""

import csv
import io
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import InputError
from mentionvec.pipeline.datasets import jobs, members
from mentionvec.pipeline.datasets.classes import PARTS
from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.pipeline.datasets.ratings import Ratings, read_anew, read_glasgow, read_rating_table
from mentionvec.pipeline.datasets.splitting import in_domain, make_splits
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from tests.support import TINY_BERT, read_dataset

MEMBERS = {name: {f"{name}{number}" for number in range(size)} for name, size in (("a", 10), ("b", 30), ("c", 90))}
OUTSIDE = [f"x{number}" for number in range(200)]


def sides(dataset, name):
    """Each part's positives and negatives."""
    parts = dataset.classes[name].values()
    return [{dataset.words[word] for word in e.words[side]} for e in parts for side in (e.labels, ~e.labels)]


def written(tmp_path, text, name="table.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    return tmp_path / name


def test_splits_have_the_papers_proportions():
    dataset = make_splits(MEMBERS, 0, [*OUTSIDE, "A1", "b2"])
    assert list(map(len, sides(dataset, "a"))) == [6, 12, 2, 10, 2, 10]
    for name in MEMBERS:
        _, training, _, validation, _, test = sides(dataset, name)
        assert training <= {*OUTSIDE}
        assert not (validation | test) & {*OUTSIDE}
    assert dataset.members() == MEMBERS
    assert sides(dataset, "a") != sides(make_splits(MEMBERS, 1, OUTSIDE), "a")


@given(
    st.dictionaries(st.sampled_from("pqr"), st.sets(st.sampled_from(OUTSIDE[:40]), min_size=1), min_size=2),
    st.sampled_from([(), OUTSIDE]),
    st.sampled_from([None, 4]),
)
def test_no_word_is_in_two_parts_or_is_a_negative_of_its_class(listed, outside, cap):
    dataset = make_splits(listed, 0, outside, cap)
    for name, words in listed.items():
        parts = sides(dataset, name)
        assert not any(first & second for first, second in combinations(parts, 2))
        assert not words & set().union(*parts[1::2])
        assert len(dataset.members()[name]) == min(len(words), cap or 99)
        assert parts == sides(make_splits(dict(reversed(listed.items())), 0, outside[::-1], cap), name)


def test_in_domain_negatives_are_all_other_nouns_of_a_part():
    dataset = in_domain(make_splits(MEMBERS, 0, OUTSIDE), 0, {"a": {"B1", "stranger"}, "unknown": {"a1"}})
    assert set(dataset.words) == set().union(*MEMBERS.values())
    assert dataset.members() == MEMBERS | {"a": MEMBERS["a"] | {"b1"}}
    for part, size in zip(PARTS, (78, 26, 26), strict=True):
        (words,) = {tuple(parts[part].words) for parts in dataset.classes.values()}
        assert len(words) == size
    assert len(set().union(*sides(dataset, "a"))) == 130


def test_a_subsample_of_classes_keeps_them_whole_with_what_the_examples_show():
    dataset = make_splits(MEMBERS, 0, OUTSIDE)
    (drawn,) = dataset.some_classes(1, seed=0).classes
    kept = next(name for name in MEMBERS if name != drawn)
    small = dataset.some_classes(1, seed=0, keep=[kept])
    assert {name: sides(small, name) for name in small.classes} == {n: sides(dataset, n) for n in (drawn, kept)}
    assert "c7" in dataset.subsample(1, seed=0, keep=["c7"]).words


def test_a_subsample_of_ratings_is_independent_of_the_split():
    ratings = Ratings.split((["size"], {word: [1.0] for word in OUTSIDE}), seed=0)
    assert np.bincount(ratings.parts).tolist() == [128, 32, 40]
    assert set(ratings.subsample(50, seed=0).parts) == {0, 1, 2}


@pytest.mark.parametrize(
    "text",
    [
        'null,"fruit, ripe"\nice cream,04\nTRUE,04\n',
        "\ufeffword;class\r\nnull;fruit, ripe\r\n;\r\n ice cream ; 04;\r\nTRUE;04\r\nIce_Cream;04",
        "My nouns\n\nid\tCategory\tTerm\tnote\n1\tfruit, ripe\tnull\n2\t04\tice cream\tcold\n3\t04\tTRUE\n",
    ],
)
def test_a_class_table_as_people_save_it(tmp_path, text):
    assert members.read_class_table(written(tmp_path, text)) == {"fruit, ripe": {"null"}, "04": {"ice cream", "TRUE"}}


@given(
    st.lists(st.tuples(*[st.text('é7,"-/', min_size=1, max_size=4)] * 2), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("word", "class"), *rows])
    read = members.read_class_table(written(tmp_path_factory.getbasetemp(), text.getvalue()))
    assert {(word, name) for name, words in read.items() for word in words} == set(rows)


@pytest.mark.parametrize(
    ("format", "text", "cause"),
    [
        ("classes", "fig,fruit\nsaw\n", "line 2: expected the columns word, class"),
        ("classes", "fig,fruit\nsaw,tool,verb\n", "line 2: expected the columns word, class"),
        ("classes", "word,class\n", "a header, but no rows"),
        ("classes", "fig,fruit\n", "two or more classes"),
        ("pairs", "fig,date,high\n", "line 1: expected a number in column 3"),
        ("pairs", "fig;date;1,234\n", "--decimal"),
        ("ratings", "fig,3\nsaw,4\n", "line 1: expected a header"),
        ("ratings", "word,size\nfig,nan\n", "line 2: expected a number"),
        ("glasgow", "word,size\nfig,3\nsaw,4\n", "two header rows"),
        ("anew", "word,size\nfig,3\n", "a header with the columns Word, ValMn"),
        ("cslb", "\n", "empty"),
        ("morrow", "word,size\nfig,3\n", "not Morrow and Duffy's"),
        ("wordnet", "fig n 1 0\n", "line 1: not a synset"),
    ],
)
def test_a_bad_table_is_named(tmp_path, format, text, cause):
    with pytest.raises(InputError, match=f"table.csv.*{cause}"):
        jobs.read_source(format, [written(tmp_path, text)], seed=0)


def test_a_misspelt_class_is_named(tmp_path, caplog):
    read_dataset(written(tmp_path, "fig,fruit\ndate,fruit\npear,fruit\nplum,friut\n"))
    assert caplog.text.endswith("are skipped: friut\n")


def test_a_table_of_ratings_finds_its_words_by_the_header(tmp_path):
    assert read_rating_table(written(tmp_path, "Norms\nsize;Word;age\n1,5;fig;2\n")) == (
        ["size", "age"],
        {"fig": [1.5, 2]},
    )


def test_glasgow_leaves_out_tagged_senses_and_keeps_true(tmp_path):
    text = "Words,Length,AROU,,,VAL,,\r\n,,M,SD,N,M,SD,N\r\nbank (river),4,1,0,9,1,0,9\r\nTRUE,4,5.743,2,9,7.9,1,9\r\n"
    assert read_glasgow(written(tmp_path, text)) == (["AROU", "VAL"], {"true": [5.743, 7.9]})


def test_anew_averages_a_repeated_word_and_keeps_only_nouns(tmp_path):
    rows = [
        "Word Wdnum ValMn ValSD AroMn AroSD DomMn DomSD",
        "fig 1 2 0 3 0 4 0",
        "fig 2 4 0 5 0 6 0",
        "go 3 1 0 1 0 1 0",
    ]
    rated = read_anew(written(tmp_path, "\r\n".join(rows).replace(" ", "\t")))
    Ratings.split(rated, 0, nouns=["fig", "saw"]).save(tmp_path / "ratings.h5", [])
    ratings = jobs.load(tmp_path / "ratings.h5")
    assert (ratings.words, ratings.scales, ratings.values.tolist()) == (["fig"], ["VAL", "ARO", "DOM"], [[3, 4, 5]])


def test_pairs_take_comments_decimal_commas_and_one_spelling_a_word(tmp_path):
    pairs = jobs.read_source("pairs", [written(tmp_path, "# A set\nFig;date;7,5\nsaw;fig;-1\n")], seed=0)
    assert pairs.listed() == [("Fig", "date", 7.5), ("saw", "Fig", -1)]


def test_wordnet_counts_lemmas_in_hexadecimal(tmp_path):
    lemmas = " ".join(f"Fig_{number} 0" for number in range(16))
    path = written(
        tmp_path, f"  1 This software\n001 13 n 10 {lemmas} 000 | a fruit\n002 20 n 01 fig_0 0 000 | a tree\n"
    )
    assert members.read_wordnet(path) == {"food": {f"fig_{number}" for number in range(16)}, "plant": {"fig_0"}}


def test_outside_nouns_are_whole_words_of_the_model():
    assert Checkpoint.resolve(TINY_BERT).whole_words(["banana", "okapi", "ice_cream", "ǂǂ"]) == {"banana"}


def test_a_bare_path_is_a_table_or_a_folder_of_splits():
    assert [DatasetSource.of(path).format for path in ("mine.CSV", "mine/v1.2")] == ["classes", "splits"]


def published(shared_data, name):
    return read_dataset(shared_data / "properties/li2021" / name)


def read(shared_data, format, path, **options):
    return jobs.read_source(format, [shared_data / name for name in DatasetSource(path, format).files], 0, **options)


def test_xmcraes_matrix_gives_the_published_test_part(shared_data):
    ours, theirs = read(shared_data, "xmcrae", "properties/xmcrae"), published(shared_data, "x-macre")
    assert ours.members() == theirs.members()
    assert all(sides(ours, name)[4:] == sides(theirs, name)[4:] for name in theirs.classes)


@pytest.mark.parametrize(
    ("format", "path", "more"),
    [
        ("cslb", "properties/cslb/norms.dat", set()),
        ("morrow", "properties/morrow/Morrow-AppendixA.xls", set()),
        ("wordnet", "wordnet/data.noun.gz", {"motive"}),
    ],
)
def test_the_publishers_files_give_the_papers_classes(shared_data, format, path, more):
    ours, theirs = members.READERS[format](shared_data / path), published(shared_data, format).members()
    assert ours.keys() == theirs.keys() | more
    # The split files respell a word of CSLB, and have a few that WordNet 3.0 lacks.
    assert sum(len(words & ours[name]) for name, words in theirs.items()) > 0.995 * sum(map(len, theirs.values()))


@pytest.mark.parametrize(
    ("format", "path", "count"),
    [
        ("simlex", "similarity/simlex999/SimLex-999.txt", 666),
        ("semeval", "similarity/semeval17", 500),
        ("pairs", "similarity/wordsim353/wordsim_similarity_goldstandard.txt", 203),
    ],
)
def test_the_similarity_sets(shared_data, format, path, count):
    assert len(read(shared_data, format, path).scores) == count
