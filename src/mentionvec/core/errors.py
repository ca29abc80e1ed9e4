"""The error for faults that the user can fix."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral, Real

_MOST_SHOWN = 200  # characters of one word


class InputError(ValueError):
    """Bad input or settings. The message names the culprit and the cause, and commands show it without a traceback.

    Example:
        >>> issubclass(InputError, ValueError)
        True
    """


def near_miss(value: str, choices: Iterable[str]) -> str | None:
    """The choice that a typing error or another case would explain."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(value.lower(), by_lower_case, 1)
    return by_lower_case[close[0]] if close else None


def guess_or_list(value: str, choices: Collection[str], introduction: str) -> str:
    """Advice for an unknown name: its near miss, or else all the choices."""
    close = near_miss(value, choices)
    return f"did you mean {close!r}?" if close else f"{introduction} {', '.join(choices)}"


def require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        close = near_miss(str(value), choices)
        guess = f"; did you mean {close!r}?" if close else ""
        raise InputError(f"unknown {name} {value!r}: choose from {', '.join(choices)}{guess}")


def some_of(words: Sequence[str], most: int = 5) -> str:
    shown = (word if len(word) <= _MOST_SHOWN else f"{word[:_MOST_SHOWN]}…" for word in words[:most])
    return ", ".join(shown) + (", ..." if len(words) > most else "")


def require_count(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number above 0, not {value!r}")


def require_share(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {value!r}")


def require_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be true or false, not {value!r}")
