"""A run's whole config. docs/reference/config.md explains every key."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from mentionvec.core.errors import InputError, guess_or_list, require_choice
from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.pipeline.encoding.settings import AUTO
from mentionvec.pipeline.evaluation.settings import DEFAULT_RESPLITS, FOR_CLASS, require_resplits
from mentionvec.suite.config import inputs, papers, stages
from mentionvec.suite.config.fields import FROM_RECORD, Listed, Name, Section, Seeds, Target, Text, none_of
from mentionvec.suite.config.tables import Table, checked

DEMO = "demo"
# They change no result, and some name local folders.
_UNRECORDED: dict[str, Any] = {
    **dict.fromkeys(("data_dir", "results_dir", "device", "estimate", "check_resources", "partitions"), True),
    "plugins": True,  # a run's record has their hashes
    "corpus": {"download_gb"},
    "definitions": {"download_gb"},
    "encoder": {"batch_tokens"},
    "filter": {"memory_mb"},
}


def _check_device(name: str) -> str:
    if not re.fullmatch(r"cuda:\d+", name):
        require_choice("device", name, (AUTO, "cpu", "mps", "cuda", "cuda:0"))
    return name


class Config(Section):
    #: The run's folder under `results_dir` and `reports/`. A run that is named `demo` gives no verdicts.
    name: Annotated[Name, none_of("cache", "downloads")] = DEMO
    #: For the sampled sentences, subsamples, splits, skip-gram, the logistic regression and the intervals.
    seed: Annotated[int, Field(ge=0)] = 0
    #: How many times to repeat each experiment, counting up from `seed`. It is at most 30.
    seeds: Seeds = 1
    #: The folds of each seed's cross-validation, from 3 to 20. With 0, differences are of one split. It defaults to 5,
    #: but to 0 in a run that is named `demo`.
    resplits: Annotated[int, Field(ge=0), AfterValidator(require_resplits)] | None = None
    #: Where the files that a config names are looked for first.
    data_dir: Text = "data"
    #: The folder of intermediates, logs, downloads and the vector cache.
    results_dir: Text = "results"
    #: `auto` takes CUDA, else MPS, else the CPU. The others are `cpu`, `mps`, `cuda` and `cuda:N`.
    device: Annotated[str, AfterValidator(_check_device)] = AUTO
    #: Train skip-gram on one thread, and let the filter's `auto` choose as on one core, so that results repeat.
    repeatable: bool = True
    #: A note of yours, which is shown before a run.
    estimate: str | None = None
    #: Whether to stop a long run that is projected not to fit the disk or the memory.
    check_resources: bool = True
    partitions: stages.Partitions = stages.Partitions()
    #: Python files with your own methods, beside the config or in the working folder. Those of all configs count.
    plugins: Listed[Text] = []
    corpus: inputs.Corpus = inputs.Corpus()
    definitions: inputs.Definitions = inputs.Definitions()
    generics: inputs.Generics = inputs.Generics()
    #: The templates of the strategy PROMPT.
    prompts: Text = "resources:prompts.tsv"
    #: Each dataset by its name, as a path or with the keys below. The built-in ones are in `resources/datasets.yaml`.
    #: `wang2022.CSLB` is what that paper means by `CSLB`.
    datasets: dict[Name, inputs.PathOrEntry] = Field(default_factory=inputs.built_in_datasets)
    selection: stages.Selection = stages.Selection()
    encoder: stages.Encoder = stages.Encoder()
    filter: stages.Filter = stages.Filter()
    svm: stages.Svm = stages.Svm()
    skipgram: stages.Skipgram = stages.Skipgram()
    logistic: stages.Logistic = stages.Logistic()
    li2021: papers.Li2021 = papers.Li2021()
    ontology: papers.Ontology = papers.Ontology()
    best: papers.Best = papers.Best()
    wang2022: papers.Wang2022 = papers.Wang2022()
    #: Your own tables, each of which is a target. `null` turns off an inherited one.
    tables: dict[Target, Annotated[Table, AfterValidator(checked)] | None] = {}

    @model_validator(mode="after")
    def _check_int8(self) -> Self:
        if self.int8_keys and self.device not in (AUTO, "cpu"):
            raise ValueError(f"{self.int8_keys[0]} is int8, which runs only on a CPU, but device is {self.device}")
        return self

    @property
    def int8_keys(self) -> list[str]:
        """The keys that ask for int8 by name."""
        rows = self.best.peers.rows.items()
        precisions = {f"best.peers.rows.{name}.precision": row.precision for name, row in rows if row}
        precisions["encoder.precision"] = self.encoder.precision
        return [key for key, precision in precisions.items() if precision == "int8"]

    @property
    def declared_tables(self) -> dict[str, Table]:
        """Those that no later file has turned off."""
        return {name: table for name, table in self.tables.items() if table and table.datasets}

    @property
    def similarity(self) -> papers.Similarity:
        """The filters' fixed settings for word similarity, in every table."""
        return self.li2021.similarity

    @property
    def is_demo(self) -> bool:
        """The demo's toy model and corpus can't judge a paper's claims."""
        return self.name == DEMO

    @property
    def folds(self) -> int:
        """The number of re-splits. The demo gives no verdicts, and so needs none."""
        if self.resplits is None:
            return 0 if self.is_demo else DEFAULT_RESPLITS
        return self.resplits

    def dataset(self, paper: str, name: str) -> DatasetSource:
        """What a paper means by a name: `<paper>.<name>` if there is one, since papers reuse names."""
        entry = self.datasets.get(f"{paper}.{name}") or self.datasets.get(name)
        if entry:
            return entry.source
        advice = guess_or_list(name, self.datasets, "it has only")
        raise InputError(f"{paper} names the dataset {name}, which is not under `datasets`; {advice}")

    def recorded(self) -> dict[str, Any]:
        """What a report keeps of the config."""
        return self.model_dump(mode="json", exclude=_UNRECORDED)

    @classmethod
    def of_record(cls, recorded: Mapping[str, Any]) -> Self:
        """The config behind a record of any release. Before `svm.choose` existed, each class had its own C."""
        svm = {"choose": FOR_CLASS} | recorded.get("svm", {})
        return cls.model_validate({**recorded, "svm": svm}, context=FROM_RECORD)
