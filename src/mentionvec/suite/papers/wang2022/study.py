"""How wang2022's vectors are made and scored, from the config's section `wang2022`."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.pipeline.selection.strategies import PROMPT, list_length
from mentionvec.suite.config import papers
from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.experiment import Experiment, Method, Model
from mentionvec.suite.tables.results import FILLED, FILTERED, Result
from mentionvec.suite.tables.study import Study
from mentionvec.suite.tables.summaries import Scored, differences, summary


class Wang2022(Study):
    paper = folder = "wang2022"
    section: papers.Wang2022

    def check(self) -> None:
        compared = self.compared_datasets() if self.model_rows() else []
        keys = ("datasets", "deduplicated", "svm_datasets") if self.strategy_rows() else ()
        for dataset in (*compared, *(name for key in ("subsample", *keys) for name in getattr(self.section, key))):
            if self.source(dataset).kind != "classes":
                raise InputError(f"wang2022 names the dataset {dataset}, which has no classes")
        if compared and len({Path(model.model).name for model in self._models()}) < len(self._models()):
            raise InputError("wang2022.comparison: two models end in the same name, which is all that the table shows")

    def strategy_rows(self) -> list[Method]:
        pairs = product(self.section.strategies, self.section.encodings)
        return [
            Method("", strategy, encoding) for strategy, encoding in pairs if strategy != PROMPT or encoding == "MASK"
        ]

    def model_rows(self) -> list[Method]:
        pairs = product(self._models(), self.section.comparison.strategies)
        return [Method("", strategy, "MASK", model) for model, strategy in pairs]

    def compared_datasets(self) -> list[str]:
        own = self.section.comparison.datasets
        return list(self.section.datasets if own is None else own)

    def subsample(self, dataset: str) -> dict[str, Any]:
        size = self.section.subsample.get(dataset)
        return {"words": size} if size else {}

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return sorted({list_length(strategy, size) for size in self.section.sentences})

    def filters(self, dataset: str) -> dict[str, Any]:
        return self.filter_grids(*self.section.filters)

    def logistic(self, experiment: Experiment, deduplicate: bool = False, largest_only: bool = False) -> dict[str, Any]:
        return {
            "logistic": self.config.logistic.model_dump() | {"seed": self.seed},
            "deduplicate": deduplicate,
            "only_plain_at": self.sentences(experiment.dataset, experiment.strategy)[-1] if largest_only else None,
        }

    def _models(self) -> list[Model]:
        return [self.model, *(Model(name) for name in self.section.comparison.models if name != self.model.model)]


def strategy_results(scored: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    """Each strategy's scores, the share of its sentences that RAND filled in, and its difference to RAND."""
    plain = {(_column(labels), labels["strategy"]): scores for labels, scores in scored if scores.method == "all"}
    for labels, scores in scored:
        table = labels["table"]
        if scores.method != "all":
            yield from summary(labels | {"table": table + FILTERED, "method": scores.method}, scores, seed)
            continue
        yield from summary(labels | {"method": "mean"}, scores, seed)
        share = {"value": f"{100 * scores.mean('filled'):.2f}", "coverage": f"{scores.mean('coverage'):.4f}"}
        unencoded = {"model": "-", "encoding": "-", "method": "-", "precision": "", "note": ""}
        yield labels | share | unencoded | {"table": table + FILLED, "metric": "filled"}
        baseline = plain.get((_column(labels), "RAND"))
        if baseline and baseline is not scores:
            yield from differences(labels | {"method": "mean"}, scores, baseline, "RAND", seed)


def _column(labels: Result) -> tuple[str, ...]:
    """All that a strategy shares with the RAND against which it is set."""
    return tuple(labels[name] for name in ("table", "dataset", "model", "encoding", "n_sentences"))
