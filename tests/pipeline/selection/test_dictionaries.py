"""The files behind DEF and GENERIC."""

import bz2
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import InputError
from mentionvec.pipeline.selection.definitions.glosses import clean_gloss, defining_sentence
from mentionvec.pipeline.selection.definitions.sentences import definition_sentences
from mentionvec.pipeline.selection.generics import generic_sentences
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.tokens import tokens_of
from mentionvec.pipeline.selection.vocabulary import Vocabulary
from tests.support import dump_xml, page_xml


def look_up(source, paths, *words):
    lists = source(paths, Vocabulary.of(words), SelectionSettings())
    return [sentence for word in sorted(lists) for sentence in lists[word]]


def saved(path, data):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return [path]


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("(countable, botany (rare)) (dated) A fruit (sweet)", "a fruit (sweet)."),
        ("A fruit. [from 13th c.]", "a fruit."),
        ("A fruit. It is sweet. 1.", "a fruit."),
        ("A [[tree]]'s '''soft''' [[fruit#Noun|fruits]].<ref>Book</ref><!-- check -->", "a tree's soft fruits."),
        (
            "{{lb|en|botany}} A {{l|en|fruit}} of {{taxlink|Ficus|genus}} {{gloss|a tree}}.",
            "a fruit of Ficus (a tree).",
        ),
        ("Water, H<sub>2</sub>O &amp; salt (<math>x</math>).", "water, H2O & salt."),
        ("A fruit, as follows:", "a fruit."),
        ("Agent noun of fig; one who figs.", "one who figs."),
        ("A common name for several soft fruits.", "a common name for several soft fruits."),
        ("A form of fruit.", "a form of fruit."),
        ("Asian fruit.", "Asian fruit."),
        ("New York fruit.", "New York fruit."),
        ("DNA of a fruit.", "DNA of a fruit."),
    ],
)
def test_labels_and_markup_go(gloss, expected):
    assert defining_sentence("fig", clean_gloss(gloss), 64) == f"fig is {expected}"


@pytest.mark.parametrize(
    "gloss",
    [
        "plural of fig",
        "(informal) Clipping of figure.",
        "Alternative letter-case form of FIG",
        "British standard spelling of fig.",
        "Initialism of fine inner grain.",
        "Short for figure.",
        "A former name of ficus.",
        "Senses relating to fruit.",
        "{{plural of|en|fig}}",
        "{{lb|en|slang}} {{clipping of|en|figure}}.",
        "(obsolete)",
    ],
)
def test_a_pointer_is_no_definition(gloss):
    assert clean_gloss(gloss) == ""


@given(st.lists(st.sampled_from([*"()[]{}<>|;:,. ", "{{", "}}", "[[", "]]", "A ", "plural of ", "l|en|", "fruit "])))
def test_any_gloss_gives_a_clean_sentence_that_fits(pieces):
    if gloss := clean_gloss("".join(pieces)):
        sentence = defining_sentence("fig", gloss, 8)
        assert sentence.startswith("fig is ")
        assert len(tokens_of(sentence)) <= 8
        assert not any(markup in sentence for markup in ("{{", "[[", "\x01"))


def test_a_long_gloss_is_cut_at_a_clause():
    assert defining_sentence("fig", "A fruit, soft; also a tree, tall and old.", 12) == "fig is a fruit, soft."


WIKITEXT = """==Dutch==
===Noun===
# Wrong language.
==English==
===Verb===
# To be wrong.
===Etymology 1===
====Noun====
{{en-noun}}
# {{clipping of|en|figure}}
#: A wrong example.
#* A wrong quotation.
====Proper noun====
# Wrong part of speech.
===Etymology 2===
====Noun====
<!--
# Wrong, and hidden.
-->
# Senses relating to plants.
## {{lb|en|botany}} A [[sweet]] fruit.
# A later sense.
"""
KAIKKI = [
    {"word": "fig", "pos": "noun", "lang_code": "nl", "senses": [{"glosses": ["Wrong language."]}]},
    {"word": "fig", "pos": "verb", "lang_code": "en", "senses": [{"glosses": ["To be wrong."]}]},
    {"title": "figs", "redirect": "fig"},
    {
        "word": "fig",
        "pos": "noun",
        "lang_code": "en",
        "senses": [
            {"glosses": ["Figure."], "alt_of": [{"word": "figure"}]},
            {"tags": ["no-gloss"]},
            {"glosses": ["Senses relating to plants.", "A sweet fruit."]},
        ],
    },
]
TABLE = "word\tgloss\nFig\tA wrong name.\nfig\tplural of fi\nfig\t(botany) A sweet fruit\nfig\tA later sense.\n"


