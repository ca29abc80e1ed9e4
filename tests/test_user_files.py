"""Files as people really save them."""

import datetime
import unicodedata

import openpyxl
import pytest

from mentionvec import InputError
from mentionvec.corpus.reader import read_corpus
from mentionvec.datasets.members import read_class_table
from mentionvec.datasets.pairs import read_pair_table
from mentionvec.datasets.ratings import read_rating_table
from mentionvec.io.word_lists import distinct_words, read_word_list
from mentionvec.selection.definitions.readers import read_senses
from mentionvec.selection.templates import read_templates

WORDS = ["café", "null", "NA", "TRUE", "ice cream", "1,2-dichloroethane", "word"]
CLEAN = "".join(f"{word}\n" for word in WORDS)


def sheet(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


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
    assert distinct_words(read_word_list(tmp_path / "words.txt")) == WORDS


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
        ("café\n".encode() + "née\n".encode("cp1252"), "line 1: .*mixed"),
        ("fig\nяблоко\n".encode("cp1251"), "line 2: not UTF-8 or Windows-1252"),
        (b"PK\x03\x04 cut short", "neither text nor a spreadsheet"),
        (b'id,word\n1,"fig\nsecond line",x\n', "line 2: expected the columns id, word"),
        (b"# only a comment\n", "no words"),
    ],
)
def test_an_ambiguous_word_list_is_refused(tmp_path, data, cause):
    (tmp_path / "words.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"words\.txt.*{cause}"):
        read_word_list(tmp_path / "words.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("frame", ["{}\r\n", '{{"id": 1, "text": "{}"}}\r\n'])
def test_a_corpus(tmp_path, frame, encoding):
    text = "The café isn’t open. It sells tea."
    saved = text if encoding == "cp1252" else unicodedata.normalize("NFD", text)
    (tmp_path / "corpus").write_bytes(frame.format(saved).encode(encoding))
    ((page,),) = read_corpus([tmp_path / "corpus"])
    assert page.sentences == ["The café isn’t open.", "It sells tea."]


def test_a_json_array_is_not_taken_for_prose(tmp_path):
    (tmp_path / "corpus.json").write_text('[\n {"text": "An owl ate it."}\n]')
    with pytest.raises(InputError, match="none of the corpus formats"):
        list(read_corpus([tmp_path / "corpus.json"]))


def test_other_tables_from_a_spreadsheet(tmp_path):
    rated = sheet(tmp_path / "a.xlsx", [["word", "size", "note"], ["fig", 2.5, "checked"], ["saw", 4]])
    assert read_rating_table(rated) == (["size"], {"fig": [2.5], "saw": [4]})
    assert list(read_senses(sheet(tmp_path / "b.xlsx", [["fig", "A fruit."]]), bool)) == [("fig", "A fruit.")]
    (tmp_path / "c.csv").write_text('Name;Template\nlist;"{words},\xa0[MASK]; etc."\n')
    assert read_templates(tmp_path / "c.csv") == {"list": "{words}, [MASK]; etc."}


@pytest.mark.parametrize("lines", [0, 10, 45_000, 55_000, 120_000])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_anywhere(tmp_path, lines, encoding):
    (tmp_path / "words.txt").write_text("pear\n" * lines + "café\nfig\n", encoding)
    assert read_word_list(tmp_path / "words.txt")[-2:] == ["café", "fig"]
