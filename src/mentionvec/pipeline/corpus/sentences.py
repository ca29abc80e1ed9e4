"""Paragraphs to sentences."""

import re
from collections.abc import Iterable
from itertools import pairwise

from sentencex import segment

from mentionvec.core.languages import ENGLISH
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.context import FRAGMENT, LOST_MARKUP, NO_LETTERS, OPEN_BRACKET, Context

HOLE = "\x01"  # stands for text that was lost with its markup; XML can't contain it
SOFT_HOLE = "\x03"  # a lost pronunciation, which spoils a bracketed aside but not a sentence

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_BRACKETED = re.compile(r"\(([^()]*+)\)")
_DAMAGED_ASIDE = re.compile(rf"[{HOLE}{SOFT_HOLE}]|^[ ,;:]|[ ,;:]$|[,;:] ?[,;]|[a-z] (?:or|and)$|^$")
_REMOVED_ASIDE = "\x02"
_FOOTNOTE_HOLE = re.compile(rf'{HOLE}(?<=[.!?,;"”]{HOLE}){HOLE}*+(?= |$)')
_HOLE_AFTER_SENTENCE = re.compile(rf'{HOLE}(?<=[.!?] {HOLE})|{HOLE}(?<=[.!?]["”)] {HOLE})')
_SPACE_BEFORE_MARK = re.compile(r", (?=[,.])(?!\. ?\.)| (?=[,;]|\.(?: (?!\.)|$))(?<!\. )")
_UNFINISHED = (":", ",", ";")
# How the rest of a sentence begins after a formula or a list.
_CONTINUATION = re.compile(r"[:,;)]|(?:and|or|but|where|which|with|is|are|as|in|of|to|for)\b")
_ABBREVIATION = re.compile(r"\b(?:approx|ca|cf|esp|est|excl|incl|viz|avg|resp|spp?|subsp|var|vols?|pp|figs?|abbr)\.$")
_SMALL_WORD = re.compile(r"[a-z]+(?![\w-]*[A-Z])\b")  # not iPhone or mRNA, which may start a sentence
_LONGEST_START = 1000
# In a wiki, a point between two ordinary words mostly lacks its space. Elsewhere it is in a name, as in torch.Tensor.
_LOST_SPACE = re.compile(r"(?: [a-z]+|[a-z]{4}|\d{4}|[)\"”])\.\n[A-Z][a-z]*[ ,']")
# The numbers of references after a sentence, as text from a journal has them: "disease.12 Alcohol", "risk.13,14 Diet".
_RAISED_MARK = "[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,⁻]{0,20}+"
_NUMBERS = r"\d{1,3}(?:[,–-] ?\d{1,3}){0,9}+"
_CITATION = re.compile(rf"\.(?! )(?<=[^\W\d]\.|[)%”]\.)(?:{_NUMBERS}|{_RAISED_MARK}) (?=[A-Z])")
_NUMBERED = re.compile(r"(?i)\b(?:[pv]|figs?|nos?|vols?|pp|eqs?|art|ch|sec|tab|ver|op|rev)$")
_INITIAL = re.compile(r"\.(?<=[ °][A-Z]\.) (?=[A-Z][a-z]|A )")
_LETTERED = re.compile(
    r"(?:\b(?:vitamins?|hepatitis|influenza|types?|group|class|grade|plan|model|series|letter|factor|protein|complex"
    r"|chromosome|appendix|category|size|zone|phase|key of|war|[a-z],|[a-z] (?:and|or)|figure|table|panel|site|strain"
    r"|stage|section|part|option|building|room|ward|block|schedule|exhibit|annex|form|variant|isoform|compound|sample"
    r"|point|receptor|subunit|antigen|written in|(?-i:(?!within|cousin)[a-z]{3,}[^aeiou\W](?:ase|in)|kinase))"
    r" |\d (?=[ACFKMV])|°).$",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:The|Th[ie]se?|They|Their|There|That|Its?|In|On|At|An?|She|His|He|We|Some|Many|But) ")
# Unclosed quotes take the splitter quadratic time, so a huge paragraph is first cut at likely sentence ends.
_STRETCH = re.compile(r".{1,4000}$|.{1,4000}(?:[a-z]{3}[.!?] |[。！？])|.{1,4000} |.{1,4000}")


def split_sentences(paragraph: str, language: str = ENGLISH) -> list[str]:
    """The sentences of plain text, with white space normalised."""
    text = _normalise(paragraph)
    if not _CITATION.search(text):
        return _segment(text, language)
    cuts = [found.end() for found in _CITATION.finditer(text) if _ends_sentence(text, found)]
    parts = (text[start:stop] for start, stop in pairwise([0, *cuts, len(text)]))
    return [sentence for part in parts for sentence in _segment(part, language)]


def wiki_page(
    title: str, lead: Iterable[str], body: Iterable[str], context: Context, *, disambiguation: bool = False
) -> Page:
    """A page of the whole sentences in paragraphs that were stripped of markup."""
    opening = _whole_sentences(lead, context)
    disambiguation = disambiguation or title.endswith("(disambiguation)")
    return Page(title, opening + _whole_sentences(body, context), len(opening), disambiguation=disambiguation)


