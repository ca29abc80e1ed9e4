"""The commands of the rules for prompts and recipes."""

import logging
from dataclasses import asdict
from pathlib import Path

import typer

from mentionvec.cli.stages import File, Number, OptionalFiles, Settings, Text
from mentionvec.core.errors import InputError

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def select_prompts(covered: File, definitions: File, prompts: File, sentences: Number, output: File) -> None:
    from mentionvec.selection import selections
    from mentionvec.selection.templates import read_templates

    templates = list(read_templates(prompts).values())[:sentences]
    words, _ = selections.read_words(covered)
    selections.select_prompts(words, templates, selections.read_contexts(definitions), output)


@app.command()
def encode_views(
    *,
    selections: OptionalFiles = None,
    words: File,
    model: File,
    recipe: Settings,
    settings: Settings,
    cache: File,
    device: Text,
    batch_tokens: Number,
    output: File,
) -> None:
    """`words` is a vocabulary, or a selection whose covered words are wanted. A selection's folder is its strategy."""
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.encoding.encoder import Encoder
    from mentionvec.io import store
    from mentionvec.recipes.recipe import Recipe
    from mentionvec.recipes.views import encode_view, save_views

    with store.read(words, store.kind_of(words)) as reader:
        listed = reader.texts("words")
    settings |= asdict(Checkpoint.read_pin(model))
    encoder = Encoder(**settings, device=device, batch_tokens=batch_tokens or None, cache=cache, progress=True)
    by_strategy = {path.parent.name: path for path in selections or ()}
    views = [encode_view(view, listed, by_strategy, encoder) for view in Recipe.of_facts(recipe).views]
    save_views(output, listed, views, [words, *by_strategy.values()], settings | {"recipe": recipe})


@app.command()
def combine_views(views: Path, encoded: Settings, recipe: Settings, output: File) -> None:
    """`encoded` has the recipe's views, and then any baselines."""
    from mentionvec.recipes.ablation import rows_of, word_vectors
    from mentionvec.recipes.recipe import Recipe
    from mentionvec.recipes.views import read_views

    (words, means), best = read_views(views), Recipe.of_facts(recipe)
    listed = [*best.views, *Recipe.of_facts(encoded).views[len(best.views) :]]
    rows = dict(rows_of(best, listed[len(best.views) :]))
    word_vectors(words, dict(zip(listed, means, strict=True)), rows).save(output, [views], recipe)


@app.command()
def peer_vectors(encoding: str, vocabulary: File, model: File, output: File) -> None:
    from mentionvec.baselines.peers import PEERS
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.selection.vocabulary import Vocabulary
    from mentionvec.vectors.variants import WordVectors

    checkpoint, words = Checkpoint.read_pin(model), Vocabulary.load(vocabulary).words
    WordVectors.plain(words, PEERS[encoding](checkpoint, words)).save(output, [vocabulary], asdict(checkpoint))


@app.command()
def read_word_list(words: Path, output: File, padded: bool = False) -> None:
    from mentionvec.io import word_lists
    from mentionvec.selection.vocabulary import Vocabulary

    searched = word_lists.without_styling(word_lists.distinct_words(word_lists.read_word_list(words)))
    Vocabulary.of(word_lists.with_reference_nouns(searched) if padded else searched).save(output)


@app.command()
def export_vectors(vectors: Path, words: File, output: File) -> None:
    from mentionvec.io.word_lists import distinct_words, read_word_list
    from mentionvec.vectors import Vectors

    made, listed = Vectors.load(vectors), distinct_words(read_word_list(words))
    if not (found := [word for word in listed if word in made]):
        raise InputError(f"{words}: none of the {len(listed)} words has a sentence")
    if lacking := [word for word in listed if word not in made]:
        log.warning("no vector (%d): %s", len(lacking), ", ".join(lacking))
    Vectors(found, made.matrix[list(map(made.index, found))]).save(output)
