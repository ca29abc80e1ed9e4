"""`open_run`: a run's scores, mentions, vectors and predictions, by the factors of its tables."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mentionvec.core.errors import InputError, guess_or_list, require_choice
from mentionvec.io import store
from mentionvec.io.vectors import Vectors
from mentionvec.io.vectors.word_vectors import read_kept, read_variant
from mentionvec.pipeline.evaluation.scores import read_choices, read_predictions
from mentionvec.pipeline.filtering.averaging import with_fall_back
from mentionvec.pipeline.filtering.filters import ALL, IDIOSYNCRASY, UNFILTERED, method_name
from mentionvec.pipeline.filtering.ranks import read_ranks
from mentionvec.suite.tables.experiment import NO_STRATEGY, ONTOLOGY, Experiment, Maker, levels_in
from mentionvec.suite.tables.results_format import COLUMNS, RESPLIT_COLUMNS, RESULTS_FILE, read_table

_NUMBERS = ("value", "ci_low", "ci_high", "coverage", "sd", "seeds", "classes", *RESPLIT_COLUMNS)
_FACTORS = ("table", "method", "model", "strategy", "encoding", "layer", "filter", "aggregator", "sentences")


def open_run(folder: str | Path, report: str | Path | None = None) -> "FinishedRun":
    """Open what a run of the workflow has made.

    Args:
        folder: the run's folder, such as `results/mine`.
        report: its report's folder. By default `reports/<name>`, beside `results` or in the working folder.

    Raises:
        InputError: if there is no such report.

    Example:
        >>> run = open_run("results/mine")  # doctest: +SKIP
        >>> run.predictions("X-McRae", strategy="RAND").nlargest(3, "score")  # doctest: +SKIP
    """
    given = Path(folder).expanduser().absolute()
    root = given.parent.parent
    if (given / RESULTS_FILE).exists() and not report:  # the report's own folder
        return FinishedRun(root / "results" / given.name, given)
    places = [Path(report).expanduser()] if report else [root / "reports" / given.name, Path("reports", given.name)]
    for place in places:
        if (place / RESULTS_FILE).exists():
            return FinishedRun(given, place.absolute())
    raise InputError(f"{folder}: found no {places[0] / RESULTS_FILE}; finish the run, or give its folder as `report`")


class _Row(NamedTuple):
    """A table's row on one dataset."""

    levels: Mapping[str, str]  # by factor
    files: list[str]  # of scores, one for each seed

    @property
    def stored_method(self) -> str:
        return method_name(self.levels["filter"], self.levels["aggregator"])

    def vectors_file(self, experiment: Experiment) -> str:
        return experiment.vectors_file(is_imported=not re.fullmatch(r"skipgram-\d+", self.levels["model"]))


