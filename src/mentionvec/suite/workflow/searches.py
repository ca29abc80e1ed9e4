"""What each dataset asks of the corpus, so that one pass can serve them all."""

from collections.abc import Collection
from typing import Any, NamedTuple

from mentionvec.pipeline.selection.strategies import PROMPT, sampled_strategies
from mentionvec.suite.tables.experiment import Experiment, Maker
from mentionvec.suite.tables.study import Study
from mentionvec.suite.workflow.plan import Plan


class PlannedSearch(NamedTuple):
    study: str
    dataset: str
    sources: list[str]
    settings: dict[str, Any]


def planned_searches(plan: Plan) -> list[PlannedSearch]:
    """Those of all the config's targets, so that a later target finds its candidates there."""
    from_corpus = {*sampled_strategies(), "PMI", "HOME"}
    needed: dict[tuple[str, str], set[str]] = {}
    for experiment in plan.experiments_behind(*plan.targets):
        study = plan.studies[experiment.study]
        sources = {source for strategy in _strategies(experiment, study) for source in study.sources(strategy)}
        if sources & from_corpus:
            needed.setdefault((study.name, experiment.pooled.dataset), set(study.sampled_sources())).update(sources)
    return [
        PlannedSearch(study, dataset, sorted(sources & from_corpus), plan.studies[study].selection(dataset))
        for (study, dataset), sources in sorted(needed.items())
    ]


def _strategies(experiment: Experiment, study: Study) -> Collection[str]:
    """Those whose selections it reads. RAND's says which words are scored, and which get prompts."""
    strategies = set() if study.table.all_words else {"RAND"}
    if experiment.pass_name:
        strategies.add("RAND" if experiment.strategy == PROMPT else experiment.strategy)
    if experiment.maker is Maker.RECIPE:
        strategies.update(study.embedding().selections)
    return strategies
