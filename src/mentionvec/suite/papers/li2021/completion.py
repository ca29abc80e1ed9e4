"""Table 5's experiments and results, from the config's section `ontology`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from mentionvec.core.errors import InputError, require_choice
from mentionvec.embedding.recipe import BEST
from mentionvec.pipeline.completion.methods import EVERYTHING, RANDOM, without_graph
from mentionvec.suite.config.papers import OntologyChanges, Variant
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021.studies import Li2021Datasets
from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.experiment import CONTROLS, NO_STRATEGY, ONTOLOGY, SKIPGRAM, Experiment, Maker, Method
from mentionvec.suite.tables.results import Result
from mentionvec.suite.tables.summaries import Scored
from mentionvec.suite.tables.tables import Grid

# A grid's id holds the R-GCN's restricted scores. These end the ids of the others.
OPEN = "-open"
BASELINES = "-baselines"
VERSUS_RANDOM = "-vs-random"
VERSUS_SIMILARITY = "-vs-similarity"
_SHOWN = {"restricted": ("P", "R", "F1"), "open": ("P", "R", "F1", "AP")}
_ENCODED = {
    "BERT_static": Method(encoding="STATIC"),
    **dict.fromkeys(("NM_all", "NM_filter"), Method("", "RAND", "LAST")),
    **dict.fromkeys(("AVG_all", "AVG_filter"), Method("", "RAND", "MASK")),
    BEST: Method(encoding=Maker.RECIPE.value),
}


def variants_in(config: Config) -> dict[str, Variant]:
    """The settings of Table 5 and of its variants, by their ids."""
    return {"5": Variant()} | {f"5-{name}": own for name, own in config.ontology.variants.items() if own}


class Completion(Li2021Datasets):
    folder = ONTOLOGY
    whole_datasets = False

    def check(self) -> None:
        for method in (method for table in variants_in(self.config) for method in self._names(table)):
            require_choice("method under `ontology`", method, dict.fromkeys([SKIPGRAM, *self._methods()]))
        unknown = sorted(self.config.ontology.overrides.keys() - self.config.datasets.keys())
        if unknown:
            raise InputError(f"ontology.overrides names {unknown[0]}, which is not under `datasets`")

    def rows(self, table: str = "5") -> list[Method]:
        methods = self._methods()
        rows = [methods[name] for name in self._names(table) if name in methods]
        return [*rows, Method(CONTROLS)] if rows else []

    def reading(self, dataset: str) -> dict[str, Any]:
        folds = self._setting(dataset, "folds")
        return {"format": self.source(dataset).format, "folds": folds, "seed": self.seed}

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return [self.config.ontology.sentences or self.section.sentences]

    def min_sentences(self, dataset: str) -> int:
        return int(self.config.ontology.min_sentences)

    def filters(self, dataset: str) -> dict[str, Any]:
        return {"ks": self._ks(*self.datasets("ontology"))}

    def labels(self, experiment: Experiment, method: Method) -> dict[str, str]:
        sentences = "-" if method.strategy == NO_STRATEGY else str(self.sentences(experiment.dataset)[0])
        return super().labels(experiment, method) | {"n_sentences": sentences}

    def protocol(self, experiment: Experiment) -> dict[str, Any]:
        name = experiment.dataset
        section = self.config.ontology
        variant = variants_in(self.config)[experiment.table]
        methods = self._methods()

        def is_scored(row: Method | None) -> bool:
            return row is not None and row.encoding == experiment.encoding and row.name in ("", experiment.model)

        return {
            "methods": {
                method: [f"k={k}" for k in self._ks(name)] if method in ("NM_filter", "AVG_filter") else [""]
                for method in self._names(experiment.table)
                if is_scored(methods.get(method))
            },
            "back_off": variant.back_off,
            "dimension": section.dimension,
            "seeds": self.training_seeds(variant.seeds or self._setting(name, "seeds") or section.seeds),
            "rgcn": section.rgcn.model_dump() | self._changes(name).rgcn.model_dump() | variant.rgcn.model_dump(),
        }

    def training_seeds(self, count: int) -> list[int]:
        """No two repetitions share one."""
        first = self.config.seed + self.repetition * count
        return list(range(first, first + count))

    def _names(self, table: str) -> list[str]:
        own = variants_in(self.config)[table].methods
        return self.config.ontology.methods if own is None else own

    def _changes(self, ontology: str) -> OntologyChanges:
        return self.config.ontology.overrides.get(ontology, OntologyChanges())

    def _methods(self) -> dict[str, Method]:
        return {name: Method(name) for name in self.baselines} | _ENCODED

    def _ks(self, *ontologies: str) -> list[int]:
        return sorted({k for name in ontologies for k in self._setting(name, "k") or self.config.filter.k})

    def _setting(self, ontology: str, key: str) -> Any:
        return self._changes(ontology).get(key, getattr(self.config.ontology, key))


class CompletionGrid(Grid):
    """Table 5's grid, of which the config may name variants."""

    def variants(self, config: Config) -> Sequence[Grid]:
        return [replace(self, id=id, rows=partial(Completion.rows, table=id)) for id in variants_in(config)]


def completion_results(scored: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    named = {(labels["table"], labels["dataset"], scores.method): (labels, scores) for labels, scores in scored}
    for (table, dataset, method), (labels, scores) in named.items():
        is_baseline = method in (RANDOM, EVERYTHING) or (table, dataset, without_graph(method)) not in named
        rivals = {VERSUS_RANDOM: RANDOM, VERSUS_SIMILARITY: without_graph(method)}
        tables = {BASELINES: None} if is_baseline else {"": None} | rivals
        for protocol, start in (("restricted", table), ("open", table + OPEN)):
            for ending, rival in tables.items():
                summary = scores.summary(protocol, seed, named[table, dataset, rival][1] if rival else None)
                names = {"method": method, "table": start + ending}
                yield from (labels | row | names for row in summary if row["metric"] in _SHOWN[protocol])
