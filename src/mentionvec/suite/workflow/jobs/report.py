"""The jobs that write the report, and the targets that users ask for."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from snakemake.exceptions import WorkflowError

from mentionvec.pipeline.selection.strategies import sources_of
from mentionvec.suite.tables.experiment import Experiment, Maker
from mentionvec.suite.workflow.inputs import shown_names
from mentionvec.suite.workflow.jobs.job import Job
from mentionvec.suite.workflow.params import repeated_option, settings
from mentionvec.suite.workflow.setup import LOOKED_UP, Setup


class _InReport(Job):
    @property
    def folder(self) -> Path:
        return self.files.reports


class CollectResults(_InReport):
    stage = "collect-results"

    @property
    def scores(self) -> list[str]:
        return self.setup.scores(*self.setup.requested_targets)

    @property
    def exhibits(self) -> list[Path]:
        targets = self.setup.requested_targets
        return [self.folder / exhibit.content_file for exhibit in self.plan.exhibits if exhibit.target in targets]

    @property
    def models(self) -> list[str]:
        experiments = self._experiments
        own = {experiment.model for experiment in experiments if experiment.maker is not Maker.FILE}
        return self.setup.model_pins(sorted(own.union(self.plan.view_models(experiments))))

    @property
    def sources(self) -> list[str]:
        return list(_shown_sources(self.setup).values())

    @property
    def run(self) -> str:
        """What the record of the run is made from."""
        return settings(
            targets=self.setup.requested_targets,
            other_studies=sorted(self.plan.studies.keys() - {experiment.study for experiment in self._experiments}),
            models=self.models,
            sources=_shown_sources(self.setup),
            times=str(self.files.times),
        )

    @property
    def receipt_options(self) -> str:
        encoded = (experiment.pooled for experiment in self._experiments if experiment.pass_name)
        receipts = {receipt for experiment in encoded for receipt in self.setup.receipts(vars(experiment))}
        return repeated_option("--receipt", sorted(receipts))

    @property
    def work(self) -> Path:
        return self.files.work

    @property
    def _experiments(self) -> list[Experiment]:
        return self.plan.experiments_behind(*self.setup.requested_targets)


class MakeExhibit(_InReport):
    stage = "make-exhibit"

    @property
    def intermediates(self) -> list[str]:
        return [file for files in self._by_kind.values() for file in files]

    @property
    def files_by_kind(self) -> str:
        return settings(self._by_kind, cache=[str(self.cache)])

    @property
    def _by_kind(self) -> dict[str, list[str]]:
        target = next(exhibit.target for exhibit in self.plan.exhibits if exhibit.stem == self.wildcards["name"])
        wanted = self.plan.exhibit_inputs(target).items()
        return {kind: [self._file(kind, experiment) for experiment in experiments] for kind, experiments in wanted}

    def _file(self, kind: str, experiment: Experiment) -> str:
        if kind == "vectors":
            return self.setup.vectors(experiment)[0]
        if kind == "receipts":
            return self.setup.receipts(vars(experiment))[0]
        pattern: str = getattr(self.files, kind)
        return pattern.format(**vars(experiment))


class WriteTable(_InReport):
    stage = "write-table"


class WritePlot(_InReport):
    stage = "write-plot"


class WritePage(_InReport):
    stage = "write-page"

    @property
    def requested_files(self) -> list[str]:
        return [file for target in self.setup.requested_targets for file in files_of(self.setup, target)]


class Fetch(Job):
    @property
    def sources(self) -> list[str]:
        return _source_files(self.setup, self.plan.experiments)


def files_of(setup: Setup, target: str) -> list[str]:
    """Asking for the scores too keeps a committed report from passing for a finished run."""
    if target not in setup.plan.targets:
        raise WorkflowError(f"{target}: the config gives this target no datasets, strategies or models")
    return [*setup.scores(target), *(str(setup.files.reports / name) for name in setup.plan.declared[target].files)]


@cache
def _shown_sources(setup: Setup) -> dict[str, str]:
    """The files behind the requested targets, by the names that the report shows."""
    names = _source_files(setup, setup.plan.experiments_behind(*setup.requested_targets))
    return shown_names(sorted(set(names)), setup.locator)


def _source_files(setup: Setup, experiments: Iterable[Experiment]) -> list[str]:
    """All that the experiments read from outside, other than models."""
    experiments = list(experiments)
    sources = {source for e in experiments if e.pass_name for source in sources_of(e.strategy)}
    files = list(map(setup.locator.locate, setup.plan.input_names(experiments)))
    for study, encoding in setup.plan.embeddings(experiments):
        files += setup.dictionaries(study.name, encoding)
        if encoding == Maker.RECIPE:
            sources.update(*map(study.sources, study.embedding().selections))
    if sources.difference(LOOKED_UP):
        files += setup.corpus_files()
    files += setup.config.plugins
    return files + [file for source in LOOKED_UP if source in sources for file in setup.looked_up_files(source)]
