"""The record of a table: a row for each combination of some factors, by datasets. Users and papers both write it."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from mentionvec.core.errors import near_miss, require_choice
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL, OF_ONE_LAYER, POOLED
from mentionvec.pipeline.evaluation.classifiers import LINEAR_SVM
from mentionvec.pipeline.filtering.aggregators import MEAN
from mentionvec.pipeline.filtering.filters import UNFILTERED
from mentionvec.pipeline.selection.strategies import PROMPT, STRATEGIES, list_length
from mentionvec.suite.config.choices import Aggregator, Classifier, Encoding, Filter
from mentionvec.suite.config.fields import FROM_RECORD, Changes, Count, Listed, Name, OneOrMore, Section, Target, Text
from mentionvec.suite.config.papers import Subsample

# A table's `mentions` add to the strategies, so their names are checked with the whole table.
_Strategy = Annotated[str, AfterValidator(str.upper)]
Layer = int | None  # null for the last
_WITHOUT_SENTENCES = ("STATIC", "RECIPE")


class Row(NamedTuple):
    """A level of each factor. A factor that doesn't apply to the row's encoding has None."""

    model: str
    strategy: str | None
    encoding: str
    layer: int | None
    filter: str | None
    aggregator: str | None
    sentences: int | None
    name: str | None = None  # for a file of vectors, which takes the place of the model


FACTORS = Row._fields[:-1]


class Levels(Changes):
    """A level of some of the factors, or the name of a row."""

    model: Text | None = None
    strategy: _Strategy | None = None
    encoding: Encoding | None = None
    layer: Layer = None
    filter: Filter | None = None
    aggregator: Aggregator | None = None
    sentences: Count | None = None
    name: Text | None = None


class Rows(Changes):
    """The rows that have any of these levels, or a named one."""

    name: Text | None = None
    model: Listed[Text] = []
    strategy: Listed[_Strategy] = []
    encoding: Listed[Encoding] = []
    layer: Listed[Layer] = []
    filter: Listed[Filter] = []
    aggregator: Listed[Aggregator] = []
    sentences: Listed[Count] = []


_OR_NAME = BeforeValidator(lambda given: {"name": given} if isinstance(given, str) else given)
# Each row is compared with the one that has these levels and is otherwise the same, or with a named one.
Baseline = Annotated[Levels, _OR_NAME]
Metric = Literal["MAP", "F1", "spearman", "kendall"]


class Claim(Section):
    """That `method` scores above `baseline`, or below it unless it `leads`."""

    #: The claim in words.
    text: Text
    #: The rows that it is about, by a level or a list of levels of some factors, or by a name under `vectors`.
    method: Annotated[Rows, _OR_NAME]
    #: What each of them is compared with, as under `baselines`.
    baseline: Baseline
    #: `false` if the method is said to be worse.
    leads: bool = True
    #: Those by which it is judged. The others are `F1` and `kendall`.
    metrics: OneOrMore[Metric] = ["MAP", "spearman"]
    #: The fewest sentences at which it is judged.
    min_sentences: Count | None = None
    #: The most.
    max_sentences: Count | None = None
    #: Whether to ignore a dataset on which the method's filter dropped nothing.
    about_filter: bool = False


class Published(Levels):
    """A published score of the row that has these levels."""

    dataset: Text
    metric: Metric = "MAP"
    value: float


class Table(Section):
    #: Its heading, by default its name.
    title: Text | None = None
    #: A sentence on what it shows.
    about: Text | None = None
    #: Its columns, which are names under `datasets`.
    datasets: Listed[Name]
    #: Models, by their hub names or folders.
    models: OneOrMore[Text] = [DEFAULT_MODEL]
    #: Built-in strategies, or plug-ins.
    strategies: OneOrMore[_Strategy] = ["RAND"]
    #: Any of MASK, LAST, AVG, STATIC and POOLED.
    encodings: OneOrMore[Encoding] = ["MASK"]
    #: Hidden states, where `null` is the last. AVG and STATIC have one row whatever they are.
    layers: OneOrMore[Layer] = [None]
    #: `none`; `filter`, which is the idiosyncrasy filter; `outlier`; or plug-ins.
    filters: OneOrMore[Filter] = [UNFILTERED]
    #: How a word's kept mentions become its vector: `mean`, `soft` or plug-ins.
    aggregators: OneOrMore[Aggregator] = [MEAN]
    #: The most sentences for a word. A table with several layers, or else several of these, gets a plot.
    sentences: OneOrMore[Count] = [20]
    #: Further rows, from files of vectors. A word that one lacks gets its mean vector.
    vectors: dict[Name, Text | None] = {}
    #: Further strategies, from files of your own sentences.
    mentions: dict[Annotated[Target, AfterValidator(str.upper)], Text] = {}
    #: What stands before each text for POOLED, in place of the model's own: one text, or one for each model.
    prefix: str | dict[str, str] | None = None
    #: The rows to which paired differences are taken, by default the first. Each fixes some of `model`, `strategy`,
    #: `encoding`, `layer`, `filter`, `aggregator` and `sentences`, or is a name under `vectors`. Only one that fixes
    #: all that vary applies to the rows of `vectors`.
    baselines: Listed[Baseline] = []
    #: For classes: a `linear` or `rbf` SVM, `logistic` regression, or a plug-in.
    classifier: Classifier = LINEAR_SVM
    #: Words with fewer in the corpus are left out of all rows.
    min_sentences: Count = 1
    #: For a dataset's name, how many `words` or `classes` to draw.
    subsamples: dict[str, Subsample] = {}
    #: What it should show. The report gives a verdict on each.
    claims: Listed[Claim] = []
    #: Scores to show beside the run's own. Each has a `dataset`, a `value`, a `metric` unless that is MAP, and enough
    #: levels to fit one row.
    published: Listed[Published] = []

    @property
    def levels(self) -> dict[str, list[Any]]:
        """By factor."""
        listed: tuple[Sequence[Any], ...] = (
            self.models,
            list(dict.fromkeys([*self.strategies, *self.mentions])),
            self.encodings,
            self.layers,
            self.filters,
            self.aggregators,
            self.sentences,
        )
        return {factor: list(levels) for factor, levels in zip(FACTORS, listed, strict=True)}

    @property
    def ordered_factor(self) -> str | None:
        """The one against which the scores can be plotted."""
        return next((factor for factor in ("layer", "sentences") if len(self.levels[factor]) > 1), None)

    @property
    def vector_files(self) -> dict[str, str]:
        """Those that no later config has turned off."""
        return {name: path for name, path in self.vectors.items() if path}

    @property
    def file_rows(self) -> list[Row]:
        return [Row(path, None, "-", None, None, None, None, name) for name, path in self.vector_files.items()]

    def prefix_of(self, model: str) -> str | None:
        """None for the model's own."""
        if not isinstance(self.prefix, dict):
            return self.prefix
        return self.prefix.get(model, self.prefix.get(model_title(model)))

    def levels_of(self, given: Levels) -> dict[str, Any]:
        """A model may be named as the table shows it."""
        levels = given.model_dump(include=set(FACTORS))
        if "model" in levels:
            by_title = {model_title(model): model for model in self.models}
            levels["model"] = by_title.get(levels["model"], levels["model"])
        return levels

    def combinations(self) -> list[Row]:
        """In the config's order. Several may be one row, as `distinct` says."""
        combined = (Row(*levels) for levels in product(*self.levels.values()))
        return [row for row in combined if row.strategy != PROMPT or row.encoding in ("MASK", "STATIC")]

    def rows(self) -> list[Row]:
        return [*dict.fromkeys(map(distinct, self.combinations())), *self.file_rows]

    def rows_with(self, given: Levels) -> list[Row]:
        if given.name:
            return [row for row in self.file_rows if row.name == given.name]
        levels = self.levels_of(given).items()
        return list(dict.fromkeys(distinct(row) for row in self.combinations() if levels <= row._asdict().items()))


