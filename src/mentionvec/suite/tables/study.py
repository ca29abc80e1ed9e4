"""A study: how the vectors in one folder of the workflow are made and scored, as a table's keys say."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mentionvec.core.registry import Plugin
from mentionvec.embedding.recipe import BEST, NAMED, Recipe
from mentionvec.embedding.views import PromptView, View
from mentionvec.io.locations import Locator
from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.pipeline.encoding.settings import Readout
from mentionvec.pipeline.evaluation.classifiers import LOGISTIC
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS, SOFT
from mentionvec.pipeline.filtering.filters import FILTERS, IDIOSYNCRASY, OUTLIER, UNFILTERED
from mentionvec.pipeline.selection.strategies import STRATEGIES, list_length, sources_of
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import distinct
from mentionvec.suite.tables.experiment import (
    CONCEPTS,
    CONTROLS,
    NO_STRATEGY,
    SKIPGRAM,
    Experiment,
    Maker,
    Method,
    Model,
    repetition_suffix,
)
from mentionvec.suite.tables.paper import MAIN_MODEL, Overrides, ScoreTable, function

_NO_OVERRIDES = Overrides()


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


@dataclass(frozen=True, eq=False)
class Study:
    table: ScoreTable  # the first that names the folder. A method that takes a `table` is for any of them
    config: Config
    locator: Locator
    repetition: int = 0  # how many seeds after the config's

    @property
    def name(self) -> str:
        """In the workflow's paths."""
        return self.table.folder + repetition_suffix(self.repetition)

    @property
    def seed(self) -> int:
        return self.config.seed + self.repetition

    @property
    def model(self) -> Model:
        return Model(self.table.model, self.table.revision)

    # Experiments.

    def columns(self, table: ScoreTable) -> list[str]:
        fitting = [name for name in table.datasets if table.fits(self.source(name))]
        return self.present(fitting) if table.only else fitting

    def present(self, datasets: Iterable[str]) -> list[str]:
        """Without the optional ones that the user has not supplied."""
        sources = {name: self.source(name) for name in datasets}
        return [name for name, source in sources.items() if not source.optional or self.locator.find(source.path)]

    def methods(self, table: ScoreTable) -> list[Method]:
        """One file of scores has all of a method's filters and numbers of sentences."""
        if table.methods:
            return list(function(table.methods)(self, table))
        methods = list(map(Method, baselines_of(table)))
        for row in map(distinct, table.combinations()):
            model = None if row.model == MAIN_MODEL else Model(row.model)
            methods.append(Method("", row.strategy or NO_STRATEGY, str(Readout(row.encoding, row.layer)), model))
        return list(dict.fromkeys(methods))

    def experiments(self, table: ScoreTable, dataset: str) -> Iterator[tuple[Experiment, Method]]:
        for method in self.methods(table):
            model = method.name if method.maker is Maker.FILE else (method.model or self.model).folder
            yield Experiment(self.name, table.id, dataset, method.strategy, model, method.encoding), method

    def seeds(self, dataset: str) -> int:
        """How many times a dataset's experiments are run."""
        return self._overrides(dataset).seeds or self.source(dataset).seeds or self.config.seeds

    # Datasets.

    def source(self, dataset: str) -> DatasetSource:
        return self.config.dataset(self.table.paper, dataset)

    def subsample(self, dataset: str) -> dict[str, Any]:
        """How many `words` or `classes` to draw, and which to `keep`. Empty for the whole dataset."""
        given = self.table.subsamples.get(dataset)
        drawn = self._overrides(dataset) if given is None else given
        sizes = drawn.model_dump(include={"words", "classes"}, exclude_none=True)
        return sizes | {"keep": self.table.shown.get(dataset, [])} if sizes and given is None else sizes

    def reading(self, dataset: str) -> dict[str, Any]:
        """The settings under which a dataset is read."""
        source = self.source(dataset)
        if source.kind == "ontology":
            return {"format": source.format, "folds": self.table.folds[dataset], "seed": self.seed}
        return {
            "format": source.format,
            "max_positives": source.max_positives,
            "seed": self.seed,
            "subsample": self.subsample(dataset),
            "columns": source.columns or {},
            "decimal": source.decimal,
        }

    # Sentences.

    def sampled_sources(self) -> list[str]:
        """What the pass over the corpus samples. With all of ours, a further strategy needs no new pass."""
        return self.table.sampled or [name for name in STRATEGIES.built_in if STRATEGIES[name].is_sampled]

    def sources(self, strategy: str) -> list[str]:
        """The sources of sentences that a strategy draws on."""
        sources = ["RAND"] if strategy in self.table.mentions else sources_of(strategy)
        if not self.table.recipe:
            return sources
        # A recipe does without a dictionary if the config has none, and without the corpus if that would fill nothing.
        if not self.config.definitions.is_given:
            sources = [source for source in sources if source != "DEF"]
        return [source for source in sources if source in self.recipe.sources] if self.table.all_words else sources

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        """The numbers of sentences a word from which vectors are made, ascending."""
        if self.table.encodings == [Maker.RECIPE]:
            return [max(self.embedding().selections.values(), default=1)]
        sizes = self._overrides(dataset).sentences or self.table.sentences
        return sorted({list_length(strategy, size) for size in sizes})

    def min_sentences(self, dataset: str) -> int:
        return self._overrides(dataset).min_sentences or self.table.min_sentences

    def selection(self, dataset: str) -> dict[str, int]:
        """The settings under which candidate sentences are found."""
        size = max(*self.sentences(dataset), self.min_sentences(dataset))
        return {**self.config.selection.rules, "seed": self.seed, "sentences": size}

    # Vectors.

    @property
    def filters(self) -> list[str]:
        """Beside the plain mean, which is always taken."""
        return sorted(set(self.table.filters) - {UNFILTERED})

    @property
    def needs_ranks(self) -> bool:
        return IDIOSYNCRASY in self.filters or SOFT in self.table.aggregators

    @property
    def pool_plugins(self) -> list[Plugin]:
        """Those that read the mentions' vectors."""
        return [*FILTERS.plugins(self.filters), *AGGREGATORS.plugins(self.table.aggregators)]

    def filter_grids(self, dataset: str) -> dict[str, Any]:
        """The filters' values to try. Similarity has no validation part, so it gets fixed ones."""
        ks, keep = self.table.filter_grids(self.config)
        if dataset != CONCEPTS and self.source(dataset).kind == "pairs":
            ks = [self.config.similarity.k]
            keep = [self.config.similarity.keep]
        grids: dict[str, Any] = {"fall_back": self.config.filter.fall_back} if self.filters else {}
        if IDIOSYNCRASY in self.filters:
            grids["ks"] = ks
        if OUTLIER in self.filters:
            grids |= {"keep": keep, "scope": self.config.filter.outlier.scope}
        return grids

    @cached_property
    def recipe(self) -> Recipe:
        assert self.table.recipe
        return self.read_recipe(self.table.recipe)

    def read_recipe(self, name: str) -> Recipe:
        """A view of senses reads no corpus here, nor an optional one, so that a table has what plain `embed` gives."""
        recipe = Recipe.read(name if name in NAMED else self.locator.locate(name))
        views = (view for view in recipe.views if self.table.optional_views or not view.optional)
        return recipe.with_views(list(map(_without_stand_ins, views)))

    def embedding(self, encoding: str = Maker.RECIPE) -> EmbeddingJob:
        """The job that an encoding in the workflow's paths stands for, if a recipe makes its vectors."""
        job = EmbeddingJob({BEST: self.recipe}, self.config.best.dictionaries, self.config.encoder.precision)
        return function(self.table.embedding)(self, encoding, job) if self.table.embedding else job

    # Scores.

    def scoring(self, table: ScoreTable, experiment: Experiment) -> dict[str, Any]:
        """The settings of the classifier, or of whatever else the dataset's kind needs."""
        settings: dict[str, Any] = {}
        svm = self.config.svm
        grid = table.svm_grid(self.source(experiment.dataset).kind)
        if grid:
            settings |= svm.grid(grid) | {"choose": svm.choose}
        if self.source(experiment.dataset).kind == "classes":
            settings |= {"classifier": table.classifier, "seed": self.seed, "deduplicate": table.deduplicate}
            if table.classifier == LOGISTIC:
                settings[LOGISTIC] = self.config.logistic.model_dump()
        if self.source(experiment.dataset).kind in ("classes", "ratings") and self.config.folds:
            settings |= {"resplits": self.config.folds, "seed": self.seed}
        return settings | function(table.scoring)(self, table, experiment) if table.scoring else settings

    def labels(self, experiment: Experiment, method: Method) -> dict[str, str]:
        """The cells of `results.tsv` that name an experiment."""
        subsample = self.subsample(experiment.dataset)
        sizes = " and ".join(f"{subsample[key]} {key}" for key in ("classes", "words") if key in subsample)
        has_sentences = method.strategy != NO_STRATEGY
        labels = {
            "paper": self.table.paper,
            "table": experiment.table,
            "dataset": experiment.dataset,
            "strategy": method.strategy if has_sentences else "-",
            "note": f"subsample of {sizes}" if sizes else "",
            "seed": str(self.seed),
        }
        if method.name:
            labels["method"] = method.name
        if self.source(experiment.dataset).kind == "ontology":  # other scores say so themselves
            labels["n_sentences"] = str(self.sentences(experiment.dataset)[0]) if has_sentences else "-"
        return labels | self._origin(method)

    def _origin(self, method: Method) -> dict[str, str]:
        if method.maker is Maker.FILE:
            file = self.table.vector_files.get(method.name, f"skipgram-{self.config.skipgram.dimension}")
            return {"model": "-" if method.name == CONTROLS else Path(file).name, "encoding": "-"}
        encoding, layer = Readout.parse(Maker.RECIPE.value if method.maker.is_recipe else method.encoding)
        origin = {"model": Path((method.model or self.model).model).name, "encoding": encoding}
        return origin if layer is None else origin | {"layer": str(layer)}

    def _overrides(self, dataset: str) -> Overrides:
        return self.table.overrides.get(dataset, _NO_OVERRIDES)


def baselines_of(table: ScoreTable) -> list[str]:
    """The names of the rows that need no language model."""
    return [*table.vector_files, *([SKIPGRAM] if table.skipgram else [])]


def _without_stand_ins(view: View) -> View:
    return replace(view, fill=False) if isinstance(view, PromptView) and view.senses is not None else view
