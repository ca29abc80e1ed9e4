"""A study: the settings under which some tables' vectors are made. Each has a folder of the workflow to itself."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

from mentionvec.embedding.recipe import BEST, NAMED, Recipe
from mentionvec.embedding.views import PromptView, View
from mentionvec.io.locations import Locator
from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.pipeline.encoding.settings import Readout
from mentionvec.pipeline.filtering.names import BUILT_IN_FILTERS, IDIOSYNCRASY, OUTLIER
from mentionvec.pipeline.selection.strategies import SAMPLED, sources_of
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.experiment import (
    CONTROLS,
    NO_STRATEGY,
    Experiment,
    Maker,
    Method,
    Model,
    repetition_suffix,
)


@dataclass(frozen=True)
class EmbeddingJob:
    """What one job of the rule `embed_words` makes."""

    recipes: Mapping[str, Recipe]  # by the names of their rows
    dictionaries: list[str] | None  # of senses, by name; None for the config's `definitions`
    precision: str

    @property
    def models(self) -> list[str]:
        """Those that the views name, beside the main one."""
        return sorted({model for recipe in self.recipes.values() for model in recipe.models})

    @property
    def selections(self) -> dict[str, int]:
        """The most sentences a word that are needed from each strategy."""
        needs = [need for recipe in self.recipes.values() for need in recipe.selections.items()]
        return dict(sorted(needs))


class Study:
    """Reads the config's section for `paper`. A subclass names its paper and folder, and overrides what differs."""

    paper: ClassVar[str]  # its section of the config, and its `paper` in `results.tsv`
    folder: ClassVar[str]
    whole_datasets: ClassVar[bool] = False  # or else only the words that the corpus covers are scored
    reads_optional_views: ClassVar[bool] = False

    def __init__(self, config: Config, locator: Locator) -> None:
        self.config = config
        self.locator = locator
        self.section = self.section_of(config)
        self.repetition = 0
        self.model = self.model_of(config)
        self.vector_files: dict[str, str] = {}  # by the names of their rows
        self.word_lists: dict[str, str] = {}  # the user's, by name

    @classmethod
    def section_of(cls, config: Config) -> Any:
        return getattr(config, cls.paper)

    @classmethod
    def model_of(cls, config: Config) -> Model:
        """That of the rows which name none."""
        section = cls.section_of(config)
        return Model(section.model, section.revision)

    @property
    def name(self) -> str:
        """In the workflow's paths."""
        return self.folder + repetition_suffix(self.repetition)

    @property
    def seed(self) -> int:
        return self.config.seed + self.repetition

    def seeds(self, dataset: str) -> int:
        """How many times a dataset's experiments are run."""
        return self.source(dataset).seeds or self.config.seeds

    def repeated(self, repetition: int) -> Self:
        """The same study, with a later seed."""
        study = copy(self)
        study.repetition = repetition
        return study

    def check(self) -> None:
        """Raise `InputError` for a fault that lies between the config's keys."""

    def source(self, dataset: str) -> DatasetSource:
        return self.config.dataset(self.paper, dataset)

    def datasets(self, *kinds: str) -> list[str]:
        """The section's datasets of these kinds: classes, ratings, pairs or ontology."""
        return [name for name in self.section.datasets if self.source(name).kind in kinds]

    def subsample(self, dataset: str) -> dict[str, Any]:
        """How many `words` or `classes` to draw, and which to `keep`. Empty for the whole dataset."""
        return {}

    def reading(self, dataset: str) -> dict[str, Any]:
        """The settings under which a dataset is read."""
        source = self.source(dataset)
        read = {"format": source.format, "max_positives": source.max_positives, "seed": self.seed}
        return read | {"subsample": self.subsample(dataset), "columns": source.columns or {}, "decimal": source.decimal}

    def sampled_sources(self) -> list[str]:
        """What the pass over the corpus samples. With all of ours, a further strategy needs no new pass."""
        return list(SAMPLED)

    def sources(self, strategy: str) -> list[str]:
        """The sources of sentences that a strategy draws on."""
        return sources_of(strategy)

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        """The numbers of sentences a word from which vectors are made, ascending."""
        return [self.section.sentences]

    def min_sentences(self, dataset: str) -> int:
        return int(self.section.min_sentences)

    def selection(self, dataset: str) -> dict[str, int]:
        """The settings under which candidate sentences are found."""
        size = max(*self.sentences(dataset), self.min_sentences(dataset))
        return {**self.config.selection.rules, "seed": self.seed, "sentences": size}

    def filters(self, dataset: str) -> dict[str, Any]:
        """The filters with which mentions are averaged, beside the plain mean."""
        return {}

    def filter_grids(self, *wanted: str) -> dict[str, Any]:
        """The config's grids for those of `filter` and `outlier` that are wanted, and the wanted plug-ins."""
        grids = self.config.filter
        settings: dict[str, Any] = {}
        if IDIOSYNCRASY in wanted:
            settings["ks"] = sorted(grids.k)
        if OUTLIER in wanted:
            settings |= {"keep": sorted(grids.outlier.keep), "scope": grids.outlier.scope}
        plugins = sorted(set(wanted) - set(BUILT_IN_FILTERS))
        if plugins:
            settings["plugins"] = plugins
        return settings

    @cached_property
    def recipe(self) -> Recipe:
        return self.read_recipe(self.config.best.recipe)

    def read_recipe(self, name: str) -> Recipe:
        """A view of senses reads no corpus here, nor an optional one, so that a table has what plain `embed` gives."""
        recipe = Recipe.read(name if name in NAMED else self.locator.locate(name))
        views = (view for view in recipe.views if self.reads_optional_views or not view.optional)
        return recipe.with_views(list(map(_without_stand_ins, views)))

    def embedding(self, encoding: str = Maker.RECIPE) -> EmbeddingJob:
        """The job that an encoding in the workflow's paths stands for, if a recipe makes its vectors."""
        return EmbeddingJob({BEST: self.recipe}, self.config.best.dictionaries, self.config.encoder.precision)

    def labels(self, experiment: Experiment, method: Method) -> dict[str, str]:
        """The cells of `results.tsv` that name an experiment."""
        subsample = self.subsample(experiment.dataset)
        sizes = " and ".join(f"{subsample[key]} {key}" for key in ("classes", "words") if key in subsample)
        labels = {
            "paper": self.paper,
            "table": experiment.table,
            "dataset": experiment.dataset,
            "strategy": "-" if method.strategy == NO_STRATEGY else method.strategy,
            "note": f"subsample of {sizes}" if sizes else "",
            "seed": str(self.seed),
        } | ({"method": method.name} if method.name else {})
        if method.maker is not Maker.FILE:
            model = Path((method.model or self.model).model).name
            encoding, layer = Readout.parse(Maker.RECIPE.value if method.maker.is_recipe else method.encoding)
            return labels | {"model": model, "encoding": encoding} | ({} if layer is None else {"layer": str(layer)})
        origin = self.vector_files.get(method.name, f"skipgram-{self.config.skipgram.dimension}")
        return labels | {"model": "-" if method.name == CONTROLS else Path(origin).name, "encoding": "-"}


def _without_stand_ins(view: View) -> View:
    return replace(view, fill=False) if isinstance(view, PromptView) and view.senses is not None else view
