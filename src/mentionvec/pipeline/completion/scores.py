"""A method's scores in ontology completion, by seed and fold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mentionvec.io import store
from mentionvec.pipeline.evaluation.folds import Folds, cross_validation
from mentionvec.pipeline.evaluation.intervals import CrossValidation
from mentionvec.pipeline.evaluation.repeats import joined_settings
from mentionvec.pipeline.evaluation.resampling import Estimate, mean_of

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


@dataclass(frozen=True)
class CompletionRepeats:
    """The scores under each of an experiment's seeds. Each of those trains with seeds of its own."""

    runs: Sequence[CompletionScores]

    @property
    def method(self) -> str:
        return self.runs[0].method

    def summary(self, protocol: str, seed: int, baseline: "CompletionRepeats | None" = None) -> list[dict[str, str]]:
        """A table row for each metric, of the differences to the baseline if there is one.

        A score's interval comes from resampling both the seeds and the folds. One training has none.
        """
        first = self.runs[0]
        by_seed = self._by_seed(protocol)
        if baseline:
            by_seed = [own - other for own, other in zip(by_seed, baseline._by_seed(protocol), strict=True)]
        folds = [list(map(str, range(len(values)))) for values in by_seed]
        notes = (
            joined_settings(run.setting for run in self.runs),
            f"seeds: {len(first.values)}",
            f"folds: {len(first.gold_rules)}",
            f"gold rules: {sum(first.gold_rules)}",
        )
        shared = {"coverage": f"{first.coverage:.4f}", "note": "" if baseline else "; ".join(filter(None, notes))}
        rows = []
        for place, metric in enumerate(METRICS):
            cells = Estimate.of(folds, [mean_of(values[:, place]) for values in by_seed], seed).cells()
            if len(self.runs) == 1:  # a spread over trainings alone would pass for one over all that is random
                cells = {name: cells[name] for name in ("value", "ci_low", "ci_high")}
            if baseline and len(set(map(len, folds))) == 1 < len(folds[0]):
                cells |= _over_folds(np.array(by_seed)[:, :, place]).mean.cells()
            if sum(map(len, folds)) == 1:
                cells = {"value": cells["value"]}
            rows.append({"metric": metric, **cells, **shared})
        return rows

    def _by_seed(self, protocol: str) -> list[NDArray[np.float64]]:
        """Values by fold and metric, for each of the experiment's seeds; or if it has one, for each training."""
        values = [run.values[:, :, PROTOCOLS.index(protocol)] for run in self.runs]
        return [trainings.mean(0) for trainings in values] if len(values) > 1 else list(values[0])


def _over_folds(differences: NDArray[np.float64]) -> CrossValidation:
    """By seed and fold. The seeds share their folds, and so take the place of classes."""
    seeds = list(map(str, range(len(differences))))
    return cross_validation([Folds(seeds, {"": differences.T})], "")


def save_scores(
    path: Path,
    methods: Sequence[CompletionScores],
    labels: Mapping[str, str],
    inputs: Sequence[Path],
    settings: Mapping[str, Any],
) -> None:
    with store.write(path, KIND, inputs=inputs, settings=settings) as writer:
        metadata = [dict(vars(method)) for method in methods]
        for index, method in enumerate(metadata):
            writer.put(f"{index}/values", method.pop("values"))
        writer.set_metadata(labels=dict(labels), methods=metadata)


def read_scores(path: Path) -> tuple[dict[str, str], list[CompletionScores]]:
    with store.read(path, KIND) as reader:
        listed = enumerate(reader.metadata["methods"])
        methods = [CompletionScores(**metadata, values=reader.array(f"{index}/values")) for index, metadata in listed]
        return reader.metadata["labels"], methods
