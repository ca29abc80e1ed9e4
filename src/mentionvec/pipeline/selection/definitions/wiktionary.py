"""The English noun senses in a Wiktionary page's wikitext."""

import re
from collections.abc import Iterator

from mentionvec.pipeline.corpus.sentences import HOLE
from mentionvec.pipeline.corpus.templates import parse_arguments, render_template
from mentionvec.pipeline.corpus.wikitext import inline_text, remove_elements

_HEADING = re.compile(r"(=++)([^=]++)=++ *+")
_SENSE = re.compile(r"(#++)(?![:*]) *(.+)")  # `#:` is an example, and `#*` a quotation
_SILENT = re.compile(
    r"lbl?|label|tlb|term-label|cx|context|q|qual|qualifier|i|qf|a|sense|s|senseid|sid|anchor|defdate|defdt|century"
    r"|rf[cdevqx][\w -]*|attention|attn|c|top|topics|cln|cat|catlangname|wikipedia|wp|swp|pedia|isbn|r:.*|lena"
)
# Where each template has its text, best first.
_TEXT = {
    **dict.fromkeys(("l", "ll", "m", "link", "mention", "l-lite", "m-lite", "l-self", "m+"), ("3", "2")),
    **dict.fromkeys(("w", "vern"), ("2", "1")),
    **dict.fromkeys(("taxlink", "taxfmt", "taxlinknew"), ("3", "1")),
    **dict.fromkeys(("glossary", "lg"), ("2", "1")),
    **dict.fromkeys(("1", "cap", "u", "upper", "smc", "chemf", "n-g", "ng", "ngd", "non-gloss"), ("1",)),
    "non-gloss definition": ("1",),
}


def noun_senses(wikitext: str) -> Iterator[list[str]]:
    """A page's English noun senses in order, each as the wikitext of its parents and then its own.

    A sense that ends in a colon only leads into its sub-senses, so it is given alone only if it has none.
    """
    language = ""
    heading = ""
    levels: list[str] = []
    found: list[list[str]] = []
    for line in remove_elements(wikitext).split("\n"):
        sense = _SENSE.match(line)
        match = _HEADING.fullmatch(line)
        if match:
            heading = match[2].strip(" ")
            language = heading if len(match[1]) == 2 else language
        elif language == "English" and heading == "Noun" and sense:
            levels = [*levels[: len(sense[1]) - 1], sense[2]]
            if found and found[-1] == levels[:-1] and levels[-2].rstrip().endswith(":"):
                found.pop()
            found.append(levels)
    return iter(found)


def render_gloss(wikitext: str) -> str:
    """A gloss as plain text. A template that is unknown, or only points to another entry, leaves a hole."""
    # A raised W is a link to Wikipedia.
    return inline_text(remove_elements(wikitext.replace("<sup>W</sup>", "")), _render)


def _render(body: str) -> str:
    name = body.partition("|")[0]
    arguments = parse_arguments(body[len(name) :])
    name = name.strip().lower()
    if name in _TEXT:
        text = next(filter(None, map(arguments.get, _TEXT[name])), HOLE)
        return text.removeprefix("w:") + ("s" if name == "vern" and arguments.get("pl") == "s" else "")
    if name in ("gloss", "gl"):
        return f"({arguments.get('1', HOLE)})"
    if name == ",":
        return name
    return "" if _SILENT.fullmatch(name) else render_template(body)
