"""A document's tables as booktabs floats, none of which is wider or higher than a page."""

from collections.abc import Sequence
from textwrap import wrap

from mentionvec.suite.report.document import PUBLISHED, Article, Cell, Score, Table
from mentionvec.suite.report.latex_text import DEFINITIONS, escape, width_of
from mentionvec.suite.report.paging import LINE, Column, Part, parts_of

PREAMBLE = f"% Needs \\usepackage{{booktabs}}. For other scripts than Latin, use LuaLaTeX or XeLaTeX.\n{DEFINITIONS}\n"
_MOST_WAITING = 16  # floats. LaTeX stops if too many wait for a page


def to_latex(article: Article) -> str:
    """Each table, and after it any published values."""
    document = article.document
    notes = [article.about, *document.setup, *(block for block in document.blocks if isinstance(block, str))]
    floats: list[str] = []
    for table in document.tables:
        floats += _floats(table, document.title, "" if floats else " ".join(filter(None, notes)))
        if PUBLISHED in table.kinds_of_detail:
            floats += _floats(table.of_detail(PUBLISHED), document.title)
    return PREAMBLE + (_joined(floats) or escape(f"{document.title}. {' '.join(notes)}") + "\n")


def table_to_latex(table: Table, title: str) -> str:
    """Without the preamble."""
    return _joined(_floats(table, title))


def _joined(floats: Sequence[str]) -> str:
    breaks = ("\\clearpage\n" if place and not place % _MOST_WAITING else "" for place in range(len(floats)))
    return "".join(f"\n{page_break}{text}\n" for page_break, text in zip(breaks, floats, strict=True))


def _floats(table: Table, title: str, notes: str = "") -> list[str]:
    name = ". ".join(filter(None, (title, table.caption)))
    first, *others = parts_of(table, len(name) + len(notes))
    return [_float(table, first, f"{name}. {notes}"), *(_float(table, part, f"{name}. Continued.") for part in others)]


def _float(table: Table, part: Part, caption: str) -> str:
    wrapping = [column for column in part.columns if _wraps(table, column)]

    def alignment(column: Column) -> str:
        if column in wrapping:
            return rf"p{{{column.width / LINE:.2f}\linewidth}}"
        return "l" if column.is_text else "r"

    def cell(row: Sequence[Cell], column: Column) -> str:
        text = _cell(row[column.place])
        return rf"\setlength{{\rightskip}}{{0pt plus 1fil}}{text}" if column in wrapping else text

    def line(row: Sequence[Cell]) -> str:
        return " & ".join(cell(row, column) for column in part.columns) + r" \\"

    header = " & ".join(_heading(table.header[column.place], column) for column in part.columns)
    return "\n".join(
        [
            r"\begin{table}[tp]",
            rf"\caption{{{escape(caption)}}}",
            r"\centering\small\setlength{\tabcolsep}{4pt}",
            rf"\begin{{tabular}}{{@{{}}{''.join(map(alignment, part.columns))}@{{}}}}",
            *(r"\toprule", rf"{header} \\", r"\midrule", *map(line, part.rows), r"\bottomrule"),
            r"\end{tabular}",
            r"\end{table}",
        ]
    )


def _wraps(table: Table, column: Column) -> bool:
    return any(width_of(str(row[column.place])) > column.width for row in table.rows)


def _heading(title: str, column: Column) -> str:
    lines = list(map(escape, wrap(title, column.width, break_on_hyphens=False)))
    stacked = r"\\".join(lines)
    return rf"\shortstack[{'l' if column.is_text else 'r'}]{{{stacked}}}" if len(lines) > 1 else stacked


def _cell(cell: Cell) -> str:
    text = escape(str(cell))
    return rf"\textbf{{{text}}}" if isinstance(cell, Score) and cell.best else text
