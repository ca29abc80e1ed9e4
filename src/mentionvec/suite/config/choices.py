"""The values that name a strategy, a filter, a classifier and so on, in any letter case. Plug-ins add to them."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from mentionvec.core.registry import Registry
from mentionvec.pipeline.encoding.settings import ENCODINGS
from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS
from mentionvec.pipeline.filtering.filters import FILTERS, UNFILTERED
from mentionvec.pipeline.selection.strategies import STRATEGIES
from mentionvec.suite.config.fields import CHECKED, FROM_RECORD, listing, one_of


def _in(registry: Registry[Any]) -> AfterValidator:
    def check(given: str, info: ValidationInfo) -> str:
        # A report outlives the plug-ins behind it.
        return given if info.context in (FROM_RECORD, CHECKED) else registry.spelling(given)

    return AfterValidator(check)


def encoding_among(encodings: Collection[str]) -> tuple[Any, ...]:
    return AfterValidator(str.upper), one_of(encodings, "encoding"), listing(encodings)


Strategy = Annotated[str, _in(STRATEGIES)]
Encoding = Annotated[str, *encoding_among(ENCODINGS)]
Filter = Annotated[str, BeforeValidator(lambda given: given or UNFILTERED), _in(FILTERS)]
Aggregator = Annotated[str, _in(AGGREGATORS)]
Classifier = Annotated[str, _in(CLASSIFIERS)]
