"""A document's tables as booktabs floats, in which users' text stays text."""

from collections.abc import Sequence

from mentionvec.suite.report.document import PUBLISHED, Article, Cell, Score, Table

_PREAMBLE = r"% Needs \usepackage{booktabs,graphicx,amssymb}, and LuaLaTeX or XeLaTeX for text beyond Latin-1."
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    # After a line break, LaTeX would take these for its arguments.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"≤": r"$\leq$", "✓": r"\checkmark{}", "✗": r"$\times$", "−": "$-$"}
)
_LINES_PER_FLOAT = 40
_WRAP_BEYOND = 45  # characters in a cell


def escape(text: str) -> str:
    visible = "".join(filter(str.isprintable, " ".join(text.split())))  # pdfLaTeX stops at a zero-width joiner
    return visible.translate(_ESCAPES).replace("--", "-{}-")


def to_latex(article: Article) -> str:
    """Each table, and after it any published values."""
    document = article.document
    notes = [article.about, *document.setup, *(block for block in document.blocks if isinstance(block, str))]
    floats: list[str] = []
    for table in document.tables:
        floats += _floats(table, document.title, "" if floats else " ".join(filter(None, notes)))
        if PUBLISHED in table.kinds_of_detail:
            floats += _floats(table.of_detail(PUBLISHED), document.title)
    return "\n\n".join([_PREAMBLE, *(floats or [escape(f"{document.title}. {' '.join(notes)}")])]) + "\n"


def table_to_latex(table: Table, title: str) -> str:
    return "\n\n".join([_PREAMBLE, *_floats(table, title)]) + "\n"


def _floats(table: Table, title: str, notes: str = "") -> list[str]:
    size = _LINES_PER_FLOAT // max(map(_height, table.rows), default=1)
    floats = []
    for start in range(0, len(table.rows), size):
        caption = ". ".join(filter(None, (title, table.caption, "Continued" if start else "")))
        floats.append(_float(table, table.rows[start : start + size], f"{caption}. {'' if start else notes}"))
    return floats


def _height(row: Sequence[Cell]) -> int:
    return min(1 + max(len(str(cell)) for cell in row) // _WRAP_BEYOND, _LINES_PER_FLOAT)


def _float(table: Table, rows: Sequence[Sequence[Cell]], caption: str) -> str:
    def alignment(column: int) -> str:
        if column >= table.text_columns:
            return "r"
        return r"p{0.6\linewidth}" if any(len(str(row[column])) > _WRAP_BEYOND for row in rows) else "l"

    def line(row: Sequence[Cell]) -> str:
        return " & ".join(map(_cell, row)) + r" \\"

    return "\n".join(
        [
            r"\begin{table}[tp]",
            r"\centering",
            rf"\caption{{{escape(caption)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join(map(alignment, range(len(table.header))))}}}",
            *(r"\toprule", line(table.header), r"\midrule", *map(line, rows), r"\bottomrule"),
            r"\end{tabular}}",
            r"\end{table}",
        ]
    )


def _cell(cell: Cell) -> str:
    text = escape(str(cell))
    return rf"\textbf{{{text}}}" if isinstance(cell, Score) and cell.best else text
