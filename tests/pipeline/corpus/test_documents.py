"""Documents as people have them: each gives its own sentences, or is refused."""

import json
import random
import textwrap

import pytest

from mentionvec import InputError
from mentionvec.pipeline.corpus import batches
from mentionvec.pipeline.corpus.context import Summary
from mentionvec.pipeline.corpus.reader import read_corpus
from tests.support import dump_xml, page_xml


def pages_in(path, **options):
    return [page for batch in read_corpus([path], **options) for page in batch]


def sentences_in(path):
    return [sentence for page in pages_in(path) for sentence in page.sentences]


@pytest.mark.parametrize(
    ("name", "starts", "leads"),
    [
        ("titled.jsonl", ["The jacket", "Its zip", "The seller", "That one", "the boots", "their laces"], [1, 2]),
        ("hub-wikipedia.jsonl", ["A ladle", "Most ladles"], [1]),
        ("wrapped.txt", ["A sourdough", "The baker", "When a", "The dough"], [0]),
        ("science.txt", ["The drug", "Glucose", "Smoking", "Alcohol", "Diet"], [0]),
        ("numbers.xml", ["The gut is the tube", "The human gut holds about 10¹⁴ b", "The probe is 2 1/2 inches"], [3]),
        ("german.xml", ["Das Ei eines", "Im Sommer", "Sechs Eier"], [3]),
    ],
)
def test_reported_documents(reported, name, starts, leads):
    found = sentences_in(reported(name))
    assert [sentence[: len(start)] for sentence, start in zip(found, starts, strict=True)] == starts
    assert all(sentence.rstrip("0123456789,").endswith(".") for sentence in found)
    assert [page.lead for page in pages_in(reported(name))] == leads


SHORT = ["The pump failed at noon.", "We shut the valve.", "and then  it held (for now.", "Cost: 3 | 4 hours"]


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "Pump report"},
        {"title": "Category:Pumps", "id": 4},
        {"id": "1", "url": "https://example.org/news/1", "title": "Pump"},
        {"title": 1984, "authors": ["A. Smith"]},
        {"title": "Pump", "url": "https://wiki.example.org/wiki/Pump", "id": "1"},
        {"title": SHORT[0], "lead": True},
    ],
)
def test_a_title_makes_no_wiki_of_a_record(saved, fields):
    record = json.dumps(fields | {"text": "\n".join(SHORT)})
    assert sentences_in(saved(record, "a.jsonl")) == [" ".join(line.split()) for line in SHORT]


@pytest.mark.parametrize(
    ("text", "lead", "rest"),
    [
        ("An awl is a tool. It is sharp.\n\nUses\nCobblers use it.\n\nReferences\n\nHand tools", 2, 1),
        ("An awl is a tool.\n\nIt is old.\n\nHistory \nIt was bone.\n\nSee also\n Bradawl, a tool.", 2, 1),
        ("An awl is a tool. Kinds include:\n Bradawl\n Scratch awl\n\nIt is sharp.\n\nWoodworking tools", 2, 0),
        ("Die Ahle ist ein Werkzeug.\n\nGeschichte\nSie ist alt.\n\nWeblinks\n\nHandwerkzeug", 1, 1),
        ("An awl (; ) is a tool.\n\nTypes\n\nStitching awl\nIt has an eye.\n\nExternal links\nAwls Inc.", 1, 1),
    ],
)
def test_the_hubs_wikipedia(saved, text, lead, rest):
    record = {"id": "3", "url": "https://en.wikipedia.org/wiki/Awl", "title": "Awl", "text": text}
    (page,) = pages_in(saved(json.dumps(record), "a.jsonl"))
    assert (page.lead, len(page.sentences) - page.lead) == (lead, rest)
    assert page.sentences[0] in ("An awl is a tool.", "Die Ahle ist ein Werkzeug.")


PROSE = [
    "The tenant shall keep the boiler in good repair and shall have it serviced once in every year.",
    "Any notice under this lease must be sent to Dr. Moreau at the London address given above.",
    "The landlord may enter on giving two days' notice, or at once if a pipe has burst.",
    "Nothing in this clause limits the rights that either party has under the Housing Act.",
    "A deposit of five weeks' rent is held by an approved scheme until the keys are returned.",
]


def wrapped(width, **options):
    return textwrap.fill(" ".join(PROSE), width, **options)


