"""The values that name a strategy, an encoding or a filter, in any letter case. Plug-ins add to them."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from mentionvec.core import plugin_files
from mentionvec.pipeline.filtering.names import BUILT_IN_FILTERS, UNFILTERED
from mentionvec.pipeline.selection.strategies import STRATEGIES
from mentionvec.suite.config.fields import FROM_RECORD, listing, one_of


def _known(kind: str, built_in: Collection[str]) -> AfterValidator:
    def check(given: str, info: ValidationInfo) -> str:
        if info.context == FROM_RECORD:  # a report outlives the plug-ins behind it
            return given
        name = given.lower() if given.lower() in built_in else given.upper()
        plugin_files.require_known(kind, name, built_in)
        return name

    return AfterValidator(check)


def encoding_among(encodings: Collection[str]) -> tuple[Any, ...]:
    return AfterValidator(str.upper), one_of(encodings, "encoding"), listing(encodings)


Strategy = Annotated[str, _known(plugin_files.STRATEGY, STRATEGIES)]
Filter = Annotated[
    str, BeforeValidator(lambda given: given or UNFILTERED), _known(plugin_files.FILTER, BUILT_IN_FILTERS)
]
