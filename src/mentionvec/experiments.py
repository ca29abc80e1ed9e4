"""The experiments that a config asks for. The Snakefile imports this, so it stays light."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from mentionvec.encoding.settings import PASS_OF
from mentionvec.errors import InputError, require_choice
from mentionvec.planning import slug
from mentionvec.selection.strategies import SAMPLED, STRATEGIES, list_length

NO_STRATEGY = "NONE"  # the folder of vectors that need no sentences
PAPERS = ("li2021", "wang2022")
# The workflow's named targets, and the tables that each fills.
TARGETS = {
    "li2021_table3": ("3", "3-full"),
    "wang2022_poster1": ("poster1", "poster1-dedup", "poster1-svm"),
    "wang2022_poster2": ("poster2",),
}


@dataclass(frozen=True)
class Experiment:
    """One file of scores. Its fields are the wildcards of that file's rule."""

    paper: str
    table: str
    dataset: str
    strategy: str
    model: str  # as a folder's name
    encoding: str


class Plan:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self._config = config
        self.models: dict[str, dict[str, Any]] = {}  # by folder
        self.experiments = list(dict.fromkeys([*self._li2021(), *self._wang2022()]))
        self.targets = [target for target in TARGETS if self.experiments_of(target)]
        self._check()

    def _model(self, model: str, revision: str | None) -> str:
        folder = slug(f"{model}@{revision}" if revision else model)
        self.models[folder] = {"model": model, "revision": revision}
        return folder

    def _li2021(self) -> Iterator[Experiment]:
        paper = self._config["li2021"]
        model = self._model(paper["model"], paper["revision"])
        rows = (("3", NO_STRATEGY, "STATIC"), ("3", "RAND", "LAST"), ("3", "RAND", "MASK"))
        for dataset, (table, strategy, encoding) in product(paper["datasets"], (*rows, ("3-full", *rows[0][1:]))):
            yield Experiment("li2021", table, dataset, strategy, model, encoding)

    def _wang2022(self) -> Iterator[Experiment]:
        paper, comparison = self._config["wang2022"], self._config["wang2022"]["comparison"]
        model = self._model(paper["model"], paper["revision"])
        columns = {"poster1": "datasets", "poster1-dedup": "deduplicated", "poster1-svm": "svm_datasets"}
        for table, key in columns.items():
            for dataset, strategy, encoding in product(paper[key], paper["strategies"], paper["encodings"]):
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
        if not self.experiments:
            raise InputError("the config asks for no table: name some datasets under li2021 or wang2022")
        for strategy in {*config["wang2022"]["strategies"], *config["wang2022"]["comparison"]["strategies"]}:
            require_choice("strategy", strategy, STRATEGIES)
        for paper, dataset in dict.fromkeys((e.paper, e.dataset) for e in self.experiments):
            self.dataset_folder(paper, dataset)
        for dataset in config["wang2022"]["subsample"]:
            self.dataset_folder("wang2022", dataset)
        folders = {experiment.model for experiment in self.experiments_of("wang2022_poster2")}
        compared = [self.models[folder]["model"] for folder in folders]
        if len({Path(model).name for model in compared}) < len(compared):
            raise InputError("wang2022.comparison: two models end in the same name, which is all that the table shows")

    def experiments_of(self, *targets: str) -> list[Experiment]:
        return [e for e in self.experiments if any(e.table in TARGETS[target] for target in targets)]

    def targets_among(self, requested: Iterable[str]) -> list[str]:
        """The targets that a command line asks for, by rule or by file. Anything else stands for all of them."""
        names = {Path(name).stem.replace("-", "_") for name in requested}
        return [target for target in self.targets if target in names] if names and names <= {*TARGETS} else self.targets

    def dataset_folder(self, paper: str, dataset: str) -> str:
        """The papers give some names to different files."""
        folders = self._config["datasets"]
        if folder := folders.get(f"{paper}.{dataset}", folders.get(dataset)):
            return str(folder)
        raise InputError(f"{paper} names the dataset {dataset}, but `datasets` has only {', '.join(folders)}")

    def sampled_sources(self, paper: str) -> list[str]:
        """All of them wherever strategies are compared, so that adding one needs no new pass over the corpus."""
        return ["RAND"] if paper == "li2021" else list(SAMPLED)

    def strategies(self, paper: str, dataset: str, model: str, pass_name: str) -> list[str]:
        """Those whose mentions one job encodes."""
        wanted = (paper, dataset, model, pass_name)
        chosen = (e for e in self.experiments if (e.paper, e.dataset, e.model, PASS_OF.get(e.encoding)) == wanted)
        return sorted({experiment.strategy for experiment in chosen})

    def sentences(self, paper: str, strategy: str = "RAND") -> list[int]:
        """The numbers of sentences a word from which vectors are made."""
        sizes = self._config[paper]["sentences"]
        return sorted({list_length(strategy, size) for size in (sizes if isinstance(sizes, list) else [sizes])})

    def selection(self, paper: str) -> dict[str, int]:
        """The settings under which candidates are found."""
        rules = {key: self._config["selection"][key] for key in ("min_tokens", "max_tokens", "avoid_names")}
        size = max(*self.sentences(paper), self._config[paper]["min_sentences"])
        return {**rules, "seed": self._config["seed"], "sentences": size}

    def subsample(self, paper: str, dataset: str) -> dict[str, int]:
        size = self._config[paper].get("subsample", {}).get(dataset)
        return {"size": size, "seed": self._config["seed"]} if size else {}

    def filters(self, paper: str) -> dict[str, Any]:
        """The settings under which mentions are averaged."""
        wanted, grids = self._config[paper].get("filters", ("filter", "outlier")), self._config["filter"]
        outlier = {"keep": sorted(grids["outlier"]["keep"]), "scope": grids["outlier"]["scope"]}
        return ({"ks": sorted(grids["k"])} if "filter" in wanted else {}) | (outlier if "outlier" in wanted else {})

    def scoring(self, experiment: Experiment) -> dict[str, Any]:
        if experiment.paper == "li2021" or experiment.table == "poster1-svm":
            return {"classifier": "svm", "C": sorted(self._config["svm"]["linear"]["C"])}
        largest = self.sentences(experiment.paper, experiment.strategy)[-1]
        return {
            "classifier": "logistic",
            "logistic": self._config["logistic"] | {"seed": self._config["seed"]},
            "deduplicate": experiment.table == "poster1-dedup",
            "only_plain_at": largest if experiment.table == "poster2" else None,
        }

    def labels(self, experiment: Experiment) -> dict[str, str]:
        """The columns of `results.tsv` that name an experiment."""
        subsample = self.subsample(experiment.paper, experiment.dataset)
        return vars(experiment) | {
            "model": Path(self.models[experiment.model]["model"]).name,
            "strategy": "-" if experiment.strategy == NO_STRATEGY else experiment.strategy,
            "note": "subsample of {size} words, seed {seed}".format(**subsample) if subsample else "",
        }

    def caption(self, paper: str) -> dict[str, str]:
        """What a paper's tables must say of this run, beyond what `results.tsv` holds."""
        config = self._config
        caption = {"corpus": config["corpus"]["description"], "precision": config["encoder"]["precision"]}
        if config["selection"]["avoid_names"]:
            caption["corpus"] += ", avoiding mentions inside names"
        if paper == "li2021":
            return caption
        caption |= {key: config[key]["description"] for key in ("definitions", "generics")}
        if any(re.search(r"wordnet|\.noun", name, re.IGNORECASE) for name in config["definitions"]["files"]):
            caption["definitions"] += ". WordNet supplies glosses, and is also the source of SS's labels"
        return caption | {"pmi_min_count": str(config["selection"]["pmi_min_count"])}
