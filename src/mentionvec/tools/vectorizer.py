"""`embed` as a scikit-learn transformer."""

from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from mentionvec.core.errors import InputError
from mentionvec.core.records import Term
from mentionvec.embedding.embedder import Embedder
from mentionvec.embedding.options import GivenRecipe
from mentionvec.embedding.sources import Sources
from mentionvec.pipeline.encoding.encoder import Encoder


class WordVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns words into vectors within a scikit-learn `Pipeline`. Fitting fixes the space, and uses no labels.

    Args:
        recipe: as for `embed`.
        encoder: as for `embed`.
        sources: as for `embed`.
        cache: as for `embed`.

    Example:
        >>> from sklearn.linear_model import LogisticRegression
        >>> from sklearn.pipeline import make_pipeline
        >>> model = make_pipeline(WordVectorizer(), LogisticRegression())
        >>> model.fit(["owl", "saw"], ["bird", "tool"]).predict(["crow"]).tolist()
        ['bird']
    """

    _loaded: Embedder | None = None

    def __init__(
        self,
        recipe: GivenRecipe = None,
        encoder: Encoder | str | Path | None = None,
        sources: Sources | None = None,
        cache: str | Path | None = None,
    ) -> None:
        self.recipe = recipe
        self.encoder = encoder
        self.sources = sources
        self.cache = cache

    def fit(self, X: Any, y: Any = None) -> Self:
        """Fit the recipe to a list or a column of words, or to the columns `word` and `definition`. `y` is ignored."""
        embedder = self._embedder(self.recipe)
        terms = _terms(X)
        made = embedder.transform(terms) if embedder.space else embedder.fit_transform(terms)
        self.space_ = made.space
        self.dimension_ = made.matrix.shape[1]
        self._loaded = embedder
        return self

    def transform(self, X: Any) -> NDArray[np.float32]:
        """A row for each word, repeats included, in the fitted space. A word that gets no vector has zeros."""
        check_is_fitted(self)
        terms = _terms(X)
        matrix = np.zeros((len(X), self.dimension_), np.float32)
        self._loaded = self._loaded or self._embedder(self.space_)
        made = self._loaded.transform(terms)
        rows = {name: row for row, name in enumerate(made.words)}
        for row, term in enumerate(terms):
            if term.name in rows:
                matrix[row] = made.matrix[rows[term.name]]
        return matrix

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """A name for each dimension."""
        check_is_fitted(self)
        return np.array([f"wordvectorizer{number}" for number in range(self.dimension_)], object)

    def set_params(self, **parameters: Any) -> Self:
        self._loaded = None
        super().set_params(**parameters)
        return self

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds no model."""
        return {name: value for name, value in super().__getstate__().items() if name != "_loaded"}

    def _embedder(self, recipe: GivenRecipe) -> Embedder:
        return Embedder(recipe, self.sources or (), encoder=self.encoder, cache=self.cache, keep_case=True)


def _terms(given: Any) -> list[Term]:
    """Equal rows get one name, by which their vector is found again."""
    if isinstance(given, pd.DataFrame) and "word" in given:
        given = given.reindex(columns=["word", "definition"]).fillna({"definition": ""})
    rows = np.asarray(given, object)
    if not rows.ndim or rows.ndim > 2 or (rows.ndim == 2 and rows.shape[1] > 2):
        raise InputError("expected a list or a column of words, or the columns `word` and `definition`")
    pairs = [tuple(row) for row in rows.reshape(len(rows), -1 if len(rows) else 1).tolist()]
    wrong = [pair for pair in pairs if not all(isinstance(cell, str) for cell in pair) or not pair[0].strip()]
    if wrong:
        raise InputError(f"a word must be a string that is not blank, not {wrong[0][0]!r}")
    names = {pair: str(number) for number, pair in enumerate(dict.fromkeys(pairs))}
    return [Term(pair[0], "".join(pair[1:]), names[pair]) for pair in pairs]
