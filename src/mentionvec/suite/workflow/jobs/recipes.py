"""The jobs that make vectors as `embed` does."""

from mentionvec.core.registry import Plugin
from mentionvec.suite.tables.experiment import Maker
from mentionvec.suite.tables.study import EmbeddingJob, Study
from mentionvec.suite.workflow.jobs.job import Job
from mentionvec.suite.workflow.jobs.vectors import Encoding
from mentionvec.suite.workflow.params import settings
from mentionvec.suite.workflow.setup import LOOKED_UP


class EmbedWords(Encoding):
    stage = "embed-words"

    @property
    def embedding(self) -> EmbeddingJob:
        return self.study.embedding(self.wildcards["encoding"])

    @property
    def precision(self) -> str:
        return self.embedding.precision

    @property
    def dictionaries(self) -> list[str]:
        return self.setup.dictionaries(self.study.name, self.wildcards["encoding"])

    @property
    def view_models(self) -> list[str]:
        return self.setup.view_model_pins(self.study.name, self.wildcards["encoding"])

    @property
    def selections(self) -> list[str]:
        strategies = self.embedding.selections if self._reads_corpus else ()
        return [self.file(self.files.selection, strategy=strategy) for strategy in strategies]

    @property
    def words(self) -> str:
        """All the dataset's, or those that the corpus covers."""
        if self.study.table.all_words or not self._reads_corpus:
            return self.file(self.files.vocabulary)
        return self.file(self.files.selection, strategy="RAND")

    @property
    def recipes(self) -> str:
        return settings(rows=[(name, recipe.metadata()) for name, recipe in self.embedding.recipes.items()])

    @property
    def inputs(self) -> str:
        return settings(dictionaries=self.dictionaries, models=self.view_models)

    @property
    def tokens_option(self) -> str:
        return "--no-weigh-tokens" if self._reads_corpus else "--weigh-tokens"

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(*self.dictionaries)

    @property
    def plugins(self) -> list[Plugin]:
        return [plugin for recipe in self.embedding.recipes.values() for plugin in recipe.plugins]

    @property
    def _reads_corpus(self) -> bool:
        """A row with settings of its own doesn't."""
        return self.wildcards["encoding"] == Maker.RECIPE


class PeerVectors(Job):
    stage = "peer-vectors"


class ExportVectors(Encoding):
    """Its `dataset` is the name of a user's word list."""

    stage = "export-vectors"

    @property
    def study(self) -> Study:
        return self.plan.word_lists[self.dataset]

    @property
    def words(self) -> str:
        return self.setup.locator.locate(self.study.table.word_lists[self.dataset])

    @property
    def model(self) -> list[str]:
        return self.setup.model_pins([self.study.model.folder])

    @property
    def view_models(self) -> list[str]:
        return self.setup.view_model_pins(self.study.name, Maker.RECIPE)

    @property
    def dictionaries(self) -> list[str]:
        """A recipe without senses reads the config's own definitions."""
        return self.setup.dictionaries(self.study.name, Maker.RECIPE) or self._looked_up("DEF")

    @property
    def generics(self) -> list[str]:
        return self._looked_up("GENERIC")

    @property
    def corpus(self) -> list[str]:
        return self.setup.corpus_files() if self._sources.difference(LOOKED_UP) else []

    @property
    def recipe(self) -> str:
        return settings(self.study.recipe.metadata())

    @property
    def inputs(self) -> str:
        selection = self.config.selection.model_dump(include={"avoid_names", "pmi_min_count"})
        return settings(
            dictionaries=self.dictionaries,
            models=self.view_models,
            generics=self.generics,
            corpus=self.corpus,
            selection=selection | {"seed": self.config.seed} | self.config.corpus.reading,
        )

    @property
    def stamp(self) -> str:
        return self.setup.locator.stamp(self.words, *self.dictionaries)

    @property
    def plugins(self) -> list[Plugin]:
        return self.study.recipe.plugins

    @property
    def _sources(self) -> set[str]:
        return {source for strategy in self.study.recipe.selections for source in self.study.sources(strategy)}

    def _looked_up(self, source: str) -> list[str]:
        return self.setup.looked_up_files(source) if source in self._sources else []
