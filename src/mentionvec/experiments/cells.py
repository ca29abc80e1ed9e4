"""How a row of `results.tsv` is written in a table."""

from mentionvec.experiments.results import Result
from mentionvec.report.document import Cell, Score

_DOUBTS = ("OCR-DOUBT", "ODD", "TYPO: kept")


def with_spread(row: Result, style: str = "z.1f") -> str:
    """The value, and its standard deviation if there were several seeds."""
    value = format(float(row["value"]), style)
    return f"{value} ± {float(row['sd']):.1f}" if row["sd"] else value


def beside_published(ours: Result | None, published: Result | None) -> str:
    value = with_spread(ours) if ours else "–"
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
    return Score(with_spread(row, "+z.1f"), small_print(row)) if row else "–"
