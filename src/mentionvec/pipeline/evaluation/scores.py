"""A method's scores, class by class; or its predictions, where it is scored by rank correlation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.pipeline.datasets.classes import Examples
from mentionvec.pipeline.evaluation.folds import Folds
from mentionvec.pipeline.evaluation.metrics import Scores

CLASS_METRICS = {"MAP": "AP", "F1": "F1"}  # each is the mean of that column of `per_class`


@dataclass(frozen=True)
class Predictions:
    """Each class's test words, one class after another."""

    words: list[str]
    counts: NDArray[np.int64]  # for each class
    gold: NDArray[np.bool_]
    scores: Scores

    @classmethod
    def of(cls, words: Sequence[str], tests: Sequence[Examples], scores: Sequence[Scores]) -> Self:
        return cls(
            words=[words[word] for test in tests for word in test.words.tolist()],
            counts=np.array([len(test.words) for test in tests], np.int64),
            gold=np.concatenate([test.labels for test in tests]),
            scores=np.concatenate(scores),
        )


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
    predictions: Predictions | None = None  # for classes. `read_scores` leaves them in the file
    folds: Folds | None = None  # of the re-splits. All else is of one split


def save_scores(
    path: Path,
    methods: Sequence[MethodScores],
    labels: Mapping[str, str],
    inputs: Sequence[Path],
    settings: Mapping[str, Any],
) -> None:
    """Store the methods' scores. `labels` name the experiment: its dataset, model, encoding and so on."""
    with store.write(path, "scores", inputs=inputs, settings=settings) as writer:
        metadata = [dict(vars(method)) for method in methods]
        for index, method in enumerate(metadata):
            writer.append_texts(f"{index}/classes", method.pop("classes"))
            predictions = method.pop("predictions")
            if predictions:
                writer.append_texts(f"{index}/test/words", predictions.words)
                for name in ("counts", "gold", "scores"):
                    writer.put(f"{index}/test/{name}", getattr(predictions, name))
            folds = method.pop("folds")
            if folds:
                writer.append_texts(f"{index}/folds/classes", folds.classes)
                for metric, values in folds.scores.items():
                    writer.put(f"{index}/folds/scores/{metric}", values)
            for name, values in method["per_class"].items():
                writer.put(f"{index}/{name}", values)
            method["per_class"] = list(method["per_class"])
        writer.set_metadata(labels=dict(labels), methods=metadata)


def read_scores(path: Path) -> tuple[dict[str, Any], list[MethodScores]]:
    with store.read(path, "scores") as reader:
        methods = []
        for index, metadata in enumerate(reader.metadata["methods"]):
            per_class = {name: reader.array(f"{index}/{name}") for name in metadata["per_class"]}
            arrays = {"per_class": per_class, "classes": reader.texts(f"{index}/classes")}
            methods.append(MethodScores(**metadata | arrays, folds=_read_folds(reader, f"{index}/folds")))
        return reader.metadata["labels"], methods


def _read_folds(reader: store.Reader, group: str) -> Folds | None:
    return Folds(reader.texts(f"{group}/classes"), reader.arrays(f"{group}/scores")) if group in reader else None


def read_choices(path: Path) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The labels, and what each method was scored with, without any array."""
    with store.read(path, "scores") as reader:
        return reader.metadata["labels"], reader.metadata["methods"]


def read_predictions(path: Path, index: int) -> dict[str, Any]:
    """The columns of a table of one method's test words."""
    with store.read(path, "scores") as reader:
        method = reader.metadata["methods"][index]
        classes = reader.texts(f"{index}/classes")
        if method.get("correlations"):
            values = {"gold": reader.array(f"{index}/gold"), "score": reader.array(f"{index}/predicted")}
            return {"class": method["scale"], "word": classes, **values}
        if f"{index}/test" not in reader:
            raise InputError(f"{path}: its release didn't store each word's prediction; run the table again")
        counts = reader.array(f"{index}/test/counts")
        scores = reader.array(f"{index}/test/scores")
        return {
            "class": np.repeat(np.array(classes, object), counts),
            "word": reader.texts(f"{index}/test/words"),
            "gold": reader.array(f"{index}/test/gold"),
            "score": scores,
            "predicted": scores >= np.repeat(reader.array(f"{index}/threshold"), counts),
        }
