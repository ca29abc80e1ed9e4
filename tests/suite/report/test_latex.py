"""The LaTeX is compiled, where pdflatex is installed."""

import re
import shutil
import subprocess

import pytest

from mentionvec.suite.report.document import Article, Document, Score, Table
from mentionvec.suite.report.latex import to_latex
from mentionvec.suite.report.latex_text import _IN_DEFAULT_FONTS
from mentionvec.suite.report.paging import parts_of
from tests.support import ROOT

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
HEADER = ["Method", "n", *(f"A dataset with the number {number}" for number in range(30))]
LARGE = Table("Scores", HEADER, [[f"row {row}", "20", *[Score("100.0", mark="▲")] * 30] for row in range(300)], 2)


def complaints(folder, *contents):
    """Errors, and whatever runs off an A4 page."""
    body = "\n\\clearpage\n".join(contents)
    start = r"\documentclass[a4paper]{article}\usepackage{booktabs}\begin{document}"
    (folder / "all.tex").write_text(f"{start}\n{body}\\end{{document}}")
    subprocess.run(["pdflatex", "-interaction=nonstopmode", "all.tex"], cwd=folder, capture_output=True, check=False)
    assert (folder / "all.pdf").exists()
    return re.findall(
        r"^!.*|Overfull \\hbox \(\d\d.*|Float too large.*", (folder / "all.log").read_text("latin-1"), re.M
    )


@needs_latex
def test_every_committed_table_fits_a_page_with_booktabs_alone(tmp_path):
    contents = [path.read_text() for path in (ROOT / "reports/sample").glob("*.tex")]
    assert len(contents) > 20
    assert complaints(tmp_path, *contents) == []


@needs_latex
def test_a_large_table_and_any_characters_compile(tmp_path):
    texts = [*sorted(_IN_DEFAULT_FONTS), "中文 ð Ω ą «x» 😀 a\u200db e\u0301", r"\input{a} [1] *%&~^`", "✓✗▲▼−≤"]
    quotes = Table("Quotes", ["Word", "Sentence"], [[text, f"{text} and so on " * 9] for text in texts], 2)
    assert complaints(tmp_path, to_latex(Article(Document("Title", [], [LARGE, quotes])))) == []


def test_each_figure_is_in_one_part_beside_its_rows_name():
    parts = list(parts_of(LARGE, first_caption=1000))
    cells = [(row[0], column.place) for part in parts for row in part.rows for column in part.columns[2:]]
    assert sorted(cells) == sorted((row[0], place) for row in LARGE.rows for place in range(2, 32))
    assert all([column.place for column in part.columns[:2]] == [0, 1] for part in parts)
