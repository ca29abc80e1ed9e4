"""A method's scores, class by class; or its predictions, where it is scored by rank correlation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from mentionvec.evaluation.correlation import CORRELATIONS
from mentionvec.evaluation.kernels import SCALE
from mentionvec.evaluation.metrics import Samples, Scores, interval, resamples
from mentionvec.io import store

_METRICS = {"MAP": "AP", "F1": "F1"}


@dataclass(frozen=True)
class MethodScores:
    method: str
    setting: str  # the one with the best `validation_map`
    dropped: float
    emptied: int
    validation_map: dict[str, float]
    coverage: float  # the share of the dataset's words that were scored with a vector of their own
    skipped: list[str]  # classes with too few examples among the scored words
    classes: list[str]
    # AP, F1, and what validation data chose. With correlations, a word or pair takes a class's place, and has a gold
    # and a predicted value.
    per_class: dict[str, Scores]
    sentences: int | None = None
    filled: float = 0.0
    tokens: float = 0.0
    scale: str = ""  # of a dataset of ratings
    correlations: list[str] = field(default_factory=list)

    def summary(self, seed: int, baseline: "MethodScores | None" = None) -> list[dict[str, str]]:
        """A table row for each metric: its value times 100, and its interval.

        With a baseline, the rows are of the differences to it, paired by class.
        """
        assert baseline is None or baseline.classes == self.classes
        count = len(self.classes)
        samples = np.vstack([np.arange(count), resamples(count, seed)])
        rows = []
        for metric in self.correlations or _METRICS:
            values = self._measure(metric, samples)
            if baseline:
                values = values - baseline._measure(metric, samples)
            row = _figures(100 * values)
            rows.append({"metric": metric, **row, "coverage": f"{self.coverage:.4f}", "note": self._note()})
        return rows

    def choices(self) -> dict[str, str]:
        """The method's setting, the percentage of mentions dropped, and the classifier's most frequent settings."""
        name, _, value = self.setting.partition("=")
        choices = {name: value, "dropped": f"{100 * self.dropped:.1f}"} if self.setting else {}
        for name in ("C", "gamma"):
            if name in self.per_class:
                ((usual, _),) = Counter(sorted(self.per_class[name])).most_common(1)
                choices[name] = "scale" if usual == SCALE else f"{usual:g}"
        return choices

    def _measure(self, metric: str, samples: Samples) -> Scores:
        if self.correlations:
            return CORRELATIONS[metric](self.per_class["gold"], self.per_class["predicted"], samples)
        return np.asarray(self.per_class[_METRICS[metric]][samples].mean(1))

    def _note(self) -> str:
        notes = (
            self.setting and f"{self.setting}; {self.dropped:.1%} of mentions dropped",
            self.emptied and f"words left with no mention: {self.emptied}",
            self.skipped and f"classes skipped: {len(self.skipped)} of {len(self.skipped) + len(self.classes)}",
        )
        return "; ".join(str(note) for note in notes if note)


def mean_map(by_dataset: Sequence[MethodScores], seed: int, baselines: Sequence[MethodScores] = ()) -> dict[str, str]:
    """A table row of the mean MAP over datasets, or of its paired difference to the baselines'."""
    means = []
    for place, scores in enumerate(by_dataset):
        values = scores.per_class["AP"] - (baselines[place].per_class["AP"] if baselines else 0)
        means.append([values.mean(), *values[resamples(len(values), seed + place)].mean(1)])
    figures = _figures(100 * np.mean(means, axis=0))
    coverage = np.mean([scores.coverage for scores in by_dataset])
    return {"metric": "MAP", **figures, "coverage": f"{coverage:.4f}"}


def _figures(values: Scores) -> dict[str, str]:
    """The cells of a value and its interval, from the value and then its resamples."""
    low, high = interval(values[1:])
    return {"value": f"{values[0]:z.2f}", "ci_low": f"{low:z.2f}", "ci_high": f"{high:z.2f}"}


def save_scores(
    path: Path,
    methods: Sequence[MethodScores],
    labels: Mapping[str, str],
    inputs: Sequence[Path],
    settings: Mapping[str, Any],
) -> None:
    """Store the methods' scores. `labels` name the experiment: its dataset, model, encoding and so on."""
    with store.write(path, "scores", inputs=inputs, settings=settings) as writer:
        facts = [asdict(method) for method in methods]
        for index, method in enumerate(facts):
            writer.append_texts(f"{index}/classes", method.pop("classes"))
            for name, values in method["per_class"].items():
                writer.put(f"{index}/{name}", values)
            method["per_class"] = list(method["per_class"])
        writer.set_facts(labels=dict(labels), methods=facts)


def read_scores(path: Path) -> tuple[dict[str, Any], list[MethodScores]]:
    with store.read(path, "scores") as reader:
        methods = []
        for index, facts in enumerate(reader.facts["methods"]):
            per_class = {name: reader.array(f"{index}/{name}") for name in facts["per_class"]}
            methods.append(MethodScores(**facts | {"per_class": per_class}, classes=reader.texts(f"{index}/classes")))
        return reader.facts["labels"], methods
