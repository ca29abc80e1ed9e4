"""From a dictionary's gloss to a defining sentence."""

import html
import re

from mentionvec.corpus.sentences import HOLE
from mentionvec.selection.stop_words import STOP_WORDS
from mentionvec.selection.vocabulary import TOKEN

_LEADING_LABELS = re.compile(r"(?:[(\[](?:[^()\[\]]|\([^()]*\))*[)\]][\s:,]*)+")
# Dates of attestation, footnote marks, and asides that lost some of their text.
_ASIDES = re.compile(rf" ?<sup>W</sup>| ?\[[^\[\]]*\]| ?\([^(){HOLE}]*+{HOLE}[^()]*\)| ?\( *\)")
_FORMULA = re.compile(r"<(math|chem)\b.*?</\1>")
_TAG = re.compile(r"</?(?:su[bp]|[biu]|em|small|span|code|var|br|ref)\b[^<>]*>")
_LEAD_IN = re.compile(r"(?:[,;]? (?:as follows|specifically|especially|particularly|including|such as|namely))?:$")
_QUALIFIER = (
    r"alternative|alternate|obsolete|archaic|dated|rare|uncommon|informal|nonstandard|non-standard|standard|former|"
    r"superseded|deliberate|common|pronunciation|eye|dialect|dialectal|censored|euphemistic|elongated|short|shortened|"
    r"clipped|abbreviated|aphetic|apocopic|variant|letter-case|case|plural|singular|irregular|us|uk|british|american|"
    r"commonwealth|canada|canadian|australia|australian|new zealand|ireland|non-oxford|oxford|english|and"
)
_POINTER = re.compile(
    rf"(?:an? )?(?:(?:{_QUALIFIER}),? )++(?:form|spelling|typography|capitali[sz]ation|name|term) (?:of|for)\b"
    rf"|(?:(?:{_QUALIFIER}),? )*(?:plural|singular|gerund|diminutive|augmentative|synonym|abbreviation|clipping|"
    r"ellipsis|initialism|acronym|contraction|misspelling|misconstruction|inflection|variant|dialect|feminine|"
    r"(?:fe)?male equivalent|verbal noun|agent noun|attributive form|present participle|romanization) of\b"
    r"|short for\b|same as\b|see\b|only used in\b|used other than\b"
    r"|(?:senses?|terms?|uses?) (?:relat|pertain|deriv)",
    re.IGNORECASE,
)


def clean_gloss(gloss: str) -> str:
    """The gloss without labels and markup, or nothing if it only points to another entry or lost its text."""
    text = _TAG.sub("", _ASIDES.sub("", _FORMULA.sub(HOLE, gloss)))
    text = " ".join(html.unescape(text).split())
    if labels := _LEADING_LABELS.match(text):
        text = text[labels.end() :]
    # The parts between semicolons stand alone.
    parts = text.split("; ")
    whole = next((index for index, part in enumerate(parts) if HOLE in part), len(parts))
    text = _LEAD_IN.sub("", "; ".join(parts[:whole])).strip(" ,;:")
    return "" if _POINTER.match(text) or not any(map(str.isalpha, text)) else text


def defining_sentence(word: str, gloss: str, max_tokens: int) -> str:
    """An over-long gloss is cut at the last sentence, clause or word that fits."""
    first, space, rest = gloss.partition(" ")
    # Any other capital may belong to a name, as may that of "US" or "IT".
    if first.istitle() and first.lower().rstrip(",") in STOP_WORDS:
        gloss = first.lower() + space + rest
    opening = f"{word} is "
    tokens = list(TOKEN.finditer(gloss))
    room = max(max_tokens - len(TOKEN.findall(opening)) - 1, 1)
    if len(tokens) > room + gloss.endswith("."):
        fitting = gloss[: tokens[room].start() + 2]
        cuts = (fitting.rfind(mark) for mark in (". ", "; ", ", "))
        gloss = gloss[: next((cut for cut in cuts if cut > 0), tokens[room - 1].end())]
        if gloss.count("(") > gloss.count(")"):
            gloss = gloss[: gloss.rfind("(")].rstrip()
    return opening + gloss + ("" if gloss.endswith((".", "!", "?", '."', ".”")) else ".")
