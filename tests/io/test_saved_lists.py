"""Encodings, comments, counts and totals, as other programs put them in a word list."""

import pandas as pd
import pytest

from mentionvec import InputError
from mentionvec.io.word_lists import listed_terms, read_word_list, terms_of, without_styling
from mentionvec.pipeline.datasets.ratings import read_rating_table
from tests.support import sheet


def lines(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("polish.txt", "żółw / łódź / książka / świeca / gęś / źrebię"),
        ("turkish.txt", "kaşık / ağaç / çiğdem / ışık / şeftali / yoğurt"),
        ("hash.csv", "revenue / # of employees / profit"),
        ("counts.txt", "dog / cat / horse / hammer"),
    ],
)
def test_reported_lists(reported, name, words):
    assert read_word_list(reported(name)) == words.split(" / ")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "řeka / čaj / kůň / šťáva / příbor / žába"),
        ("cp1251", "кошка / собака / молоток / яблоко"),
        ("cp1253", "σκύλος / γάτα / σφυρί / μήλο"),
        ("cp1257", "ąžuolas / šuo / katė / žirgas"),
        ("cp932", "りんご / 自動車 / 電話 / コンピュータ / 学校 / 会社員"),
        ("gbk", "苹果 / 香蕉 / 锤子 / 猫头鹰"),
        ("mac_roman", "crème brûlée / pâté / château / forêt"),
        ("cp1252", "Säge / Löffel / Straße / Tür"),
    ],
)
def test_a_code_page_is_read_and_named(saved, caplog, encoding, words):
    assert read_word_list(saved(lines(words).encode(encoding))) == words.split(" / ")
    assert caplog.text.count("read as") == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# exported in May / term;unit / # units sold;pieces / margin;%", ["# units sold", "margin"]),
        ("term\tteam / # open tickets\tsupport / backlog\tsupport", ["# open tickets", "backlog"]),
        ("term / beds / # admissions / wards", ["beds", "# admissions", "wards"]),
        ("# of beds / wards / # of nurses", ["# of beds", "wards", "# of nurses"]),
        ("# of rows,term / 3,beds / 4,wards", ["beds", "wards"]),
        ("term,unit / # money / revenue,EUR / # people / staff,FTE", ["revenue", "staff"]),
        ("# birds / owl / # tools / saw", ["owl", "saw"]),
        ("``` / word / owl / saw / ```", ["owl", "saw"]),
    ],
)
def test_a_row_may_start_like_a_comment(saved, text, words):
    assert read_word_list(saved(lines(text))) == words


def test_a_sheets_row_may_start_like_a_comment(tmp_path):
    rows = [["# as of May"], ["term", "unit"], ["# visits", "a day"], ["cost", "EUR"]]
    assert read_word_list(sheet(tmp_path / "a.xlsx", rows)) == ["# visits", "cost"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the 9000 / Paris 80 / owl 80 / 1984 2", ["the", "Paris", "owl", "1984"]),
        ("3 / oak 70 word / elm 9 word / ash 2 word", ["oak", "elm", "ash"]),
        ("     41 valve /      12 check valve /       3 pump", ["valve", "check valve", "pump"]),
        ("word count / oak 2 / Elm 90", ["oak", "Elm"]),
        (" / ".join(f"Gene{letter} {90 - at}" for at, letter in enumerate("abcdefghij")), None),
        ("Boeing 747 / Airbus 320 / Apollo 11", ["Boeing 747", "Airbus 320", "Apollo 11"]),
        ("owl / route 66 / saw", ["owl", "route 66", "saw"]),
        ("chromosome 21 / chromosome 7", ["chromosome 21", "chromosome 7"]),
        ("word / caspase 9 / interleukin 6", ["caspase 9", "interleukin 6"]),
    ],
)
def test_a_count_is_no_part_of_a_word(saved, text, words):
    assert read_word_list(saved(lines(text))) == (words or [f"Gene{letter}" for letter in "abcdefghij"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("caspase 3 / interleukin 6 / chromosome 21", "could be a count or a part of the term"),
        ("1 owl / 2 saw / 3 fig", "could be a count or a part of the term"),
        ("beds / # admissions / wards", "line 2: '# admissions' could be a term or a comment"),
        ("owl / " + "very " * 2001, "has over 10,000 characters"),
    ],
)
def test_what_reads_in_two_ways_is_asked(saved, text, cause):
    with pytest.raises(InputError, match=f"file.csv.*{cause}"):
        read_word_list(saved(lines(text)))


@pytest.mark.parametrize(
    "text",
    [
        "word,count / owl,3 / saw,4 / Total,7",
        "owl\t3 / saw\t4 / TOTAL\t7",
        'product,sales / owl,"$1,200" / saw,$900 / Grand Total,"$2,100"',
        "term;Anteil / owl;0,25 / saw;0,75 / Gesamtergebnis;1",
        "word,price,sold / owl,2.5,10 / saw,3.5,30 / Sum:,,40 / Average,3,20",
        "id,word,count / 1,owl,3 / 2,saw,4 / ,Total,7",
    ],
)
def test_a_row_of_totals_is_skipped_and_said(saved, caplog, text):
    assert read_word_list(saved(lines(text))) == ["owl", "saw"]
    assert "sums up the rows above" in caplog.text


def test_totals_in_a_pivot_table_and_among_ratings(saved):
    sales = pd.DataFrame({"word": ["owl", "saw", "owl"], "sold": [1, 2, 4]})
    assert [term.word for term in terms_of(sales.pivot_table("sold", "word", aggfunc="sum", margins=True))] == [
        "owl",
        "saw",
    ]
    assert list(read_rating_table(saved("word,size\nfig,1\nsaw,2\nTotal,3\n"))[1]) == ["fig", "saw"]


@pytest.mark.parametrize("text", ["word,count / owl,3 / saw,4 / total,2", "owl / saw / total"])
def test_total_is_a_word_too(saved, text):
    assert [term.word for term in listed_terms(saved(lines(text)))] == ["owl", "saw", "total"]


def test_acronyms_keep_their_capitals_where_the_rest_are_styling():
    assert without_styling(["WHO", "Vaccine", "AIDS", "Vitamin A", "US Dollar"]) == [
        "WHO",
        "vaccine",
        "AIDS",
        "vitamin A",
        "US dollar",
    ]
    assert without_styling(["LED", "RAM", "SSD", "CPU"]) == ["LED", "RAM", "SSD", "CPU"]
    assert without_styling(["OWL", "HAMMER", "SEA BASS"]) == ["owl", "hammer", "sea bass"]
