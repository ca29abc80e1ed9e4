"""The probability that a pair is a match: a logistic model of its similarity and of how it stands to the others."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit, logit

# From `python -m benchmarks.matching DATA`, which also scores each mapping with weights from the others.
WEIGHTS = {
    "bias": -4.47,
    "similarity": 2.7,
    "lead": 13.0,
    "shortfall": -13.61,
    "is_spelt_alike": 1.01,
    "is_accounted": 1.39,
    "contrasts": -0.99,
    "parents": 3.57,
    "children": 1.19,
}
_HUBNESS = 0.5
_MOST_MARGIN = 0.2
_LEAST_RUNNER_UP = 0.5  # a similarity, so that a lack of candidates is no lead
_USUAL_SHARE = 0.45  # of terms with a match, where the weights were fitted
_PRIOR_TERMS = 20
_TRUST = 0.5  # in the estimate of that share


def less_hubness(similarity: pd.Series, targets: pd.Series) -> pd.Series:
    """A target's hubness is its greatest similarity to any term."""
    return similarity - _HUBNESS * similarity.groupby(targets).transform("max")


def margins_of(similarity: pd.Series, table: pd.DataFrame) -> dict[str, pd.Series]:
    """A pair's `lead` over its term's best other target, and its `shortfall` from its target's best term."""
    adjusted = less_hubness(similarity, table["right"])
    groups = adjusted.groupby(table["left"])
    is_first = groups.rank(method="first", ascending=False) == 1
    second = adjusted.where(~is_first).groupby(table["left"]).transform("max")
    runner_up = second.where(is_first, groups.transform("max"))
    most = (1 - _HUBNESS) * (similarity - _LEAST_RUNNER_UP)
    lead = (adjusted - runner_up).fillna(most).clip(upper=most)
    shortfall = similarity.groupby(table["right"]).transform("max") - similarity
    return {
        "lead": lead.clip(-_MOST_MARGIN, _MOST_MARGIN),
        "shortfall": shortfall.clip(upper=_MOST_MARGIN),
    }


def log_odds_of(table: pd.DataFrame, weights: Mapping[str, float]) -> pd.Series:
    return table[list(weights)].astype(np.float32) @ pd.Series(weights)


def prior_shift(log_odds: pd.Series, terms: pd.Series) -> float:
    """What to add where more or fewer terms have a match than usual, by expectation maximisation."""
    best = log_odds.groupby(terms).max().to_numpy()
    shift = 0.0
    for _ in range(30):
        share = (expit(best + shift).sum() + _PRIOR_TERMS * _USUAL_SHARE) / (len(best) + _PRIOR_TERMS)
        shift = logit(share) - logit(_USUAL_SHARE)
    return _TRUST * shift
