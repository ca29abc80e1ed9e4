"""How a row of `results.tsv` is written in a table."""

from mentionvec.report.document import Cell, Score
from mentionvec.report.results import Row

_DOUBTS = ("OCR-DOUBT", "ODD", "TYPO: kept")


def beside_published(ours: Row | None, published: Row | None) -> str:
    value = f"{float(ours['value']):z.1f}" if ours else "–"
    if not published:
        return value
    return f"{value} ({published['value']}{'?' if published['note'].startswith(_DOUBTS) else ''})"


def interval(row: Row) -> str:
    return f"{float(row['ci_low']):z.1f} to {float(row['ci_high']):z.1f}"


def coverage(row: Row) -> str:
    return f"{float(row['coverage']):.1%}"


def small_print(row: Row) -> list[str]:
    """A single run has no interval."""
    return [interval(row)] if row["ci_low"] else []


def scored(row: Row | None) -> Cell:
    return Score(beside_published(row, None), small_print(row)) if row else "–"


def difference(row: Row | None) -> Cell:
    return Score(f"{float(row['value']):+z.1f}", small_print(row)) if row else "–"
