"""A method's scores, class by class; or its predictions, where it is scored by rank correlation."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mentionvec.io import store
from mentionvec.pipeline.evaluation.metrics import Scores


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


def save_scores(
    path: Path,
    methods: Sequence[MethodScores],
    labels: Mapping[str, str],
    inputs: Sequence[Path],
    settings: Mapping[str, Any],
) -> None:
    """Store the methods' scores. `labels` name the experiment: its dataset, model, encoding and so on."""
    with store.write(path, "scores", inputs=inputs, settings=settings) as writer:
        metadata = [asdict(method) for method in methods]
        for index, method in enumerate(metadata):
            writer.append_texts(f"{index}/classes", method.pop("classes"))
            for name, values in method["per_class"].items():
                writer.put(f"{index}/{name}", values)
            method["per_class"] = list(method["per_class"])
        writer.set_metadata(labels=dict(labels), methods=metadata)


def read_scores(path: Path) -> tuple[dict[str, Any], list[MethodScores]]:
    with store.read(path, "scores") as reader:
        methods = []
        for index, metadata in enumerate(reader.metadata["methods"]):
            per_class = {name: reader.array(f"{index}/{name}") for name in metadata["per_class"]}
            methods.append(
                MethodScores(**metadata | {"per_class": per_class}, classes=reader.texts(f"{index}/classes"))
            )
        return reader.metadata["labels"], methods
