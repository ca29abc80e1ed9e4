"""The sections for the stages that all papers share. A default that commands use too is the stage's own."""

from typing import Annotated, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from mentionvec.pipeline.encoding.settings import AUTO, PRECISIONS, EncoderSettings
from mentionvec.pipeline.evaluation.settings import CHOICES, DEFAULT_C, FOR_DATASET, LogisticSettings
from mentionvec.pipeline.filtering.filters import ALL, FALL_BACKS
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.suite.config.fields import (
    Count,
    NonNegative,
    OneOrMore,
    Positive,
    Section,
    Share,
    Text,
    listing,
    one_of,
)

_PRECISIONS = (AUTO, *PRECISIONS)
_BACKENDS = (AUTO, "exact", "hnsw")
_SCOPES = ("word", "global")
Precision = Annotated[str, one_of(_PRECISIONS, "precision"), listing(_PRECISIONS)]


class Partitions(Section):
    cpu: Text | None = None
    gpu: Text | None = None


class Selection(Section):
    min_tokens: Count = SelectionSettings.min_tokens
    max_tokens: Count = SelectionSettings.max_tokens
    pmi_min_count: Count = 3
    avoid_names: bool = SelectionSettings.avoid_names

    @model_validator(mode="after")
    def _check_order(self) -> "Selection":
        if self.min_tokens > self.max_tokens:
            raise ValueError("min_tokens is greater than max_tokens")
        return self

    @property
    def rules(self) -> dict[str, int]:
        """Which sentences may be selected, as arguments of `SelectionSettings`."""
        return self.model_dump(exclude={"pmi_min_count"})


class Encoder(Section):
    precision: Precision = EncoderSettings.precision
    max_length: Annotated[int, Field(ge=3)] = EncoderSettings.max_length
    mask_repeats: bool = EncoderSettings.mask_repeats
    batch_tokens: Count | None = None
    shards: Count | None = None


class Outlier(Section):
    keep: OneOrMore[Share] = [0.05, 0.1, 0.2, 0.5, 0.8, 0.9]
    scope: Annotated[str, one_of(_SCOPES), listing(_SCOPES)] = "word"


class Filter(Section):
    backend: Annotated[str, one_of(_BACKENDS), listing(_BACKENDS)] = "hnsw"
    memory_mb: Count = 4500
    k: OneOrMore[Count] = [3, 5, 10, 20, 50, 100]
    fall_back: Annotated[str, one_of(FALL_BACKS), listing(FALL_BACKS)] = ALL
    outlier: Outlier = Outlier()


def _with_one_error(given: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(given)
    except ValidationError:
        raise ValueError(f"should be scale or a number above 0, not {given!r}") from None


Gamma = Annotated[Literal["scale"] | Positive, WrapValidator(_with_one_error)]


class Linear(Section):
    C: OneOrMore[Positive] = list(DEFAULT_C)


class Rbf(Section):
    C: OneOrMore[Positive] = [0.1, 1, 10, 100, 1000]
    gamma: OneOrMore[Gamma] = ["scale", 0.001, 0.01, 0.1, 1, 10, 100, 1000]


class AsLinear(Section):
    C: OneOrMore[Positive] | None = None


class Svm(Section):
    choose: Annotated[str, one_of(CHOICES), listing(CHOICES)] = FOR_DATASET
    linear: Linear = Linear()
    rbf: Rbf = Rbf()
    in_domain: AsLinear = AsLinear()
    regression: AsLinear = AsLinear()

    def grid(self, name: str) -> dict[str, list[float | str]]:
        """The values to try, under one of this section's keys."""
        values = getattr(self, name).model_dump()
        return {**values, "C": sorted(values["C"] or self.linear.C)}


class Skipgram(Section):
    dimension: Count = 300
    window: Count = 5
    negative: Count = 5
    min_count: Count = 5
    epochs: Count = 5


class Logistic(Section):
    learning_rate: Positive = LogisticSettings.learning_rate
    weight_decay: NonNegative = LogisticSettings.weight_decay
    batch_size: Count = LogisticSettings.batch_size
    max_epochs: Count = LogisticSettings.max_epochs
    patience: Count = LogisticSettings.patience
