"""How li2021's vectors are made, from the config's section `li2021`."""

from collections.abc import Iterator
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.io.locations import Locator
from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.pipeline.selection.strategies import SAMPLED, sources_of
from mentionvec.suite.config import papers
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.experiment import NO_STRATEGY, SKIPGRAM, Method, Model
from mentionvec.suite.tables.study import Study

# The rows' names, by encoding. The gap is for the way of averaging: all, outlier or filter.
METHOD_NAMES = {"MASK": "AVG_{}", "LAST": "NM_{}", "STATIC": "BERT_static"}
SVM_GRIDS = {"3": "linear", "8": "rbf", "9": "in_domain", "10": "regression", "12": "regression"}  # keys under `svm`
FULL = "-full"  # ends the id of a grid that has whole datasets and no corpus
ON_PAPERS_GRID = f"3{FULL}-grid"
PAPERS_C = [0.1, 1.0, 10.0, 100.0]


def tables_of(source: DatasetSource) -> tuple[str, ...]:
    """The numbers of the tables in which a dataset is a column."""
    if source.kind == "classes":
        return ("3", "8", "9") if source.in_domain else ("3", "8")
    if source.kind == "ratings":
        return ("12",) if source.format == "anew" else ("10",)
    return ("5",) if source.kind == "ontology" else ("4",)


class Li2021Datasets(Study):
    """li2021's datasets, whole, and its model and baselines."""

    paper = "li2021"
    folder = "li2021-full"
    whole_datasets = True
    section: papers.Li2021

    def __init__(self, config: Config, locator: Locator) -> None:
        super().__init__(config, locator)
        self.vector_files = {name: path for name, path in self.section.vectors.items() if path}
        self.baselines = [*self.vector_files, *([SKIPGRAM] if self.section.skipgram else [])]
        sources = {name: self.source(name) for name in self.section.datasets}
        self.absent = [name for name, source in sources.items() if source.optional and not locator.find(source.path)]

    def datasets(self, *kinds: str) -> list[str]:
        return [name for name in super().datasets(*kinds) if name not in self.absent]

    def columns(self, table: str) -> list[str]:
        present = self.datasets("classes", "ratings", "pairs", "ontology")
        return [name for name in present if table in tables_of(self.source(name))]

    def awaits(self, table: str) -> bool:
        """Whether the table has a column for an optional dataset that the user has not supplied."""
        return any(table in tables_of(self.source(name)) for name in self.absent)

    def corpus_free_rows(self, with_files: bool) -> Iterator[Method]:
        yield from map(Method, self.vector_files if with_files else ())
        model = self.section.static_model
        yield Method(encoding="STATIC", model=Model(model) if model else None)

    def sampled_sources(self) -> list[str]:
        return [source for source in SAMPLED if source in ("RAND", *self.recipe.sources)]

    def sources(self, strategy: str) -> list[str]:
        """A recipe does without a dictionary if the config has none."""
        has_dictionary = self.config.definitions.files or self.config.definitions.url
        return [source for source in sources_of(strategy) if source != "DEF" or has_dictionary]


class Li2021(Li2021Datasets):
    """The tables of words: random sentences, masked and unmasked, with both filters."""

    folder = "li2021"
    whole_datasets = False

    def check(self) -> None:
        if self.section.skipgram and SKIPGRAM in self.vector_files:
            raise InputError(f"li2021.vectors: {SKIPGRAM} is the trained skip-gram's row; set li2021.skipgram to false")
        taken = [name for name in self.vector_files if name.startswith(("BERT_static", "NM_", "AVG_"))]
        if taken:
            raise InputError(f"li2021.vectors: {taken[0]} is too like the name of one of the paper's rows")
        examples = (example.dataset for example in self.section.examples.values() if example)
        for dataset in (*self.section.overrides, *examples):
            if self.source(dataset).kind != "classes" and self._setting(dataset, "classes"):
                raise InputError(f"li2021.overrides: {dataset} has no classes to draw from")

    def rows(self) -> list[Method]:
        encoded = [(NO_STRATEGY, "STATIC"), ("RAND", "LAST"), ("RAND", "MASK")]
        return [*map(Method, self.baselines), *(Method("", *row) for row in encoded)]

    def seeds(self, dataset: str) -> int:
        own = self.section.overrides.get(dataset)
        return (own and own.seeds) or super().seeds(dataset)

    def subsample(self, dataset: str) -> dict[str, Any]:
        """What the examples show stays in a subsample."""
        sizes = {key: self._setting(dataset, key) for key in ("words", "classes") if self._setting(dataset, key)}
        examples = (e for e in self.section.examples.values() if e and e.dataset == dataset)
        shown = {item for e in examples for item in e.show if dataset in self.datasets("classes")}
        return sizes | {"keep": sorted(shown)} if sizes else {}

    def sampled_sources(self) -> list[str]:
        return ["RAND"]

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return [self._setting(dataset, "sentences")]

    def min_sentences(self, dataset: str) -> int:
        return int(self._setting(dataset, "min_sentences"))

    def filters(self, dataset: str) -> dict[str, Any]:
        """Similarity has no validation part, so nothing may be chosen from a grid."""
        fixed = self.section.similarity
        tuned = self.filter_grids("filter", "outlier")
        if dataset in self.datasets("pairs"):
            return tuned | {"ks": [fixed.k], "keep": [fixed.keep]}
        return tuned

    def _setting(self, dataset: str, key: str) -> Any:
        return getattr(self.section.overrides.get(dataset), key, None) or getattr(self.section, key, None)
