"""The plan: the experiments and targets that a config asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mentionvec.core.errors import InputError
from mentionvec.io.locations import Locator
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers import read_papers
from mentionvec.suite.tables.experiment import Experiment, Maker, Method, Model, slug
from mentionvec.suite.tables.paper import Exhibit, ScoreTable, function, targets_of
from mentionvec.suite.tables.study import Study


class _Origin(NamedTuple):
    table: ScoreTable  # or the part of it that has the experiment
    method: Method


class Plan:
    def __init__(self, config: Config, locator: Locator) -> None:
        papers = read_papers(config)
        for paper in papers:
            function(paper.check)(config)
        self.config = config
        self.declared = targets_of(papers)
        self.tables = [table for paper in papers for table in paper.tables]
        self.exhibits = [exhibit for paper in papers for exhibit in paper.exhibits]
        self.studies: dict[str, Study] = {}
        self.experiments: dict[Experiment, _Origin] = {}
        for part in (part for table in self.tables for part in table.scored_parts):
            study = self.studies.setdefault(part.folder, Study(part, config, locator))
            for dataset in study.columns(part):
                for experiment, method in study.experiments(part, dataset):
                    self._add_repetitions(experiment, _Origin(part, method))
        first_seeds = [study for study in self.studies.values() if not study.repetition]
        self.word_lists = {name: study for study in first_seeds for name in study.table.word_lists}
        self.most_seeds = 1 + max((experiment.repetition for experiment in self.experiments), default=0)
        self.dumps = {slug(source.url): source for source in (config.definitions, config.corpus) if source.url}
        models = [study.model for study in self.studies.values()] + [o.method.model for o in self.experiments.values()]
        models += [
            Model(name)
            for study, encoding in self.embeddings(self.experiments)
            for name in study.embedding(encoding).models
        ]
        self.models: dict[str, Model] = {model.folder: model for model in models if model}
        self.vector_files = {
            experiment.imported_name: origin.table.vector_files[experiment.model]
            for experiment, origin in self.experiments.items()
            if experiment.maker is Maker.FILE and experiment.model in origin.table.vector_files
        }
        self.given_strategies = sorted({name for table in self.tables for name in table.mentions})
        self.targets = [target for target, declared in self.declared.items() if self._is_planned(declared)]
        if not (self.experiments or self.word_lists):
            sections = " or ".join(dict.fromkeys([*(table.paper for table in self.tables), "tables"]))
            raise InputError(f"the config asks for no table: name some datasets under {sections}")

    def _add_repetitions(self, experiment: Experiment, origin: _Origin) -> None:
        """Each later seed has a study of its own, and so a folder. They share the cache of vectors."""
        first = self.studies[experiment.study]
        for repetition in range(first.seeds(experiment.dataset)):
            study = replace(first, repetition=repetition)
            self.studies.setdefault(study.name, study)
            self.experiments[replace(experiment, study=study.name)] = origin

    def _is_planned(self, declared: ScoreTable | Exhibit) -> bool:
        if self.experiments_behind(declared.target):
            return True
        if not (isinstance(declared, ScoreTable) and declared.mentions_absent):
            return False
        study = self.studies[declared.folder]
        return any(declared.fits(study.source(name)) for name in declared.datasets if not study.present([name]))

    def experiments_of(self, *targets: str) -> list[Experiment]:
        """The experiments whose scores the targets show."""
        return [experiment for experiment, origin in self.experiments.items() if origin.table.target in targets]

    def exhibit_inputs(self, target: str) -> dict[str, Sequence[Experiment]]:
        declared = self.declared[target]
        if not isinstance(declared, Exhibit):
            return {}
        return dict(function(declared.inputs)(declared, self.studies[declared.folder]))

    def experiments_behind(self, *targets: str) -> list[Experiment]:
        """The experiments whose scores or intermediates the targets show."""
        shown = (e for target in targets for listed in self.exhibit_inputs(target).values() for e in listed)
        return list(dict.fromkeys([*self.experiments_of(*targets), *shown]))

    def targets_among(self, requested: Iterable[str]) -> list[str]:
        """The targets that a command line asks for, by rule or by file. Anything else stands for all of them."""
        names = {Path(name).stem.replace("-", "_") for name in requested}
        return [t for t in self.targets if t in names] if names and names <= self.declared.keys() else self.targets

    def used_models(self) -> list[str]:
        """The folder names of the models that some experiment or word list uses."""
        used = {experiment.model for experiment in self.experiments if experiment.maker is not Maker.FILE}
        return sorted(
            used | {study.model.folder for study in self.word_lists.values()} | {*self.view_models(self.experiments)}
        )

    @cached_property
    def int8_models(self) -> set[str]:
        """The folder names of the models of which the config asks int8 by name."""

        def precision(experiment: Experiment) -> str | None:
            if experiment.maker.is_recipe:
                return self.studies[experiment.study].embedding(experiment.encoding).precision
            return self.config.encoder.precision if experiment.pass_name else None

        return {experiment.model for experiment in self.experiments if precision(experiment) == "int8"}

    def embeddings(self, experiments: Iterable[Experiment]) -> set[tuple[Study, str]]:
        """The study and the encoding of each recipe that the experiments, or the word lists, use."""
        used = {(self.studies[e.study], e.encoding) for e in experiments if e.maker.is_recipe}
        return used | {(study, Maker.RECIPE.value) for study in self.word_lists.values()}

    def view_models(self, experiments: Iterable[Experiment]) -> list[str]:
        """The folder names of the models that those recipes' views name."""
        jobs = (study.embedding(encoding) for study, encoding in self.embeddings(experiments))
        return sorted({Model(name).folder for job in jobs for name in job.models})

    def strategies(self, study: str, dataset: str, model: str, pass_name: str) -> list[str]:
        """The strategies whose mentions one job of `encode` encodes."""
        return sorted({experiment.strategy for experiment in self._of_pass(study, dataset, model, pass_name)})

    def readouts(self, study: str, dataset: str, model: str, pass_name: str) -> list[str]:
        """What one job of `encode` reads in its pass."""
        return sorted({experiment.encoding for experiment in self._of_pass(study, dataset, model, pass_name)})

    def _of_pass(self, *job: str) -> list[Experiment]:
        pooled = (experiment.pooled for experiment in self.experiments)
        return [e for e in pooled if (e.study, e.dataset, e.model, e.pass_name) == job]

    def needs_of(self, model: str) -> dict[str, Any]:
        """What the config asks of a model, by its folder's name."""
        readouts = {e.encoding for e in self.experiments if e.model == model and e.pass_name}
        asked = {"readouts": sorted(readouts), "int8": model in self.int8_models}
        return asked | {"mask_repeats": self.config.encoder.mask_repeats}

    def scoring(self, experiment: Experiment) -> dict[str, Any]:
        return self.studies[experiment.study].scoring(self.experiments[experiment].table, experiment)

    def labels(self, experiment: Experiment) -> dict[str, str]:
        origin = self.experiments[experiment]
        return self.studies[experiment.study].labels(experiment, origin.method) | {"target": origin.table.target}

    def is_in_domain(self, experiment: Experiment) -> bool:
        return experiment in self.experiments and self.experiments[experiment].table.in_domain

    def input_names(self, experiments: Iterable[Experiment]) -> list[str]:
        """The names of the files that the experiments read, besides the corpus, definitions and generics."""
        names: set[str | None] = set()
        for experiment in experiments:
            source = self.studies[experiment.study].source(experiment.dataset)
            names |= {*source.files, source.nouns}
            if source.members and self.is_in_domain(experiment):
                names |= {*source.members.files}
            if experiment.maker is Maker.FILE:
                names.add(self.vector_files.get(experiment.imported_name))
            names.add(self.studies[experiment.study].table.mentions.get(experiment.strategy))
        return sorted(filter(None, names))
