"""The config's `li2021` section, as experiments and their settings. The Snakefile imports this, so it stays light."""

from collections.abc import Iterator, Mapping
from typing import Any

from mentionvec.datasets.formats import DatasetSource
from mentionvec.errors import InputError
from mentionvec.targets import BASELINE, FULL, NO_STRATEGY, SIZE_TABLES, SKIPGRAM, SVM_GRIDS, Experiment


class Li2021:
    def __init__(self, section: Mapping[str, Any], sources: Mapping[str, DatasetSource], absent: list[str]) -> None:
        """`absent` are the optional datasets that the user has not supplied."""
        self._section = section
        self.absent = {name: sources[name] for name in absent}
        self.datasets = {name: source for name, source in sources.items() if name not in absent}
        self.vector_files = {name: path for name, path in section["vectors"].items() if path}
        if section["skipgram"] and SKIPGRAM in self.vector_files:
            raise InputError(f"li2021.vectors: {SKIPGRAM} is the trained skip-gram's row; set li2021.skipgram to false")
        if taken := [name for name in self.vector_files if name.startswith(("BERT_static", "NM_", "AVG_"))]:
            raise InputError(f"li2021.vectors: {taken[0]} is too like the name of one of the paper's rows")
        self.baselines = [*self.vector_files, *([SKIPGRAM] if section["skipgram"] else [])]
        self.examples = {
            name: example
            for name, example in section["examples"].items()
            if example and example["dataset"] in self.of_kinds("classes")
        }

    def of_kinds(self, *kinds: str) -> list[str]:
        return [name for name, source in self.datasets.items() if source.kind in kinds]

    def experiments(self, model: str, static_model: str) -> Iterator[Experiment]:
        rows = [(NO_STRATEGY, name, BASELINE) for name in self.baselines]
        rows += [(NO_STRATEGY, model, "STATIC"), ("RAND", model, "LAST"), ("RAND", model, "MASK")]
        for dataset in self.of_kinds("classes", "ratings", "pairs"):
            for table in tables_of(self.datasets[dataset]):
                yield from (Experiment("li2021", table, dataset, *row) for row in rows)
                files = [(name, BASELINE) for name in self.vector_files if table == "3"]
                for row in (*files, (static_model, "STATIC")):
                    yield Experiment(f"li2021{FULL}", table + FULL, dataset, NO_STRATEGY, *row)

    def other_targets(self) -> list[str]:
        """Those that have no scores, which includes a table that can only say what is missing."""
        sizes = [name for name, kinds in SIZE_TABLES.items() if self.of_kinds(*kinds)]
        waiting = [f"table{table}" for source in self.absent.values() for table in tables_of(source)]
        return [f"li2021_{name}" for name in (*self.examples, *sizes, *waiting)]

    def setting(self, dataset: str, key: str) -> Any:
        return self._section["overrides"].get(dataset, {}).get(key, self._section.get(key))

    def subsample(self, dataset: str) -> dict[str, Any]:
        """What the examples show stays in a subsample."""
        sizes = {key: size for key in ("words", "classes") if (size := self.setting(dataset, key))}
        shown = {item for e in self.examples.values() if e["dataset"] == dataset for item in e.get("show", ())}
        return sizes | {"keep": sorted(shown)} if sizes else {}

    def fixed_filters(self, dataset: str) -> dict[str, Any]:
        """Similarity has no validation part, so nothing may be chosen from a grid."""
        fixed = self._section["similarity"]
        return {"ks": [fixed["k"]], "keep": [fixed["keep"]]} if dataset in self.of_kinds("pairs") else {}


def svm_grid(grids: Mapping[str, Any], table: str) -> dict[str, Any]:
    """A table without a grid of its own, or with a null C, has the linear SVM's."""
    grid = grids[SVM_GRIDS.get(table, "linear")]
    return dict(grid, C=grid["C"] or grids["linear"]["C"])


def tables_of(source: DatasetSource) -> tuple[str, ...]:
    if source.kind == "ontology":
        return ("5",)
    if source.kind == "classes":
        return ("3", "8", "9") if source.in_domain else ("3", "8")
    return ("4",) if source.kind == "pairs" else ("12",) if source.format == "anew" else ("10",)
