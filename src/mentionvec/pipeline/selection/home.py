"""HOME: the sentences of the article about the word, in page order."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mentionvec.core.records import spelling
from mentionvec.pipeline.corpus.shards import Heading, read_article, read_headings
from mentionvec.pipeline.selection.finder import MentionFinder
from mentionvec.pipeline.selection.settings import SelectionSettings
from mentionvec.pipeline.selection.tokens import fold
from mentionvec.pipeline.selection.vocabulary import Vocabulary

_MAX_REDIRECTS = 3  # Wikipedia fixes chains, but a dump catches some unfixed, and some loops


def home_sentences(shards: Sequence[Path], vocabulary: Vocabulary, settings: SelectionSettings) -> dict[int, list[str]]:
    finder = MentionFinder(vocabulary)
    lists = {}
    for word, articles in _home_articles(shards, [spelling(word) for word in vocabulary.words]).items():
        # Two corpora may share a title. The longer article wins, wherever it stands.
        sentences = max(map(read_article, articles), key=lambda text: (len(text), text))
        tokenised = ((sentence, finder.tokens_of(sentence)) for sentence in dict.fromkeys(sentences))
        fitting = [
            text for text, tokens in tokenised if settings.admits(tokens) and word in finder.words_in(text, tokens)
        ]
        lists[word] = fitting[: settings.sentences]
    return lists


def _home_articles(shards: Sequence[Path], words: Sequence[str]) -> dict[int, list[Heading]]:
    """For each word that has one, the pages under the best title that leads to an article."""
    wanted = set(map(fold, words))
    pages = _pages_titled(shards, lambda title: fold(title) in wanted)
    titles: dict[str, list[str]] = {}
    for title in pages:
        titles.setdefault(fold(title), []).append(title)
    for _ in range(_MAX_REDIRECTS):
        targets = {_as_title(page.redirect) for same in pages.values() for page in same if page.redirect}
        unread = targets - pages.keys()
        if unread:
            pages |= {title: [] for title in unread} | _pages_titled(shards, unread.__contains__)

    homes = {}
    for index, word in enumerate(words):
        preferred = (_as_title(word), word.capitalize())
        clashing = sorted(titles.get(fold(word), []), key=lambda title: ([title != p for p in preferred], title))
        articles = next(filter(None, (_follow(title, pages) for title in clashing)), None)
        if articles:
            homes[index] = articles
    return homes


def _as_title(text: str) -> str:
    """MediaWiki ignores the case of a title's first letter, and of no other."""
    return text[:1].upper() + text[1:]


def _pages_titled(shards: Sequence[Path], wanted: Callable[[str], bool]) -> dict[str, list[Heading]]:
    pages: dict[str, list[Heading]] = {}
    for shard in shards:
        for heading in read_headings(shard, lambda title: wanted(_as_title(title))):
            pages.setdefault(_as_title(heading.title), []).append(heading)
    return pages


def _follow(title: str, pages: dict[str, list[Heading]]) -> list[Heading]:
    for _ in range(_MAX_REDIRECTS + 1):
        same = pages.get(title, [])
        articles = [page for page in same if not page.redirect and not page.disambiguation]
        targets = [page.redirect for page in same if page.redirect]
        if articles or not targets:
            return articles
        title = _as_title(min(targets))
    return []
