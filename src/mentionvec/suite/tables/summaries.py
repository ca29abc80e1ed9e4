"""From a method's scores to its rows of `results.tsv` and `classes.tsv`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result

Scored = tuple[Result, Any]  # an experiment's labels, and its `Repeats` or `CompletionRepeats`


def summary(labels: Result, scores: Any, seed: int) -> list[Result]:
    """A row for each metric, and one with a `class` for each class and seed."""
    rows = []
    for row in scores.summary(seed):
        note = "; ".join(filter(None, (labels.get("note"), row["note"])))
        rows.append(labels | _sizes(scores) | row | {"note": note})
    return [*rows, *_by_class(labels, scores)]


def differences(labels: Result, scores: Any, rival: Any, rivals_name: str, seed: int) -> list[Result]:
    """A row for each metric, of the paired difference to a rival's scores."""
    table = labels["table"] + VERSUS + rivals_name
    return [labels | _sizes(scores) | row | {"table": table, "note": ""} for row in scores.summary(seed, rival)]


def chosen(labels: Result, scores: Any) -> list[Result]:
    """A row for each setting that validation data chose."""
    of_table = labels | {"table": labels["table"] + CHOSEN, "note": ""}
    return [of_table | {"metric": name, "value": value} for name, value in scores.choices().items()]


def method_name(labels: Mapping[str, str], scores: Any, by_encoding: Mapping[str, str]) -> str:
    """A name may have `{}` for the way of averaging: all, outlier or filter."""
    return (labels.get("method") or by_encoding[labels["encoding"]]).format(scores.method)


def paired_results(
    scored: Sequence[Scored], claims: Sequence[Claim], seed: int, names: Mapping[str, str] = {}
) -> Iterator[Result]:
    """Each method's scores and chosen settings, and its difference to any method that a claim sets against it."""
    named = {}
    for labels, scores in scored:
        labels = labels | {"method": method_name(labels, scores, names)}
        named[labels["table"], labels["dataset"], labels["method"]] = labels, scores
    for (table, dataset, method), (labels, scores) in named.items():
        yield from summary(labels, scores, seed)
        for other in dict.fromkeys(claim.other for claim in claims if claim.method == method):
            rival = named.get((table, dataset, other))
            if rival:
                yield from differences(labels, scores, rival[1], other, seed)
        yield from chosen(labels, scores)


def _sizes(scores: Any) -> Result:
    return {"classes": str(min(len(run.classes) for run in scores.runs))}


def _by_class(labels: Result, scores: Any) -> Iterator[Result]:
    for run, seed, source in zip(scores.runs, labels["seed"].split(), labels["source"].split(), strict=True):
        if not run.correlations:
            for name, precision, f1 in zip(run.classes, run.per_class["AP"], run.per_class["F1"], strict=True):
                figures = {"AP": f"{100 * precision:.2f}", "F1": f"{100 * f1:.2f}"}
                yield labels | {"seed": seed, "class": name, **figures, "source": source}
