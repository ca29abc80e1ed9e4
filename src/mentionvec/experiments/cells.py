"""How a row of `results.tsv` is written in a table."""

from mentionvec.experiments.results import Result
from mentionvec.report.document import Cell, Score

_DOUBTS = ("OCR-DOUBT", "ODD", "TYPO: kept")


def beside_published(ours: Result | None, published: Result | None) -> str:
    value = f"{float(ours['value']):z.1f}" if ours else "–"
    if not published:
        return value
    return f"{value} ({published['value']}{'?' if published['note'].startswith(_DOUBTS) else ''})"


def interval(row: Result) -> str:
    return f"{float(row['ci_low']):z.1f} to {float(row['ci_high']):z.1f}"


def coverage(row: Result) -> str:
    return f"{float(row['coverage']):.1%}"


def small_print(row: Result) -> list[str]:
    """A result's interval, as a cell's details. A single run has none."""
    return [interval(row)] if row["ci_low"] else []


def scored(row: Result | None) -> Cell:
    return Score(beside_published(row, None), small_print(row)) if row else "–"


def difference(row: Result | None) -> Cell:
    return Score(f"{float(row['value']):+z.1f}", small_print(row)) if row else "–"
