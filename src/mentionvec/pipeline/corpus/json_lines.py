"""JSON Lines with a `text` in each record: WikiExtractor's, the Hugging Face hub's Wikipedia, or any other."""

import html
import json
import re
from collections.abc import Iterator
from unicodedata import normalize

from mentionvec.core.errors import InputError
from mentionvec.core.records import Page
from mentionvec.io.text import replace_surrogates
from mentionvec.pipeline.corpus.context import APPENDIX, HEADING, LIST_LINE, Context
from mentionvec.pipeline.corpus.plain_text import paragraph_sentences
from mentionvec.pipeline.corpus.sentences import wiki_page
from mentionvec.pipeline.corpus.wikiextractor import is_disambiguation, parse_article, with_holes

_HUB_URL = re.compile(r"https?://[\w-]+\.wikipedia\.org/wiki/")
_APPENDIX = re.compile(r"(?i)see also|references|external links|further reading|other websites|related pages")
_PROSE = re.compile(r"[.!?:。！？؟।][\"'”’»)\]]*$|^(\S+ ){15}")  # a heading or category is short, and has no full stop


def parse_json_lines(data: bytes, context: Context) -> Iterator[Page]:
    for number, line in enumerate(re.split("\r\n?|\n", data.decode()), context.first_line):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            text = replace_surrogates(normalize("NFC", record["text"] or "").strip())
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f'not a JSON object with a "text": {line[:60]!r}') from error
        title = replace_surrogates(str(record.get("title") or ""))
        url = str(record.get("url", ""))
        if title and ("?curid=" in url or record.keys() >= {"id", "revid", "url", "title", "text"}):
            yield from parse_article(html.unescape(title), url, text, context)
        elif title and _HUB_URL.match(url):
            yield _hub_article(title, text, context)
        else:
            name = replace_surrogates(f"{context.file}: {record.get('id', number)}")
            yield _document(title, name, text, context)


def lacks_text(opening: str) -> bool:
    """Whether the first record has no `text`, as far as it can be seen."""
    first, is_whole, _ = opening.partition("\n")
    return '"text"' not in first and (bool(is_whole) or first.endswith("}"))


def _document(title: str, name: str, text: str, context: Context) -> Page:
    """Under a title, the first paragraph counts as the lead."""
    paragraphs = paragraph_sentences(text, context)
    lead = len(paragraphs[0]) if title and paragraphs else 0
    return Page(title or name, [sentence for sentences in paragraphs for sentence in sentences], lead)


def _hub_article(title: str, text: str, context: Context) -> Page:
    """Headings and categories stand bare on their lines, and the items of a list are indented."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    end = next((place for place, line in enumerate(lines) if _APPENDIX.fullmatch(line)), len(lines))
    context.dropped[APPENDIX] += len(lines) - end
    lead: list[str] = []
    body: list[str] = []
    section = lead
    for place, line in enumerate(lines[:end]):
        if not place or _PROSE.search(line):
            section.append(with_holes(line.lstrip()))
        elif line[0].isspace() or lines[place - 1].endswith(":"):
            context.dropped[LIST_LINE] += 1
        else:
            context.dropped[HEADING] += 1
            section = body
    return wiki_page(title, lead, body, context, disambiguation=is_disambiguation(lines))
