"""A table that the config declares: a row for each combination of some factors, by datasets."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from mentionvec.core.errors import near_miss
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL, ENCODINGS, OF_ONE_LAYER
from mentionvec.pipeline.filtering.names import UNFILTERED
from mentionvec.pipeline.selection.strategies import PROMPT, list_length
from mentionvec.suite.config.choices import Filter, Strategy, encoding_among
from mentionvec.suite.config.fields import Changes, Count, Listed, Name, OneOrMore, Section, Text, listing, one_of
from mentionvec.suite.config.papers import Subsample

_CLASSIFIERS = ("linear", "rbf", "logistic")
Encoding = Annotated[str, *encoding_among(ENCODINGS)]
Layer = int | None  # null for the last


class Row(NamedTuple):
    """A level of each factor. A factor that doesn't apply to the row's encoding has None."""

    model: str
    strategy: str | None
    encoding: str
    layer: int | None
    filter: str | None
    sentences: int | None


class Baseline(Changes):
    """Each row is set against the one that has these levels, and is otherwise the same."""

    model: Text | None = None
    strategy: Strategy | None = None
    encoding: Encoding | None = None
    layer: Layer = None
    filter: Filter | None = None
    sentences: Count | None = None


class Table(Section):
    title: Text | None = None
    datasets: Listed[Name]
    models: OneOrMore[Text] = [DEFAULT_MODEL]
    strategies: OneOrMore[Strategy] = ["RAND"]
    encodings: OneOrMore[Encoding] = ["MASK"]
    layers: OneOrMore[Layer] = [None]
    filters: OneOrMore[Filter] = [UNFILTERED]
    sentences: OneOrMore[Count] = [20]
    baselines: Listed[Baseline] = []
    classifier: Annotated[str, one_of(_CLASSIFIERS, "classifier"), listing(_CLASSIFIERS)] = "linear"
    min_sentences: Count = 1
    subsamples: dict[str, Subsample] = {}

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        if len(set(map(model_title, self.models))) < len(self.models):
            raise ValueError("two models end in the same name, which is all that the table shows")
        if self.layers != [None] and not set(self.encodings) & set(OF_ONE_LAYER):
            raise ValueError(f"layers go with the encodings {', '.join(OF_ONE_LAYER)}, and the table has none of them")
        if PROMPT in self.strategies and "MASK" not in self.encodings:
            raise ValueError(f"{PROMPT} needs the encoding MASK")
        for baseline in self.baselines:
            self._check_baseline(baseline)
        return self

    def _check_baseline(self, baseline: Baseline) -> None:
        if not baseline.model_fields_set:
            raise ValueError(f"a baseline names a level of one or more of {', '.join(Row._fields)}")
        for factor, level in self.levels_of(baseline).items():
            if level not in self.levels[factor]:
                close = near_miss(str(level), map(str, self.levels[factor]))
                guess = f"; did you mean {close!r}?" if close else ""
                raise ValueError(f"a baseline has the {factor} {level}, which no row has{guess}")

    @property
    def levels(self) -> dict[str, list[object]]:
        """By factor."""
        listed: tuple[Sequence[object], ...] = (
            self.models,
            self.strategies,
            self.encodings,
            self.layers,
            self.filters,
            self.sentences,
        )
        return {factor: list(levels) for factor, levels in zip(Row._fields, listed, strict=True)}

    def levels_of(self, baseline: Baseline) -> dict[str, object]:
        """A model may be named as the table shows it."""
        levels = baseline.model_dump()
        if "model" in levels:
            by_title = {model_title(model): model for model in self.models}
            levels["model"] = by_title.get(levels["model"], levels["model"])
        return levels

    def combinations(self) -> list[Row]:
        """In the config's order. Several may be one row, as `distinct` says."""
        combined = (Row(*levels) for levels in product(*self.levels.values()))  # type: ignore[arg-type]
        return [row for row in combined if row.strategy != PROMPT or row.encoding in ("MASK", "STATIC")]

    def rows(self) -> list[Row]:
        return list(dict.fromkeys(map(distinct, self.combinations())))


def distinct(row: Row) -> Row:
    """A combination without the levels that make no difference to it."""
    if row.encoding == "STATIC":
        return Row(row.model, None, row.encoding, None, None, None)
    assert row.strategy
    assert row.sentences
    layer = row.layer if row.encoding in OF_ONE_LAYER else None
    return row._replace(layer=layer, sentences=list_length(row.strategy, row.sentences))


def model_title(model: str) -> str:
    return Path(model).name
