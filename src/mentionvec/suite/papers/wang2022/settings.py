"""What wang2022's tables take from the config's section `wang2022`, where one key doesn't say it."""

from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.pipeline.filtering.filters import UNFILTERED
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import model_title
from mentionvec.suite.tables.experiment import Experiment
from mentionvec.suite.tables.paper import MAIN_MODEL, ScoreTable
from mentionvec.suite.tables.study import Study


def subsamples(config: Config) -> dict[str, dict[str, int]]:
    return {dataset: {"words": size} for dataset, size in config.wang2022.subsample.items() if size}


def filters(config: Config) -> list[str]:
    return list(dict.fromkeys([UNFILTERED, *config.wang2022.filters]))


def compared_datasets(config: Config) -> list[str]:
    own = config.wang2022.comparison.datasets
    return config.wang2022.datasets if own is None else own


def compared_models(config: Config) -> list[str]:
    return [MAIN_MODEL, *(name for name in config.wang2022.comparison.models if name != config.wang2022.model)]


def at_most_sentences(study: Study, _: ScoreTable, experiment: Experiment) -> dict[str, Any]:
    """The second table has only the plain mean, at the largest n."""
    return {"only_plain_at": study.sentences(experiment.dataset, experiment.strategy)[-1]}


def check(config: Config) -> None:
    section = config.wang2022
    compared = compared_datasets(config) if section.comparison.strategies else []
    scored = [*section.datasets, *section.deduplicated, *section.svm_datasets] if section.strategies else []
    for dataset in (*compared, *section.subsample, *scored):
        if config.dataset("wang2022", dataset).kind != "classes":
            raise InputError(f"wang2022 names the dataset {dataset}, which has no classes")
    models = {section.model, *section.comparison.models}
    if compared and len(set(map(model_title, models))) < len(models):
        raise InputError("wang2022.comparison: two models end in the same name, which is all that the table shows")
