"""From a method's scores to its rows of `results.tsv` and `classes.tsv`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from mentionvec.pipeline.evaluation.folds import cross_validation
from mentionvec.suite.tables.results import CHOSEN, VERSUS, Result

Scored = tuple[Result, Any]  # an experiment's labels, and its `Repeats` or `CompletionRepeats`


def summary(labels: Result, scores: Any, seed: int) -> list[Result]:
    """A row for each metric, and one with a `class` for each class and seed."""
    rows = []
    for row in scores.summary(seed):
        note = "; ".join(filter(None, (labels.get("note"), row["note"])))
        rows.append(labels | _sizes(scores) | row | {"note": note})
    return [*rows, *_by_class(labels, scores)]


def differences(labels: Result, scores: Any, baseline: Any, name: str, seed: int) -> list[Result]:
    """A row for each metric, of the paired difference to the scores of the baseline of that name."""
    table = labels["table"] + VERSUS + name
    return [labels | _sizes(scores) | row | {"table": table, "note": ""} for row in scores.summary(seed, baseline)]


def chosen(labels: Result, scores: Any) -> list[Result]:
    """A row for each setting that validation data chose."""
    of_table = labels | {"table": labels["table"] + CHOSEN, "note": ""}
    rows = {name: of_table | {"metric": name, "value": value} for name, value in scores.choices().items()}
    folds = scores.folds()
    if "dropped" in rows and folds:
        rows["dropped"]["resplit_value"] = f"{cross_validation(folds, 'dropped').value:.1f}"
    return list(rows.values())


def method_name(labels: Mapping[str, str], scores: Any, by_encoding: Mapping[str, str]) -> str:
    """A name may have `{}` for the way of averaging: all, outlier or filter."""
    return (labels.get("method") or by_encoding[labels["encoding"]]).format(scores.method)


def paired_results(
    scored: Sequence[Scored], names: Mapping[str, str], pairs: Iterable[tuple[str | None, str | None]], seed: int
) -> Iterator[Result]:
    """Each named method's scores and chosen settings, and its difference to each baseline that it is paired with."""
    named = {}
    for labels, scores in scored:
        labels = labels | {"method": method_name(labels, scores, names)}
        named[labels["table"], labels["dataset"], labels["method"]] = labels, scores
    distinct_pairs = dict.fromkeys(pairs)
    for (table, dataset, method), (labels, scores) in named.items():
        yield from summary(labels, scores, seed)
        for first, baseline in distinct_pairs:
            if first == method and baseline and (table, dataset, baseline) in named:
                yield from differences(labels, scores, named[table, dataset, baseline][1], baseline, seed)
        yield from chosen(labels, scores)


def _sizes(scores: Any) -> Result:
    return {"classes": str(min(len(run.classes) for run in scores.runs))}


def _by_class(labels: Result, scores: Any) -> Iterator[Result]:
    for run, seed, source in zip(scores.runs, labels["seed"].split(), labels["source"].split(), strict=True):
        if not run.correlations:
            for name, precision, f1 in zip(run.classes, run.per_class["AP"], run.per_class["F1"], strict=True):
                figures = {"AP": f"{100 * precision:.2f}", "F1": f"{100 * f1:.2f}"}
                yield labels | {"seed": seed, "class": name, **figures, "source": source}
