"""Progress, with an estimate of the time left."""

import sys
from typing import Any

from tqdm import tqdm

_SECONDS_BETWEEN_LOG_UPDATES = 20


def progress_bar(label: str, total: float, unit: str, *, visible: bool = True) -> "tqdm[Any]":
    """A live bar on a terminal; in a log file, a line now and then."""
    live = sys.stderr.isatty()
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        disable=not visible,
        smoothing=0.05,
        mininterval=0.2 if live else _SECONDS_BETWEEN_LOG_UPDATES,
        maxinterval=10 * _SECONDS_BETWEEN_LOG_UPDATES,
        bar_format=None if live else "{desc}: {n_fmt} of {total_fmt}, {rate_fmt}, {remaining} left\n",
    )
