"""Skip-gram with negative sampling, trained on the same sentences as the mention vectors."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from gensim.models import Word2Vec

from mentionvec.core.errors import InputError
from mentionvec.corpus.shards import read_in_order
from mentionvec.selection.vocabulary import TOKEN, fold
from mentionvec.vectors.variants import WordVectors

_PILES = 100


def train_skipgram(
    shards: Sequence[Path], scratch: Path, threads: int, *, dimension: int, **options: Any
) -> WordVectors:
    """Train on the corpus's shards, with gensim's `options`. Only one thread gives the same vectors twice."""
    # From a file, gensim's threads don't wait for one Python reader.
    with TemporaryDirectory(dir=scratch, prefix=".skipgram-") as folder:
        tokens = Path(folder, "tokens.txt")
        _write_mixed((_words(sentence) for page in read_in_order(shards) for sentence in page.sentences), tokens)
        model = Word2Vec(sg=1, vector_size=dimension, workers=threads, **options)
        model.build_vocab(corpus_file=str(tokens))
        if not len(model.wv):
            raise InputError(
                f"skip-gram: no word occurs {model.min_count} times in the corpus; lower skipgram.min_count"
            )
        model.train(corpus_file=str(tokens), total_words=model.corpus_total_words, epochs=model.epochs)
    return WordVectors.plain(model.wv.index_to_key, model.wv.vectors)


def _write_mixed(lines: Iterable[str], path: Path) -> None:
    """Deal the lines into piles and stack those, so that each stretch of the file samples the whole corpus.

    In the corpus's order, the vectors would drift towards its last source, and a rare word would be learnt in a burst.
    """
    with ExitStack() as stack, path.open("w", encoding="utf-8") as file:
        piles = [stack.enter_context(TemporaryFile("w+", encoding="utf-8", dir=path.parent)) for _ in range(_PILES)]
        for line, pile in zip(lines, cycle(piles), strict=False):
            pile.write(f"{line}\n")
        for pile in piles:
            with pile:  # closing it frees its disk space at once
                pile.seek(0)
                copyfileobj(pile, file)


def _words(sentence: str) -> str:
    return " ".join(token for token in TOKEN.findall(fold(sentence)) if token[0].isalnum())
