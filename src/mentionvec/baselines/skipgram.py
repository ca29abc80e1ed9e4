"""Skip-gram with negative sampling, trained on the same sentences as the mention vectors."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gensim.models import Word2Vec

from mentionvec.core.errors import InputError
from mentionvec.corpus.shards import read_in_order
from mentionvec.selection.vocabulary import TOKEN, fold
from mentionvec.vectors.variants import WordVectors


def train_skipgram(
    shards: Sequence[Path], scratch: Path, threads: int, *, dimension: int, **options: Any
) -> WordVectors:
    """Train on the corpus's shards, with gensim's `options`. Only one thread gives the same vectors twice."""
    # From a file, gensim's threads don't wait for one Python reader.
    with TemporaryDirectory(dir=scratch, prefix=".skipgram-") as folder:
        tokens = Path(folder, "tokens.txt")
        with tokens.open("w", encoding="utf-8") as file:
            file.writelines(f"{_words(sentence)}\n" for page in read_in_order(shards) for sentence in page.sentences)
        model = Word2Vec(sg=1, vector_size=dimension, workers=threads, **options)
        model.build_vocab(corpus_file=str(tokens))
        if not len(model.wv):
            raise InputError(
                f"skip-gram: no word occurs {model.min_count} times in the corpus; lower skipgram.min_count"
            )
        model.train(corpus_file=str(tokens), total_words=model.corpus_total_words, epochs=model.epochs)
    return WordVectors.plain(model.wv.index_to_key, model.wv.vectors)


def _words(sentence: str) -> str:
    return " ".join(token for token in TOKEN.findall(fold(sentence)) if token[0].isalnum())
