"""How a declared table's vectors are made and scored."""

from typing import Any, ClassVar

from mentionvec.core.errors import InputError, guess_or_list
from mentionvec.pipeline.encoding.settings import Readout
from mentionvec.pipeline.selection.strategies import list_length
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Table
from mentionvec.suite.tables.experiment import NO_STRATEGY, Experiment, Method, Model
from mentionvec.suite.tables.study import Study
from mentionvec.suite.tables.tables import svm


class Declared(Study):
    paper = "tables"
    name_of_table: ClassVar[str]
    section: Table

    @classmethod
    def of(cls, name: str) -> type["Declared"]:
        """Each table is a study with a folder of its own. They share the cache of vectors."""
        return type(name, (cls,), {"name_of_table": name, "folder": f"table-{name}"})

    @classmethod
    def section_of(cls, config: Config) -> Table:
        return config.declared_tables[cls.name_of_table]

    @classmethod
    def model_of(cls, config: Config) -> Model:
        """Each row names its own. This one only narrows the outside nouns of a dataset, as in the papers' tables."""
        return Model(config.li2021.model, config.li2021.revision)

    def check(self) -> None:
        key = f"tables.{self.name_of_table}"
        for dataset in self.section.datasets:
            if dataset not in self.config.datasets:
                advice = guess_or_list(dataset, self.config.datasets, "it has only")
                raise InputError(f"{key} names the dataset {dataset}, which is not under `datasets`; {advice}")
            if self.source(dataset).kind == "ontology":
                raise InputError(f"{key}: {dataset} is an ontology; a column needs classes, ratings or pairs")
        for dataset, sizes in self.section.subsamples.items():
            if dataset not in self.section.datasets:
                raise InputError(f"{key}.subsamples: {dataset} is none of the table's datasets")
            if sizes.classes and self.source(dataset).kind != "classes":
                raise InputError(f"{key}.subsamples: {dataset} has no classes to draw from")

    def rows(self) -> list[Method]:
        """One file of scores has all of a method's filters and numbers of sentences."""
        methods = (
            Method("", row.strategy or NO_STRATEGY, str(Readout(row.encoding, row.layer)), Model(row.model))
            for row in self.section.rows()
        )
        return list(dict.fromkeys(methods))

    def columns(self) -> list[str]:
        return list(self.section.datasets)

    def subsample(self, dataset: str) -> dict[str, Any]:
        sizes = self.section.subsamples.get(dataset)
        return {key: size for key, size in sizes.model_dump().items() if size} if sizes else {}

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return sorted({list_length(strategy, size) for size in self.section.sentences})

    def filters(self, dataset: str) -> dict[str, Any]:
        """Similarity has no validation part, so nothing may be chosen from a grid."""
        grids = self.filter_grids(*self.section.filters)
        if self.source(dataset).kind != "pairs":
            return grids
        fixed = {"ks": [self.config.li2021.similarity.k], "keep": [self.config.li2021.similarity.keep]}
        return {key: fixed.get(key, grid) for key, grid in grids.items()}

    def protocol(self, experiment: Experiment) -> dict[str, Any]:
        kind = self.source(experiment.dataset).kind
        if kind == "pairs":
            return {}
        if kind == "classes" and self.section.classifier == "logistic":
            return {"logistic": self.config.logistic.model_dump() | {"seed": self.seed}}
        return svm("regression" if kind == "ratings" else self.section.classifier)(self, experiment)