def _normalise(text: str) -> str:
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def _segment(text: str, language: str, *, is_wiki: bool = False) -> list[str]:
    stretches = [text] if len(text) <= 4000 else _STRETCH.findall(text)
    pieces: list[str] = [piece for stretch in stretches for piece in segment(language, stretch)]
    if language != ENGLISH:  # the corrections below know English words
        return list(filter(None, map(str.strip, pieces)))
    for index, piece in enumerate(pieces[:-1]):
        if piece.endswith(' "'):  # the splitter took an opening quote for a closing one
            pieces[index], pieces[index + 1] = piece[:-1], '"' + pieces[index + 1]
    sentences: list[str] = []
    lacks_space = False
    for spaced in pieces:
        piece = spaced.strip()
        if not piece:
            lacks_space = False
            continue
        if lacks_space and _is_within_name(sentences[-1], spaced, is_wiki=is_wiki):
            sentences[-1] += piece
        elif sentences and not piece[0].isupper() and _goes_on(sentences[-1], piece):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
        lacks_space = spaced[-1] == "."
    return [part for s in sentences for part in _split_after_letters(s)] if _INITIAL.search(text) else sentences


def _ends_sentence(text: str, citation: re.Match[str]) -> bool:
    """Not in "Fig.3 Shows" or "No.10 Downing Street"."""
    return not _NUMBERED.search(text[max(citation.start() - 6, 0) : citation.start()])


def _is_within_name(sentence: str, piece: str, *, is_wiki: bool) -> bool:
    """Whether a point with no space after it ends no sentence, as in ASP.NET, or before a footnote's mark."""
    if re.fullmatch(_RAISED_MARK, piece.rstrip()):
        return True
    if len(sentence) > _LONGEST_START or sentence.endswith("..") or not piece[0].isalpha() or _OPENING.match(piece):
        return False
    return not (is_wiki and _LOST_SPACE.search(f"{sentence[-30:]}\n{piece[:30]}"))


def _goes_on(sentence: str, piece: str) -> bool:
    """Whether the splitter stopped at an abbreviation or within a title. Text in lower case gives no such sign."""
    if len(sentence) > _LONGEST_START:
        return False
    if _ABBREVIATION.search(sentence[-9:]):
        return piece[0].isalnum()
    return bool(_SMALL_WORD.match(piece)) and sentence.lstrip("\"'“‘(")[:1].isupper()


def _split_after_letters(sentence: str) -> list[str]:
    """Split after a single capital, as in "vitamin C.", which the splitter takes for a person's initial."""
    cuts = [
        found.start() + 1
        for found in _INITIAL.finditer(sentence)
        if _LETTERED.search(sentence[max(found.start() - 30, 0) : found.start()])
        or _OPENING.match(sentence, found.end())
    ]
    return [sentence[start:stop].strip() for start, stop in pairwise([0, *cuts, len(sentence)])]


def _whole_sentences(paragraphs: Iterable[str], context: Context) -> list[str]:
    sentences: list[str] = []
    for paragraph in paragraphs:
        text = _normalise(paragraph)
        if "(" in text:
            text = _BRACKETED.sub(_mend_aside, text).replace(f" {_REMOVED_ASIDE}", "").replace(_REMOVED_ASIDE, "")
        if SOFT_HOLE in text:
            text = _normalise(text.replace(SOFT_HOLE, ""))
        if HOLE in text:
            # The splitter sees no sentence start in a hole, and would lose the sentence before it too.
            text = _HOLE_AFTER_SENTENCE.sub(f"X{HOLE}", _FOOTNOTE_HOLE.sub("", text))
        if " ," in text or " ." in text or " ;" in text:
            text = _SPACE_BEFORE_MARK.sub("", text)
        for sentence in _segment(text, context.language, is_wiki=True):
            if fault := _fault_of(sentence, context.language):
                context.dropped[fault] += 1
            else:
                sentences.append(sentence)
    return sentences


def _mend_aside(match: re.Match[str]) -> str:
    """Keep the undamaged parts of a bracketed aside: the sentence stands without the others."""
    if not match[1] and match.string[match.start() - 1 : match.start()].isalnum():
        return match[0]  # a function's name
    if not _DAMAGED_ASIDE.search(match[1]):
        return match[0]
    parts = (part.strip(" ,") for part in match[1].replace(SOFT_HOLE, HOLE).split(";"))
    whole = (part for part in parts if HOLE not in part and not part.endswith((":", " or", " and")))
    kept = "; ".join(part for part in whole if part.strip(" ,."))
    return f"({kept})" if kept else _REMOVED_ASIDE


def _fault_of(sentence: str, language: str) -> str | None:
    if HOLE in sentence:
        return LOST_MARKUP
    if sentence.endswith(_UNFINISHED) or (language == ENGLISH and _CONTINUATION.match(sentence)):
        return FRAGMENT
    if sentence.count("(") != sentence.count(")") or sentence.count("[") != sentence.count("]"):
        return OPEN_BRACKET
    return None if any(map(str.isalpha, sentence)) else NO_LETTERS
