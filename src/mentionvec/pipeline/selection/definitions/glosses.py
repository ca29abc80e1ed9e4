"""From a dictionary's gloss to a defining sentence."""

import html
import re
from collections.abc import Sequence

from mentionvec.core.stop_words import STOP_WORDS
from mentionvec.pipeline.corpus.sentences import HOLE, split_sentences
from mentionvec.pipeline.selection.definitions.wiktionary import render_gloss
from mentionvec.pipeline.selection.tokens import TOKEN

_MAX_GLOSS = 5000  # characters; only the first sentence is used, and some patterns below take quadratic time
_WIKITEXT = re.compile(r"\{\{|\[\[|''|<[!/a-z]")
_LEADING_LABELS = re.compile(r"(?:\((?:[^()]|\([^()]*\))*\)[ :,]*|\[[^\[\]]*\][ :,]+)*")
# Dates of attestation, and asides that lost some of their text.
_ASIDES = re.compile(rf" \[[^\[\]]*\](?![\w-])| ?\([^(){HOLE}]*+{HOLE}[^()]*\)| \( *\)")
_LEAD_IN = re.compile(r"(?:[,;]? (?:as follows|specifically|especially|particularly|including|such as|namely))?:$")
_QUALIFIER = (
    "(?:alternative|alternate|obsolete|archaic|dated|rare|uncommon|informal|nonstandard|non-standard|standard|former"
    "|superseded|deliberate|common|pronunciation|eye|dialect|dialectal|censored|euphemistic|elongated|short|shortened"
    "|clipped|abbreviated|aphetic|apocopic|anglici[sz]ed|variant|letter-case|case|plural|singular|irregular|spelling|us"
    "|uk|british|american|commonwealth|canada|canadian|australia|australian|new zealand|ireland|non-oxford|oxford"
    "|english|and),? "
)
_POINTER = re.compile(
    rf"(?:{_QUALIFIER})+(?:form|spelling|typography|capitali[sz]ation) of\b"
    # With an article or "name", only a bare headword makes it a pointer: "A common name for several birds" is none.
    rf"|(?:an? )?(?:{_QUALIFIER})+(?:form|spelling|name|term) (?:of|for) (?!an? |the )\S+(?: \S+)?$"
    rf"|(?:{_QUALIFIER})*(?:plural|singular|genitive|gerund|diminutive|augmentative|synonym|abbreviation|clipping"
    r"|ellipsis|initialism|acronym|contraction|misspelling|misconstruction|inflection|variant|eye dialect|feminine"
    r"|(?:fe)?male equivalent|verbal noun|agent noun|attributive form|present participle|romanization) of\b"
    r"|short for\b|same as\b|see\b|only used in\b|used other than\b|(?:senses?|terms?|uses?) (?:relat|pertain|deriv)",
    re.IGNORECASE,
)
# A gloss begins with a capital by convention. These keep theirs: "New York subway", "Asian tree", "Greek god".
_NAME = re.compile(r"\w+ [A-Z]|(?:\w{2,}(?:ian|ican|ean|ese|ish)|French|Greek|Latin|Dutch|German|Roman|God)\b")


def split_labels(gloss: str) -> tuple[str, str]:
    """The labels that open a gloss, such as "(botany, rare)", and the rest."""
    rest = _LEADING_LABELS.sub("", gloss[:_MAX_GLOSS], count=1)
    return gloss[: min(len(gloss), _MAX_GLOSS) - len(rest)], rest


def clean_gloss(gloss: str) -> str:
    """The gloss without labels and markup, or nothing if it only points to another entry or lost its text."""
    text = render_gloss(gloss) if _WIKITEXT.search(gloss) else html.unescape(gloss)
    text = _ASIDES.sub("", " ".join(text[:_MAX_GLOSS].split()))
    text = _LEAD_IN.sub("", _LEADING_LABELS.sub("", text, count=1))
    # The parts between semicolons stand alone, as in "Agent noun of bake; one who bakes."
    parts = (part for part in text.split("; ") if HOLE not in part and not _POINTER.match(part))
    text = "; ".join(parts).strip(" ,;:")
    return split_sentences(text)[0] if any(map(str.isalpha, text)) else ""


def nested_gloss(levels: Sequence[str]) -> str:
    """A sub-sense, after any parent that only leads into it: "A group of people:" and "a team" make one gloss."""
    *parents, own = levels or [""]
    if parents and parents[-1].rstrip().endswith(":"):
        lead_in = clean_gloss(parents[-1])
        if lead_in and clean_gloss(own):
            return f"{lead_in}: {as_clause(clean_gloss(own))}"
    return own


def as_clause(gloss: str) -> str:
    """The gloss with a small first letter, unless it seems to begin with a name."""
    first = re.split("[ ,;.-]", gloss, maxsplit=1)[0]
    is_styling = first.istitle() and (first.lower() in STOP_WORDS or not _NAME.match(gloss))
    return gloss[0].lower() + gloss[1:] if is_styling else gloss


def defining_sentence(word: str, gloss: str, max_tokens: int) -> str:
    """`<word> is <gloss>.`, cut at the last clause or word that fits `max_tokens`."""
    gloss = as_clause(gloss)
    opening = f"{word} is "
    tokens = list(TOKEN.finditer(gloss))
    room = max(max_tokens - len(TOKEN.findall(opening)) - 1, 1)
    if len(tokens) > room + gloss.endswith("."):
        cuts = (gloss.rfind(mark, 0, tokens[room].start() + 2) for mark in ("; ", ", "))
        gloss = gloss[: next((cut for cut in cuts if cut > 0), tokens[room - 1].end())]
        if gloss.count("(") > gloss.count(")"):
            gloss = gloss[: gloss.rfind("(")].rstrip()
    return opening + gloss + ("" if gloss.endswith((".", "!", "?", '."', ".”")) else ".")
