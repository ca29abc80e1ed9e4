"""Users' tables that are easily misread, each with its right result."""

import pandas as pd
import pytest

from mentionvec import InputError
from mentionvec.io.tables import read_cells
from mentionvec.io.word_lists import terms_of
from mentionvec.pipeline.datasets.detection import open_dataset
from mentionvec.pipeline.datasets.members import memberships, read_class_table
from mentionvec.pipeline.datasets.ratings import read_rating_table
from mentionvec.pipeline.datasets.reading import Reading
from mentionvec.pipeline.selection.definitions.readers import read_senses
from mentionvec.pipeline.selection.templates import read_templates
from tests.support import sheet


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


def test_other_tables_from_a_spreadsheet(tmp_path):
    rated = sheet(tmp_path / "a.xlsx", [["word", "size", "note"], ["fig", 2.5, "checked"], ["saw", 4]])
    assert read_rating_table(rated) == (["size"], {"fig": [2.5], "saw": [4]})
    assert list(read_senses(sheet(tmp_path / "b.xlsx", [["fig", "A fruit."]]), bool)) == [("fig", "A fruit.")]
    (tmp_path / "c.csv").write_text('Name;Template\nlist;"{words},\xa0[MASK]; etc."\n')
    assert read_templates(tmp_path / "c.csv") == {"list": "{words}, [MASK]; etc."}
