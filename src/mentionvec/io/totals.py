"""The rows of sums and means that spreadsheets and pivot tables put under a table."""

import logging
import re
from collections.abc import Sequence
from math import fsum, isclose

log = logging.getLogger(__name__)
_TOTAL = re.compile(
    r"(?i)(grand )?(total[es]?|totaal|sum(a|me)?|all|overall|gesamt\w*|razem|toplam|итого|合計|合计)\b.*"
)
_MEAN = re.compile(r"(?i)(mean|average|avg)\W*")
MOST_SUMMARY_ROWS = 2  # a total and a mean
_ROUNDING = 0.005  # relative, since the cells that were added up may be shown with fewer digits


def is_summary_label(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label) or _MEAN.fullmatch(label))


def log_row(source: object, label: str, *, is_skipped: bool) -> None:
    if is_skipped:
        log.warning("%s: skipped %r, which sums up the rows above", source, label)
    elif label[0].isupper():
        log.warning("%s: %r is taken for a word, since its numbers don't sum up the rows above", source, label)


def summarises(label: str, value: float, above: Sequence[float]) -> bool:
    """Whether a value is what its row's label says of the values above it. Otherwise "total" is just a word."""
    if len(above) < 2 or not value:
        return False
    expected = fsum(above) / (len(above) if _MEAN.fullmatch(label) else 1)
    return isclose(value, expected, rel_tol=_ROUNDING)
