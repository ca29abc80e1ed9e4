"""English plurals and articles. inflect makes them, and is helped with compounds, abbreviations and numbers."""

import re
import sys
from functools import cache
from importlib import import_module
from typing import Any

# The head of "passer-by" and "mother-in-law" comes first; that of "stand-by" and "jack-in-the-box" doesn't count.
_HEAD_FIRST = re.compile(r"(\w+er)([- ](?:by|on|up|in))|(\w+)([- ](?:(?:in|at|of)[- ](?!the)\w+|general|martial))")
_HARD_CH = re.compile(r".*((mon|patri|matri|olig|tetr|hier|ex)arch|stomach|epoch|eunuch|tech|loch|ptych)")
_ENDLESS_WORD = re.compile(r"[^- ]{100}")  # inflect takes quadratic time
_NAMED_WITH_VOWEL = "AEFHILMNORSX"
_SPELT_OUT = re.compile(r"[A-Za-z](?=[\d-])|[A-Z](?=[A-Z]{0,2}\b|[^AEIOU\Wa-z]+\b)|[a-z](?=[A-Z]{2})")
_SPOKEN_AS_WORDS = re.compile(r"(?:RAM|ROM|LAN|SIM|SAM|MAC|NAS|SIN|LAB)\b")
_NAMES = frozenset(
    {"US", "USA", "UK", "EU", "UN", "USSR", "UAE", "NATO", "NASA", "UNESCO", "FIFA", "BBC", "FBI", "CIA"}
)


def _import_inflect() -> Any:
    """inflect without its type checks, which take seconds to compile on import. Others still get the checked one."""
    if "inflect" in sys.modules:
        return sys.modules["inflect"]
    import typeguard

    checking = typeguard.typechecked
    typeguard.typechecked = lambda function: function  # type: ignore[assignment]
    try:
        return import_module("inflect")
    finally:
        typeguard.typechecked = checking
        sys.modules.pop("inflect", None)


@cache
def _engines() -> tuple[Any, Any]:
    inflect = _import_inflect()
    modern = inflect.engine()
    classical = inflect.engine()
    classical.classical(ancient=True, persons=True)
    return modern, classical


def plurals_of(text: str) -> list[str]:
    """The modern plural, and then the classical one, which is often the same."""
    if _ENDLESS_WORD.search(text):
        return [f"{text}s"] * 2
    parts = _HEAD_FIRST.fullmatch(text)
    if parts:
        return [plural + (parts[2] or parts[4]) for plural in plurals_of(parts[1] or parts[3])]
    start, last = re.split(r"(?=[^- ]*$)", text, maxsplit=1)
    if _HARD_CH.fullmatch(last) or (start and last in ("by", "in", "on", "up", "out", "off", "down", "to")):
        return [f"{text}s"] * 2
    if last.isupper() or last[-1:].isdigit():
        return [text + ("" if last.endswith("S") else "s")] * 2
    if not last or (re.search(r"\b(?:of|de|du|with|in|on) ", start) and "-" not in text):
        return [engine.plural_noun(text) for engine in _engines()]
    return [start + engine.plural_noun(last) for engine in _engines()]


def is_abbreviated_name(text: str) -> bool:
    return text.replace(".", "") in _NAMES


def with_article(text: str) -> str:
    """The text after "a" or "an", by the sound with which it starts."""
    number = re.match(r"\d+", text.replace(",", ""))
    if number:
        digits = number[0]
        has_vowel = digits[0] == "8" or (digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or len(digits) == 4))
    elif _SPELT_OUT.match(text) and not _SPOKEN_AS_WORDS.match(text):
        has_vowel = text[0].upper() in _NAMED_WITH_VOWEL
    else:
        has_vowel = _engines()[0].a(text.lower() if text[:2].isupper() else text).startswith("an ")
    return f"{'an' if has_vowel else 'a'} {text}"
