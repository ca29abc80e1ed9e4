"""`evaluate`: anyone's vectors on any dataset."""

import logging
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import pandas as pd

from mentionvec.core.errors import InputError, require_choice, require_count, some_of
from mentionvec.core.parallel import available_cores
from mentionvec.io.locations import default_cache, default_data_dir
from mentionvec.io.vectors import Vectors
from mentionvec.io.vectors.reading import read_vectors
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.datasets.classes import Dataset
from mentionvec.pipeline.datasets.detection import open_dataset
from mentionvec.pipeline.datasets.jobs import AnyDataset, read_nouns
from mentionvec.pipeline.datasets.pairs import Pairs
from mentionvec.pipeline.datasets.ratings import Ratings
from mentionvec.pipeline.datasets.reading import Reading
from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS, LINEAR_SVM, LOGISTIC
from mentionvec.pipeline.evaluation.coverage import words_with_vectors
from mentionvec.pipeline.evaluation.jobs import score_methods, score_resplits
from mentionvec.pipeline.evaluation.repeats import Repeats
from mentionvec.pipeline.evaluation.scores import MethodScores
from mentionvec.pipeline.evaluation.settings import CHOICES, DEFAULT_C, FOR_DATASET, require_resplits

log = logging.getLogger(__name__)
_SVM = "svm"  # the linear one
Given = Vectors | str | Path
_NUMBERS = ("value", "ci_low", "ci_high", "coverage", "sd", "seeds", "resplits", "classes", "fold_sd", "class_sd")


@dataclass(frozen=True)
class Protocol:
    """The options of `mentionvec evaluate`. docs/reference/commands.md explains them."""

    format: str | None = None
    classifier: str = _SVM
    missing: str = "mean"
    c: Sequence[float] = ()
    choose: str = FOR_DATASET
    negatives: str | Path | None = None
    seed: int = 0
    seeds: int = 1
    data_dir: str | Path | None = None
    threads: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    decimal: str | None = None
    resplits: int = 0

    def __post_init__(self) -> None:
        if not CLASSIFIERS.plugins([self.classifier.upper()]):
            require_choice("classifier", self.classifier.lower(), [_SVM, LOGISTIC, *CLASSIFIERS.plugin_names])
        require_choice("treatment of missing words", self.missing, ("mean", "drop"))
        require_choice("way to choose C", self.choose, CHOICES)
        require_count("seeds", self.seeds)
        require_resplits(self.resplits)
        if not all(0 < value < math.inf for value in self.c):
            raise InputError("-C must be a positive number")
        if self.c and not self.is_svm:
            raise InputError(f"-C is a setting of the linear SVM, not of the classifier {self.classifier}")

    @property
    def is_svm(self) -> bool:
        return self.classifier.lower() == _SVM


def evaluate(vectors: Given | Mapping[str, Given], dataset: str | Path, **options: Any) -> pd.DataFrame:
    """Score word vectors on a dataset of classes, ratings or pairs, as `mentionvec evaluate` does.

    Args:
        vectors: `Vectors` or a file of them; or several by name, to compare each with the first.
        dataset: a name such as "X-McRae", a folder of split files, or a table.
        **options: `format`, `classifier`, `missing`, `c`, `choose`, `negatives`, `seed`, `seeds`, `resplits`,
            `data_dir`, `threads`, `columns` and `decimal`, which mean what the command's options do.

    Returns:
        A row for each metric, with its `value` times 100, its 95% interval and the share of words that had a vector.
        With several `seeds`, the value is their mean, and `sd` their standard deviation. With `resplits`, it is
        the mean of a cross-validation, in which every word is tested.

    Raises:
        InputError: if a file can't be read, or too few of the dataset's words have a vector.

    Example:
        >>> evaluate({"glove": "glove.txt", "mine": "mine.npz"}, "X-McRae")  # doctest: +SKIP
    """
    if isinstance(vectors, Vectors):
        vectors = {"the vectors": vectors}
    elif not isinstance(vectors, Mapping):
        vectors = {str(vectors): vectors}
    for option in options:
        require_choice("option", option, [known.name for known in fields(Protocol)])
    table = pd.DataFrame(score_all(vectors, [dataset], Protocol(**options)))
    return table.assign(**{column: pd.to_numeric(table[column]) for column in _NUMBERS if column in table})


