"""`label` on the terms of a field, from three examples a type, with the field's own text as the corpus.

Each row that has settings takes those that are best on the other corpora.
"""

import argparse
import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import mentionvec
from benchmarks.tools import SENTENCE_MODELS, labelled
from mentionvec import Encoder, Mention, Recipe, Sources, Vectors, View, plugins
from mentionvec.core.records import Term
from mentionvec.embedding.quotes import quotes_of
from mentionvec.io.locations import writable_cache
from mentionvec.io.vectors.word_vectors import unit_length
from mentionvec.pipeline.filtering.aggregators import MentionPool
from mentionvec.pipeline.filtering.idiosyncrasy import DEFAULT_MEMORY_MB, rank_pool
from mentionvec.pipeline.filtering.pool import Pool

CORPORA = ("ai", "music", "politics", "cancer", "pathways")
MPNET = SENTENCE_MODELS["mpnet"]
FRAMES = ("{word}", "{word} and other [MASK]", "[MASK] such as {word}")
WEIGHTS = ((0.5, 1), (1, 2), (1.2, 4), (2, 2), (2, 4))  # for a term with a sense, and without
PEER_WEIGHTS = (0.5, 1, 2, 1000)
Made = Iterator[tuple[str, str, Vectors]]  # a row, its setting, and the vectors


@plugins.aggregator("BY_RANK")
def by_rank(pool: MentionPool) -> np.ndarray:
    """The weights of the workflow's `soft`, without its centring, which the recipe does."""
    counts = np.bincount(pool.word_ids)
    ranks = rank_pool(Pool(pool.vectors, counts), "exact", View().size, device="cpu", memory_mb=DEFAULT_MEMORY_MB).ranks
    weights = 1 / (1 + ranks[:, None])
    starts = counts.cumsum() - counts
    return np.add.reduceat(weights * pool.vectors, starts) / np.add.reduceat(weights, starts)


def ours(words: list[str], sources: Sources) -> Made:
    default = Recipe.read()
    *others, mentions = default.views

    def embedded(**changes: object) -> Vectors:
        recipe = replace(default, views=(*others, replace(mentions, **changes)))
        return mentionvec.embed(words, sources, recipe=recipe)

    yield "the default", "", embedded()
    for frame, (weight, without) in product(FRAMES, WEIGHTS):
        row = "the term masked" if frame == FRAMES[0] else "a mask beside the term"
        yield row, f"{frame} {weight}/{without}", embedded(frame=frame, weight=weight, weight_without_sense=without)
    yield "the default, with the filter", "", embedded(filter_k=5)
    yield "the default, with soft weights", "", embedded(aggregator="BY_RANK")
    yield "the default, without the corpus", "", mentionvec.embed(words, replace(sources, corpus=()))


def peers(words: list[str], sources: Sources) -> Made:
    """mpnet reads the same number of sentences, which are centred as ours are, and joined to the bare term."""
    bare = mentionvec.embed(words, recipe="bare-word", encoder=MPNET)
    yield "mpnet on the term", "", bare
    cache = writable_cache(None)
    quotes = quotes_of(list(map(Term, bare.words)), sources, cache, View().size)
    mentions = [
        [quote.mention for quote in own] or [_alone(word)] for word, own in zip(bare.words, quotes, strict=True)
    ]
    flat = [mention for own in mentions for mention in own]
    titled = [Mention(one.word, f"{one.word}: {one.sentence}", 0, len(one.word)) for one in flat]
    encoder = Encoder(MPNET, precision="auto", cache=cache)
    readings = {"term: sentence": encoder.encode(titled, "POOLED"), "the term's tokens": encoder.encode(flat, "LAST")}
    for reading, vectors in readings.items():
        means = np.array([part.mean(0) for part in np.split(vectors, np.cumsum(list(map(len, mentions)))[:-1])])
        for weight in PEER_WEIGHTS:
            joined = np.hstack([_centred(bare.matrix), weight * _centred(means)])
            yield "mpnet on the term with its sentences", f"{reading} {weight}", Vectors(bare.words, joined)


def _alone(word: str) -> Mention:
    return Mention(word, word, 0, len(word))


def _centred(matrix: np.ndarray) -> np.ndarray:
    return unit_length(matrix - matrix.mean(0))


def accuracies(listing: Path, data: Path) -> dict[tuple[str, str], float]:
    types = pd.read_csv(listing, sep="\t", keep_default_na=False, quoting=3).set_index("term")["category"]
    gold = "c" + types.rank(method="dense").astype(int).astype(str)  # names that mean nothing
    sources = Sources(next(listing.parent.glob(f"{listing.stem}.txt*")), data_dir=data)
    words = list(gold.index)
    made = (*ours(words, sources), *peers(words, sources))
    plain = ((row, setting, Vectors(vectors.words, vectors.matrix)) for row, setting, vectors in made)
    return {(row, setting): 100 * labelled(vectors, gold, sources)["right"].mean() for row, setting, vectors in plain}


def left_out(settings: pd.DataFrame) -> pd.Series:
    """Each corpus's accuracy, with the setting that is best on the others of the five."""
    best = {name: settings[[other for other in CORPORA if other != name]].mean(axis=1).idxmax() for name in settings}
    print({name: setting for name, (_, setting) in best.items()} if len(settings) > 1 else "", end="")
    return pd.Series({name: settings.loc[setting, name] for name, setting in best.items()})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.term_types", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("further", type=Path, nargs="*", help="NAME.tsv beside NAME.txt; nothing is chosen on these")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    listings = [*(options.data / f"typed/{name}.tsv" for name in CORPORA), *options.further]
    table = pd.DataFrame({listing.stem: accuracies(listing, options.data) for listing in listings})
    chosen = pd.DataFrame({row: left_out(settings) for row, settings in table.groupby(level=0, sort=False)}).T
    for shown in (table, chosen):
        shown.insert(len(CORPORA), "mean", shown[list(CORPORA)].mean(axis=1))
        print("\n", shown.round(1).to_string())


if __name__ == "__main__":
    main()
