"""The error for faults that the user can mend."""

from collections.abc import Collection


class InputError(ValueError):
    """Bad input or settings. The message names the culprit and the cause, and is shown without a traceback."""


def require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
