"""The record of a table: a row for each combination of some factors, by datasets. Users and papers both write it."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator

from mentionvec.core.errors import near_miss
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL, OF_ONE_LAYER
from mentionvec.pipeline.evaluation.classifiers import LINEAR_SVM
from mentionvec.pipeline.filtering.filters import UNFILTERED
from mentionvec.pipeline.selection.strategies import PROMPT, list_length
from mentionvec.suite.config.choices import Classifier, Encoding, Filter, Strategy
from mentionvec.suite.config.fields import Changes, Count, Listed, Name, OneOrMore, Section, Text
from mentionvec.suite.config.papers import Subsample

Layer = int | None  # null for the last
_WITHOUT_SENTENCES = ("STATIC", "RECIPE")


class Row(NamedTuple):
    """A level of each factor. A factor that doesn't apply to the row's encoding has None."""

    model: str
    strategy: str | None
    encoding: str
    layer: int | None
    filter: str | None
    sentences: int | None


class Levels(Changes):
    """A level of some of the factors."""

    model: Text | None = None
    strategy: Strategy | None = None
    encoding: Encoding | None = None
    layer: Layer = None
    filter: Filter | None = None
    sentences: Count | None = None


class Baseline(Levels):
    """Each row is compared with the one that has these levels and is otherwise the same, or with a named one."""

    name: Text | None = None


class Rows(Changes):
    """The rows that have any of these levels, or a named one."""

    name: Text | None = None
    model: Listed[Text] = []
    strategy: Listed[Strategy] = []
    encoding: Listed[Encoding] = []
    layer: Listed[Layer] = []
    filter: Listed[Filter] = []
    sentences: Listed[Count] = []


_OR_NAME = BeforeValidator(lambda given: {"name": given} if isinstance(given, str) else given)
Metric = Literal["MAP", "F1", "spearman", "kendall"]


class Claim(Section):
    """That `method` scores above `baseline`, or below it unless it `leads`."""

    text: Text
    method: Annotated[Rows, _OR_NAME]
    baseline: Annotated[Baseline, _OR_NAME]
    leads: bool = True
    metrics: OneOrMore[Metric] = ["MAP", "spearman"]
    min_sentences: Count | None = None
    max_sentences: Count | None = None
    about_filter: bool = False  # if so, a dataset on which the filter dropped nothing is no evidence


class Published(Levels):
    """A published score of the row that has these levels."""

    dataset: Text
    metric: Metric = "MAP"
    value: float


class Table(Section):
    title: Text | None = None
    about: Text | None = None
    datasets: Listed[Name]
    models: OneOrMore[Text] = [DEFAULT_MODEL]
    strategies: OneOrMore[Strategy] = ["RAND"]
    encodings: OneOrMore[Encoding] = ["MASK"]
    layers: OneOrMore[Layer] = [None]
    filters: OneOrMore[Filter] = [UNFILTERED]
    sentences: OneOrMore[Count] = [20]
    baselines: Listed[Baseline] = []
    classifier: Classifier = LINEAR_SVM
    min_sentences: Count = 1
    subsamples: dict[str, Subsample] = {}
    claims: Listed[Claim] = []
    published: Listed[Published] = []

    @property
    def levels(self) -> dict[str, list[Any]]:
        """By factor."""
        listed: tuple[Sequence[Any], ...] = (
            self.models,
            self.strategies,
            self.encodings,
            self.layers,
            self.filters,
            self.sentences,
        )
        return {factor: list(levels) for factor, levels in zip(Row._fields, listed, strict=True)}

    @property
    def ordered_factor(self) -> str | None:
        """The one against which the scores can be plotted."""
        return next((factor for factor in ("layer", "sentences") if len(self.levels[factor]) > 1), None)

    def levels_of(self, given: Levels) -> dict[str, Any]:
        """A model may be named as the table shows it."""
        levels = given.model_dump(include=set(Row._fields))
        if "model" in levels:
            by_title = {model_title(model): model for model in self.models}
            levels["model"] = by_title.get(levels["model"], levels["model"])
        return levels

    def combinations(self) -> list[Row]:
        """In the config's order. Several may be one row, as `distinct` says."""
        combined = (Row(*levels) for levels in product(*self.levels.values()))
        return [row for row in combined if row.strategy != PROMPT or row.encoding in ("MASK", "STATIC")]

    def rows(self) -> list[Row]:
        return list(dict.fromkeys(map(distinct, self.combinations())))

    def rows_with(self, given: Levels) -> list[Row]:
        levels = self.levels_of(given).items()
        return list(dict.fromkeys(distinct(row) for row in self.combinations() if levels <= row._asdict().items()))


def distinct(row: Row) -> Row:
    """A combination without the levels that make no difference to it."""
    if row.encoding in _WITHOUT_SENTENCES:
        return Row(row.model, None, row.encoding, None, None, None)
    assert row.strategy
    assert row.sentences
    layer = row.layer if row.encoding in OF_ONE_LAYER else None
    return row._replace(layer=layer, sentences=list_length(row.strategy, row.sentences))


def model_title(model: str) -> str:
    return Path(model).name


def checked(table: Table) -> Table:
    """Refuse a user's table whose keys don't fit each other."""
    if len(set(map(model_title, table.models))) < len(table.models):
        raise ValueError("two models end in the same name, which is all that the table shows")
    if table.layers != [None] and not set(table.encodings) & set(OF_ONE_LAYER):
        raise ValueError(f"layers go with the encodings {', '.join(OF_ONE_LAYER)}, and the table has none of them")
    if PROMPT in table.strategies and "MASK" not in table.encodings:
        raise ValueError(f"{PROMPT} needs the encoding MASK")
    for baseline in (*table.baselines, *(claim.baseline for claim in table.claims)):
        _require_factors("a baseline", baseline)
        _require_levels("a baseline", table, baseline)
    for claim in table.claims:
        _require_factors("a claim's method", claim.method)
        for level in _each_level(claim.method):
            _require_levels("a claim's method", table, level)
    for published in table.published:
        _check_published(table, published)
    return table


def _require_factors(what: str, given: Baseline | Rows) -> None:
    if given.name or not given.model_fields_set:
        factors = ", ".join(Row._fields)
        raise ValueError(f"{what} names a level of one or more of {factors}, as in {{strategy: RAND}}")


def _require_levels(what: str, table: Table, given: Levels) -> None:
    for factor, level in table.levels_of(given).items():
        if level not in table.levels[factor]:
            close = near_miss(str(level), map(str, table.levels[factor]))
            guess = f"; did you mean {close!r}?" if close else ""
            raise ValueError(f"{what} has the {factor} {level}, which no row has{guess}")


def _each_level(rows: Rows) -> Iterator[Levels]:
    for factor, levels in rows.model_dump().items():
        yield from (Levels.model_construct(**{factor: level}) for level in levels)


def _check_published(table: Table, published: Published) -> None:
    what = f"the published value {published.value:g}"
    _require_levels(what, table, published)
    count = len(table.rows_with(published))
    if count != 1:
        raise ValueError(f"{what} fits {count} rows; give it the levels of one")
    # A dataset of ratings has a column for each scale.
    if not any(f"{published.dataset}-".startswith(f"{dataset}-") for dataset in table.datasets):
        raise ValueError(f"{what} is for {published.dataset}, which is none of the table's datasets")
