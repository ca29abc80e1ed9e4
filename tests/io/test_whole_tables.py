"""No row, column or meaning of a user's table is lost, and no role is guessed."""

import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mentionvec
from mentionvec import InputError, Vectors
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.word_lists import columns_of, listed_terms, terms_of, without_styling
from mentionvec.pipeline.datasets.detection import open_dataset
from mentionvec.tools.examples import Examples


@pytest.fixture
def saved(saved):
    return lambda text: saved(text.replace(" / ", "\n"))


def vectors_for(words):
    terms = terms_of(words)
    matrix = np.random.default_rng(0).standard_normal((len(terms), 6), np.float32)
    return Vectors(
        [term.name for term in terms], matrix, columns=columns_of(terms), listing=Listing.if_repeating(terms)
    )


HEADERS = st.sampled_from(["sales2023", "0", "7", "note", "d1", "word (yours)", "label", "=x", "name", "word 2"])
CELLS = st.sampled_from(["", "900", "007", "1.50", "NA", "=1+1", "a, b; c", 'say "x"', "2024-03-01", "a  b", "é|"])
WORDS = st.sampled_from(["owl", "Owl", "saw", "sea bass", "null", "12", "a,b"])


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx", ".parquet", ".h5", ".npz"])
@settings(max_examples=25)
@given(st.lists(HEADERS, max_size=4), st.data())
def test_any_list_survives_each_format(tmp_path_factory, ending, headers, data):
    rows = data.draw(st.lists(st.tuples(WORDS, *[CELLS] * len(headers)), min_size=2, max_size=6))
    vectors = vectors_for(pd.DataFrame(rows, columns=["word", *headers]))
    path = tmp_path_factory.getbasetemp() / f"vectors{ending}"
    vectors.save(path)
    back = Vectors.load(path)
    assert back.words == vectors.words
    np.testing.assert_allclose(back.matrix, vectors.matrix, rtol=1e-6)
    table = mentionvec.label({vectors.words[0]: "c1"}, vectors=back)
    own = table.iloc[:, len(table.columns) - len(headers) :]
    assert list(zip(table["word"], *own.to_numpy().T, strict=True)) == rows


@pytest.mark.parametrize("dimensions", ["0,1,2", "0.0,1.0,2.0", "V1,V2,V3", "d0,d1,d5"])
def test_only_a_series_of_columns_is_the_vector(saved, dimensions):
    vectors = Vectors.load(saved(f"term,sales2023,{dimensions},2024 / owl,900,1,2,3,4 / saw,8,5,6,7,8"))
    assert (vectors["owl"].tolist(), list(vectors.columns)) == ([1, 2, 3], ["sales2023", "2024"])


def test_every_tool_gives_each_row_and_column_back(saved, tmp_path):
    path = saved("sku,word,note,note, / 001,apple,a,b, / 002,saw,,, / 003,Apple,c,d,")
    tree = tmp_path / "tree.txt"
    tree.write_text("tool > saw\ntool > axe\n")
    vectors = vectors_for(path)
    expected = [["apple", "001", "a", "b"], ["Apple", "003", "c", "d"]]
    for table in (
        mentionvec.cluster(vectors=vectors, k=2, names=False),
        mentionvec.expand(["saw"], vectors=vectors),
        mentionvec.map(vectors=vectors, names=False),
        mentionvec.match(path, ["fig"], vectors=vectors).rename(columns={"left": "word"}),
        mentionvec.place(tree, path, vectors=vectors, n=1).rename(columns={"term": "word"}),
    ):
        assert table[table["word"] != "saw"][["word", "sku", "note", "note (2)"]].to_numpy().tolist() == expected


def test_shuffling_changes_no_label_cluster_or_neighbour():
    numbers = np.random.default_rng(0)
    words = [f"w{number}" for number in range(5000)]
    matrix = numbers.standard_normal((20, 16))[np.arange(5000) % 20] + 1.5 * numbers.standard_normal((5000, 16))
    examples = {word: f"c{number % 20}" for number, word in enumerate(words[:60])}

    def results(order):
        vectors = Vectors([words[row] for row in order], matrix[order])
        labels = mentionvec.label(examples, vectors=vectors)
        assert labels["word"].tolist() == vectors.words
        return (
            labels.sort_values("word", ignore_index=True),
            mentionvec.cluster(vectors=vectors, k=20, names=False),
            mentionvec.expand(words[:1], vectors=vectors),
            mentionvec.neighbours(words[:50], vectors)[["query", "word"]],
        )

    for first, second in zip(results(np.arange(5000)), results(numbers.permutation(5000)), strict=True):
        pd.testing.assert_frame_equal(first, second)


def labels_of(given):
    examples = Examples.of(given)
    return {
        term.word: "+".join(np.array(examples.labels)[own])
        for term, own in zip(examples.terms, examples.members, strict=True)
    }


