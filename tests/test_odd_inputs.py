"""Tables, vector files and text that are easily misread, each with its right result."""

import json

import pandas as pd
import pytest

from mentionvec import InputError, Vectors
from mentionvec.corpus.sentences import wiki_page
from mentionvec.corpus.wikitext import wikitext_paragraphs
from mentionvec.datasets.finding import open_dataset
from mentionvec.datasets.members import memberships, read_class_table
from mentionvec.datasets.ratings import read_rating_table
from mentionvec.datasets.reading import Reading
from mentionvec.io.tables import read_cells
from mentionvec.io.word_lists import terms_of
from mentionvec.selection.definitions.sentences import definition_sentences
from mentionvec.selection.generics import generic_sentences
from tests.test_dictionaries import look_up


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "Word 1,Word 2,Mean,SD\nowl,hawk,7.8,1.1\nowl,saw,0.5,0.3\n",
        "Word 1,Word 2,Human SD,Human (mean)\nowl,hawk,1.1,7.8\nowl,saw,0.3,0.5\n",
        "Word 1,Word 2,Mean\nowl,hawk,7.8\nowl,saw,0.5\n",
        "owl hawk 7.8\nowl saw 0.5\n",
        ",word1,word2,similarity\n0,owl,hawk,7.8\n1,owl,saw,0.5\n",
    ],
)
def test_pairs_are_scored_against_their_mean(saved, tmp_path, text):
    pairs = open_dataset(saved(text), None, 0, None, tmp_path, tmp_path)
    assert pairs.listed() == [("owl", "hawk", pytest.approx(7.8)), ("owl", "saw", 0.5)]


@pytest.mark.parametrize("text", ["word,edible\nfig,1\nsaw,0\n", "word,class,label\nfig,edible,1\nsaw,edible,0\n"])
def test_zeros_are_a_classs_negatives(saved, text):
    assert memberships(read_cells(saved(text))) == ({"edible": {"fig"}}, {"edible": {"saw"}})


def test_an_index_a_margin_and_rows_without_a_word_change_nothing(saved, tmp_path, caplog):
    table, expected = (
        pd.DataFrame({"category": ["bird", "tool"], "word": ["owl", "saw"]}),
        {"bird": {"owl"}, "tool": {"saw"}},
    )
    table.to_excel(tmp_path / "b2.xlsx", startrow=1, startcol=1, index=False)
    for path in (saved(table.to_csv()), tmp_path / "b2.xlsx", saved(table.to_csv() + "2,tool,\n", "gap.csv")):
        assert read_class_table(path) == expected
        assert [term.word for term in terms_of(path)] == ["owl", "saw"]
    assert "skipped 1 rows" in caplog.text


def test_three_decimals_after_a_comma_need_other_values_or_the_option(saved):
    assert read_rating_table(saved("word;size\nowl;4,366\nfig;0,125\n")) == read_rating_table(
        saved("word,size\nowl,4.366\nfig,0.125\n")
    )
    with pytest.raises(InputError, match="--decimal"):
        read_rating_table(saved("word;size\nowl;4,366\n"))
    assert read_rating_table(saved("word;size\nowl;4,366\n"), Reading(decimal=",")) == read_rating_table(
        saved("word,size\nowl,4.366\n")
    )


def test_a_list_with_counts_and_one_with_names(saved):
    assert [t.word for t in terms_of(saved("time\t900\nyear\t800\nword\t700\nowl\t3\n"))] == [
        "time",
        "year",
        "word",
        "owl",
    ]
    assert [term.name for term in terms_of(saved("Turkey\nturkey\n"), keep_case=True)] == ["Turkey", "turkey"]


@pytest.mark.parametrize(
    "text", ['word,definition\nowl,"A bird, of prey."\n', "word\tDescription\nowl\tA bird, of prey.\n"]
)
def test_definitions_in_any_table(saved, text):
    assert look_up(definition_sentences, [saved(text)], "owl", "word") == ["owl is a bird, of prey."]


def test_a_nested_sense_keeps_its_own_words(saved):
    senses = [{"glosses": ["A group of people:", "Musicians who play together."]}]
    path = saved(json.dumps({"word": "band", "pos": "noun", "lang_code": "en", "senses": senses}), "kaikki.jsonl")
    assert "usicians who play together" in look_up(definition_sentences, [path], "band")[0]


