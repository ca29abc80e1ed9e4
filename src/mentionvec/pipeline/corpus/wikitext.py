"""Wikitext to paragraphs of prose.

Text that can't be rendered becomes HOLE, so that its sentence is dropped rather than left ungrammatical. Every pass
takes linear time: patterns are possessive, stop at the next opener, and run a bounded number of times.
"""

import html
import re
from collections.abc import Callable, Iterator
from functools import cache

from mentionvec.pipeline.corpus.context import LIST_LINE, Context
from mentionvec.pipeline.corpus.sentences import HOLE
from mentionvec.pipeline.corpus.templates import joined_to_text, render_template

_MAX_NESTING = 12
# Elements that go with their content, and what they leave behind.
_ELEMENTS = {
    **dict.fromkeys(("ref", "references", "includeonly", "templatedata", "indicator"), ""),
    **dict.fromkeys(("math", "chem", "ce", "hiero", "score", "source", "syntaxhighlight"), HOLE),
    **dict.fromkeys(("gallery", "timeline", "imagemap", "table", "pre", "poem", "graph", "mapframe"), "\n\n"),
    **dict.fromkeys(("ol", "ul", "dl", "inputbox", "categorytree"), "\n\n"),
}
_OPENER = re.compile(rf"<(?:!--|({'|'.join(_ELEMENTS)}|nowiki)(?:[\s/][^<>]*+)?>)", re.IGNORECASE | re.ASCII)
_CLOSERS = {name: re.compile(rf"</{name}\s*+>", re.IGNORECASE) for name in (*_ELEMENTS, "nowiki")}
_CLOSERS[""] = re.compile("-->")
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}<>|'=*!:_"}

_INNERMOST_TEMPLATE = re.compile(r"\{\{((?:[^{}]++|\{(?!\{)|\}(?!\}))*+)\}\}")
_MEDIA_NAMESPACES = ("File", "Image", "Category")  # which every wiki knows, beside its own
_LANGUAGE = r"[a-z]{2,3}(?:-[a-z]++)*+(?=:[^|\[\]]*+\]\])|simple"
_MEDIA_FILE = r"[^\[\]|:\n]{1,20}+(?=:[^\[\]|\n]{1,250}\.(?i:jpe?g|png|svg|gif|tiff?|og[gv]|webm) *+[|\]])"
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|(?!\])|:)?+([^\[\]|]*+)\|?\]\]")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
# Two, three or five apostrophes are markup. Of four or six, the first is text.
_EMPHASIS = re.compile(r"''(?:'''(?!')|'(?!'))?(?!')")
_SUPERSCRIPT = re.compile(r"<sup(?:\s[^<>]*+)?>([^<>\n]*+)</sup>", re.IGNORECASE)
_RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
_SUBSCRIPT_OF_NUMBER = re.compile(r"<(?<=[\d⁄]<)sub(?:\s[^<>]*+)?>(\d++)</sub>", re.IGNORECASE)
_SUBSCRIPT_TAG = re.compile(r"</?sub(?:\s[^<>]*+)?>", re.IGNORECASE)
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_BLOCK_TAG = re.compile(r"</?(?:blockquote|div|p|center|hr|li|h[1-6])(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"</?br\b[^<>]*+>", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:[biusq]|em|strong|span|small|big|code|tt|abbr|font|cite|var|kbd|samp|del|ins|strike|dfn|mark|bdi"
    r"|wbr|time|section|noinclude|onlyinclude|templatestyles)(?:[\s/][^<>]*+)?>",
    re.IGNORECASE,
)
_SWITCH = re.compile(r"__[A-Z]++__")
_LEFTOVER_MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|\||</?[a-zA-Z][^<>\n]*+>|</?ref\b|https?://[^\s)]*+")
_MAX_ENTITY_DIGITS = re.compile(r"&#\d{10,}")
_FINISHED = (".", "!", "?", ":", '"', HOLE)


def wikitext_paragraphs(wikitext: str, context: Context) -> tuple[list[str], list[str]]:
    """The paragraphs before the first heading, and those after it."""
    text = _expand(remove_elements(wikitext), render_template, context.media_namespaces)
    lead: list[str] = []
    body: list[str] = []
    for in_lead, line in _prose_lines(text, context):
        (lead if in_lead else body).append(line)
    return _paragraphs(lead), _paragraphs(body)


def inline_text(wikitext: str, render: Callable[[str], str]) -> str:
    """One line of wikitext without elements, whose templates `render` turns into text."""
    return " ".join(_paragraphs([_expand(wikitext, render)]))


def _expand(text: str, render: Callable[[str], str], namespaces: tuple[str, ...] = ()) -> str:
    for _ in range(_MAX_NESTING):
        text, rendered = _INNERMOST_TEMPLATE.subn(lambda match: render(match[1]), text)
        if not rendered:
            break
    return _SWITCH.sub("", _media_link(namespaces).sub("", joined_to_text(text)))


