"""Word vectors, with what went into them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from mentionvec.core.records import Term
from mentionvec.embedding.explain import Explanation, Record
from mentionvec.embedding.space import Space
from mentionvec.io.vectors import Vectors
from mentionvec.io.vectors.word_vectors import Variant, WordVectors


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Vectors):
    """The `Vectors` that `embed` gives, with what went into them.

    Args:
        words: the vectors' names.
        matrix: a row for each.
        missing: the words that got no vector.
        sentences: each word's number of distinct sentences and senses; empty if none were sought.
        space: the fitted recipe.
        record: what `explain` reads.
        terms: the word list's row behind each vector.
        cost: the tokens read for the average word, with a smaller model's counted as fewer of BERT-base's.
        tokens: the same, with all models' tokens counted alike.
        mentions: each word's number of mentions in the corpus, as far as they were read.
        unfit: the words that go without their dictionary senses, since none fits the list.
        origin: the space, as files carry it.
        columns: the word list's other columns.

    Example:
        >>> embed(["hawk"], Sources(dictionary=False)).explain("hawk")[-1].mention.sentence
        'A hawk is a kind of [MASK].'
    """

    missing: list[str]
    sentences: dict[str, int]
    space: Space
    record: Record
    terms: list[Term] = field(default_factory=list)
    cost: float = 0.0
    tokens: float = 0.0
    mentions: dict[str, int] = field(default_factory=dict)
    unfit: list[str] = field(default_factory=list)

    def explain(self, word: str) -> list[Explanation]:
        """A row for each sense and sentence behind a word's vector, view by view. It needs the run's cache."""
        return self.record.explain(word)


def as_variants(rows: Mapping[str, Embedding], *, weigh_tokens: bool) -> WordVectors:
    """Embeddings of one list as the rows of a table. A word that only some of them have gets zeros in the others.

    With `weigh_tokens`, a row's tokens are its `cost`, so that rows with different models can be compared.
    """
    listed = next(iter(rows.values())).record.listed
    embedded = {word for embedding in rows.values() for word in embedding.words}
    indices = {word: index for index, word in enumerate(word for word in listed if word in embedded)}
    variants = []
    for name, embedding in rows.items():
        matrix = np.zeros((len(indices), embedding.matrix.shape[1]), np.float32)
        matrix[[indices[word] for word in embedding.words]] = embedding.matrix
        passes = sum(view.size for view in embedding.space.recipe.views)
        tokens = embedding.cost if weigh_tokens else embedding.tokens
        variants.append(Variant(name, "", matrix, sentences=passes, tokens=tokens))
    return WordVectors(list(indices), variants)
