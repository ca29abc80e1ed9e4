"""`match`: the terms of two vocabularies that mean the same, or the duplicates in one."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from mentionvec.core.errors import require_share
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.files import protect_inputs
from mentionvec.io.headers import beside
from mentionvec.io.vectors import GivenVectors
from mentionvec.tools.ontology.matching.sides import Concept, GivenSide, Side
from mentionvec.tools.ontology.matching.sssom import relation_of, write_sssom
from mentionvec.tools.ontology.matching.stages import LIKELY, Match, Matcher
from mentionvec.tools.ontology.vectors import for_languages

log = logging.getLogger(__name__)
_COLUMNS = ["left", "right", "score", "relation", "evidence", "left_id", "right_id", "accept"]
_WORTH_A_LOOK = 0.1
_ALIGNED = 0.35  # the middle of the range with the best F1 between parts of the symptoms


def match(
    left: "GivenSide | Side",
    right: "GivenSide | Side | None" = None,
    *,
    vectors: GivenVectors = None,
    min_score: float | None = None,
    sssom: str | Path | None = None,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Find each left term's match on the right, by spelling, then by meaning, and then by matched neighbours.

    Args:
        left: a list or DataFrame of terms; or the file of a word list, a taxonomy or an ontology.
        right: the same. Without it, the duplicates within `left` are found.
        vectors: ready `Vectors` or their file. By default they are made from the names and definitions.
        min_score: the score from which a pair is a match. By default 0.5 for duplicates, 0.35 between two hierarchies,
            and otherwise 0.1.
        sssom: a file to which the matches are written as SSSOM too.
        **options: as for `embed`.

    Returns:
        The columns `left`, `right`, `score`, `relation`, `evidence`, `left_id`, `right_id`, an empty `accept`, and any
        of the left list's own. Each left term has a row, whose `right` is empty if it has no match. Of duplicates,
        each pair has a row.

    Raises:
        InputError: if a file can't be read, or has no terms.

    Example:
        >>> vectors = Vectors(["colour", "color", "saw"], [[1, 0], [1, 0.1], [0, 1]])
        >>> match(["colour"], ["saw", "Color"], vectors=vectors)[["right", "evidence"]].to_numpy().tolist()
        [['Color', 'a plural or another spelling']]
    """
    if min_score is not None:
        require_share("min_score", min_score)
    first = left if isinstance(left, Side) else Side.read(left)
    second = first if right is None else right if isinstance(right, Side) else Side.read(right)
    path = Path(sssom).expanduser() if sssom else None
    if path:
        protect_inputs(path, [first.path, second.path])
    matcher = Matcher(first, second, vectors, for_languages(options, [first.language, second.language]))
    if min_score is None:
        between_two = _ALIGNED if matcher.is_aligning else _WORTH_A_LOOK
        min_score = LIKELY if second is first else between_two
    matches = matcher.matches(min_score)
    if second is first:
        matches = _once_each(matches)
        rows = [_row(first.concepts[found.left], first, found) for found in matches]
        log.info("%d pairs among %d terms may be duplicates", len(matches), len(first.concepts))
    else:
        by_left = {found.left: found for found in matches}
        rows = [_row(concept, second, by_left.get(row)) for row, concept in enumerate(first.concepts)]
        spelt = sum(found.by_spelling for found in matches)
        log.info("%d of %d terms have a match, %d of them by spelling", len(matches), len(rows), spelt)
    if path:
        write_sssom(path, first, second, matches)
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=_COLUMNS)


def _once_each(matches: Sequence[Match]) -> list[Match]:
    """Of two terms that choose each other, the later is the duplicate."""
    partners = {found.left: found.right for found in matches}
    return [found for found in matches if found.left > found.right or partners.get(found.right) != found.left]


def _row(concept: Concept, right: Side, found: Match | None) -> dict[str, Any]:
    row: dict[str, Any] = dict.fromkeys(_COLUMNS, "") | {"left": concept.label, "left_id": concept.id}
    if found:
        other = right.concepts[found.right]
        row.update(right=other.label, right_id=other.id, relation=relation_of(found), evidence=found.evidence)
    row["score"] = found.score if found else float("nan")
    for name, cell in concept.columns.items():
        row[beside(row, name)] = cell
    return row
