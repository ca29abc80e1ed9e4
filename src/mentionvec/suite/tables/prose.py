"""Phrases that findings share."""

from collections.abc import Iterable, Mapping


def listed(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def leaders(scores: Mapping[str, float]) -> list[str]:
    """Those with the highest score, as it is printed."""
    highest = round(max(scores.values()), 1)
    return [name for name, score in scores.items() if round(score, 1) == highest]


def one_or_tie(names: Iterable[str]) -> str:
    names = list(names)
    return names[0] if len(names) == 1 else f"a tie between {listed(names)}"
