"""A term in capitals, or with a sign or a point in it, finds its own mentions, however they are typeset."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec import Encoder, View, embed
from mentionvec.core.records import spelling
from tests.pipeline.selection.test_selection import found
from tests.support import TINY_BERT


def test_the_reported_names(reported, run):
    output, _ = run(f"select {reported('names.txt')} --words {reported('names-words.txt')} --threads 1")
    rows = list(map(json.loads, output.splitlines()))
    written = {"filter": "ﬁlter", "flood": "ﬂood", "COVID-19": "COVID‐19", "mask": "masks"}
    words = reported("names-words.txt").read_text().split()
    spans = [(row["word"], row["sentence"][row["start"] : row["end"]]) for row in rows]
    assert spans == [(word, written.get(word, word)) for word in words]


@pytest.mark.parametrize(
    ("word", "marked"),
    [
        ("LED", "That led to brighter <LEDs>."),
        ("SAD", "It is sad that <SAD>'s cause is unknown."),
        ("IT support", "Does it support our <IT Support> desk?"),
        ("vitamin A", "Take a vitamin a day, but no <Vitamin A>."),
        ("R", "Our R&D team uses <R>."),
        ("C", "At 20 °C, C# and C++ beat <C>, in 50 B.C."),
        ("F#", "F # is not <F#>."),
        ("C++", "It is <c++>."),
        (".NET", "VB.NET and a wide. NET are not <.NET>."),
        ("ASP", "ASP.NET replaced <ASP>."),
        ("Node.js", "We run <node.js>."),
        ("A+", "a + b earned an <A+>."),
        ("U.S.", "The <U.S.> voted."),
        ("COVID-19", "It was <Covid‑19>."),
        ("UNESCO", "It is listed by <Unesco>."),
        ("office", "The ﬁrst <oﬃce> closed."),
        ("ﬁbre", "Eat <fibres>."),
        ("blood-brain barrier", "It crosses the <blood–brain barrier>."),
        ("CO2", "Plants take up <CO₂>."),
        ("CD4- cell", "A CD4+ cell is no <CD4− cell>."),
        ("usb", "Plug in the <ＵＳＢ> stick."),
        ("WHO", "WHO LEFT THE GATE OPEN"),
    ],
)
def test_its_own_mention(word, marked):
    span = re.search("<(.*)>", marked)
    expected = {word: (span.start(), span.end() - 2)} if span else {}
    assert found([word], re.sub("[<>]", "", marked)) == expected


def test_a_list_in_capitals_finds_ordinary_words():
    assert list(found(["OWL", "HAMMER", "US"], "An owl showed us a hammer.")) == ["OWL", "HAMMER"]


@given(st.text("aAiIsSİﬁ1-+#.&' é", min_size=1, max_size=7).filter(str.strip))
def test_any_term_is_found_where_it_is_written_as_listed(word):
    assert found([word], f"{spelling(word)} was defined here.")[word][0] == 0


def test_embed_keeps_the_capitals_of_acronyms(saved):
    corpus = saved("The WHO met in the spring of that year.\nNobody knew who had left the gate open.", "c.txt")
    vectors = embed(["WHO", "Gate", "Spring"], corpus, recipe=View("RAND"), encoder=Encoder(TINY_BERT))
    assert [row.mention.marked for row in vectors.explain("WHO")] == ["The [WHO] met in the spring of that year."]
