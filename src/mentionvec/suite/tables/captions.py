"""What a caption says of a run, from its recorded config and its rows."""

import re
from collections.abc import Iterable, Sequence

from mentionvec.pipeline.evaluation.settings import FOR_DATASET
from mentionvec.suite.config.run import Config
from mentionvec.suite.tables.results import Result, distinct, seeds_of


def corpus(config: Config) -> str:
    avoiding = ", avoiding mentions inside names" if config.selection.avoid_names else ""
    return f"{config.corpus.caption}{avoiding}"


def definitions(config: Config) -> str:
    leaks = any(re.search(r"wordnet|\.noun", name, re.IGNORECASE) for name in config.definitions.files)
    caution = ". WordNet supplies glosses, and is also the source of SS's labels" if leaks else ""
    return f"{config.definitions.caption}{caution}"


def precision(rows: Iterable[Result], config: Config) -> str:
    """That in which the rows were encoded. Rows of earlier releases don't say, and their config named one."""
    return " or ".join(filter(None, distinct(rows, "precision"))) or config.encoder.precision


def grid(values: Iterable[float | str]) -> str:
    return "{" + ", ".join(value if isinstance(value, str) else f"{value:g}" for value in values) + "}"


def svm(config: Config, name: str) -> str:
    """One of the config's grids, and for what its values are chosen."""
    listed = " and ".join(f"{key} in {grid(values)}" for key, values in config.svm.grid(name).items())
    each = "scale" if name == "regression" else "class"
    return f"{listed}, for each {'dataset' if config.svm.choose == FOR_DATASET else each}"


def seeds(rows: Sequence[Result], config: Config) -> str:
    datasets: dict[int, dict[str, None]] = {}
    for row in (row for row in rows if row["seeds"]):
        datasets.setdefault(seeds_of(row), {})[row["dataset"]] = None
    if datasets.keys() <= {1}:
        return f"From one seed ({config.seed})."
    counts = [f"{count} ({', '.join(names)})" if len(datasets) > 1 else str(count) for count, names in datasets.items()]
    return f"Seeds, counting from {config.seed}: {' or '.join(counts)}. A figure is their mean."


def splits(rows: Sequence[Result]) -> str:
    """Which figures are of which splits."""
    counts = " or ".join(filter(None, distinct(rows, "resplits")))
    if not any(row["resplit_value"] for row in rows):
        if counts:
            return "A score's interval resamples the folds and seeds. A paired difference has a corrected t interval."
        return "Nothing is re-split: an interval resamples the classes, pairs, test words or folds, and any seeds."
    differences = f"Paired differences are means over {counts} re-splits for each seed, which test every word."
    return f"Scores are of each dataset's own split. {differences if counts else ''}".strip()
