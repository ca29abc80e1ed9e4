import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mentionvec.pipeline.corpus.context import Context
from mentionvec.pipeline.corpus.sentences import split_sentences, wiki_page
from mentionvec.pipeline.corpus.wikitext import wikitext_paragraphs


def page(wikitext):
    return wiki_page("Title", *wikitext_paragraphs(wikitext, Context()), Context())


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("It is {{convert|1.5|m|ft}} tall.", "It is 1.5 m tall."),
        ("It is {{Convert|2|to|3|kg|lb|abbr=on}} or {{cvt|10|-|12|C}}.", "It is 2 to 3 kg or 10–12 °C."),
        ("He is {{convert|6|ft|2|in|m}} tall.", "He is 6 ft 2 in tall."),
        ("It covers {{convert|3|e6acre|km2}} now.", "It covers 3 million acres now."),
        ("It has {{formatnum:1234567}} people.", "It has 1,234,567 people."),
        ("Say {{lang|fr|[[Bonjour|bon]] jour}} {{nowrap|1=a = b}} now.", "Say bon jour a = b now."),
        ("{{As of|2010|05}}, it had {{frac|2|1|2}} arms.", "As of May 2010, it had 2 1/2 arms."),
        ("It is {{nowrap|{{convert|5|km}} long}}.", "It is 5 km long."),
        ("''Time''{{'s}} list is 5{{nbsp}}m&nbsp;long &amp; new.", "Time's list is 5 m long & new."),
        ("An okapi ({{IPAc-en|o}}; {{efn|x}}) eats leaves.", "An okapi eats leaves."),
        ("Ann ({{IPAc-en|a}} or {{respell|AN}}; born 1950) sings.", "Ann (born 1950) sings."),
        ("Oslo ({{unknown|x}}) is cold.", "Oslo is cold."),
        ("Albedo {{IPAc-en|a}}, or shine, is a ratio.", "Albedo, or shine, is a ratio."),
        ("Call print() first.", "Call print() first."),
        ("[[File:B.jpg|thumb|A [[banana]] by [http://x.org me]]]Figs grow.", "Figs grow."),
        ("[[Image:B.jpg|thumb|A\n[[a|banana]] here.]]\nFigs grow.[[Category:Fruit|F]]\n[[fr:Figue]]", "Figs grow."),
        ("<gallery>\nB.jpg|A [[banana]] is here.\n</gallery>\nFigs grow.", "Figs grow."),
        ("[[Fig]]s and [[Malus|apples]] star in [[Alien: Isolation]].", "Figs and apples star in Alien: Isolation."),
        ("See [https://x.org the '''big''' list][http://y.org] now.", "See the big list now."),
        ("{{Table start}}\n! colspan=2 | Total\n|-\n| One thing.\nIt goes on.\n|}\nFigs grow.", "Figs grow."),
        ("{| class=x\n| a\n{|\n| b\n|}\n\nStill in a cell.\n|}\nFigs grow.", "Figs grow."),
        ("<table><tr><td>A cell is here.</td></tr></table>Figs grow.", "Figs grow."),
        ("Tall.<ref>Smith, p. 4</ref><ref name=a/><REF name='b/c'>{{cite|x}}</REF>", "Tall."),
        ("Figs<!-- not <ref> {{this --> grow.<!-- nor this", "Figs grow."),
        ("Figs grow.\n:<math>x^{{2}}</math>\n<chem>H2O</chem>", "Figs grow."),
        ("{{Infobox fruit\n| a = {{b|c}}\n| d = {e}\n}}'''Figs''' grow.{{sfn|A|1}}__NOTOC__", "Figs grow."),
        ("Figs grow{{citation needed|date=May}}.{{odd footnote}}", "Figs grow."),
        ("Type <nowiki>[[a]] {{b}}</nowiki> here.", "Type [[a]] {{b}} here."),
        ("Figs\ngrow, and 1 < 2 > 0.", "Figs grow, and 1 < 2 > 0."),
        ("Some kinds are:\n* A fig is one.\n# So is a date.\n; Term\nFigs grow.", "Figs grow."),
    ],
)
def test_markup_becomes_prose(wikitext, expected):
    assert page(wikitext).sentences == [expected]


@pytest.mark.parametrize(
    "holed",
    [
        "It costs {{inflation|US|5|1900}} today.",
        "{{unknown}} is a number.",
        "The area is <math>r^2</math> at most.",
        "It is {{convert|tall}} here.",
        "It has an [[unclosed link.",
        "It has an {{unclosed template.",
        "It has an <ref>unclosed note.",
    ],
)
def test_a_sentence_with_a_hole_is_dropped_and_its_neighbours_stay(holed):
    assert page(f"Figs grow. {holed} Dates ripen.").sentences == ["Figs grow.", "Dates ripen."]


def test_the_lead_ends_at_the_first_heading():
    parsed = page("One is here. Two is here.\n\nThree is here.\n== Uses == <!-- x -->\nFour is here.\n=== A ===\nFive.")
    assert (parsed.lead, len(parsed.sentences)) == (3, 5)


def test_an_unclosed_table_ends_at_the_next_heading():
    assert page("{|\n| cell\n\n== Uses ==\nFigs grow.").sentences == ["Figs grow."]


def test_sentences_are_not_split_at_abbreviations():
    text = "Dr. Smith met J. R. Jones, e.g. at 1.5 km. They  talked."
    assert split_sentences(text) == ["Dr. Smith met J. R. Jones, e.g. at 1.5 km.", "They talked."]


@pytest.mark.parametrize(
    "opener", ["{{", "{{a|", "[[", "[[File:a|", "[http://a ", "<ref>", "<ref ", "(", "{|\n", "“A b. "]
)
def test_unclosed_markup_takes_linear_work(opener):
    def calls(repeats):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            assert page("Figs grow.\n\n" + opener * repeats).sentences[0] == "Figs grow."
        finally:
            sys.setprofile(None)
        return len(events)

    # A pattern that backtracked would not finish the larger input at all.
    assert calls(200_000) < 110 * calls(2000)


MARKUP = ["{{", "}}", "[[", "]]", "|", "{|", "|}", "\n", "<ref>", "</ref>", "<!--", "-->", "'''", "==", "(", ")", " "]
FRAGMENTS = st.sampled_from([*MARKUP, "convert", "lang", "formatnum:", "File:", "5", "Fig", "is", ".", "&#", "=", ";"])


@given(st.lists(FRAGMENTS, max_size=40).map("".join))
def test_no_markup_survives_any_jumble(wikitext):
    for sentence in page(wikitext).sentences:
        assert sentence == " ".join(sentence.split())
        assert not any(mark in sentence for mark in ("{{", "}}", "[[", "]]", "<ref>", "|", "\x01", "\x02", "\x03"))


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"]), max_size=200))
def test_splitting_loses_no_text(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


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
    assert page(wikitext).sentences == sentences
