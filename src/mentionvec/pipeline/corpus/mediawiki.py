"""MediaWiki XML exports, of any schema version."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from xml.etree import ElementTree

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.context import OTHER_PAGE, Context
from mentionvec.pipeline.corpus.sentences import wiki_page
from mentionvec.pipeline.corpus.wikitext import wikitext_paragraphs

_TITLE = re.compile(rb"<title>([^<]*)</title>")
_MEDIA_NAMESPACE = re.compile(r'<namespace key="(?:-2|6|14)"[^<>]*>([^<>]+)</namespace>')
_REDIRECT = re.compile(r"\s*+#REDIRECT[\s:]*+\[\[([^\]|]*+)", re.IGNORECASE)
_DISAMBIGUATION = re.compile(
    r"\{\{ *+(?:(?:[a-z-]++ ){0,3}disambiguation|disambig|disamb|dab|hndis|geodis|numberdis) *+[|}]", re.IGNORECASE
)
_OTHER_NAMESPACE = re.compile(
    r"(?:Talk|(?:User|Wikipedia|File|Image|MediaWiki|Template|Help|Category|Portal|Book|Draft|Module|TimedText)"
    r"(?: talk)?):(?! )"
)


def has_namespace_prefix(title: str) -> bool:
    """Whether a title is that of no article, for formats without a namespace number. `Alien: Isolation` is one."""
    return _OTHER_NAMESPACE.match(title) is not None


def last_title(data: bytes) -> str:
    match = _TITLE.match(data, max(data.rfind(b"<title>"), 0))
    return html.unescape(match[1].decode(errors="replace")) if match else ""


def media_namespaces(opening: str) -> tuple[str, ...]:
    """What a dump's header calls its files and categories."""
    return tuple(map(html.unescape, _MEDIA_NAMESPACE.findall(opening)))


def parse_pages(data: bytes, context: Context) -> list[Page]:
    """The articles and redirects among whole <page> elements."""
    pieces = data.split(b"</page>")[:-1]
    pages = [_page(title, element, context) for title, element in _main_pages(pieces)]
    context.dropped[OTHER_PAGE] += len(pieces) - len(pages)
    return pages


def parse_wikitexts(data: bytes, wanted: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """The title and uncleaned text of the pages with wanted titles."""
    pieces = (piece for piece in data.split(b"</page>")[:-1] if wanted(last_title(piece)))
    return ((title, _wikitext(element)) for title, element in _main_pages(pieces))


def _main_pages(pieces: Iterable[bytes]) -> Iterator[tuple[str, ElementTree.Element]]:
    # Each page is parsed alone, so no document type, and hence no entity definition, ever reaches the parser.
    for piece in pieces:
        try:
            element = ElementTree.fromstring(piece[max(piece.rfind(b"<page>"), 0) :] + b"</page>")
        except ElementTree.ParseError as error:
            raise InputError(f"malformed XML in the page {last_title(piece)!r}: {error}") from error
        title = element.findtext("title", "")
        namespace = element.findtext("ns")
        if not has_namespace_prefix(title) if namespace is None else namespace.strip() == "0":
            yield title, element


def _wikitext(element: ElementTree.Element) -> str:
    revisions = element.findall("revision")
    return revisions[-1].findtext("text", "") if revisions else ""


def _page(title: str, element: ElementTree.Element, context: Context) -> Page:
    wikitext = _wikitext(element)
    tag = element.find("redirect")
    directive = _REDIRECT.match(wikitext)
    target = (tag is not None and tag.get("title")) or (directive and directive[1])
    if target:
        return Page(title, redirect=target.partition("#")[0].replace("_", " ").strip() or title)
    lead, body = wikitext_paragraphs(wikitext, context)
    return wiki_page(title, lead, body, context, disambiguation=bool(_DISAMBIGUATION.search(wikitext)))
