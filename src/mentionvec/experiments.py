"""The experiments that a config asks for. The Snakefile imports this, so it stays light."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, product
from pathlib import Path
from typing import Any

from mentionvec.best_plan import Best
from mentionvec.datasets.formats import DatasetSource
from mentionvec.encoding.settings import PASS_OF
from mentionvec.errors import InputError, require_choice
from mentionvec.li2021_plan import Li2021, svm_grid
from mentionvec.ontology_plan import Completion
from mentionvec.planning import slug
from mentionvec.selection.strategies import PROMPT, SAMPLED, STRATEGIES, list_length, sources_of
from mentionvec.sources import Locator
from mentionvec.targets import (
    ABLATION,
    BASELINE,
    BEST_TABLES,
    CONTROLS,
    FULL,
    NO_STRATEGY,
    ONTOLOGY,
    SCORE_TARGETS,
    SIZE_TABLES,
    TARGETS,
    WHOLE,
    Experiment,
)


class Plan:
    def __init__(self, config: Mapping[str, Any], locator: Locator) -> None:
        self._config = config
        self.models: dict[str, dict[str, Any]] = {}  # by folder
        paper = config["li2021"]
        sources = {name: self.source("li2021", name) for name in paper["datasets"]}
        absent = [name for name, source in sources.items() if source.optional and not locator.find(source.path)]
        self.li2021 = Li2021(paper, sources, absent)
        self.li2021_model = self._model(paper["model"], paper["revision"])
        static = self._model(paper["static_model"], None) if paper["static_model"] else self.li2021_model
        self.completion = Completion(config, self.li2021, self.li2021_model)
        self.best = Best(config, self.li2021, locator)
        parts = (self.li2021.experiments(self.li2021_model, static), self.completion.experiments(), self._wang2022())
        self.experiments = list(dict.fromkeys(chain(*parts, self.best.experiments(self.li2021_model, self._model))))
        others = self.li2021.other_targets()
        self.targets = [target for target in TARGETS if self.experiments_of(target) or target in others]
        self._check()

    def _model(self, model: str, revision: str | None) -> str:
        folder = slug(f"{model}@{revision}" if revision else model)
        self.models[folder] = {"model": model, "revision": revision}
        return folder

    def _wang2022(self) -> Iterator[Experiment]:
        paper, comparison = self._config["wang2022"], self._config["wang2022"]["comparison"]
        model = self._model(paper["model"], paper["revision"])
        columns = {"poster1": "datasets", "poster1-dedup": "deduplicated", "poster1-svm": "svm_datasets"}
        for table, key in columns.items():
            for dataset, strategy, encoding in product(paper[key], paper["strategies"], paper["encodings"]):
                if strategy != PROMPT or encoding == "MASK":
                    yield Experiment("wang2022", table, dataset, strategy, model, encoding)
        models = [model, *(self._model(other, None) for other in comparison["models"] if other != paper["model"])]
        datasets = paper["datasets"] if comparison["datasets"] is None else comparison["datasets"]
        for dataset, folder, strategy in product(datasets, models, comparison["strategies"]):
            yield Experiment("wang2022", "poster2", dataset, strategy, folder, "MASK")

    def _check(self) -> None:
        """What the schema can't express."""
        config = self._config
        if config["selection"]["min_tokens"] > config["selection"]["max_tokens"]:
            raise InputError("selection.min_tokens is greater than selection.max_tokens")
        if not (self.experiments or self.best.word_lists):
            raise InputError("the config asks for no table: name some datasets under li2021 or wang2022")
        for strategy in {*config["wang2022"]["strategies"], *config["wang2022"]["comparison"]["strategies"]}:
            require_choice("strategy", strategy, STRATEGIES)
        for dataset in {
            *config["wang2022"]["subsample"],
            *(e.dataset for e in self.experiments if e.paper == "wang2022"),
        }:
            if self.source("wang2022", dataset).kind != "classes":
                raise InputError(f"wang2022 names the dataset {dataset}, which has no classes")
        examples = (example["dataset"] for example in config["li2021"]["examples"].values() if example)
        for dataset in (*config["li2021"]["overrides"], *examples):
            if self.source("li2021", dataset).kind != "classes" and self.li2021.setting(dataset, "classes"):
                raise InputError(f"li2021.overrides: {dataset} has no classes to draw from")
        folders = {experiment.model for experiment in self.experiments_of("wang2022_poster2")}
        compared = [self.models[folder]["model"] for folder in folders]
        if len({Path(model).name for model in compared}) < len(compared):
            raise InputError("wang2022.comparison: two models end in the same name, which is all that the table shows")

    def experiments_of(self, *targets: str) -> list[Experiment]:
        tables = {table for target in targets for table in SCORE_TARGETS.get(target, ())}
        return [experiment for experiment in self.experiments if experiment.listed_table in tables]

    def targets_among(self, requested: Iterable[str]) -> list[str]:
        """The targets that a command line asks for, by rule or by file. Anything else stands for all of them."""
        names = {Path(name).stem.replace("-", "_") for name in requested}
        return [target for target in self.targets if target in names] if names and names <= {*TARGETS} else self.targets

    def source(self, paper: str, dataset: str) -> DatasetSource:
        return DatasetSource.named(self._config["datasets"], _published(paper), dataset)

    def reading(self, paper: str, dataset: str) -> dict[str, Any]:
        """The settings under which a dataset is read."""
        source = self.source(paper, dataset)
        read = {"format": source.format, "max_positives": source.max_positives, "seed": self._config["seed"]}
        return read | {"subsample": self.subsample(paper, dataset)}

    def subsample(self, paper: str, dataset: str) -> dict[str, Any]:
        if paper == "wang2022":
            size = self._config[paper]["subsample"].get(dataset)
            return {"words": size} if size else {}
        return self.li2021.subsample(dataset) if paper in ("li2021", ABLATION) else {}

    def model_of(self, paper: str) -> str:
        """The folder of the model whose vocabulary supplies a dataset's training negatives."""
        section = self._config[_published(paper)]
        return self._model(section["model"], section["revision"])

    def used_models(self) -> list[str]:
        """By their folders."""
        used = {experiment.model for experiment in self.experiments if experiment.encoding != BASELINE}
        return sorted(used | ({self.li2021_model} if self.best.word_lists else set()))

    def sampled_sources(self, paper: str) -> list[str]:
        """All of them wherever strategies are compared, so that adding one needs no new pass over the corpus."""
        wanted = ("RAND", *(self.best.recipe.sources if paper != "li2021" else ()))
        return [source for source in SAMPLED if paper == "wang2022" or source in wanted]

    def sources(self, paper: str, strategy: str) -> list[str]:
        """The sources of a selection. A recipe does without a dictionary, and without a corpus if it fills nothing."""
        listed, dictionary = sources_of(strategy), self._config["definitions"]
        if paper != "wang2022" and not (dictionary["files"] or dictionary["url"]):
            listed = [source for source in listed if source != "DEF"]
        return [source for source in listed if paper != WHOLE or source in self.best.recipe.sources]

    def strategies(self, paper: str, dataset: str, model: str, pass_name: str) -> list[str]:
        """Those whose mentions one job encodes."""
        wanted = (paper, dataset, model, pass_name)
        pooled = (experiment.pooled for experiment in self.experiments)
        chosen = (e for e in pooled if (e.paper, e.dataset, e.model, PASS_OF.get(e.encoding)) == wanted)
        return sorted({experiment.strategy for experiment in chosen})

    def sentences(self, paper: str, dataset: str, strategy: str = "RAND") -> list[int]:
        """The numbers of sentences a word from which vectors are made."""
        if paper == ONTOLOGY:
            return [self.completion.sentences]
        if paper in (WHOLE, ABLATION):
            return [max(self.best.views(paper).selections.values(), default=1)]
        sizes = [self.li2021.setting(dataset, "sentences")] if paper == "li2021" else self._config[paper]["sentences"]
        return sorted({list_length(strategy, size) for size in sizes})

    def min_sentences(self, paper: str, dataset: str) -> int:
        key = "min_sentences"
        if paper == WHOLE:
            return 0
        return int(self.li2021.setting(dataset, key) if paper in ("li2021", ABLATION) else self._config[paper][key])

    def selection(self, paper: str, dataset: str) -> dict[str, int]:
        """The settings under which candidates are found."""
        rules = {key: self._config["selection"][key] for key in ("min_tokens", "max_tokens", "avoid_names")}
        size = max(*self.sentences(paper, dataset), self.min_sentences(paper, dataset))
        return {**rules, "seed": self._config["seed"], "sentences": size}

    def filters(self, paper: str, dataset: str) -> dict[str, Any]:
        """The settings under which mentions are averaged."""
        if paper == ONTOLOGY:
            return {"ks": self.completion.ks(*self.completion.ontologies)}
        wanted, grids = self._config[paper].get("filters", ("filter", "outlier")), self._config["filter"]
        outlier = {"keep": sorted(grids["outlier"]["keep"]), "scope": grids["outlier"]["scope"]}
        tuned = ({"ks": sorted(grids["k"])} if "filter" in wanted else {}) | (outlier if "outlier" in wanted else {})
        return tuned | (self.li2021.fixed_filters(dataset) if paper == "li2021" else {})

    def scoring(self, experiment: Experiment) -> dict[str, Any]:
        if experiment.paper == ONTOLOGY:
            return self.completion.scoring(experiment)
        table = experiment.table.removesuffix(FULL)
        table = {BEST_TABLES["pairs"]: "4", BEST_TABLES["ratings"]: "10"}.get(table, table)
        if table == "4":
            return {}
        if experiment.paper != "wang2022" or table == "poster1-svm":
            grid = svm_grid(self._config["svm"], table)
            return grid | {"C": sorted(grid["C"])}
        largest = self.sentences(experiment.paper, experiment.dataset, experiment.strategy)[-1]
        return {
            "logistic": self._config["logistic"] | {"seed": self._config["seed"]},
            "deduplicate": table == "poster1-dedup",
            "only_plain_at": largest if table == "poster2" else None,
        }

    def labels(self, experiment: Experiment) -> dict[str, str]:
        """The columns of `results.tsv` that name an experiment."""
        subsample = self.subsample(experiment.paper, experiment.dataset)
        sizes = " and ".join(f"{subsample[key]} {key}" for key in ("classes", "words") if key in subsample)
        labels = vars(experiment) | {
            "paper": _published(experiment.paper),
            "strategy": "-" if experiment.strategy == NO_STRATEGY else experiment.strategy,
            "note": f"subsample of {sizes}, seed {self._config['seed']}" if sizes else "",
        }
        if experiment.paper == ONTOLOGY:
            labels["n_sentences"] = "-" if experiment.strategy == NO_STRATEGY else str(self.completion.sentences)
        if experiment.encoding != BASELINE:
            return labels | {"model": Path(self.models[experiment.model]["model"]).name}
        if experiment.model == CONTROLS:
            return labels | {"model": "-", "encoding": "-"}
        origin = self.li2021.vector_files.get(experiment.model, f"skipgram-{self._config['skipgram']['dimension']}")
        return labels | {"model": Path(origin).name, "encoding": "-", "method": experiment.model}

    def input_names(self, experiments: Iterable[Experiment]) -> list[str]:
        """The names of the files that the experiments read, besides the corpus, definitions and generics."""
        names: set[str | None] = set()
        for experiment in experiments:
            source = self.source(experiment.paper, experiment.dataset)
            names |= {*source.files, source.nouns}
            if source.members and experiment.table.removesuffix(FULL) == "9":
                names |= {*source.members.files}
            if experiment.encoding == BASELINE:
                names.add(self.li2021.vector_files.get(experiment.model))
        return sorted(filter(None, names))

    def experiments_behind(self, *targets: str) -> list[Experiment]:
        """Examples and sizes have no scores, but draw on the inputs of those that do."""
        names = [target.removeprefix("li2021_") for target in targets]
        shown = {self.li2021.examples[name]["dataset"] for name in names if name in self.li2021.examples}
        counted = self.li2021.of_kinds(*(kind for name in names for kind in SIZE_TABLES.get(name, ())))
        drawn_on = (e for e in self.experiments if e.paper == "li2021" and e.table not in ("8", "9"))
        others = (e for e in drawn_on if e.dataset in shown or (e.dataset in counted and e.encoding == "MASK"))
        return list(dict.fromkeys([*self.experiments_of(*targets), *others]))


def _published(paper: str) -> str:
    """The paper whose datasets a folder of the workflow holds."""
    return "wang2022" if paper == "wang2022" else "li2021"
