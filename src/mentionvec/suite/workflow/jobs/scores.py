"""The jobs that score one experiment."""

from mentionvec.core.registry import Plugin
from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS
from mentionvec.suite.tables.experiment import NO_STRATEGY, Experiment
from mentionvec.suite.workflow.jobs.job import Job
from mentionvec.suite.workflow.params import settings


class _Scoring(Job):
    @property
    def experiment(self) -> Experiment:
        return Experiment(**self.wildcards)

    @property
    def vectors(self) -> list[str]:
        return self.setup.vectors(self.experiment)

    @property
    def settings(self) -> str:
        return settings(self.plan.scoring(self.experiment))

    @property
    def labels(self) -> str:
        return settings(self.plan.labels(self.experiment))


class ScoreVectors(_Scoring):
    stage = "score-vectors"

    @property
    def splits(self) -> str:
        return self.file(self.files.in_domain if self.plan.is_in_domain(self.experiment) else self.files.dataset)

    @property
    def selection(self) -> list[str]:
        """Rows are scored on the words that the corpus covers, which are the same for all strategies."""
        if self.study.table.all_words:
            return []
        strategy = self.experiment.strategy
        return [self.file(self.files.selection, strategy="RAND" if strategy == NO_STRATEGY else strategy)]

    @property
    def plugins(self) -> list[Plugin]:
        return CLASSIFIERS.plugins([self.plan.scoring(self.experiment).get("classifier")])

    @property
    def threads(self) -> int:
        """Only in-domain classes train on thousands of words each. The other jobs are many and short."""
        return 4 if self.plan.is_in_domain(self.experiment) else 1


class ScoreOntology(_Scoring):
    stage = "score-ontology"


class RankOntology(_Scoring):
    stage = "rank-ontology"
