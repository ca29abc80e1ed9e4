"""`embed`: from words to their vectors, in one call."""

from pathlib import Path

from mentionvec.embedding.embedder import Embedder
from mentionvec.embedding.options import GivenEncoder, GivenRecipe
from mentionvec.embedding.result import Embedding
from mentionvec.embedding.sources import Paths, Sources
from mentionvec.io.word_lists import Words
from mentionvec.pipeline.encoding.settings import AUTO


def embed(
    words: "Words | None" = None,
    sources: Sources | Paths = (),
    *,
    recipe: GivenRecipe = None,
    encoder: GivenEncoder = None,
    layer: int | None = None,
    precision: str = AUTO,
    cache: str | Path | None = None,
    keep_case: bool = False,
) -> Embedding:
    """Make word vectors, by default with the recommended recipe and dictionaries.

    Args:
        words: a list of words or terms; or the `Path` of a word list, or a DataFrame with a column `word`. Either may
            have the columns `definition`, `id` and `variants`. By default, those that `terms` finds in the corpus.
        sources: a corpus's files or folders, or `Sources` with dictionaries and settings too.
        recipe: a `Recipe` or its name or file; a `View`, for its plain mean; or a fitted `Space` or its file.
        encoder: an `Encoder`, or a model's name or folder. By default a space's own, or else BERT-base.
        layer: a hidden state to read in place of the last, in the views of the main model; or without any, in all.
        precision: as for `Encoder`. With auto, a space or an `Encoder` keeps its own.
        cache: the folder for dictionaries, parsed corpora, selections and, unless `encoder` is an `Encoder`, vectors.
        keep_case: take capitals to mark names even where most words have one, and keep `Turkey` apart from `turkey`.

    Returns:
        A vector for each word that has anything to read, which under the default recipe is every word.

    Raises:
        InputError: if there are no words, or a file, model or recipe is unusable.

    Example:
        >>> vectors = embed(["banana", "cherry", "hammer"])
        >>> [word for word, cosine in vectors.neighbours("banana")]
        ['cherry', 'hammer']
    """
    if words is None:
        from mentionvec.embedding.terms import found_terms

        sources = Sources.of(sources).with_language()
        words = found_terms(sources, cache)
        keep_case = True
    embedder = Embedder(
        recipe, sources, encoder=encoder, layer=layer, precision=precision, cache=cache, keep_case=keep_case
    )
    return embedder.transform(words) if embedder.space else embedder.fit_transform(words)
