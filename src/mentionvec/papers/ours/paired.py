"""The recipe beside our own run of li2021's method, on the same words."""

from collections.abc import Iterator, Sequence

from mentionvec.embedding.recipe import BEST
from mentionvec.experiments.claims import Claim
from mentionvec.experiments.experiment import Maker, Method
from mentionvec.experiments.results import Result
from mentionvec.experiments.summaries import Scored, differences, summary
from mentionvec.experiments.tables import Grid, ScoreTable, svm
from mentionvec.filtering.names import IDIOSYNCRASY
from mentionvec.papers.li2021.studies import METHOD_NAMES, Li2021
from mentionvec.papers.ours.studies import PAIRED, Paired

_RIVAL = METHOD_NAMES["MASK"].format(IDIOSYNCRASY)


def _grid(study: type[Li2021], row: Method) -> Grid:
    return Grid(PAIRED, study, lambda _: [row], lambda study: study.config.best.paired_datasets, svm("linear"))


def _results(scored: Sequence[Scored], _: Sequence[Claim], seed: int) -> Iterator[Result]:
    rivals = {labels["dataset"]: (labels, scores) for labels, scores in scored if scores.method == IDIOSYNCRASY}
    for labels, scores in scored:
        if labels["encoding"] == Maker.RECIPE:
            rivals_labels, rival = rivals[labels["dataset"]]
            own = labels | {"method": BEST}
            yield from summary(own, scores, seed)
            yield from summary(rivals_labels | {"method": _RIVAL}, rival, seed)
            yield from differences(own, scores, rival, _RIVAL, seed)


TABLE = ScoreTable(
    "best_paired",
    "Ours, the recipe beside li2021's method, on the same words",
    (_grid(Paired, Method(encoding=Maker.RECIPE.value)), _grid(Li2021, Method("", "RAND", "MASK"))),
    results=_results,
    section="Beyond the papers",
)