def test_generics_under_the_header_of_their_public_copy(saved):
    header = "source,term,quantifier_frequency,quantifier_number,generic_sentence,score"
    path = saved(f"{header}\nARC,owl,,,Owls hunt small animals at night.,0.9\n")
    assert look_up(generic_sentences, [path], "owl") == ["Owls hunt small animals at night."]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"2 2\na\x0cb 1.5 2\nc\x1cd 3 4\n", ["a\x0cb", "c\x1cd"]),
        (b"4 2\na 1.5 2\n 5 5\n  6 6\nb 3 4\n", ["a", "b"]),
        (b"2 2\ncaf\xc3 1.5 2\nb 3 4\n", ["caf\ufffd", "b"]),
        (b"owl 1.5 2\nroute 66 3.0 4.0\n", ["owl", "route 66"]),
    ],
)
def test_odd_words_in_a_vector_file(saved, data, words):
    vectors = Vectors.load(saved(data, "v.txt"))
    assert [vectors[word].tolist() for word in words] == [[1.5, 2], [3, 4]]


@pytest.mark.parametrize(
    ("data", "tool"), [(b"\x80\x04\x95gensim.models", "gensim"), (b"\xba\x16O/\x0c\0\0\0", "fastText")]
)
def test_another_tools_own_file_is_recognised(saved, data, tool):
    with pytest.raises(InputError, match=tool):
        Vectors.load(saved(data, "v.bin"))


@pytest.mark.parametrize(
    ("wikitext", "sentences"),
    [
        ("The ''Odyssey'''s hero sails home.", ["The Odyssey's hero sails home."]),
        ("The '''Odyssey''''s hero is ''a '''bold''' man''.", ["The Odyssey's hero is a bold man."]),
        ("The ''Times''' editor left.", ["The Times' editor left."]),
        ("It weighs 3.6×10<sup>8</sup> tonnes.", ["It weighs 3.6×10⁸ tonnes."]),
        ("The 4<sup>th</sup> has 10<sup>&minus;3</sup> m<sup>2</sup>.", ["The 4th has 10⁻³ m²."]),
        ("It is e<sup>x</sup> long. It is red.", ["It is red."]),
        (
            "Oranges are rich in vitamin C. Lemons have more acid.",
            ["Oranges are rich in vitamin C.", "Lemons have more acid."],
        ),
        ("It fell to 5 °C. Snow came.", ["It fell to 5 °C.", "Snow came."]),
        ("John F. Kennedy met J. Smith.", ["John F. Kennedy met J. Smith."]),
        ("''What Is Life?'' is a book about cells.", ["What Is Life? is a book about cells."]),
        ("It has the approx. size of a hen.", ["It has the approx. size of a hen."]),
        ("It is approx. 4 m long. It is red.", ["It is approx. 4 m long.", "It is red."]),
    ],
)
def test_apostrophes_superscripts_and_full_stops(wikitext, sentences):
    assert wiki_page("Title", *wikitext_paragraphs(wikitext)).sentences == sentences


@pytest.mark.parametrize("cell", ["NaN", "", "n/a", "#DIV/0!"])
@pytest.mark.parametrize("header", ["word,0,1\n", "word,x,y\n"])
def test_a_bad_cell_takes_no_dimension_from_a_table_of_vectors(saved, header, cell):
    with pytest.raises(InputError, match=r"v\.csv.*owl"):
        Vectors.load(saved(f"{header}owl,{cell},2\nfig,3,4\nsaw,5,6\n", "v.csv"))


def test_between_tabs_a_cell_may_have_several_lines_and_a_quote_may_stray(saved):
    text = 'word\tdefinition\nowl\t"A bird\nof prey"\nfig\t"A fruit\nsaw\tA tool"\n'
    assert [row.cells[1] for row in read_cells(saved(text, "t.tsv"))][1:] == ["A bird of prey", '"A fruit', 'A tool"']


def test_a_word_list_in_parquet(tmp_path):
    pd.DataFrame({"word": ["owl", "null"], "definition": ["A bird", None]}).to_parquet(tmp_path / "w.parquet")
    assert [(t.word, t.definition) for t in terms_of(tmp_path / "w.parquet")] == [("owl", "A bird"), ("null", "")]
