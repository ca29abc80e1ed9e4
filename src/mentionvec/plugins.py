"""Your own strategies, filters, aggregators and classifiers, as functions. docs/extending.md has the details.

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
from mentionvec.pipeline.evaluation.classifiers import CLASSIFIERS, with_estimators
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS, MentionPool, on_whole_pool
from mentionvec.pipeline.filtering.filters import FILTERS, word_by_word
from mentionvec.pipeline.selection.strategies import STRATEGIES, Occurrence, ranking_by, sampling_by

__all__ = ["MentionPool", "Occurrence", "aggregator", "classifier", "filter", "load", "strategy"]
_Function = TypeVar("_Function", bound=Callable[[Any], Any])


def strategy(name: str, *, ranks: bool = False) -> Callable[[_Function], _Function]:
    """Add a strategy, as a function that says of an `Occurrence` whether its sentence may be sampled.

    If it `ranks`, it gives a number instead, and the sentences with the highest are taken first.
    """
    return _decorator(STRATEGIES, name, ranking_by if ranks else sampling_by)


def filter(name: str) -> Callable[[_Function], _Function]:
    """Add a filter, as a function from a word's mention vectors, one a row, to True for each row to keep."""
    return _decorator(FILTERS, name, word_by_word)


def aggregator(name: str) -> Callable[[_Function], _Function]:
    """Add an aggregator, as a function from a `MentionPool` to a matrix with a row for each of its words."""
    return _decorator(AGGREGATORS, name, on_whole_pool)


def classifier(name: str) -> Callable[[_Function], _Function]:
    """Add a classifier, as a function from a seed to a new scikit-learn estimator."""
    return _decorator(CLASSIFIERS, name, with_estimators)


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
