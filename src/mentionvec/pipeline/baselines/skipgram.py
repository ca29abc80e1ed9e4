"""Skip-gram with negative sampling, trained on the same sentences as the mention vectors."""

import logging
import shutil
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from gensim.models import Word2Vec

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.files import digest, replacing, stamps
from mentionvec.io.vectors.word_vectors import WordVectors
from mentionvec.pipeline.corpus.shards import read_in_order
from mentionvec.pipeline.selection.tokens import TOKEN, fold

log = logging.getLogger(__name__)
_PILES = 100


def train_skipgram(
    shards: Sequence[Path], progress: Path, threads: int, *, dimension: int, code: str = "", **options: Any
) -> WordVectors:
    """Train on the corpus's shards, with gensim's `options`. Only one thread gives the same vectors twice.

    The folder `progress` keeps each finished epoch, from which a later call with the same input and `code` goes on.
    """
    folder = progress / digest(code, stamps(shards), dimension, sorted(options.items()))
    if not folder.exists():
        shutil.rmtree(progress, ignore_errors=True)
    tokens = folder / "tokens.txt"  # from a file, gensim's threads don't wait for one Python reader
    if not tokens.exists():
        _write_mixed((_words(sentence) for page in read_in_order(shards) for sentence in page.sentences), tokens)
    model = Word2Vec(sg=1, vector_size=dimension, workers=threads, **options)
    model.build_vocab(corpus_file=str(tokens))
    if not len(model.wv):
        raise InputError(f"skip-gram: no word occurs {model.min_count} times in the corpus; lower skipgram.min_count")
    rates = np.linspace(model.alpha, model.min_alpha, model.epochs + 1)
    state = folder / "state.h5"
    for epoch in range(_resume(model, state), len(rates) - 1):
        model.random = np.random.RandomState([model.seed, epoch])
        model.min_alpha_yet_reached = rates[epoch]  # or else gensim warns of a rising rate
        rate = {"start_alpha": rates[epoch], "end_alpha": rates[epoch + 1]}
        model.train(corpus_file=str(tokens), total_words=model.corpus_total_words, epochs=1, **rate)
        with store.write(state, "skipgram-state") as writer:
            writer.put("vectors", model.wv.vectors)
            writer.put("contexts", model.syn1neg)
            writer.set_metadata(epochs=epoch + 1)
    return WordVectors.plain(model.wv.index_to_key, model.wv.vectors)


def _resume(model: Word2Vec, state: Path) -> int:
    """Give the model any stored weights, and return the number of epochs behind them."""
    if state.exists():
        with suppress(store.Damaged), store.read(state, "skipgram-state") as reader:
            model.wv.vectors[:] = reader.array("vectors")
            model.syn1neg[:] = reader.array("contexts")
            log.info("skip-gram goes on after epoch %d", reader.metadata["epochs"])
            return int(reader.metadata["epochs"])
    return 0


def _write_mixed(lines: Iterable[str], path: Path) -> None:
    """Deal the lines into piles and stack those, so that each stretch of the file samples the whole corpus.

    In the corpus's order, the vectors would drift towards its last source, and a rare word would be learnt in a burst.
    """
    with replacing(path) as temporary, ExitStack() as stack, temporary.open("w", encoding="utf-8") as file:
        piles = [stack.enter_context(TemporaryFile("w+", encoding="utf-8", dir=path.parent)) for _ in range(_PILES)]
        for line, pile in zip(lines, cycle(piles), strict=False):
            pile.write(f"{line}\n")
        for pile in piles:
            with pile:  # closing it frees its disk space at once
                pile.seek(0)
                shutil.copyfileobj(pile, file)


def _words(sentence: str) -> str:
    return " ".join(token for token in TOKEN.findall(fold(sentence)) if token[0].isalnum())
