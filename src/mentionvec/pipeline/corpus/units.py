"""The {{convert}} template, as the quantity that the author wrote, without its conversion."""

import re

_NUMBER = re.compile(r"[-−+]?[\d.,][\d.,+/e–-]*")
_RANGES = {
    **{word: f" {word} " for word in ("to", "and", "or", "by")},
    **{"-": "–", "–": "–", "to(-)": " to ", "and(-)": " and ", "x": " by ", "×": " by ", "+/-": " ± ", ",": ", "},
}
_SYMBOLS = {
    **{"C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "kmh": "km/h", "acre": "acres"},
    **{"sqmi": "sq mi", "sqft": "sq ft", "sqkm": "km2", "cuft": "cu ft", "cuin": "cu in", "cumi": "cu mi"},
    **{"USgal": "US gal", "impgal": "imp gal", "LT": "long tons", "ST": "short tons", "oilbbl": "barrels"},
    **{"Moilbbl": "million barrels", "PD/km2": "per km2", "PD/sqkm": "per km2", "PD/sqmi": "per sq mi"},
}
_SCALES = {"e3": "thousand ", "e6": "million ", "e9": "billion ", "e12": "trillion "}
_SCALED_UNIT = re.compile(r"(e(?:3|6|9|12))?(.*)", re.DOTALL)
_SUBUNITS = {("ft", "in"), ("lb", "oz"), ("st", "lb"), ("mi", "yd"), ("yd", "ft")}


def render_conversion(arguments: list[str], adjective: bool) -> str | None:
    """`1.5|m|ft` is "1.5 m", `2|to|3|kg` is "2 to 3 kg", `6|ft|2|in|m` is "6 ft 2 in". None if malformed."""
    if len(arguments) < 2 or not _NUMBER.fullmatch(arguments[0]):
        return None
    amount = arguments[0]
    position = 1
    while position + 2 < len(arguments) and arguments[position] in _RANGES:
        amount += _RANGES[arguments[position]] + arguments[position + 1]
        position += 2
    code, *rest = arguments[position:]
    _, scale, unit, _ = _SCALED_UNIT.split(code, maxsplit=1)
    symbol = "acre" if unit == "acre" and (adjective or amount == "1") else _SYMBOLS.get(unit, unit)
    text = f"{amount} {_SCALES.get(scale, '')}{symbol}"
    if len(rest) >= 2 and (unit, rest[1]) in _SUBUNITS:
        text += f" {rest[0]} {rest[1]}"
    return text
