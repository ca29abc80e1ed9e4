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
    #: SLURM's partition for the jobs without a GPU.
    cpu: Text | None = None
    #: That for the jobs with one.
    gpu: Text | None = None


class Selection(Section):
    #: The least length of a usable sentence, in words and punctuation marks.
    min_tokens: Count = SelectionSettings.min_tokens
    #: Its greatest length.
    max_tokens: Count = SelectionSettings.max_tokens
    #: The fewest sentences that a word shares with a PMI neighbour. Take 10 for full Wikipedia.
    pmi_min_count: Count = 3
    #: Let INTRO, ENUM and PMI skip mentions inside names, and RAND take them last. The papers keep them. Words that are
    #: listed with a capital are exempt.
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
    #: `fp32`, `bf16`, `fp16`, or `int8` for BERT, RoBERTa and MPNet on an x86 CPU. `auto` takes 16 bits on a GPU, else
    #: int8 where it works, else fp32.
    precision: Precision = EncoderSettings.precision
    #: The most pieces in an input.
    max_length: Annotated[int, Field(ge=3)] = EncoderSettings.max_length
    #: Mask a word's other occurrences in the sentence too.
    mask_repeats: bool = EncoderSettings.mask_repeats
    #: The pieces in a batch: by default 2,048 on a CPU, 8,192 on MPS and 65,536 on CUDA.
    batch_tokens: Count | None = None
    #: The encoding jobs for each dataset, model and pass. By default each has a million mentions.
    shards: Count | None = None


class Outlier(Section):
    #: The shares of a word's mentions to choose from.
    keep: OneOrMore[Share] = [0.05, 0.1, 0.2, 0.5, 0.8, 0.9]
    #: `word` ranks mentions against their word's mean, and `global` against the pool's, as the authors' code does.
    scope: Annotated[str, one_of(_SCOPES), listing(_SCOPES)] = "word"


class Filter(Section):
    #: `exact` or `hnsw`. `auto` searches exactly on a GPU, and below 15,000 mentions for each thread.
    backend: Annotated[str, one_of(_BACKENDS), listing(_BACKENDS)] = "hnsw"
    #: A pool that needs more is searched in blocks. CUDA uses the GPU's free memory instead.
    memory_mb: Count = 4500
    #: The values of k to choose from.
    k: OneOrMore[Count] = [3, 5, 10, 20, 50, 100]
    #: What a word keeps if a filter drops all its mentions: `all`, or `one`, as in the authors' code.
    fall_back: Annotated[str, one_of(FALL_BACKS), listing(FALL_BACKS)] = ALL
    outlier: Outlier = Outlier()


def _with_one_error(given: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(given)
    except ValidationError:
        raise ValueError(f"should be scale or a number above 0, not {given!r}") from None


Gamma = Annotated[Literal["scale"] | Positive, WrapValidator(_with_one_error)]


class Linear(Section):
    #: The values of C to choose from.
    C: OneOrMore[Positive] = list(DEFAULT_C)


class Rbf(Section):
    #: The values of C for Table 8.
    C: OneOrMore[Positive] = [0.1, 1, 10, 100, 1000]
    #: Those of gamma.
    gamma: OneOrMore[Gamma] = ["scale", 0.001, 0.01, 0.1, 1, 10, 100, 1000]


class AsLinear(Section):
    #: The values of C, by default those of `svm.linear.C`.
    C: OneOrMore[Positive] | None = None


class Svm(Section):
    #: Choose one C and gamma for the whole `dataset`, or one for each `class` or scale.
    choose: Annotated[str, one_of(CHOICES), listing(CHOICES)] = FOR_DATASET
    linear: Linear = Linear()
    rbf: Rbf = Rbf()
    #: For Table 9.
    in_domain: AsLinear = AsLinear()
    #: For ratings.
    regression: AsLinear = AsLinear()

    def grid(self, name: str) -> dict[str, list[float | str]]:
        """The values to try, under one of this section's keys."""
        values = getattr(self, name).model_dump()
        return {**values, "C": sorted(values["C"] or self.linear.C)}


class Skipgram(Section):
    #: The size of the SG row's vectors. These are gensim's settings.
    dimension: Count = 300
    #: The most words on each side.
    window: Count = 5
    #: The negative samples for each pair.
    negative: Count = 5
    #: Rarer words get no vector.
    min_count: Count = 5
    #: The passes over the corpus.
    epochs: Count = 5


class Logistic(Section):
    #: That of AdamW, in wang2022's classifier.
    learning_rate: Positive = LogisticSettings.learning_rate
    #: AdamW's too.
    weight_decay: NonNegative = LogisticSettings.weight_decay
    #: The words in a batch.
    batch_size: Count = LogisticSettings.batch_size
    #: The most epochs for a class.
    max_epochs: Count = LogisticSettings.max_epochs
    #: A class stops so many epochs after its best one.
    patience: Count = LogisticSettings.patience
