"""`match`: the terms of two vocabularies that mean the same, or the duplicates in one."""

import logging
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from mentionvec.core.errors import InputError, require_count, require_share
from mentionvec.embedding.options import EmbedOptions, check_options
from mentionvec.io.files import protect_inputs
from mentionvec.io.headers import beside
from mentionvec.io.vectors import GivenVectors
from mentionvec.tools.ontology.matching.matcher import LIKELY, Match, Matcher
from mentionvec.tools.ontology.matching.reference import Reference
from mentionvec.tools.ontology.matching.sides import Concept, GivenSide, Side, are_aligned
from mentionvec.tools.ontology.matching.sssom import relation_of, write_sssom
from mentionvec.tools.ontology.vectors import with_recipe

log = logging.getLogger(__name__)
_COLUMNS = ["left", "right", "score", "relation", "evidence", "left_id", "right_id", "accept", "conflict", "rank"]
_WORTH_A_LOOK = 0.1
ALIGNED = 0.35
MOST_CANDIDATES = 50


def match(
    left: "GivenSide | Side",
    right: "GivenSide | Side | None" = None,
    *,
    vectors: GivenVectors = None,
    min_score: float | None = None,
    n: int = 1,
    reference: str | Path | None = None,
    sssom: str | Path | None = None,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Find each left term's match on the right, by meaning, spelling and any neighbours in a hierarchy.

    Args:
        left: a list or DataFrame of terms; or the file of a word list, a taxonomy or an ontology.
        right: the same. Without it, the duplicates within `left` are found.
        vectors: ready `Vectors` or their file. By default they are made from the names and definitions.
        min_score: the score from which a pair is a match. By default 0.5 for duplicates, 0.35 between two hierarchies,
            and otherwise 0.1; with several candidates, 0.
        n: how many candidates to give for each term.
        reference: the file of a true mapping: a table, SSSOM or an OAEI alignment. Precision, recall and F1 at some
            thresholds are logged, and are in the result's `attrs["reference"]`.
        sssom: a file to which the matches are written as SSSOM too.
        **options: as for `embed`.

    Returns:
        The columns `left`, `right`, `score`, `relation`, `evidence`, `left_id`, `right_id`, an empty `accept`,
        `conflict`, `rank`, and any of the left list's own. Each left term has a row for each candidate, or one whose
        `right` is empty. Of duplicates, each pair has a row. A score is a probability.

    Raises:
        InputError: if a file can't be read, or has no terms.

    Example:
        >>> vectors = Vectors(["colour", "color", "saw"], [[1, 0], [1, 0.1], [0, 1]])
        >>> match(["colour"], ["saw", "Color"], vectors=vectors)[["right", "evidence"]].to_numpy().tolist()
        [['Color', 'a plural or another spelling']]
    """
    require_count("n", n)
    if n > MOST_CANDIDATES:
        raise InputError(f"n is at most {MOST_CANDIDATES}, not {n}")
    if min_score is not None:
        require_share("min_score", min_score)
    first, second = _sides(left, right)
    path = Path(sssom).expanduser() if sssom else None
    mapping = Path(reference).expanduser() if reference else None
    if path:
        protect_inputs(path, [first.path, second.path, mapping])
    truth = Reference.read(mapping, first, second) if mapping else None
    if min_score is None:
        min_score = _default_score(first, second, n)
    check_options(options)
    embedding = with_recipe("matching", options, [first.language, second.language]) if vectors is None else None
    candidates = Matcher(first, second, vectors, embedding, n).matches(0)
    matches = [found for found in candidates if found.score >= min_score]
    if second is first:
        matches = _once_each(matches)
    table = _duplicates(first, matches) if second is first else _by_term(first, second, matches)
    if truth:
        scores = truth.scores(candidates, min_score)
        log.info("against %s:\n%s", mapping, scores.round(dict.fromkeys(scores.columns[2:], 1)).to_string(index=False))
        table.attrs["reference"] = scores.to_dict("records")
    if path:
        write_sssom(path, first, second, matches)
    return table


def _sides(left: "GivenSide | Side", right: "GivenSide | Side | None") -> tuple[Side, Side]:
    """With their properties, if both have some."""
    sides = [given if isinstance(given, Side) else Side.read(given) for given in (left, right) if given is not None]
    if not all(side.has_properties for side in sides):
        sides = [side.without_properties() for side in sides]
    return sides[0], sides[-1]


def _default_score(left: Side, right: Side, count: int) -> float:
    if left is right:
        return LIKELY
    if count > 1:
        return 0
    return ALIGNED if are_aligned(left, right) else _WORTH_A_LOOK


def _duplicates(side: Side, matches: Sequence[Match]) -> pd.DataFrame:
    log.info("%d pairs among %d terms may be duplicates", len(matches), len(side.concepts))
    rows = [_row(side.concepts[found.left], side, found) for found in matches]
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=_COLUMNS)


def _by_term(left: Side, right: Side, matches: Sequence[Match]) -> pd.DataFrame:
    by_left = {row: list(own) for row, own in groupby(matches, lambda found: found.left)}
    spelt = sum(own[0].by_spelling for own in by_left.values())
    log.info("%d of %d terms have a match, %d of them by spelling", len(by_left), len(left.concepts), spelt)
    rows = [
        _row(concept, right, found) for row, concept in enumerate(left.concepts) for found in by_left.get(row, [None])
    ]
    return pd.DataFrame(rows)


def _once_each(matches: Sequence[Match]) -> list[Match]:
    """Of two terms that choose each other, the later is the duplicate."""
    pairs = {(found.left, found.right) for found in matches}
    return [found for found in matches if found.left > found.right or (found.right, found.left) not in pairs]


def _row(concept: Concept, right: Side, found: Match | None) -> dict[str, Any]:
    row: dict[str, Any] = dict.fromkeys(_COLUMNS, "") | {"left": concept.label, "left_id": concept.id}
    if found:
        other = right.concepts[found.right]
        row.update(right=other.label, right_id=other.id, relation=relation_of(found), evidence=found.evidence)
        row.update(score=found.score, conflict=found.conflict, rank=found.rank)
    else:
        row.update(score=float("nan"), rank=1)
    for name, cell in concept.columns.items():
        row[beside(row, name)] = cell
    return row