@pytest.mark.parametrize(
    "data",
    [
        bz2.compress(dump_xml(page_xml("Fig", WIKITEXT.replace("sweet", "wrong")), page_xml("fig", WIKITEXT))),
        "\n".join(map(json.dumps, KAIKKI)),
        TABLE,
        TABLE.replace("\n", "\t\r\n\r\n").encode("utf-16"),
        "Definition\tRemarks\tTerm\nA sweet fruit\tchecked\tfig",
    ],
    ids=["Wiktionary", "kaikki", "table", "spreadsheet", "named columns"],
)
def test_the_first_english_noun_sense_is_taken(tmp_path, data):
    assert look_up(definition_sentences, saved(tmp_path / "file", data), "fig", "word") == ["fig is a sweet fruit."]


def test_wordnet_orders_its_senses_by_the_index(tmp_path):
    licence = "  1 This software and database is being provided\n"
    synsets = '00000001 06 n 01 sea_fig 0 000 | a later sense  \n00000002 13 n 01 sea_fig 0 000 | a fruit; "eat it"  \n'
    (data,) = saved(tmp_path / "data.noun", licence + synsets)
    with pytest.raises(InputError, match=r"needs data\.noun and index\.noun"):
        look_up(definition_sentences, [data], "sea fig")
    saved(tmp_path / "index.noun", licence + "sea_fig n 2 1 @ 2 0 00000002 00000001  \n")
    for path in (data, tmp_path):
        assert look_up(definition_sentences, [path], "sea fig") == ["sea fig is a fruit."]


def test_a_later_dictionary_only_fills_gaps(tmp_path):
    paths = saved(tmp_path / "z", "fig\tA fruit.") + saved(tmp_path / "a", "fig\tWrong.\nNut\tA seed.")
    assert look_up(definition_sentences, paths, "fig", "nut") == ["fig is a fruit.", "nut is a seed."]


@pytest.mark.parametrize("header", ["", "term\tsentence\tscore\n"])
def test_generics_in_three_columns(tmp_path, header):
    rows = 'fig\tFigs have (part) seeds .\t0.5\nfig\t"Figs" are "sweet"\t0,7\nfig\tFig isa edible thing.\t1e-1'
    expected = ['"Figs" are "sweet"', "Figs have seeds.", "Fig is an edible thing."]
    assert look_up(generic_sentences, saved(tmp_path / "file", header + rows), "fig") == expected


@pytest.mark.parametrize(
    ("source", "data", "cause"),
    [
        (definition_sentences, "fig\tA fruit.\nnut,A seed.", "line 2: expected a word, a tab or a comma"),
        (definition_sentences, '{"word": "fig"}\n{"word"', "line 2: not a kaikki.org JSON record"),
        (definition_sentences, dump_xml(page_xml("fig", WIKITEXT))[:-20], "cut short"),
        (definition_sentences, "", "empty"),
        (
            generic_sentences,
            "fig\tFigs fall.\t1\nfig\tFigs ripen.\tnan",
            "line 2: expected a term, a sentence, and a number",
        ),
        (generic_sentences, "fig\tFigs fall.", "line 1: expected the columns term, sentence, score"),
    ],
)
def test_a_bad_file_is_named(tmp_path, source, data, cause):
    with pytest.raises(InputError, match=f"my file.*{cause}"):
        look_up(source, saved(tmp_path / "my file", data), "fig")


@pytest.mark.parametrize(
    ("source", "name", "word", "opening"),
    [
        (definition_sentences, "definitions/enwiktionary-slice.xml.bz2", "raven", "raven is a common name for"),
        (definition_sentences, "definitions/kaikki-en-sample.jsonl.gz", "falcon", "falcon is any bird of the genus"),
        (definition_sentences, "wordnet", "ice_cream", "ice cream is frozen dessert"),
        (generic_sentences, "generics/GenericsKB-Best.head.tsv", "aa_battery", "AA batteries maintain"),
    ],
)
def test_the_publishers_files(shared_data, source, name, word, opening):
    assert look_up(source, [shared_data / name], word)[0].startswith(opening)
