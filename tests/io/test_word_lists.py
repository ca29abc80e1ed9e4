"""Word lists and tables, as people really save them."""

import datetime
import unicodedata

import pandas as pd
import pytest

from mentionvec import InputError
from mentionvec.io.tables import read_cells
from mentionvec.io.word_lists import read_word_list, terms_of
from mentionvec.pipeline.datasets.members import read_class_table
from mentionvec.pipeline.datasets.pairs import read_pair_table
from tests.support import sheet

WORDS = ["café", "null", "NA", "TRUE", "ice cream", "1,2-dichloroethane", "word"]
CLEAN = "".join(f"{word}\n" for word in WORDS)


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("\n", " \xa0\r ").encode(),
        CLEAN.replace("\n", ";;\n").encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        f"{CLEAN}Ice_Cream\nCAFÉ\n".encode(),
        f"Word\n{CLEAN}".encode(),
        f"My favourite nouns\n\nword\n{CLEAN}".encode(),
        ("id;Term;note\n" + "".join(f"{n};{word};x\n" for n, word in enumerate(WORDS))).encode(),
    ],
    ids=range(13),
)
def test_a_word_list(tmp_path, data):
    (tmp_path / "words.txt").write_bytes(data)
    assert [term.word for term in terms_of(tmp_path / "words.txt")] == WORDS


def test_spreadsheets(tmp_path):
    cells = [[True if word == "TRUE" else word] for word in WORDS]
    assert read_word_list(sheet(tmp_path / "a.xlsx", [["Word"], *cells, [None], [747]])) == [*WORDS, "747"]
    rows = [["My data"], ["Class", "Word"], ['5" nail', "null"], ["a, b", "fig"]]
    assert read_class_table(sheet(tmp_path / "b.xlsx", rows)) == {'5" nail': {"null"}, "a, b": {"fig"}}
    assert read_pair_table(sheet(tmp_path / "c.xlsx", [["fig", "saw", 0.125]])).listed() == [("fig", "saw", 0.125)]
    with pytest.raises(InputError, match=r"d\.xlsx, row 2: .*date"):
        read_word_list(sheet(tmp_path / "d.xlsx", [["fig"], [datetime.date(2001, 3, 1)]]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"fig,fruit\nsaw,tool\n", "line 1: expected one word"),
        (b"fig, plum, saw", "line 1: expected one word"),
        (b"fig\nsaw\ttool\n", "line 2: expected one word"),
        pytest.param("café\n".encode() * 50_000 + "née\n".encode("cp1252"), "line 50001: not UTF-8", id="mixed"),
        (b"PK\x03\x04 cut short", "neither text nor a spreadsheet"),
        (b'id,word\n1,"fig\nsecond line",x\n', "line 2: expected the columns id, word"),
        (b"# only a comment\n", "no words"),
    ],
)
def test_an_ambiguous_word_list_is_refused(tmp_path, data, cause):
    (tmp_path / "words.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"words\.txt.*{cause}"):
        read_word_list(tmp_path / "words.txt")


@pytest.mark.parametrize("lines", [0, 10, 45_000, 55_000, 120_000])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_anywhere(tmp_path, lines, encoding):
    (tmp_path / "words.txt").write_text("pear\n" * lines + "café\nfig\n", encoding)
    assert read_word_list(tmp_path / "words.txt")[-2:] == ["café", "fig"]


def test_a_list_with_counts_and_one_with_names(saved):
    assert [t.word for t in terms_of(saved("time\t900\nyear\t800\nword\t700\nowl\t3\n"))] == [
        "time",
        "year",
        "word",
        "owl",
    ]
    assert [term.name for term in terms_of(saved("Turkey\nturkey\n"), keep_case=True)] == ["Turkey", "turkey"]


def test_between_tabs_a_cell_may_have_several_lines_and_a_quote_may_stray(saved):
    text = 'word\tdefinition\nowl\t"A bird\nof prey"\nfig\t"A fruit\nsaw\tA tool"\n'
    assert [row.cells[1] for row in read_cells(saved(text, "t.tsv"))][1:] == ["A bird of prey", '"A fruit', 'A tool"']


def test_between_tabs_two_stray_quotes_swallow_no_rows(saved):
    text = 'word\tdefinition\n"owl\tA bird\nfig\tA fruit\nnail 5"\tA pin\n'
    assert [row.cells[0] for row in read_cells(saved(text, "t.tsv"))] == ["word", '"owl', "fig", 'nail 5"']


def test_a_word_list_in_parquet(tmp_path):
    pd.DataFrame({"word": ["owl", "null"], "definition": ["A bird", None]}).to_parquet(tmp_path / "w.parquet")
    assert [(t.word, t.definition) for t in terms_of(tmp_path / "w.parquet")] == [("owl", "A bird"), ("null", "")]