class FinishedRun:
    """Each keyword of its methods is a factor of a table. One that is left out must have a single level.

    The factors are `table`, `model`, `strategy`, `encoding`, `layer`, `filter`, `aggregator` and `sentences`, and
    `method` for a row that has a name. `seed` is the first by default.
    """

    def __init__(self, folder: Path, report: Path) -> None:
        self.folder = folder
        self.report = report

    def __repr__(self) -> str:
        return f"open_run({str(self.folder)!r})"

    def scores(self) -> pd.DataFrame:
        """The rows and columns of `results.tsv`."""
        return self._results.assign(**{name: pd.to_numeric(self._results[name], "coerce") for name in _NUMBERS})

    def mentions(self, dataset: str, *, seed: int | None = None, **levels: Any) -> pd.DataFrame:
        """The columns `word`, `sentence`, `start`, `end` and `kept`, which says whether the row's filter kept it."""
        row = self._row(dataset, levels, _what_decides_mentions)
        experiment = self._experiment(row, seed)
        size = int(row.levels["sentences"])
        selection = Path(experiment.study, experiment.dataset, experiment.strategy, "selection.h5")
        with store.read(self._file(selection), "selection") as reader:
            counts = reader.array("counts")
            columns = {"word": np.repeat(np.array(reader.texts("words"), object), counts)}
            columns |= {"sentence": np.array(reader.texts("sentences"), object)}
            columns |= {"start": reader.array("starts"), "end": reader.array("ends")}
        places = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
        first = {name: cells[places < size] for name, cells in columns.items()}
        return pd.DataFrame(first | {"kept": self._kept(row, experiment, np.minimum(counts, size))})

    def vectors(self, dataset: str, *, seed: int | None = None, **levels: Any) -> Vectors:
        """A row's word vectors, with the setting of its filter that validation data chose."""
        row = self._row(dataset, levels, _what_decides_vectors)
        experiment = self._experiment(row, seed)
        _, chosen = self._choices(row, experiment)[0]
        return Vectors(*read_variant(self._file(row.vectors_file(experiment)), chosen))

    def predictions(self, dataset: str, *, seed: int | None = None, **levels: Any) -> pd.DataFrame:
        """The test words, with the columns `class`, `word`, `gold` and `score`; and for classes, `predicted`.

        For ratings the class is the scale. For pairs it is empty, and `word` has both words with a tab between.
        """
        row = self._row(dataset, levels, lambda row: (row.files[0], row.stored_method, row.levels["sentences"]))
        experiment = self._experiment(row, seed)
        path = self._file(experiment.scores_file)
        tables = [pd.DataFrame(read_predictions(path, place)) for place, _ in self._choices(row, experiment)]
        return pd.concat(tables, ignore_index=True)

    @cached_property
    def _results(self) -> pd.DataFrame:
        return read_table(self.report / RESULTS_FILE, COLUMNS)

    @cached_property
    def _scored(self) -> pd.DataFrame:
        """The rows that are scores themselves, with the folder of their dataset."""
        results = self._results
        is_own = (results["coverage"] != "") & (results["source"] != "") & (results["metric"] != "filled")
        scored = results[is_own & ~results["table"].str.contains("-vs-")]
        return scored.assign(folder=[source.split("/", 2)[1] for source in scored["source"]])

    def _rows_of(self, dataset: str) -> list[_Row]:
        if self._scored.empty:
            raise InputError(f"{self.report}: its {RESULTS_FILE} doesn't name the files of scores; run it again")
        results = self._scored[self._scored["folder"] == dataset].drop_duplicates(["source", "method", "n_sentences"])
        if results.empty:
            advice = guess_or_list(dataset, dict.fromkeys(self._scored["folder"]), "it has")
            raise InputError(f"{self.folder}: the run has no dataset {dataset!r}; {advice}")
        rows = []
        for result in results.to_dict("records"):
            files = result["source"].split()
            names = {"table": Experiment.of_scores(files[0]).table, "method": result["method"]}
            rows.append(_Row(names | levels_in({str(key): cell for key, cell in result.items()}), files))
        if Experiment.of_scores(rows[0].files[0]).study == ONTOLOGY:
            raise InputError(f"{dataset} is an ontology, of which a run keeps only the scores")
        return rows

    def _row(self, dataset: str, given: Mapping[str, Any], answer: Callable[[_Row], Hashable]) -> _Row:
        """The row with these levels. Several will do if they have the same `answer`; None means that one has none."""
        rows = self._rows_of(dataset)
        for factor, level in given.items():
            require_choice("factor", factor, _FACTORS)
            wanted = _as_text(factor, level).casefold()
            known = _levels(rows, factor)
            rows = [row for row in rows if row.levels[factor].casefold() == wanted]
            if not rows:
                raise InputError(f"no such row of {dataset} has {factor}={level!r}; the levels are {known}")
        rows = [row for row in rows if answer(row) is not None]
        if not rows:
            raise InputError(f"that row of {dataset} is made from no selected sentences")
        distinct = list({answer(row): row for row in reversed(rows)}.values())[::-1]
        if len(distinct) > 1:
            varied = (factor for factor in _FACTORS if len({row.levels[factor] for row in distinct}) > 1)
            listed = "; ".join(f"{factor}: {_levels(rows, factor)}" for factor in varied)
            raise InputError(f"{len(distinct)} rows of {dataset} fit; choose among the levels of {listed}")
        return rows[0]

    def _experiment(self, row: _Row, seed: int | None) -> Experiment:
        if seed is None:
            return Experiment.of_scores(row.files[0])
        by_seed = {read_choices(self._file(file))[0]["seed"]: file for file in row.files}
        require_choice("seed", str(seed), by_seed)
        return Experiment.of_scores(by_seed[str(seed)])

    def _choices(self, row: _Row, experiment: Experiment) -> list[tuple[int, dict[str, Any]]]:
        """The row's entries in its file of scores, with their places. Ratings have one for each scale."""
        _, methods = read_choices(self._file(experiment.scores_file))
        entries = list(enumerate(methods))
        if len({(entry["method"], entry["sentences"]) for entry in methods}) == 1:
            return entries
        name = row.levels["method"] if experiment.maker.is_recipe else row.stored_method
        named = [(place, entry) for place, entry in entries if entry["method"] == name]
        return [(place, entry) for place, entry in named if str(entry["sentences"] or "-") == row.levels["sentences"]]

    def _kept(self, row: _Row, experiment: Experiment, counts: NDArray[np.int64]) -> NDArray[np.bool_]:
        if row.levels["filter"] == UNFILTERED:
            return np.ones(counts.sum(), np.bool_)
        _, chosen = self._choices(row, experiment)[0]
        vectors = self._file(row.vectors_file(experiment))
        if row.levels["filter"] != IDIOSYNCRASY:
            return read_kept(vectors, chosen)
        ranks = read_ranks(self._file(vectors.with_name("idiosyncrasy.h5")), chosen["sentences"])
        with store.read(vectors, "word-vectors") as reader:
            fall_back = reader.provenance["settings"].get("grids", {}).get("fall_back", ALL)
        return with_fall_back(ranks < int(chosen["setting"].removeprefix("k=")), counts, fall_back)

    def _file(self, name: str | Path) -> Path:
        path = self.folder / name
        if not path.exists():
            raise InputError(f"{path}: this file of the run is not here; only its scores can be read without it")
        return path


def _what_decides_mentions(row: _Row) -> Hashable:
    experiment = Experiment.of_scores(row.files[0])
    if experiment.strategy == NO_STRATEGY:
        return None
    if row.levels["filter"] == UNFILTERED:
        return experiment.study, experiment.strategy, row.levels["sentences"]
    return _what_decides_vectors(row)


def _what_decides_vectors(row: _Row) -> Hashable:
    """Each table chooses its own setting of a filter."""
    experiment = Experiment.of_scores(row.files[0])
    table = None if row.levels["filter"] == UNFILTERED else experiment.table
    name = row.levels["method"] if experiment.maker is not Maker.ENCODER else row.stored_method
    return row.vectors_file(experiment), table, name, row.levels["sentences"]


def _as_text(factor: str, level: Any) -> str:
    if level is None:
        return UNFILTERED if factor == "filter" else ""
    return Path(str(level)).name if factor == "model" else str(level)


def _levels(rows: list[_Row], factor: str) -> str:
    levels = dict.fromkeys(row.levels[factor] or "None" for row in rows)
    return ", ".join(level for level in levels if level != "-" or len(levels) == 1)
