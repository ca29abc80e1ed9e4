"""Your own strategies and filters, as functions in a file of your own. docs/extending.md has the details.

Example:
    >>> from mentionvec import plugins
    >>> @plugins.strategy("EXAMPLE")
    ... def is_an_example(occurrence):
    ...     return "such" in occurrence.tokens[: occurrence.first]
"""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from mentionvec.core import plugin_files
from mentionvec.core.errors import InputError
from mentionvec.core.plugin_files import load
from mentionvec.pipeline.filtering.names import BUILT_IN_FILTERS
from mentionvec.pipeline.selection.strategies import STRATEGIES, Occurrence

__all__ = ["Occurrence", "filter", "load", "strategy"]
_Function = TypeVar("_Function", bound=Callable[[Any], Any])


def strategy(name: str) -> Callable[[_Function], _Function]:
    """Add a strategy, as a function that says of an `Occurrence` whether its sentence may be sampled."""
    return _decorator(plugin_files.STRATEGY, name, taken=(*STRATEGIES, "NONE"))


def filter(name: str) -> Callable[[_Function], _Function]:
    """Add a filter, as a function from a word's mention vectors, one a row, to True for each row to keep."""
    return _decorator(plugin_files.FILTER, name, taken=(*map(str.upper, BUILT_IN_FILTERS), "ALL"))


def _decorator(kind: str, name: str, taken: Collection[str]) -> Callable[[_Function], _Function]:
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)):
        raise InputError(f'a {kind} needs a name of letters, digits and _, as in @plugins.{kind}("MINE")')
    if name.upper() in taken:
        raise InputError(f"the name {name} is that of a built-in {kind}; choose another")

    def register(function: _Function) -> _Function:
        plugin_files.register(kind, name.upper(), function)
        return function

    return register
