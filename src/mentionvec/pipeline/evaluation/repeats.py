"""One method's scores under each of an experiment's seeds, and the rows of a table that sum them up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from statistics import fmean, stdev

from mentionvec.pipeline.evaluation.correlation import CORRELATIONS
from mentionvec.pipeline.evaluation.folds import Folds, cross_validation
from mentionvec.pipeline.evaluation.intervals import Mean
from mentionvec.pipeline.evaluation.kernels import SCALE
from mentionvec.pipeline.evaluation.resampling import Estimate, Measure, mean_of
from mentionvec.pipeline.evaluation.scores import CLASS_METRICS, MethodScores


@dataclass(frozen=True)
class Repeats:
    runs: Sequence[MethodScores]

    @property
    def method(self) -> str:
        return self.runs[0].method

    @property
    def sentences(self) -> int | None:
        return self.runs[0].sentences

    def mean(self, field: str) -> float:
        """Over the seeds, of `coverage`, `dropped`, `filled` or `tokens`."""
        return fmean(getattr(run, field) for run in self.runs)

    def validation_map(self) -> dict[str, float]:
        settings = self.runs[0].validation_map
        return {setting: fmean(run.validation_map[setting] for run in self.runs) for setting in settings}

    def estimate(self, metric: str, seed: int, baseline: "Repeats | None" = None) -> Estimate:
        """With a baseline, of the difference to it, paired by seed and class."""
        measures = [_measure(run, metric) for run in self.runs]
        if baseline:
            assert [run.classes for run in baseline.runs] == [run.classes for run in self.runs]
            measures = [_less(own, _measure(run, metric)) for own, run in zip(measures, baseline.runs, strict=True)]
        return Estimate.of([run.classes for run in self.runs], measures, seed)

    def folds(self, baseline: "Repeats | None" = None) -> list[Folds]:
        """Each seed's, or their differences to a baseline's. Empty unless all were re-split."""
        own = [run.folds for run in self.runs if run.folds]
        if len(own) < len(self.runs):
            return []
        return [mine - theirs for mine, theirs in zip(own, baseline.folds(), strict=False)] if baseline else own

    def summary(self, seed: int, baseline: "Repeats | None" = None, *, resplit: bool = False) -> list[dict[str, str]]:
        """A table row for each metric. A difference is of any re-splits, and so is a score if `resplit` says so."""
        shared = {"coverage": f"{self.mean('coverage'):.4f}", "note": self._note()}
        folds = self.folds(baseline)

        def cells(metric: str) -> dict[str, str]:
            if folds and (baseline or resplit):
                return cross_validation(folds, metric).cells() | _spread_over_seeds(folds, metric)
            beside = {"resplit_value": f"{cross_validation(folds, metric).value:z.2f}"} if folds else {}
            return self.estimate(metric, seed, baseline).cells() | beside

        return [{"metric": metric, **cells(metric), **shared} for metric in self.runs[0].correlations or CLASS_METRICS]

    def choices(self) -> dict[str, str]:
        """What validation data chose, and the percentage of mentions that this dropped."""
        name, _, values = joined_settings(run.setting for run in self.runs).partition("=")
        choices = {name: values} if name else {}
        if name or self.mean("dropped"):  # a plug-in filter has no setting
            choices["dropped"] = f"{100 * self.mean('dropped'):.1f}"
        for name in ("C", "gamma"):
            if name in self.runs[0].per_class:
                choices[name] = "/".join(dict.fromkeys(_most_frequent(run.per_class[name]) for run in self.runs))
        return choices

    def _note(self) -> str:
        setting = joined_settings(run.setting for run in self.runs)
        emptied = max(run.emptied for run in self.runs)
        worst = max(self.runs, key=lambda run: len(run.skipped))
        notes = (
            setting and f"{setting}; {self.mean('dropped'):.1%} of mentions dropped",
            emptied and f"words left with no mention: {emptied}",
            worst.skipped and f"classes skipped: {len(worst.skipped)} of {len(worst.skipped) + len(worst.classes)}",
        )
        return "; ".join(str(note) for note in notes if note)


def joined_settings(settings: Iterable[str]) -> str:
    """k=3 and k=5, which two seeds chose, as k=3/5."""
    first, *others = dict.fromkeys(settings)
    return "/".join([first, *(setting.partition("=")[2] for setting in others)])


def mean_map(by_dataset: Sequence[Repeats], seed: int, baselines: Sequence[Repeats] = ()) -> dict[str, str]:
    """A table row of the mean MAP over datasets, or of its paired difference to the baselines'."""
    pairs = list(zip_longest(by_dataset, baselines))
    folds = [repeats.folds(baseline) for repeats, baseline in pairs]
    if baselines and all(folds):
        cells = Mean.of_independent([cross_validation(by_seed, "MAP").mean for by_seed in folds]).cells()
    else:
        estimates = [own.estimate("MAP", seed + 2 * place, other) for place, (own, other) in enumerate(pairs)]
        cells = Estimate.mean(estimates).cells()
    coverage = fmean(repeats.mean("coverage") for repeats in by_dataset)
    return {"metric": "MAP", **cells, "coverage": f"{coverage:.4f}"}


def _spread_over_seeds(folds: Sequence[Folds], metric: str) -> dict[str, str]:
    means = [float(own.means(metric).mean()) for own in folds]
    return {"seeds": str(len(means)), "sd": f"{stdev(means):.2f}"} if len(means) > 1 else {}


def _measure(run: MethodScores, metric: str) -> Measure:
    if run.correlations:
        return partial(CORRELATIONS[metric], run.per_class["gold"], run.per_class["predicted"])
    return mean_of(run.per_class[CLASS_METRICS[metric]])


def _less(first: Measure, second: Measure) -> Measure:
    return lambda counts: first(counts) - second(counts)


def _most_frequent(values: Iterable[float]) -> str:
    ((usual, _),) = Counter(sorted(values)).most_common(1)
    return "scale" if usual == SCALE else f"{usual:g}"