@pytest.mark.parametrize(
    "text",
    [
        *map(wrapped, (30, 45, 60, 72, 80, 120)),
        wrapped(70).replace("\n", "\r\n"),
        wrapped(70).replace("\n", "\n\n"),
        wrapped(70).replace("\n", "\n\n\f", 1),
        wrapped(64, initial_indent="    ", subsequent_indent="  "),
        wrapped(60).replace("\nhave it serviced", " have it ser-\nviced"),
        json.dumps({"text": wrapped(50)}),
    ],
    ids=range(12),
)
def test_wrapped_text_gives_whole_sentences(saved, text):
    assert sentences_in(saved(text, "a.txt")) == PROSE


def test_headings_items_and_hyphens_in_wrapped_text(saved):
    text = (
        f"Repairs\n{wrapped(60)}\n"
        "A well-known plumber may be called, and any other well-\n"
        "known trader too, as long as he does not bring any non-\n"
        "European parts to the house without asking for it first\n- the boiler\n- the pipes"
    )
    heading, *prose, hyphens, first, second = sentences_in(saved(text, "a.txt"))
    assert (heading, prose, first, second) == ("Repairs", PROSE, "- the boiler", "- the pipes")
    assert "other well-known trader" in hyphens
    assert "non-European" in hyphens


def test_no_batch_ends_within_a_wrapped_sentence(saved, monkeypatch):
    monkeypatch.setattr(batches, "BLOCK_BYTES", 2000)
    assert sentences_in(saved("\n".join([wrapped(60)] * 40), "a.txt")) == PROSE * 40


def varied(count=200):
    numbers = random.Random(0)
    words = " ".join(PROSE).lower().replace(".", "").split()
    return [" ".join(numbers.choices(words, k=numbers.randint(4, 22))) for _ in range(count)]


@pytest.mark.parametrize(
    "records",
    [
        PROSE,
        [sentence.removesuffix(".") for sentence in PROSE],
        [sentence.lower().replace(".", "") for sentence in PROSE],
        varied(),
        [line.capitalize() + "." * (at % 3 == 0) if at % 2 else line for at, line in enumerate(varied())],
        ["Stainless steel bolt with a hexagon head", "iPhone case in black leather with a strap", "eBook reader"],
        ["The rain has stopped at last tonight,", "And all the roofs are wet with light,", "The gutters drip."],
    ],
    ids=["sentences", "headlines", "speech", "queries", "posts", "products", "verse"],
)
def test_a_record_a_line_is_not_joined(saved, records):
    assert sentences_in(saved("\n".join(records), "a.txt")) == records


@pytest.mark.parametrize(
    "sentences",
    [
        ["The film was annealed at 600 K.", "Cracks appeared within a day."],
        ["Levels of troponin T.", "Doctors read them every hour."],
        ["The trace is shown in panel B.", "Peaks mark each spike."],
        ["Yields fell in dry years.3–5", "Irrigation helped (see below).6", "Prices rose by 4%.7, 9", "Farms closed."],
        ["Sleep aids recall.¹²", "Naps help too.[4]", "Coffee does not."],
        ["Fig.3 Shows the trend at No.10 Downing Street.", "A paper by J. Smith says so."],
        ["We call torch.Tensor from VB.NET and .NET Core.", "It returns a java.util.List or System.String here."],
        ["It works.", "The rest is slow."],
    ],
)
def test_sentences_of_science_and_software(saved, sentences):
    assert sentences_in(saved(" ".join(sentences).replace("works. ", "works."), "a.txt")) == sentences


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("0:01\nthe pump failed\n0:04\nwe shut it\n0:09\nit held\n", "a transcript"),
        ('<TEI xmlns="http://www.tei-c.org/ns/1.0"><p>The pump failed.</p></TEI>', "XML"),
        ("<PubmedArticleSet>\n<AbstractText>It failed.</AbstractText>\n</PubmedArticleSet>", "XML"),
        ("<DOC>\n<DOCNO>1</DOCNO>\n<TEXT>The pump failed.</TEXT>\n</DOC>", "XML"),
        ('<doc id="1">\n<p>The pump failed.</p>\n</doc>', "XML"),
        ('["The pump failed.", "We shut it."]', "JSON"),
        (r"{\rtf1\ansi The pump failed.}", "RTF"),
        ("% draft\n\\documentclass{article}\nThe pump failed.", "LaTeX"),
    ],
)
def test_other_kinds_of_file_are_never_prose(saved, text, kind):
    with pytest.raises(InputError, match=f"notes.txt: this is {kind}"):
        pages_in(saved(text, "notes.txt"))


