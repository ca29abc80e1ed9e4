"""A method's scores, class by class."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mentionvec import store
from mentionvec.evaluation.metrics import Scores, bootstrap_interval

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
    per_class: dict[str, Scores]  # AP, F1, and what validation data chose
    sentences: int | None = None
    filled: float = 0.0

    def summary(self, seed: int, baseline: "MethodScores | None" = None) -> list[dict[str, str]]:
        """A table row for each metric: the mean over classes times 100, and its interval.

        With a baseline, the rows are of the differences to it, paired by class.
        """
        assert baseline is None or baseline.classes == self.classes
        rows = []
        for metric, column in _METRICS.items():
            values = 100 * (self.per_class[column] - (baseline.per_class[column] if baseline else 0))
            figures = zip(
                ("value", "ci_low", "ci_high"), (values.mean(), *bootstrap_interval(values, seed)), strict=True
            )
            row = {name: f"{figure:z.2f}" for name, figure in figures}
            rows.append({"metric": metric, **row, "coverage": f"{self.coverage:.4f}", "note": self._note()})
        return rows

    def _note(self) -> str:
        notes = (
            self.setting and f"{self.setting}; {self.dropped:.1%} of mentions dropped",
            self.emptied and f"words left with no mention: {self.emptied}",
            self.skipped and f"classes skipped: {len(self.skipped)} of {len(self.skipped) + len(self.classes)}",
        )
        return "; ".join(str(note) for note in notes if note)


def save_scores(
    path: Path,
    methods: Sequence[MethodScores],
    labels: Mapping[str, str],
    inputs: Sequence[Path],
    settings: Mapping[str, Any],
) -> None:
    """`labels` name the experiment: its dataset, model, encoding and so on."""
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