def score_all(named: Mapping[str, Given], datasets: Sequence[str | Path], protocol: Protocol) -> list[dict[str, str]]:
    outside = read_nouns(Path(protocol.negatives).expanduser()) if protocol.negatives else None
    data_dir = Path(protocol.data_dir or default_data_dir()).expanduser()
    reading = Reading(protocol.columns, protocol.decimal)
    seeds = range(protocol.seed, protocol.seed + protocol.seeds)
    opened = {
        name: {
            seed: open_dataset(name, protocol.format, seed, outside, data_dir, default_cache(), reading)
            for seed in seeds
        }
        for name in datasets
    }
    kinds = {type(by_seed[protocol.seed]) for by_seed in opened.values()}
    loaded = {name: _load(given) for name, given in named.items()}
    if (protocol.c or not protocol.is_svm) and kinds == {Pairs}:
        log.warning("pairs are scored by cosines, so -C and --classifier have no effect")
    elif not protocol.is_svm and Ratings in kinds:
        log.warning("ratings are scored by regression, so --classifier has no effect on them")
    return [row for name, by_seed in opened.items() for row in _rows(str(name), by_seed, loaded, protocol)]


def _load(given: Given) -> WordVectors:
    if isinstance(given, Vectors):
        return WordVectors.plain(given.words, given.matrix)
    return read_vectors(Path(given).expanduser())


def _rows(
    dataset: str, by_seed: Mapping[int, AnyDataset], loaded: Mapping[str, WordVectors], protocol: Protocol
) -> Iterator[dict[str, str]]:
    """A dataset's rows of scores. With several sets of vectors, each later one is also compared with the first."""
    words = sorted({word for data in by_seed.values() for word in data.words})
    shared = set(words)
    for name, vectors in loaded.items():
        known = words_with_vectors(words, vectors)
        shared &= set(known)
        _warn_of_missing(f"{name} on {dataset}", words, known, protocol.missing)
    is_drawn_once = protocol.seeds > 1 and _is_drawn_once(list(by_seed.values()), protocol)
    if is_drawn_once:
        advice = "" if isinstance(by_seed[protocol.seed], Pairs) else "; --resplits 5 draws new splits"
        log.warning("%s: another seed draws nothing again, so there is no spread over seeds%s", dataset, advice)
        by_seed = {protocol.seed: by_seed[protocol.seed]}

    def summary(scores: Repeats, baseline: Repeats | None = None) -> Iterator[dict[str, str]]:
        for row in scores.summary(protocol.seed, baseline, resplit=True):
            note = "; ".join(filter(None, (row["note"], "nothing was drawn again")))
            yield row | {"seeds": "1", "sd": "", "note": note} if is_drawn_once else row

    first: dict[str, tuple[str, Repeats]] = {}  # by scale
    for name, vectors in loaded.items():
        scored = (
            _score(f"{name} on {dataset}", data, vectors, shared, replace(protocol, seed=seed))
            for seed, data in by_seed.items()
        )
        for runs in zip(*scored, strict=True):
            scores = Repeats(runs)
            scale = runs[0].scale
            title = "-".join(filter(None, (Path(dataset).resolve().name, scale)))
            names = {"method": scores.method, "n_sentences": str(scores.sentences or "-")}
            if len(loaded) > 1:
                names |= {"vectors": name, "minus": ""}
            yield from ({"dataset": title, **row, **names} for row in summary(scores))
            baseline, theirs = first.setdefault(scale, (name, scores))
            if baseline != name:
                yield from ({"dataset": title, **row, **names, "minus": baseline} for row in summary(scores, theirs))


def _is_drawn_once(by_seed: Sequence[AnyDataset], protocol: Protocol) -> bool:
    """Whether all seeds have the same split, and a classifier that draws nothing."""
    first, *others = by_seed
    if not isinstance(first, Dataset):
        return isinstance(first, Pairs)
    return protocol.is_svm and not protocol.resplits and all(map(first.has_splits_of, others))


def _score(
    where: str, data: AnyDataset, vectors: WordVectors, shared: Collection[str], protocol: Protocol
) -> list[MethodScores]:
    settings = {
        "classifier": LINEAR_SVM if protocol.is_svm else CLASSIFIERS.spelling(protocol.classifier),
        "C": sorted(protocol.c or DEFAULT_C),
        "choose": protocol.choose,
        "seed": protocol.seed,
        "resplits": protocol.resplits,
    }
    try:
        scored_words = shared if protocol.missing == "drop" else None
        arguments = data, vectors, scored_words, settings, protocol.threads or available_cores()
        return score_resplits(*arguments) or score_methods(*arguments)
    except InputError as error:
        raise InputError(f"{where}: {error}") from error


def _warn_of_missing(where: str, words: list[str], known: list[str], missing: str) -> None:
    lacking = sorted(set(words) - set(known))
    if lacking:
        fate = "are dropped" if missing == "drop" else "get the mean vector"
        log.warning(
            "%s: %d of %d words have no vector and %s: %s", where, len(lacking), len(words), fate, some_of(lacking)
        )
