"""The rows of sums and means that spreadsheets and pivot tables put under a table."""

import re
from collections.abc import Sequence
from math import fsum, isclose

_TOTAL = re.compile(
    r"(?i)(grand )?(total[es]?|totaal|sum(a|me)?|all|overall|gesamt\w*|razem|toplam|итого|合計|合计)\b.*"
)
_MEAN = re.compile(r"(?i)(mean|average|avg)\W*")
MOST_SUMMARY_ROWS = 2  # a total and a mean
_ROUNDING = 0.005  # relative, since the cells that were added up may be shown with fewer digits


def is_summary_label(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label) or _MEAN.fullmatch(label))


def summarises(label: str, value: float, above: Sequence[float]) -> bool:
    """Whether a value is what its row's label says of the values above it. Otherwise "total" is just a word."""
    if len(above) < 2 or not value:
        return False
    expected = fsum(above) / (len(above) if _MEAN.fullmatch(label) else 1)
    return isclose(value, expected, rel_tol=_ROUNDING)
