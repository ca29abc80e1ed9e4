"""What looks like words with their vectors, and is not: a bare matrix, a list of counts, a row of totals."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io.tables import parse_number
from mentionvec.io.totals import MOST_SUMMARY_ROWS, is_summary_label, log_row, summarises
from mentionvec.io.vectors.word_vectors import WordVectors

_SAMPLE_ROWS = 100
_WHOLE = re.compile(r"\d+")


def require_words_and_vectors(source: Path | str, stored: WordVectors) -> None:
    """Whole numbers may be the ids of nodes, and other numbers may be codes if they are larger than any value."""
    words = stored.words[:_SAMPLE_ROWS]
    matrix = stored.variants[0].vectors[:_SAMPLE_ROWS]
    if matrix.shape[1] == 1:
        raise InputError(f"{source}: each word has just one number, such as a count, and no vector")
    bound = 2 * np.abs(matrix).max(initial=0)
    numbers = [parse_number(word) for word in words if not _WHOLE.fullmatch(word)]
    if 2 * sum(number is not None and abs(number) <= bound for number in numbers) > len(words):
        raise InputError(
            f"{source}: the rows start with numbers such as {words[0]}, and have no words; "
            "put each row's word in front of it, as `paste metadata.tsv vectors.tsv` does"
        )


def without_totals(source: Path | str, stored: WordVectors) -> WordVectors:
    words = stored.words
    matrix = stored.variants[0].vectors
    end = len(words)
    while end > max(len(words) - MOST_SUMMARY_ROWS, 0) and is_summary_label(words[end - 1]):
        end -= 1
    totals = [row for row in range(end, len(words)) if _is_total(words[row], matrix[row], matrix[:end])]
    for row in range(end, len(words)):
        log_row(source, words[row], is_skipped=row in totals)
    if not totals:
        return stored
    kept = [row for row in range(len(words)) if row not in totals]
    columns = {name: [cells[row] for row in kept] for name, cells in stored.columns.items()}
    return replace(WordVectors.plain([words[row] for row in kept], matrix[kept]), columns=columns)


def _is_total(label: str, vector: np.ndarray, above: np.ndarray) -> bool:
    fits = [summarises(label, value, column.tolist()) for value, column in zip(vector, above.T, strict=True) if value]
    return 2 * sum(fits) > len(fits)
