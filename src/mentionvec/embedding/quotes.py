"""A few of each word's sentences, with their documents, for people to read."""

from collections.abc import Sequence
from pathlib import Path

from mentionvec.core.records import Quote, Term
from mentionvec.embedding.recipe import Recipe
from mentionvec.embedding.sources import Sources
from mentionvec.embedding.views import CorpusView
from mentionvec.io.word_lists import variants_of
from mentionvec.pipeline.corpus.shards import titles_of
from mentionvec.pipeline.selection.selections import read_lists
from mentionvec.pipeline.selection.windows import excerpt_of


def quotes_of(terms: Sequence[Term], sources: Sources, cache: Path, count: int) -> list[list[Quote]]:
    """For each term, a random sample of the corpus's sentences."""
    view = CorpusView(n=count, windows=True)
    words = list(dict.fromkeys(term.word for term in terms))
    selection = sources.select(Recipe((view,)), words, cache, variants_of(terms)).get(view.selection)
    lists = read_lists(selection, count, filled=True) if selection else {}
    titles = titles_of((mention.sentence for listed in lists.values() for mention in listed), sources.parsed(cache))
    return [
        [Quote(titles.get(one.sentence, ""), excerpt_of(one)) for one in lists.get(term.word, [])] for term in terms
    ]
