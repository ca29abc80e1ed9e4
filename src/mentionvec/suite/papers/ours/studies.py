"""How the recipe's vectors are made and scored, from the config's section `best`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.embedding.ablation import ablations
from mentionvec.embedding.recipe import BEST
from mentionvec.embedding.views import CorpusView
from mentionvec.io.locations import Locator
from mentionvec.suite.config.papers import Peer
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021.studies import Li2021, Li2021Datasets
from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.experiment import Maker, Method, Model
from mentionvec.suite.tables.results import COST, VERSUS, Result
from mentionvec.suite.tables.study import EmbeddingJob, Study
from mentionvec.suite.tables.summaries import Scored, differences, summary

ABLATION = "best-ablation"
PAIRED = "best-paired"
PEERS = "best-peers"
WITH_CORPUS = "best-corpus"
MEAN = "mean"  # in the place of a dataset


class RecipeStudy(Li2021Datasets):
    """The recipe on every word of li2021's datasets, and on the user's word lists."""

    folder = "best"

    def __init__(self, config: Config, locator: Locator) -> None:
        super().__init__(config, locator)
        self.own = config.best
        self.word_lists = self.own.words

    def check(self) -> None:
        taken = sorted(self.word_lists.keys() & self.config.datasets.keys())
        if taken:
            raise InputError(f"best.words: {taken[0]} is the name of a dataset; give the list another")
        of_classes = [*self.own.corpus_datasets, *self.own.paired_datasets]
        of_classes += [*self.own.ablation.datasets, *self.own.peers.datasets]
        for names, kinds in ((self.own.datasets or (), ("classes", "pairs", "ratings")), (of_classes, ("classes",))):
            wrong = [name for name in names if self.source(name).kind not in kinds]
            if wrong:
                raise InputError(f"best names the dataset {wrong[0]} where it needs one of {' or '.join(kinds)}")

    def scored(self, kind: str) -> list[str]:
        listed = self.datasets("classes", "pairs") if self.own.datasets is None else self.own.datasets
        return [name for name in listed if self.source(name).kind == kind]

    def sources(self, strategy: str) -> list[str]:
        """The corpus is left out if it would fill nothing."""
        return [source for source in super().sources(strategy) if source in self.recipe.sources]

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return [max(self.embedding().selections.values(), default=1)]

    def min_sentences(self, dataset: str) -> int:
        return 0


class WithCorpus(RecipeStudy):
    """The same, as `embed` does it when it is given the config's corpus."""

    folder = WITH_CORPUS
    reads_optional_views = True

    def __init__(self, config: Config, locator: Locator) -> None:
        super().__init__(config, locator)
        self.word_lists = {}


class Paired(Li2021):
    """The recipe, on the words of li2021's Table 3."""

    folder = PAIRED
    sampled_sources = Li2021Datasets.sampled_sources

    def sentences(self, dataset: str, strategy: str = "RAND") -> list[int]:
        return [max(self.embedding().selections.values(), default=1)]


class Ablation(Paired):
    """The same, with the recipe's parts and masked RAND."""

    folder = ABLATION

    def embedding(self, encoding: str = Maker.RECIPE) -> EmbeddingJob:
        job = super().embedding(encoding)
        sizes = sorted(self.config.best.ablation.sentences)
        baselines = [CorpusView(n=size, name=f"masked RAND {size}") for size in sizes]
        return replace(job, recipes={**job.recipes, **ablations(self.recipe, baselines)})


class Peers(Li2021):
    """The recipe beside other ways to embed a list of words, on every word of a subsample of each dataset."""

    folder = PEERS
    whole_datasets = True
    seeds = Study.seeds

    def subsample(self, dataset: str) -> dict[str, Any]:
        own = self.config.best.peers.subsamples.get(dataset)
        return super().subsample(dataset) if own is None else own.model_dump(exclude_none=True)

    def rows(self) -> list[Method]:
        def row(name: str, settings: Peer) -> Method:
            model = Model(settings.model) if settings.model else None
            encoding = Maker.DISTILLED.value if settings.distilled else Maker.ROW_RECIPE + name
            return Method(name, encoding=encoding, model=model)

        return [row(name, settings) for name, settings in self._rows().items()]

    def embedding(self, encoding: str = Maker.ROW_RECIPE + BEST) -> EmbeddingJob:
        name = encoding.removeprefix(Maker.ROW_RECIPE)
        row = self._rows()[name]
        usual = super().embedding(encoding)
        recipe = self.read_recipe(row.recipe) if row.recipe else self.recipe
        return EmbeddingJob(
            recipes={name: replace(recipe, dimension=row.dimension or recipe.dimension)},
            dictionaries=row.get("dictionaries", usual.dictionaries),
            precision=row.precision or usual.precision,
        )

    def _rows(self) -> dict[str, Peer]:
        return {BEST: Peer()} | {name: row for name, row in self.config.best.peers.rows.items() if row}


def recipe_results(scored: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    """A column's first row is the recipe with the main model. In an ablation, the last is the largest masked RAND."""
    columns: dict[tuple[str, str], list[Scored]] = {}
    for labels, scores in scored:
        named = labels | {"method": labels.get("method") or scores.method}
        columns.setdefault((labels["table"], labels["dataset"]), []).append((named, scores))
    yield from _means_over_datasets([column for (table, _), column in columns.items() if table == PEERS], seed)
    for (table, _dataset), column in columns.items():
        rivals = {BEST: column[0][1]} | ({"RAND": column[-1][1]} if table == ABLATION else {})
        for labels, scores in column:
            yield from summary(labels, scores, seed)
            if labels["encoding"] != Maker.DISTILLED:
                tokens = f"{scores.mean('tokens'):.1f}"
                yield labels | {"table": table + COST, "metric": "tokens", "value": tokens, "note": ""}
            for name, rival in rivals.items():
                if rival is not scores:
                    yield from differences(labels, scores, rival, name, seed)


def _means_over_datasets(columns: Sequence[Sequence[Scored]], seed: int) -> Iterator[Result]:
    """Each row's mean MAP, and its paired difference to the first row's. Classes are resampled within their dataset."""
    from mentionvec.pipeline.evaluation.repeats import mean_map

    rows = list(zip(*columns, strict=True)) if len(columns) > 1 else []
    for row in rows:
        sources = " ".join(labels["source"] for labels, _ in row)
        labels = row[0][0] | {"dataset": MEAN, "note": "", "seeds": "", "source": sources}
        scores = [scores for _, scores in row]
        yield labels | mean_map(scores, seed)
        if row is not rows[0]:
            yield labels | mean_map(scores, seed, [first for _, first in rows[0]]) | {"table": PEERS + VERSUS + BEST}
