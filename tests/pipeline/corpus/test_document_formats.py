"""The same two sentences in each format that people have, and the files that can't be read."""

import json

import docx
import pandas as pd
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from mentionvec import InputError
from mentionvec.pipeline.corpus.context import Summary
from mentionvec.pipeline.corpus.settings import CorpusSettings
from tests.pipeline.corpus.test_documents import pages_in, sentences_in

PUMP, VALVE = BOTH = ["The pump failed at noon, as we feared.", "We shut the valve by hand."]


def write_pdf(path, pages):
    with PdfPages(path) as pdf:
        for lines in pages:
            figure = Figure((8, 11))
            for place, line in enumerate(lines):
                figure.text(0.1, 0.95 - 0.02 * place, line)
            pdf.savefig(figure)
    return path


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"---\nauthor: Ann\n---\n{PUMP}\n\n```\nx = 1\n```\n\n- We **shut** the [valve](v.html)\n  by hand."),
        ("a.HTML", f"<nav>Home</nav><script>a()</script><p>{PUMP}<p>We shut the <b>val</b>ve<br>by hand.<footer>©"),
        ("a.html", f"<div>Buy now</div><main><div>{PUMP}</div>{VALVE}<ol class=references><li>Li 2001</ol></main>"),
        ("a.txt", f"<p>{PUMP}</p><p>{VALVE}</p>"),
        ("a.srt", f"7\r\n00:01:01,500 --> 00:01:04,000\r\n<i>{PUMP}</i>\r\n[music]\r\n{VALVE}\r\n"),
        ("a.vtt", f"WEBVTT\n\n00:01.000 --> 00:04.000\n{PUMP}\n\n00:04.000 --> 00:06.000\n{PUMP}\n{VALVE}\n"),
        ("a.tsv", f"1\t{PUMP}\n2\t{VALVE}\n"),
        ("a.csv", f"Export of May\nid;Body\n1;{PUMP}\n\n2;{VALVE}\n"),
        ("a.csv", f'TEXT,stars\n"{PUMP}\n\n{VALVE}",4\n'),
        ("a.jsonl", "\n".join(json.dumps({"id": 1, "body": sentence}) for sentence in BOTH)),
    ],
)
def test_only_the_prose_is_read(saved, name, text):
    assert sentences_in(saved(text, name)) == BOTH


@pytest.mark.parametrize(
    ("name", "starts"), [("tickets.csv", ["The lift in", "The badge"]), ("talk.srt", ["The anchor", "Its chain"])]
)
def test_reported_tables_and_subtitles(reported, name, starts):
    found = sentences_in(reported(name))
    assert [sentence[: len(start)] for sentence, start in zip(found, starts, strict=True)] == starts


@pytest.mark.parametrize(("suffix", "write"), [("parquet", "to_parquet"), ("xlsx", "to_excel"), ("csv", "to_csv")])
def test_a_column_is_found_or_chosen(tmp_path, suffix, write):
    path = tmp_path / f"rows.{suffix}"
    getattr(pd.DataFrame({"Title": ["One", "Two"], "Report": BOTH, "Team": ["lifts", "doors"]}), write)(path)
    assert [(page.title, page.sentences) for page in pages_in(path)] == [("One", [PUMP]), ("Two", [VALVE])]
    assert pages_in(path, settings=CorpusSettings(text_column="team"))[0].sentences == ["lifts"]
    with pytest.raises(InputError, match=r"no column 'Reprot'.*Report"):
        pages_in(path, settings=CorpusSettings(text_column="Reprot"))


def test_word_has_its_tables_but_not_its_headers(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_paragraph(PUMP[:7]).add_run(PUMP[7:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = VALVE
    document.save(tmp_path / "a.docx")
    assert sentences_in(tmp_path / "a.docx") == BOTH


def test_a_pdfs_sentences_run_over_lines_and_pages_without_their_headers(tmp_path):
    text = [
        [
            "The old pump in the cellar of the north tower failed at noon, and so the",
            "engineers on duty had to shut the main valve of the whole building by",
        ],
        ["hand, which took them the rest of the day and a good part of the night."],
        ["Nobody was hurt, although the water stood a foot deep in the archive."],
    ]
    pages = [[f"Journal of Pumps 12 ({number})", *lines, str(number)] for number, lines in enumerate(text, 1)]
    assert sentences_in(write_pdf(tmp_path / "a.pdf", pages)) == [" ".join(text[0] + text[1]), *text[2]]


def test_files_that_cannot_be_read_are_named_and_counted_and_the_rest_go_on(tmp_path, saved, caplog):
    (tmp_path / "2024").mkdir()
    saved(PUMP, "2024/notes.txt")
    saved(VALVE, "z.md")
    write_pdf(tmp_path / "2024/scan.pdf", [[], ["2"]])
    for name in ("cut.pdf", "letter.docx", "photo.png", ".DS_Store", "~$letter.docx"):
        saved(b"\x89PNG\r\n\x1a\n\0\0\0", name)
    summary = Summary()
    pages = pages_in(tmp_path, summary=summary)
    assert [(page.title, page.sentences) for page in pages] == [("2024/notes.txt", [PUMP]), ("z.md", [VALVE])]
    assert summary.unreadable == ["2024/scan.pdf", "cut.pdf", "letter.docx", "photo.png"]
    assert "can't be read: 4" in str(summary)
    assert "scan.pdf: the PDF has no text, as in a scan" in caplog.text
    with pytest.raises(InputError, match="run OCR"):
        pages_in(tmp_path / "2024/scan.pdf")
