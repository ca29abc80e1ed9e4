"""A document's tables as booktabs floats, in which users' text stays text."""

from collections.abc import Sequence

from mentionvec.report.document import Cell, Document, Score, Table

_PREAMBLE = r"% Needs \usepackage{booktabs,graphicx,amssymb}, and LuaLaTeX or XeLaTeX for text beyond Latin-1."
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    # After a line break, LaTeX would take these for its arguments.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"≤": r"$\leq$", "✓": r"\checkmark{}", "✗": r"$\times$", "−": "$-$"}
)
_LINES_PER_FLOAT = 30
_WRAP_BEYOND = 45  # characters in a cell


def escape(text: str) -> str:
    visible = "".join(filter(str.isprintable, " ".join(text.split())))  # pdfLaTeX stops at a zero-width joiner
    return visible.translate(_ESCAPES).replace("--", "-{}-")


def to_latex(document: Document) -> str:
    notes = " ".join([*document.setup, *(block for block in document.blocks if isinstance(block, str))])
    floats: list[str] = []
    for table in document.tables:
        size = _LINES_PER_FLOAT // max(map(_height, table.rows), default=1)
        for start in range(0, len(table.rows), size):
            caption = ". ".join(filter(None, (document.title, table.caption, "Continued" if start else "")))
            floats.append(_float(table, table.rows[start : start + size], f"{caption}. {'' if floats else notes}"))
    return "\n\n".join([_PREAMBLE, *(floats or [escape(f"{document.title}. {notes}")])]) + "\n"


def _height(row: Sequence[Cell]) -> int:
    heights = (1 + len(cell.details) if isinstance(cell, Score) else 1 + len(cell) // _WRAP_BEYOND for cell in row)
    return min(max(heights), _LINES_PER_FLOAT)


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
    if isinstance(cell, str):
        return escape(cell)
    text = rf"\textbf{{{escape(cell.text)}}}" if cell.best else escape(cell.text)
    lines = r"\\[-3pt]".join([text, *(rf"\scriptsize {escape(detail)}" for detail in cell.details)])
    return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{lines}\end{{tabular}}"
