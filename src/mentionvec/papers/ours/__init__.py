"""The tables of mentionvec's own method, the recipe. They use li2021's datasets and protocol."""

from functools import partial

from mentionvec.experiments.experiment import Maker, Method
from mentionvec.experiments.tables import Grid, Paper, Protocol, ScoreTable, cosines, svm
from mentionvec.papers.ours import documents, paired, plot, ranker
from mentionvec.papers.ours.studies import (
    ABLATION,
    PEERS,
    WITH_CORPUS,
    Ablation,
    Peers,
    RecipeStudy,
    WithCorpus,
    recipe_results,
)

_OurTable = partial(ScoreTable, results=recipe_results, section="Beyond the papers")


def _the_recipe(_: object) -> list[Method]:
    return [Method(encoding=Maker.RECIPE.value)]


def _whole(id: str, kind: str, protocol: Protocol) -> Grid:
    return Grid(id, RecipeStudy, _the_recipe, lambda study: study.scored(kind), protocol)


SCORES = _OurTable(
    "best",
    "Ours, the recipe: scores",
    (
        _whole("best", "classes", svm("linear")),
        _whole("best-similarity", "pairs", cosines),
        _whole("best-ratings", "ratings", svm("regression")),
        Grid(WITH_CORPUS, WithCorpus, _the_recipe, lambda study: study.own.corpus_datasets, svm("linear")),
    ),
    document=documents.scores,
)
RIVALS = _OurTable(
    "best_peers",
    "Ours, the recipe's peers: what else could embed a list of words",
    (Grid(PEERS, Peers, Peers.rows, lambda study: study.config.best.peers.datasets, svm("linear")),),
    document=documents.peers,
    finding=documents.nearest_peer,
)
PARTS = _OurTable(
    "best_ablation",
    "Ours, the recipe's parts: ablation and cost",
    (Grid(ABLATION, Ablation, _the_recipe, lambda study: study.config.best.ablation.datasets, svm("linear")),),
    document=documents.ablation,
    plot=plot.plot_costs,
)
PAPER = Paper(
    "ours",
    "BEST is in neither paper. It is mentionvec's own recipe, which reads dictionaries and needs no corpus.",
    (SCORES, paired.TABLE, RIVALS, PARTS, ranker.TABLE),
    findings=documents.findings,
)