def distinct(row: Row) -> Row:
    """A combination without the levels that make no difference to it."""
    if row.encoding in _WITHOUT_SENTENCES:
        return Row(row.model, None, row.encoding, None, None, None, None)
    assert row.strategy
    assert row.sentences
    layer = row.layer if row.encoding in OF_ONE_LAYER else None
    return row._replace(layer=layer, sentences=list_length(row.strategy, row.sentences))


def model_title(model: str) -> str:
    return Path(model).name


def checked(table: Table, info: ValidationInfo) -> Table:
    """Refuse a user's table whose keys don't fit each other."""
    if info.context != FROM_RECORD:  # a report outlives the plug-ins behind it
        _check_strategies(table)
    _check_prefix(table)
    if len(set(map(model_title, table.models))) < len(table.models):
        raise ValueError("two models end in the same name, which is all that the table shows")
    if table.layers != [None] and not set(table.encodings) & set(OF_ONE_LAYER):
        raise ValueError(f"layers go with the encodings {', '.join(OF_ONE_LAYER)}, and the table has none of them")
    if PROMPT in table.strategies and "MASK" not in table.encodings:
        raise ValueError(f"{PROMPT} needs the encoding MASK")
    for baseline in (*table.baselines, *(claim.baseline for claim in table.claims)):
        _require_factors("a baseline", table, baseline)
        _require_levels("a baseline", table, baseline)
    for claim in table.claims:
        _require_factors("a claim's method", table, claim.method)
        for level in _each_level(claim.method):
            _require_levels("a claim's method", table, level)
    for published in table.published:
        _check_published(table, published)
    return table


def _check_strategies(table: Table) -> None:
    for name in table.mentions:
        if name in (*STRATEGIES, "NONE"):
            raise ValueError(f"mentions: the name {name} is that of another strategy; choose another")
    for strategy in table.strategies:
        if strategy not in table.mentions:
            STRATEGIES.require(strategy)


def _check_prefix(table: Table) -> None:
    if table.prefix is not None and POOLED not in table.encodings:
        raise ValueError(f"a prefix goes with the encoding {POOLED}, which the table lacks")
    for model in table.prefix if isinstance(table.prefix, dict) else ():
        require_choice("model under `prefix`", model, [*table.models, *map(model_title, table.models)])


def _require_factors(what: str, table: Table, given: Levels | Rows) -> None:
    is_file = given.model_fields_set == {"name"} and given.name in table.vector_files
    if not is_file and (given.name or not given.model_fields_set):
        factors = f"one or more of {', '.join(FACTORS)}, as in {{strategy: RAND}}"
        raise ValueError(f"{what} names a level of {factors}, or else one of the table's `vectors`")


def _require_levels(what: str, table: Table, given: Levels) -> None:
    for factor, level in table.levels_of(given).items():
        if level not in table.levels[factor]:
            close = near_miss(str(level), map(str, table.levels[factor]))
            guess = f"; did you mean {close!r}?" if close else ""
            raise ValueError(f"{what} has the {factor} {level}, which no row has{guess}")


def _each_level(rows: Rows) -> Iterator[Levels]:
    for factor, levels in rows.model_dump(exclude={"name"}).items():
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