@cache
def _media_link(namespaces: tuple[str, ...]) -> re.Pattern[str]:
    """A link to a file, a category or another language. A wiki has further names for files than its dump lists."""
    names = "|".join(map(re.escape, dict.fromkeys((*_MEDIA_NAMESPACES, *namespaces))))
    return re.compile(
        rf"\[\[(?=[^:\[\]|]*+:) *+(?:(?i:{names}) *+|{_LANGUAGE}|{_MEDIA_FILE}):"
        r"(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|\[(?!\[)|\](?!\]))*+\]\]"
    )


def remove_elements(text: str) -> str:
    """Remove comments and non-prose elements, and disarm the content of <nowiki>."""
    pieces = []
    position = 0
    never_closed: set[str] = set()
    while opener := _OPENER.search(text, position):
        pieces.append(text[position : opener.start()])
        position = opener.end()
        name = (opener[1] or "").lower()
        if opener[0].endswith("/>"):
            continue
        closer = None if name in never_closed else _CLOSERS[name].search(text, position)
        if closer:
            literal = name == "nowiki"
            pieces.append(text[position : closer.start()].translate(_ESCAPES) if literal else _ELEMENTS.get(name, ""))
            position = closer.end()
        elif name:
            never_closed.add(name)
            pieces.append(f" {HOLE}")
        else:  # an unclosed comment hides the rest of the page
            position = len(text)
    return "".join(pieces) + text[position:]


def _prose_lines(text: str, context: Context) -> Iterator[tuple[bool, str]]:
    """Each line with its lead flag, and an empty line for anything that ends a paragraph."""
    in_lead = True
    listed = 0
    table_depth = 0
    in_row = False  # of a table whose opener was a template; a cell can run over several lines
    for raw_line in text.split("\n"):
        line = raw_line.strip()
        first = line[:1]
        if first == "=" and line.rstrip(HOLE + " ").endswith("="):
            in_lead = False
            table_depth = 0
            in_row = False
        elif first in "{:" and line.lstrip(": ").startswith("{|"):
            table_depth += 1
        elif line.startswith("|}"):
            table_depth = max(table_depth - 1, 0)
            in_row = False
        elif not line.strip(HOLE + " "):
            in_row = False
        elif first in "|!":
            in_row = True
            listed += 1
        elif table_depth or in_row or first in "*#:;":
            listed += 1
        elif not line.startswith("----"):
            yield in_lead, line
            continue
        yield in_lead, ""
    context.dropped[LIST_LINE] += listed


def _paragraphs(lines: list[str]) -> list[str]:
    # A single line break is a space, but a finished line is as well left apart from the next.
    text = "".join(line + ("\n" if not line or line.endswith(_FINISHED) else " ") for line in lines)
    # Splitting on a pattern with one group and joining keeps just that group, faster than `sub` does.
    text = "".join(_LINK.split(text))
    text = "".join(_EXTERNAL_LINK.split(text))
    text = _EMPHASIS.sub("", "\n".join(map(_balanced, text.split("\n"))) if "'''" in text else text)
    if "<" in text:
        text = _SUPERSCRIPT.sub(_raised, _INLINE_TAG.sub("", text))
        text = _SUBSCRIPT_TAG.sub("", _SUBSCRIPT_OF_NUMBER.sub(_lowered, text))
        text = _BLOCK_TAG.sub("\n", _LINE_BREAK.sub(" ", text))
    text = _LEFTOVER_MARKUP.sub(f" {HOLE}", text)
    text = html.unescape(_MAX_ENTITY_DIGITS.sub(HOLE, text))
    return [paragraph for paragraph in text.split("\n") if paragraph]


def _balanced(line: str) -> str:
    """As in MediaWiki: if both italics and bold stay open, one bold mark is an apostrophe and italics."""
    marks = list(_EMPHASIS.finditer(line)) if "'''" in line else []
    if not all(sum(len(mark[0]) != other for mark in marks) % 2 for other in (2, 3)):
        return line
    starts = [mark.start() for mark in marks if len(mark[0]) == 3 and line[mark.start() - 1 : mark.start()].strip()]
    # One that is followed by a letter is the likeliest, as in a possessive.
    at = min(starts, key=lambda start: not line[start + 3 : start + 4].isalpha(), default=None)
    return line if at is None else f"{line[:at]}&#39;{line[at + 1 :]}"


def _lowered(match: re.Match[str]) -> str:
    """A base or a denominator would otherwise lengthen the number before it."""
    return match[1].translate(_LOWERED)


def _raised(match: re.Match[str]) -> str:
    """An exponent keeps its meaning, an ordinal's ending joins its number, and a footnote's mark goes."""
    text = html.unescape(_MAX_ENTITY_DIGITS.sub(HOLE, match[1])).strip()
    if re.fullmatch(r"\[.*\]|", text):
        return ""
    if re.fullmatch(r"[a-zè]{2,4}|[eo®™]|TM", text):
        return text
    return text.translate(_RAISED) if all(ord(mark) in _RAISED for mark in text) else HOLE