@pytest.mark.parametrize(
    "text",
    [
        "word,label,category / owl,bird,noun / emu,bird,noun / saw,tool,noun",
        "word,kind,checked / owl,bird,x / emu,bird, / saw,tool,x",
        "Category,Name / bird,owl / bird,emu / tool,saw",
        "keyword,category / owl,bird / emu,bird / saw,tool",
        "text,label / owl,bird / emu,Bird. / saw,tool",
        "Class,Wort / bird,owl / bird,emu / tool,saw",
        "word,Sorte / owl,bird / emu,bird / saw,tool",
        "word,label,confidence,category / owl,bird,1,a / emu,bird,1,b / saw,tool,1,b / ink,(none),1,a",
    ],
)
def test_examples_under_any_plain_header(saved, text):
    assert labels_of(saved(text)) == {"owl": "bird", "emu": "bird", "saw": "tool"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word,label,category / owl,bird,a / saw,tool,b", "'label' and 'category' could each be the class"),
        ("word,family,done / owl,bird,x / emu,bird, / saw,tool,x", "could be in 'family', or be marked under 'done'"),
        ("bird,owl / bird,emu / tool,saw / tool,axe", "first column looks like the labels"),
        ("Wort,Art / owl,bird / emu,bird / saw,tool / axe,tool", "could be a header"),
        ("word,word,label / owl,Eule,bird / saw,Säge,tool", "rename all but one"),
    ],
)
def test_examples_that_read_in_two_ways_are_refused(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        Examples.of(saved(text))


def test_a_list_of_labels_is_several_labels(tmp_path):
    frame = pd.DataFrame({"word": ["saw", "axe"], "label": [["tool"], ["tool", "weapon"]]})
    frame.to_csv(tmp_path / "e.csv")
    assert labels_of(frame) == labels_of(tmp_path / "e.csv") == {"saw": "tool", "axe": "tool+weapon"}


def test_names_may_have_commas(saved):
    assert Examples.of(saved("Tools / Food, Drink & Tobacco / Birds")).labels == [
        "Tools",
        "Food, Drink & Tobacco",
        "Birds",
    ]


def test_an_example_is_the_sense_with_its_definition():
    senses = pd.DataFrame({"word": ["bass", "bass", "cod"], "definition": ["A fish.", "A low guitar.", ""]})
    examples = pd.DataFrame({"word": ["bass", "cod"], "definition": ["a low guitar", ""], "label": ["music", "fish"]})
    table = mentionvec.label(examples, vectors=vectors_for(senses))
    assert table["is_example"].tolist() == [False, True, True]


def dataset(path, format=None):
    return open_dataset(path, format, 0, None, path.parent, path.parent)


def test_scores_come_from_the_column_that_holds_them(saved):
    pairs = dataset(saved("word1,word2,similarity,mean_RT / owl,emu,7.5,612 / owl,saw,NA,700 / saw,axe,6,655"))
    assert pairs.scores.tolist() == [7.5, 6]
    ratings = dataset(saved('word,pos,rating / axe,n,"1,200.5" / emu,n, / owl,n,"3,400" / saw,n,2'))
    assert dict(zip(ratings.words, ratings.values[:, 0], strict=True)) == {"axe": 1200.5, "owl": 3400, "saw": 2}
    assert dataset(saved("word,rating / axe,1 / emu,7 / owl,3")).scales == ["rating"]


@pytest.mark.parametrize(
    "text",
    [
        "word1,word2,mean_RT,errors made / owl,emu,612,1 / saw,axe,655,2",
        "word,associate,rating / owl,night,1.5 / saw,wood,2.5 / axe,tree,3.5",
        "word,category,rating / owl,bird,1.5 / saw,tool,2.5",
        "owl,1 / saw,2 / axe,2",
    ],
)
def test_a_dataset_that_reads_in_two_ways_is_refused(saved, text):
    with pytest.raises(InputError, match=r"--column|--format"):
        dataset(saved(text))


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Start here"
    book.active.append(["These are the words that we collected in the spring."])
    sheet = book.create_sheet("Data")
    sheet.append(["label", "word", "definition", "id", "added"])
    sheet.append(["bird", "owl", "#N/A", 7, datetime.date(2024, 3, 1)])
    sheet.append([None, "emu", "A runner.", 8])
    sheet.merge_cells("A2:A3")
    sheet["D2"].number_format = "00000"
    sheet["Z1048576"].font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "b.xlsx")
    assert labels_of(tmp_path / "b.xlsx") == {"owl": "bird", "emu": "bird"}
    owl, _ = listed_terms(tmp_path / "b.xlsx")
    assert (owl.definition, owl.name, owl.columns["added"]) == ("", "00007", "2024-03-01")
    book.create_sheet("More").append(["word", "label"])
    book.save(tmp_path / "b.xlsx")
    with pytest.raises(InputError, match="'Data' and 'More' could each hold the table"):
        listed_terms(tmp_path / "b.xlsx")


def test_capitals_are_styling_by_the_majority():
    assert without_styling(["Owl", "Saw", "iPad", "3D Printer"]) == ["owl", "saw", "ipad", "3d printer"]
    assert without_styling(["owl", "Turkey"]) == ["owl", "Turkey"]
