"""The selection strategies.

A strategy is one or more sources of sentences, joined by `+`. RAND fills whatever they leave of a word's list.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Number
from typing import NamedTuple

from mentionvec.core.registry import Plugin, Registry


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


def is_common_noun(occurrence: Occurrence) -> bool:
    return not is_in_name(occurrence)


def opens_as_plural(occurrence: Occurrence) -> bool:
    return occurrence.first == 0 and occurrence.plural and not is_in_name(occurrence)


def is_enumerated(occurrence: Occurrence) -> bool:
    tokens, first, stop, _ = occurrence
    return any(token.lower() in (",", "and") for token in tokens[max(first - 1, 0) : first] + tokens[stop : stop + 1])


@dataclass(frozen=True)
class Strategy:
    """What a sentence needs in order to be sampled. The first occurrence that passes `target` is the target."""

    is_sampled: bool = True  # in the one pass over the corpus; or else it has a stage of its own
    lead_only: bool = False
    target: Callable[[Occurrence], bool] | None = None
    score: Callable[[Occurrence], float] | None = None  # the highest come first, in place of a random sample


PROMPT = "PROMPT"  # writes its own sentences, and is never filled
STRATEGIES = Registry[Strategy]("strategy", reserved=["NONE"])
STRATEGIES.add("RAND", Strategy())
STRATEGIES.add("INTRO", Strategy(lead_only=True))
STRATEGIES.add("POS", Strategy(target=opens_as_plural))
STRATEGIES.add("ENUM", Strategy(target=is_enumerated))
STRATEGIES.add("COMMON", Strategy(target=is_common_noun))
STRATEGIES.add("HOME", Strategy(is_sampled=False))
STRATEGIES.add("PMI", Strategy(is_sampled=False))
STRATEGIES.add("GENERIC", Strategy(is_sampled=False))
STRATEGIES.add("DEF", Strategy(is_sampled=False))
STRATEGIES.add("DEF+HOME", Strategy(is_sampled=False))
STRATEGIES.add("DEF+RAND", Strategy(is_sampled=False))
STRATEGIES.add(PROMPT, Strategy(is_sampled=False))


def sampled_strategies() -> dict[str, Strategy]:
    return {name: strategy for name, strategy in STRATEGIES.items() if strategy.is_sampled}


def sampling_by(plugin: Plugin) -> Strategy:
    def is_target(occurrence: Occurrence) -> bool:
        answer = plugin(occurrence._replace(tokens=occurrence.tokens.copy()))  # other strategies test it too
        if isinstance(answer, bool):
            return answer
        if isinstance(answer, Number):
            advice = f'to take the highest first, write @plugins.strategy("{plugin.name}", ranks=True)'
            raise plugin.fault(f"gave the number {answer}, but must give True or False; {advice}")
        with plugin.blamed():
            return bool(answer)

    return Strategy(target=is_target)


def ranking_by(plugin: Plugin) -> Strategy:
    def score(occurrence: Occurrence) -> float:
        answer = plugin(occurrence)
        try:
            if math.isfinite(answer):
                return float(answer)
        except (TypeError, ValueError, OverflowError):
            pass
        raise plugin.fault(f"must give a finite number, but gave {answer!r:.60} for {' '.join(occurrence.tokens)!r}")

    return Strategy(score=score)


def sources_of(strategy: str) -> list[str]:
    """A strategy's sources of sentences, in the order in which they are drawn on."""
    return list(dict.fromkeys([*strategy.split("+"), "RAND"]))


def list_length(strategy: str, sentences: int) -> int:
    return 1 if strategy == "DEF" else sentences


def is_filler(strategy: str, rank: int, source: str) -> bool:
    """Whether a list's mention came from RAND for want of one from the source that was due at its rank."""
    parts = strategy.split("+")
    return source == "RAND" and parts[min(rank, len(parts) - 1)] != "RAND"
