"""The sentences in which terms are sought: each once, and none of a reference list."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence

from mentionvec.core.errors import some_of
from mentionvec.core.records import Page
from mentionvec.pipeline.corpus.identification import foreign_language

log = logging.getLogger(__name__)
_HEADING = re.compile(
    r"(?i)(?:(?:chapter )?[\dIVX.]+ )?(?:(?:list of )?references?(?: list| cited| and notes)?|bibliograph(?:y|ie)"
    r"|bibliografi[ae]|bibliografía|(?:works|literature) cited|further reading|références(?: bibliographiques)?"
    r"|referenties|referencias|referências|literatu(?:u?r)(?:verzeichnis|lijst)?|bronnen|quellen|einzelnachweise"
    r"|(?:список )?литератур[аы]|参考文献|참고 ?문헌)[.:]?"
)
_LONGEST_HEADING = 40
_CITES = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)|https?://|doi:")
_LONGEST_ENTRY = 500  # characters between one year or link and the next
_DIGITS = re.compile(r"\d+")
_LONGEST_RUNNING_HEAD = 150


def prose_of(pages: Iterable[Page], language: str) -> Iterator[tuple[str, list[str]]]:
    """Each page's title and sentences. A short line that recurs with other numbers, as a header does, counts once."""
    seen: set[int] = set()
    foreign = []
    for page in pages:
        if foreign_language(page, language):
            foreign.append(page.title)
            continue
        fresh = []
        for sentence in _without_references(page.sentences):
            is_line = len(sentence) <= _LONGEST_RUNNING_HEAD and sentence[-1] != "."
            key = hash(_DIGITS.sub("", sentence) if is_line else sentence)
            if key not in seen:
                seen.add(key)
                fresh.append(sentence)
        if fresh:
            yield page.title, fresh
    if foreign:
        log.warning("no terms are taken from %d documents in another language: %s", len(foreign), some_of(foreign))


def _without_references(sentences: Sequence[str]) -> list[str]:
    """A list goes on as long as years or links keep coming, so its heading in a table of contents costs nothing."""
    kept: list[str] = []
    held: list[str] | None = None  # within a list, the sentences since the last that cites
    for sentence in sentences:
        if len(sentence) <= _LONGEST_HEADING and _HEADING.fullmatch(sentence):
            kept += held or []
            held = []
        elif held is None:
            kept.append(sentence)
        elif _CITES.search(sentence):
            held = []
        else:
            held.append(sentence)
            if sum(map(len, held)) > _LONGEST_ENTRY:
                kept += held
                held = None
    return kept
