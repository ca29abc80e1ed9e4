"""The selection strategies.

A strategy is one or more sources of sentences, joined by `+`. RAND fills whatever they leave of a word's list.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mentionvec.core import plugin_files
from mentionvec.core.plugin_files import Plugin


class Occurrence(NamedTuple):
    """A word at `tokens[first:stop]`. `plural` says whether it stands in the plural."""

    tokens: list[str]  # the whole sentence's, as written
    first: int
    stop: int
    plural: bool


def is_in_name(occurrence: Occurrence) -> bool:
    """Whether capitals show it to be part of a name: "Britney Spears", or at the start, "Guns N' Roses"."""
    tokens, first, stop, _ = occurrence
    if any(map(str.isalnum, tokens[:first])):
        return tokens[first][0].isupper()
    return "".join(tokens[stop : stop + 2]).removeprefix(",")[:1].isupper()


def opens_as_plural(occurrence: Occurrence) -> bool:
    return occurrence.first == 0 and occurrence.plural and not is_in_name(occurrence)


def is_enumerated(occurrence: Occurrence) -> bool:
    tokens, first, stop, _ = occurrence
    return any(token.lower() in (",", "and") for token in tokens[max(first - 1, 0) : first] + tokens[stop : stop + 1])


@dataclass(frozen=True)
class Condition:
    """What a sentence needs in order to be sampled. The first occurrence that passes `target` is the target."""

    lead_only: bool = False
    target: Callable[[Occurrence], bool] | None = None


SAMPLED = {
    "RAND": Condition(),
    "INTRO": Condition(lead_only=True),
    "POS": Condition(target=opens_as_plural),
    "ENUM": Condition(target=is_enumerated),
}
PROMPT = "PROMPT"  # writes its own sentences, and is never filled
STRATEGIES = (*SAMPLED, "HOME", "PMI", "GENERIC", "DEF", "DEF+HOME", "DEF+RAND", PROMPT)


def require_strategy(name: str) -> None:
    plugin_files.require_known(plugin_files.STRATEGY, name, STRATEGIES)


def plugins_among(sources: Iterable[str]) -> list[Plugin]:
    return plugin_files.among(plugin_files.STRATEGY, sources)


def conditions() -> dict[str, Condition]:
    """Those of all sampled sources: ours, and the plug-ins that are loaded."""
    plugins = plugins_among(plugin_files.names(plugin_files.STRATEGY))
    return SAMPLED | {plugin.name: Condition(target=_as_test(plugin)) for plugin in plugins}


def _as_test(plugin: Plugin) -> Callable[[Occurrence], bool]:
    """It gets a copy of the tokens, which other strategies read too."""
    return lambda occurrence: bool(plugin(occurrence._replace(tokens=list(occurrence.tokens))))


def sources_of(strategy: str) -> list[str]:
    """A strategy's sources of sentences, in the order in which they are drawn on."""
    return list(dict.fromkeys([*strategy.split("+"), "RAND"]))


def list_length(strategy: str, sentences: int) -> int:
    return 1 if strategy == "DEF" else sentences


def is_filler(strategy: str, rank: int, source: str) -> bool:
    """Whether a list's mention came from RAND for want of one from the source that was due at its rank."""
    parts = strategy.split("+")
    return source == "RAND" and parts[min(rank, len(parts) - 1)] != "RAND"
