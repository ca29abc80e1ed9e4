"""All that the rules know: the config, its plan, and where the files are."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from mentionvec.core.bundled import RESOURCES, ROOT
from mentionvec.io.locations import read_manifest
from mentionvec.pipeline.encoding.settings import AUTO, PASS_OF, PASSES
from mentionvec.pipeline.selection.strategies import STRATEGIES
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.experiment import CONTROLS, ONTOLOGY, Experiment, Maker, Model, pass_of
from mentionvec.suite.workflow import inputs
from mentionvec.suite.workflow.files import Files
from mentionvec.suite.workflow.params import settings
from mentionvec.suite.workflow.plan import Plan
from mentionvec.suite.workflow.searches import PlannedSearch, planned_searches
from mentionvec.suite.workflow.sizes import encoding_shards

LOOKED_UP = ("DEF", "GENERIC")  # the sources of sentences that are not in the corpus


class Setup:
    def __init__(self, config: Config, requested: Callable[[], Iterable[str]] = tuple) -> None:
        """`requested` gives the command line's targets, which Snakemake knows only after it has read the rules."""
        self.config = config
        self.files = Files(config)
        manifest = read_manifest(RESOURCES / "sources.tsv")
        data_dir = Path(config.data_dir).expanduser()
        self.locator = inputs.WorkflowLocator(data_dir, RESOURCES, self.files.downloads, manifest)
        self.plan = Plan(config, self.locator)
        self.searches = planned_searches(self.plan)
        self.recorded_config = settings(config.recorded())
        self.cpu_environment = str(ROOT / "envs/cpu.yaml")
        self.device_environment = self.cpu_environment if config.device == "cpu" else str(ROOT / "envs/gpu.yaml")
        self._requested = requested

    @property
    def requested_targets(self) -> list[str]:
        return self.plan.targets_among(self._requested())

    # Patterns for wildcards.

    @property
    def constraints(self) -> dict[str, str]:
        return {
            "study": one_of(self.plan.studies),
            "dataset": "[^/]+",
            "strategy": one_of(sorted([*STRATEGIES, *self.plan.given_strategies])),
            "model": "[^/]+",
            "shard": r"\d+",
            "pass_name": one_of(PASSES),
            "encoding": rf"(?:{one_of(PASS_OF)})(?:@-?\d+)?",
        }

    def studies(self, *, of_ontologies: bool) -> str:
        """Rules for ontologies and for other datasets have outputs of the same names."""
        studies = self.plan.studies.items()
        return one_of(name for name, study in studies if (study.table.folder == ONTOLOGY) == of_ontologies)

    # Inputs from outside.

    def corpus_files(self) -> list[str]:
        return inputs.source_inputs("corpus", self.config.corpus, self.locator)

    def looked_up_files(self, source: str) -> list[str]:
        if source == "DEF":
            return inputs.source_inputs("definitions", self.config.definitions, self.locator)
        return inputs.generics_inputs(self.config.generics, self.locator)

    def dictionaries(self, study: str, encoding: str) -> list[str]:
        """Those that the recipes behind an encoding read."""
        job = self.plan.studies[study].embedding(encoding)
        reads_senses = any(recipe.senses for recipe in job.recipes.values())
        selects_definitions = encoding != Maker.RECIPE and any("DEF" in r.sources for r in job.recipes.values())
        if not (reads_senses or selects_definitions):
            return []
        if job.dictionaries is None:
            return self.looked_up_files("DEF") if self.config.definitions.is_given else []
        return list(map(self.locator.locate, job.dictionaries))

    # Outputs that several rules read.

    def shards(self, pattern: str, **wildcards: str) -> list[str]:
        """A file for each shard of the corpus."""
        return [pattern.format(**wildcards, shard=shard) for shard in range(self.config.corpus.shards)]

    def searches_for(self, source: str | None = None) -> list[PlannedSearch]:
        """Those that want this source, or by default anything of the corpus."""
        return [search for search in self.searches if source is None or source in search.sources]

    def of_searches(self, pattern: str, source: str | None = None) -> list[str]:
        """A file for each of those searches."""
        searches = self.searches_for(source)
        return [pattern.format(study=search.study, dataset=search.dataset, shard="{shard}") for search in searches]

    def model_pins(self, folders: Iterable[str]) -> list[str]:
        return [self.files.model.format(model=folder) for folder in folders]

    def view_model_pins(self, study: str, encoding: str) -> list[str]:
        return self.model_pins(Model(name).folder for name in self.plan.studies[study].embedding(encoding).models)

    def precision_pin(self, precision: str) -> list[str]:
        return [self.files.precision] if precision in (AUTO, "int8") else []

    def receipts(self, method: Mapping[str, str]) -> list[str]:
        """Of the jobs of `encode` that serve a method, which is given by its wildcards."""
        job = {name: method[name] for name in ("study", "dataset", "model")}
        job["pass_name"] = str(pass_of(method["encoding"]))
        return [self.files.receipt.format(**job, shard=shard) for shard in range(encoding_shards(self.plan, **job))]

    def vectors(self, experiment: Experiment) -> list[str]:
        """The file that an experiment scores. The controls have none."""
        if experiment.model == CONTROLS:
            return []
        file = experiment.vectors_file(is_imported=experiment.imported_name in self.plan.vector_files)
        return [f"{self.files.work}/{file}"]

    def scores(self, *targets: str) -> list[str]:
        return [self.files.scores.format(**vars(experiment)) for experiment in self.plan.experiments_of(*targets)]


def one_of(names: Iterable[str]) -> str:
    """A pattern that matches these names, or nothing if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"
