"""A method's scores in ontology completion, by seed and fold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.evaluation.metrics import interval, resamples
from mentionvec.io import store

KIND = "ontology-scores"
PROTOCOLS = ("restricted", "open")
METRICS = ("P", "R", "F1", "AP")


@dataclass(frozen=True)
class CompletionScores:
    method: str
    setting: str  # the one with the best `validation_f1`
    validation_f1: dict[str, float]
    coverage: float  # the share of the concepts that have a vector
    gold_rules: list[int]  # of each fold that has any
    values: NDArray[np.float64]  # by seed, fold, protocol and metric

    def summary(self, protocol: str, seed: int, baseline: "CompletionScores | None" = None) -> list[dict[str, str]]:
        """A table row for each metric, of the differences to the baseline if there is one.

        The interval comes from resampling both the seeds and the folds. One run has none.
        """
        values = 100 * (self.values - (baseline.values if baseline else 0))[:, :, PROTOCOLS.index(protocol)]
        seeds, folds, _ = values.shape
        resampled = values[resamples(seeds, seed)[:, :, None], resamples(folds, seed + 1)[:, None, :]].mean((1, 2))
        notes = (self.setting, f"seeds: {seeds}", f"folds: {folds}", f"gold rules: {sum(self.gold_rules)}")
        rows = []
        for place, metric in enumerate(METRICS):
            row = {"metric": metric, "value": f"{values[..., place].mean():z.2f}", "coverage": f"{self.coverage:.4f}"}
            if seeds * folds > 1:
                row["ci_low"], row["ci_high"] = (f"{end:z.2f}" for end in interval(resampled[:, place]))
            rows.append(row | {"note": "" if baseline else "; ".join(filter(None, notes))})
        return rows


def save_scores(
    path: Path,
    methods: Sequence[CompletionScores],
    labels: Mapping[str, str],
    inputs: Sequence[Path],
    settings: Mapping[str, Any],
) -> None:
    with store.write(path, KIND, inputs=inputs, settings=settings) as writer:
        facts = [dict(vars(method)) for method in methods]
        for index, method in enumerate(facts):
            writer.put(f"{index}/values", method.pop("values"))
        writer.set_facts(labels=dict(labels), methods=facts)


def read_scores(path: Path) -> tuple[dict[str, str], list[CompletionScores]]:
    with store.read(path, KIND) as reader:
        listed = enumerate(reader.facts["methods"])
        methods = [CompletionScores(**facts, values=reader.array(f"{index}/values")) for index, facts in listed]
        return reader.facts["labels"], methods
