"""Your own strategies and filters, as functions in a file of your own. docs/extending.md has the details.

Example:
    >>> from mentionvec import plugins
    >>> @plugins.strategy("EXAMPLE")
    ... def is_an_example(occurrence):
    ...     return "such" in occurrence.tokens[: occurrence.first]
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from mentionvec.core.errors import InputError
from mentionvec.core.plugin_files import load, plugin_of
from mentionvec.core.registry import Entry, Plugin, Registry
from mentionvec.pipeline.filtering.filters import FILTERS, word_by_word
from mentionvec.pipeline.selection.strategies import STRATEGIES, Occurrence, sampling_by

__all__ = ["Occurrence", "filter", "load", "strategy"]
_Function = TypeVar("_Function", bound=Callable[[Any], Any])


def strategy(name: str) -> Callable[[_Function], _Function]:
    """Add a strategy, as a function that says of an `Occurrence` whether its sentence may be sampled."""
    return _decorator(STRATEGIES, name, sampling_by)


def filter(name: str) -> Callable[[_Function], _Function]:
    """Add a filter, as a function from a word's mention vectors, one a row, to True for each row to keep."""
    return _decorator(FILTERS, name, word_by_word)


def _decorator(
    registry: Registry[Entry], name: str, entry_of: Callable[[Plugin], Entry]
) -> Callable[[_Function], _Function]:
    kind = registry.kind
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)):
        raise InputError(f'the {kind} needs a name of letters, digits and _, as in @plugins.{kind}("MINE")')

    def register(function: _Function) -> _Function:
        plugin = plugin_of(kind, name.upper(), function)
        registry.add(plugin.name, entry_of(plugin), plugin)
        return function

    return register
