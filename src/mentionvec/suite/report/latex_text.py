"""Text for LaTeX, which stays text and compiles with pdfLaTeX's default fonts and no package."""

import unicodedata

# pdfLaTeX stops at a character that its fonts lack, so there it shows the code point.
DEFINITIONS = r"\providecommand{\anychar}[2]{\ifdefined\Umathcode#1\else{[U+#2]}\allowbreak\fi}"
_CODE_POINT_WIDTH = 10
_ESCAPES = (
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    # After a line break, LaTeX would take these for its arguments.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"≤": r"$\leq$", "≥": r"$\geq$", "−": "$-$", "✓": r"$\surd$", "✗": r"$\times$"}
    | {"▲": r"$\uparrow$", "▼": r"$\downarrow$"}
)
_IN_DEFAULT_FONTS = frozenset(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŢţŤťŪūŮůŰűŹźŻżŽž"
    "¡¿£€§©®°±µ×÷½¼¾¹²³–—‘’“”…"
)


def escape(text: str) -> str:
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(map(_character, filter(str.isprintable, composed))).replace("--", "-{}-")


def width_of(text: str) -> int:
    """Roughly, in average characters."""
    capitals = sum(character.isupper() for character in text)
    return len(text) + capitals * 3 // 5 + _CODE_POINT_WIDTH * escape(text).count(r"\anychar")


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isascii() or character in _IN_DEFAULT_FONTS:
        return character
    return rf"\anychar{{{character}}}{{{ord(character):04X}}}"
