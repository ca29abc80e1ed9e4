"""The tables of mentionvec's own method, the recipe. They use li2021's datasets and protocol."""

from functools import partial

from mentionvec.embedding.recipe import BEST
from mentionvec.suite.papers.ours import documents, paired, plot, ranker
from mentionvec.suite.papers.ours.studies import (
    ABLATION,
    PEERS,
    WITH_CORPUS,
    Ablation,
    Peers,
    RecipeStudy,
    WithCorpus,
    recipe_results,
)
from mentionvec.suite.tables.experiment import Maker, Method
from mentionvec.suite.tables.tables import Grid, Paper, Protocol, ScoreTable, cosines, svm

_OurTable = partial(ScoreTable, results=recipe_results, section="Beyond the papers")


def _the_recipe(_: object) -> list[Method]:
    return [Method(encoding=Maker.RECIPE.value)]


def _whole(id: str, kind: str, protocol: Protocol) -> Grid:
    return Grid(id, RecipeStudy, _the_recipe, lambda study: study.scored(kind), protocol)


SCORES = _OurTable(
    "best",
    "Ours: the recipe's scores",
    (
        _whole("best", "classes", svm("linear")),
        _whole("best-similarity", "pairs", cosines),
        _whole("best-ratings", "ratings", svm("regression")),
        Grid(WITH_CORPUS, WithCorpus, _the_recipe, lambda study: study.own.corpus_datasets, svm("linear")),
    ),
    document=documents.scores,
    finding=documents.above_published,
    about="The vectors that `mentionvec embed` gives, put to li2021's tests. Every word of a dataset is scored.",
    is_headline=True,
)
RIVALS = _OurTable(
    "best_peers",
    "Ours: what else could embed a list of words",
    (Grid(PEERS, Peers, Peers.rows, lambda study: study.config.best.peers.datasets, svm("linear")),),
    document=documents.peers,
    finding=documents.nearest_peer,
    about="Each row is what `embed` gives with other settings and no corpus, or else model2vec's default distillation "
    "of the model. A subsample trains on fewer words, so compare these rows only with each other.",
)
PARTS = _OurTable(
    "best_ablation",
    "Ours: the recipe's parts, and their cost",
    (Grid(ABLATION, Ablation, _the_recipe, lambda study: study.config.best.ablation.datasets, svm("linear")),),
    document=documents.ablation,
    plot=plot.plot_costs,
    about="What does each part of the recipe add, and at what cost? Masked RAND n is the papers' plain mean over n "
    "random sentences with the word hidden.",
)
PAPER = Paper(
    "ours",
    "BEST is in neither paper. It is mentionvec's own recipe, which reads dictionaries and needs no corpus.",
    (SCORES, paired.TABLE, RIVALS, PARTS, ranker.TABLE),
    terms={
        BEST: "mentionvec's own recipe, which joins a word's definitions, the word itself, and a prompt for its kind",
        documents.PUBLISHED_BEST: "the highest cell of that column in li2021, by any of its methods or baselines",
        "Cost": "tokens through BERT-base for the average word, where a smaller model's tokens count for less",
        **ranker.TERMS,
    },
)
