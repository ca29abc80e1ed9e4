"""The config's `best` section, as experiments and their settings. The Snakefile imports this, so it stays light."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from mentionvec.datasets.formats import DatasetSource
from mentionvec.errors import InputError
from mentionvec.li2021_plan import Li2021
from mentionvec.planning import slug
from mentionvec.recipes.recipe import Recipe, View
from mentionvec.sources import Locator
from mentionvec.targets import ABLATION, BEST_TABLES, COMPARISON, NO_STRATEGY, RECIPE, WHOLE, Experiment

_PEERS = {"sentence_models": "SENTENCE", "distilled_models": "DISTILLED"}


class Best:
    def __init__(self, config: Mapping[str, Any], li2021: Li2021, locator: Locator) -> None:
        self._config, self._section, self._li2021 = config, config["best"], li2021
        self.recipe = Recipe.read(locator.locate(self._section["recipe"]))
        self.word_lists: dict[str, str] = self._section["words"]
        if taken := sorted(self.word_lists.keys() & config["datasets"].keys()):
            raise InputError(f"best.words: {taken[0]} is the name of a dataset; give the list another")

    def experiments(self, model: str, folder_of: Callable[[str, str | None], str]) -> Iterator[Experiment]:
        listed, comparison = self._section["datasets"], self._section["comparison"]
        for dataset in self._li2021.of_kinds("classes", "pairs") if listed is None else listed:
            yield Experiment(WHOLE, BEST_TABLES[self._kind(dataset, *BEST_TABLES)], dataset, NO_STRATEGY, model, RECIPE)
        for dataset in self._section["ablation"]["datasets"]:
            self._kind(dataset, "classes")
            yield Experiment(ABLATION, ABLATION, dataset, NO_STRATEGY, model, RECIPE)
        rows = [(model, RECIPE), *((folder_of(other, None), RECIPE) for other in comparison["models"])]
        rows += [(folder_of(peer, None), encoding) for key, encoding in _PEERS.items() for peer in comparison[key]]
        for dataset in comparison["datasets"]:
            self._kind(dataset, "classes")
            yield from (Experiment(WHOLE, COMPARISON, dataset, NO_STRATEGY, *row) for row in rows)

    def views(self, paper: str) -> Recipe:
        """All that a folder encodes: the recipe's views, and in the ablation masked RAND's."""
        sizes = sorted(self._section["ablation"]["sentences"]) if paper == ABLATION else []
        return Recipe((*self.recipe.views, *(View(n=n, name=f"masked RAND {n}") for n in sizes)))

    def precision(self, model: str) -> str:
        own = {slug(name): precision for name, precision in self._section["comparison"]["precision"].items()}
        return str(own.get(model, self._config["encoder"]["precision"]))

    def _kind(self, dataset: str, *allowed: str) -> str:
        kind = DatasetSource.named(self._config["datasets"], "li2021", dataset).kind
        if kind not in allowed:
            raise InputError(f"best names the dataset {dataset} where it needs one of {' or '.join(allowed)}")
        return kind
