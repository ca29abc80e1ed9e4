"""`map`: a picture of the words, as an interactive page or a static image."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Unpack

import numpy as np
import pandas as pd

from mentionvec.core.errors import InputError, require_choice, require_count
from mentionvec.core.records import WORD_BEHIND_ID, Quote, Term, word_key
from mentionvec.embedding.options import EmbedOptions
from mentionvec.io.locations import writable_cache
from mentionvec.io.vectors import GivenVectors
from mentionvec.io.vectors.nearest import Matrix, lengths_of, nearest_among, nearest_others
from mentionvec.tools.clustering import clusters_of
from mentionvec.tools.examples import Examples, GivenExamples
from mentionvec.tools.lexicon import GivenWords, Lexicon
from mentionvec.tools.smoothing import Smoother
from mentionvec.tools.word_map import QUOTED_SENTENCES
from mentionvec.tools.word_map.content import UNLABELLED, WordMap
from mentionvec.tools.word_map.layout import lay_out
from mentionvec.tools.word_map.page import write_page
from mentionvec.tools.word_map.picture import write_picture

log = logging.getLogger(__name__)
_NEIGHBOURS = 6
_VOTERS = 5  # the nearest labelled words, with which a label should agree
_FORMATS = {".html": write_page, ".svg": write_picture, ".png": write_picture}


def map_words(
    words: GivenWords = None,
    output: str | Path | None = None,
    *,
    vectors: GivenVectors = None,
    labels: GivenExamples | Examples | None = None,
    k: int | None = None,
    names: bool = True,
    show: str | Iterable[str] = (),
    sentences: int = QUOTED_SENTENCES,
    **options: Unpack[EmbedOptions],
) -> pd.DataFrame:
    """Lay words out in a plane, with words of one kind together. `mentionvec.map` is another name for it.

    Args:
        words: a list, a path or a DataFrame. By default, the terms of the corpus that `sources` names.
        output: an `.html` page that works offline, or an `.svg` or `.png` picture. Without it nothing is written.
        vectors: ready `Vectors` or their file, in place of `words`.
        labels: words and their labels to colour by, such as what `label` gave. Otherwise the clusters do.
        k: the number of clusters. By default it is chosen.
        names: whether the language model names the clusters.
        show: those of the word list's other columns that the page is to have. It holds none but the definitions.
        sentences: how many of each word's sentences the page quotes, if the vectors were made from a corpus.
        **options: as for `embed`.

    Returns:
        The columns `word`, `x`, `y`, `cluster` and `name`, and any of the word list's own. With labels there is also
        `label`, and `neighbours_label` where the nearest words agree on another.

    Raises:
        InputError: if there are no words, no word has a label, a column is unknown, or the output has another ending.

    Example:
        >>> map_words(["owl", "hawk", "hammer", "saw"], "map.html").columns.tolist()
        ['word', 'x', 'y', 'cluster', 'name']
    """
    path = None if output is None else Path(output).expanduser()
    if path and path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: the name must end in one of {', '.join(_FORMATS)}, which sets the format")
    if k is not None:
        require_count("k", k)
    if sentences:
        require_count("sentences", sentences)
    given = labels if labels is None or isinstance(labels, Examples) else Examples.of(labels)
    lexicon = Lexicon.of(words, vectors, options)
    shown = _shown_columns(lexicon, [show] if isinstance(show, str) else list(show))
    matrix = lexicon.vectors.matrix
    labelled = _labels_of(lexicon, given) if given else []
    unit = matrix / lengths_of(matrix)[:, None]
    neighbours = nearest_others(unit, _NEIGHBOURS)
    disputed = neighbours_labels(unit, labelled)
    del unit  # one copy of the vectors at a time
    smoothed = Smoother(matrix)(matrix)
    groups = clusters_of(lexicon, smoothed, [k] if k else [], options if names else None).sort_index()
    colourings = {"label": labelled} if given else {}
    colourings["cluster"] = [[name] for name in groups["name"]]
    points = lay_out(smoothed, neighbours)
    if path:
        suffix = path.suffix.lower()
        content = WordMap(
            words=lexicon.vectors.words,
            points=points,
            priorities=groups["typicality"].to_numpy(),
            colourings=colourings,
            definitions=[lexicon.definitions.get(word, "") for word in lexicon.vectors.words],
            neighbours=neighbours,
            columns=shown,
            neighbours_labels=disputed,
            quotes=_quotes(lexicon, options, sentences) if sentences and suffix == ".html" else [],
        )
        _FORMATS[suffix](content, path)
    x, y = points.T
    columns = {"x": x, "y": y, "cluster": groups["cluster"].to_numpy(), "name": groups["name"].tolist()}
    if given:
        columns["label"] = ["; ".join(own) or UNLABELLED for own in labelled]
        columns["neighbours_label"] = [disputed.get(row, "") for row in range(len(labelled))]
    return lexicon.table(columns)


def neighbours_labels(unit: Matrix, labels: Sequence[Sequence[str]]) -> dict[int, str]:
    """For each word whose labels its neighbours hardly share, the one that most of them have. The clearest is first."""
    rows = np.flatnonzero(list(map(len, labels)))
    if len(rows) <= _VOTERS:
        return {}
    sizes = Counter(label for own in labels for label in own)
    found = []
    for row, voters in zip(rows.tolist(), nearest_among(unit, rows, rows, _VOTERS, without_self=True), strict=True):
        votes = Counter(label for voter in rows[voters] for label in labels[voter])
        commonest, against = votes.most_common(1)[0]
        # A rare label can't be expected of many neighbours.
        is_supported = any(votes[label] >= min(sizes[label] // 3, 1) for label in labels[row])
        if 2 * against > _VOTERS and not is_supported:
            found.append((-against, row, commonest))
    return {row: commonest for _, row, commonest in sorted(found)}


def _shown_columns(lexicon: Lexicon, asked: Sequence[str]) -> Mapping[str, Sequence[str]]:
    """A page is sent on, so it gets only what it needs to say which word is meant, and what is asked for."""
    columns = lexicon.vectors.columns
    for name in asked:
        if not columns:
            raise InputError(f"the words have no column {name!r} to show")
        require_choice("column", name, columns)
    wanted = {WORD_BEHIND_ID, lexicon.definition_column, *asked}
    return {name: cells for name, cells in columns.items() if name in wanted}


def _quotes(lexicon: Lexicon, options: EmbedOptions, count: int) -> list[list[Quote]]:
    """From the given corpus, or else from that of the vectors' recipe."""
    from mentionvec.embedding.inputs import corpus_for
    from mentionvec.embedding.quotes import quotes_of
    from mentionvec.embedding.sources import Sources

    cache = writable_cache(options.get("cache"))
    origin = lexicon.vectors.origin
    try:
        sources = corpus_for(origin and origin.metadata.get("inputs"), Sources.of(options.get("sources", ())), cache)
    except InputError as error:
        log.warning("the page quotes no sentences, since %s", error)
        return []
    if not sources.files_of("RAND"):
        return []
    columns = lexicon.vectors.columns
    terms = [
        Term(word, columns={name: columns[name][row] for name in columns}) for row, word in enumerate(lexicon.words)
    ]
    quotes = quotes_of(terms, sources, cache, count)
    log.info("the page quotes %d sentences of the corpus; --sentences 0 leaves them out", sum(map(len, quotes)))
    return quotes


def _labels_of(lexicon: Lexicon, given: Examples) -> list[list[str]]:
    by_key = {
        word_key(term.word): list(compress(given.labels, members))
        for term, members in zip(given.terms, given.members, strict=True)
    }
    pairs = zip(lexicon.vectors.words, lexicon.words, strict=True)
    found = [by_key.get(word_key(name)) or by_key.get(word_key(word), []) for name, word in pairs]
    if not any(found):
        raise InputError("none of the words is among the labelled ones")
    return found
