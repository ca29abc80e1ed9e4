"""The commands of the rules for prompts and recipes."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from mentionvec.cli.stages import File, Number, OptionalFiles, Settings, Text, dumps_by_folder

if TYPE_CHECKING:
    from mentionvec.encoding.encoders import Encoders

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
    inputs: Settings,
    settings: Settings,
    cache: File,
    device: Text,
    batch_tokens: Number,
    output: File,
) -> None:
    """`words` is a vocabulary, or a selection whose covered words are wanted. A selection's folder is its strategy."""
    from mentionvec.recipes import views
    from mentionvec.recipes.recipe import Recipe
    from mentionvec.selection.definitions.senses import senses_of

    listed, wanted = _words_in(words), Recipe.of_facts(recipe)
    encoders = _encoders(model, inputs["models"], settings, cache, device, batch_tokens)
    senses = senses_of(listed, dumps_by_folder(inputs["dictionaries"]), wanted.senses, cache)
    material = views.Material(listed, senses, {path.parent.name: path for path in selections or ()})
    means, _ = views.encode_views(wanted, material, encoders, views.context_of(wanted, listed, senses, encoders))
    views.save_views(output, listed, means, [words, *(selections or ())], encoders.main | {"recipe": recipe})


@app.command()
def embed_words(
    *,
    words: File,
    model: File,
    recipe: Settings,
    inputs: Settings,
    settings: Settings,
    cache: File,
    device: Text,
    batch_tokens: Number,
    output: File,
) -> None:
    """As `embed` does it, for a dataset's vocabulary or a user's word list."""
    from mentionvec.embedding.embed import embed
    from mentionvec.embedding.sources import Sources
    from mentionvec.io.store import is_hdf5
    from mentionvec.recipes.recipe import Recipe
    from mentionvec.vectors.variants import Variant, WordVectors

    is_dataset, wanted = is_hdf5(words), Recipe.of_facts(recipe)
    corpus, dictionaries, generics = (dumps_by_folder(inputs[key]) for key in ("corpus", "dictionaries", "generics"))
    made = embed(
        _words_in(words) if is_dataset else words,
        Sources(corpus, dictionaries, generics, dictionary=False, **inputs["selection"]),
        recipe=wanted,
        encoder=_encoders(model, inputs["models"], settings, cache, device, batch_tokens),
        cache=cache,
        keep_case=is_dataset,
    )
    if made.missing:
        log.warning("no vector (%d): %s", len(made.missing), ", ".join(made.missing))
    if is_dataset:
        variant = Variant("all", "", made.matrix, sentences=sum(view.size for view in wanted.views), tokens=made.cost)
        WordVectors(made.words, [variant]).save(output, [words], settings | {"recipe": recipe})
    else:
        made.save(output)


def _words_in(path: Path) -> list[str]:
    from mentionvec.io import store

    with store.read(path, store.kind_of(path)) as reader:
        return reader.texts("words")


def _encoders(
    main: Path, pins: list[str], settings: dict[str, Any], cache: Path, device: str, batch_tokens: int
) -> "Encoders":
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.encoding.encoders import Encoders

    others = (Checkpoint.read_pin(Path(pin)) for pin in pins)
    options = {"device": device, "batch_tokens": batch_tokens or None, "cache": cache, "progress": True}
    return Encoders(settings | asdict(Checkpoint.read_pin(main)), options, {pin.model: pin.revision for pin in others})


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
def peer_vectors(encoding: str, vocabulary: File, model: File, cache: File, output: File) -> None:
    from mentionvec.baselines.peers import distilled, sentence_embeddings
    from mentionvec.encoding.checkpoint import Checkpoint
    from mentionvec.selection.vocabulary import Vocabulary
    from mentionvec.vectors.variants import WordVectors

    checkpoint, words = Checkpoint.read_pin(model), Vocabulary.load(vocabulary).words
    vectors = distilled(checkpoint, words, cache) if encoding == "DISTILLED" else sentence_embeddings(checkpoint, words)
    WordVectors.plain(words, vectors).save(output, [vocabulary], asdict(checkpoint))