@pytest.mark.parametrize(
    "lines",
    [
        ["At noon, the pump failed.", "At one, we shut the valve.", "At two, it held."],
        ["It cost 1,200 euros.", "We paid 3,400 more."],
        ["It failed; we shut it.", "It held; we left."],
        ["\tThe pump failed.", "\tWe shut the valve."],
        ["<unk> pumps failed at noon.", "We shut the <unk> valve."],
        ["10:30 is when the pump failed.", "We shut the valve."],
    ],
)
def test_prose_may_look_a_little_like_them(saved, lines):
    assert sentences_in(saved("\n".join(lines), "a.txt")) == [line.strip() for line in lines]


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("It has 2{{sup|64}} states.", "It has 2⁶⁴ states."),
        ("It is 10<sup><small>−3</small></sup> m wide.", "It is 10⁻³ m wide."),
        ("It takes 1{{sfrac|3|4}} cups ({{frac|2}} each).", "It takes 1 3/4 cups (1/2 each)."),
        ("Five is 101{{sub|2}} and water is H<sub>2</sub>O.", "Five is 101₂ and water is H2O."),
        ("It is 3<sup>1</sup>⁄<sub>2</sub> feet long.", "It is 3¹⁄₂ feet long."),
        ("The ion {{chem|SO|4|2-}} came 4{{sup|th}}.", "The ion SO4²⁻ came 4th."),
        ("It is 10{{sup|x+y}} wide. Figs grow.", "Figs grow."),
        ("'''Quay''' {{IPA|en|/kiː/}} is a wharf.", "Quay is a wharf."),
        ("The sound {{IPA|/p/}} is a stop. Figs grow.", "Figs grow."),
    ],
)
def test_a_number_keeps_its_value_or_loses_its_sentence(saved, wikitext, expected):
    (page,) = pages_in(saved(dump_xml(page_xml("A", wikitext)), "a.xml"))
    assert (page.sentences, page.lead) == ([expected], 1)


@pytest.mark.parametrize(
    ("file", "category", "used"),
    [
        ("Fichier", "Catégorie", "fichier"),
        ("Файл", "Категория", "Файл"),
        ("Bestand", "Categorie", "Afbeelding"),
        ("Tập tin", "Thể loại", "Tập tin"),
        ("Plik", "Kategoria", "File"),
    ],
)
def test_a_dump_has_its_own_namespaces(saved, file, category, used):
    names = f'<namespace key="6" case="first-letter">{file}</namespace><namespace key="14">{category}</namespace>'
    text = f"[[{used}:A b.JPG|thumb|Une [[figue]] ici]]\nLa figue est un fruit.\n\n[[{category}:Fruit du sud]]"
    dump = dump_xml(page_xml("Figue", text)).replace(b"</siteinfo>", f"{names}</siteinfo>".encode())
    assert sentences_in(saved(dump, "a.xml")) == ["La figue est un fruit."]


@pytest.mark.parametrize("workers", [1, 2])
def test_what_is_left_out_is_counted_by_its_reason(saved, workers):
    text = "Figs grow. It is <math>x</math> wide. It is (open.\n\nKinds are:\n* Black.\n* White.\n\n1999."
    summary = Summary()
    path = saved(dump_xml(page_xml("Fig", text), page_xml("Talk:Fig", "Hello.", namespace=1)), "a.xml")
    pages_in(path, summary=summary, workers=workers)
    assert str(summary) == (
        "Pages: 1. Sentences: 1. Left out: lines of lists and tables (2); "
        "sentences with a formula, an unknown template or broken markup (1); sentences with an unclosed bracket (1); "
        "fragments that lead into or out of a list or formula (1); lines without a letter (1); "
        "pages that are no articles (1)."
    )


def test_the_commands_give_the_summary(run, saved):
    saved(f"A fig lay on the table today.\n| a | b |\nFigs grow.\nA fig {'and a plum ' * 30}fell.", "c.txt")
    assert "Sentences: 3. Left out: lines of lists and tables (1)." in run("extract c.txt --threads 1")[1]
    log = run("select c.txt --words words.txt --threads 1")[1]
    assert "Sentences: 1. " in log
    assert "sentences of under 6 tokens (1); sentences of over 64 tokens (1)" in log
