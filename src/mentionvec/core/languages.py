"""Languages, by their two-letter codes."""

import re

from mentionvec.core.errors import InputError

ENGLISH = "en"
LAST_LATIN = "\u036f"  # the last combining accent
# For a character class: the scripts whose words no spaces divide, and Hangul, whose nouns have particles attached.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
    "\uf900-\ufaff\U00020000-\U0003134f"
)


def length_in_words(text: str) -> float:
    """Roughly, and without numbers. Two characters of a script without spaces count as a word."""
    unspaced = 0 if text.isascii() else len(re.findall(f"[{UNSPACED}]", text))
    return sum(word[0].isalpha() for word in text.split()) + unspaced / 2


def language_code(given: str) -> str:
    """Without any region or script: pt for pt-BR, and de for DEU."""
    if given == ENGLISH:
        return given
    import langcodes

    code = isinstance(given, str) and langcodes.tag_is_valid(given) and langcodes.get(given).language
    if not code:
        raise InputError(f"unknown language {given!r}: give a code such as en, de, fr or zh")
    return {"no": "nb"}.get(code, code)
