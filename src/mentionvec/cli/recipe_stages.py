"""The commands of the rules for prompts and recipes."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from mentionvec.cli.stages import File, Number, OptionalFiles, Pin, Settings, Text, dumps_by_folder

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoders import Encoders

log = logging.getLogger(__name__)
app = typer.Typer()


@app.command()
def select_prompts(covered: File, definitions: File, prompts: File, sentences: Number, output: File) -> None:
    from mentionvec.pipeline.selection import selections
    from mentionvec.pipeline.selection.templates import read_templates

    templates = list(read_templates(prompts).values())[:sentences]
    words, _ = selections.read_words(covered)
    selections.select_prompts(words, templates, selections.read_contexts(definitions), output)


@app.command()
def embed_words(
    *,
    selections: OptionalFiles = None,
    words: File,
    model: File,
    recipes: Settings,
    inputs: Settings,
    settings: Settings,
    cache: File,
    device: Text,
    batch_tokens: Number,
    output: File,
    weigh_tokens: bool = False,
    pin: Pin = None,
) -> None:
    """`words` is a vocabulary, or a selection whose covered words are wanted. A selection's folder is its strategy."""
    from mentionvec.embedding.embedder import Embedder
    from mentionvec.embedding.recipe import Recipe
    from mentionvec.embedding.result import as_variants
    from mentionvec.embedding.sources import SelectedSources, Sources
    from mentionvec.io import store

    with store.read(words, store.kind_of(words)) as reader:
        listed = reader.texts("words")
    sources = Sources(definitions=dumps_by_folder(inputs["dictionaries"]), dictionary=False)
    if selections:
        sources = SelectedSources(**vars(sources), selections={path.parent.name: path for path in selections})
    encoders = _encoders(model, inputs["models"], settings, cache, device, batch_tokens, pin)
    rows = {}
    origins = []
    for name, metadata in recipes["rows"]:
        embedder = Embedder(Recipe.of_metadata(metadata), sources, encoder=encoders, cache=cache, keep_case=True)
        rows[name] = embedder.fit_transform(listed)
        origins += embedder.origins
    vectors = as_variants(rows, weigh_tokens=weigh_tokens)
    vectors.save(output, [words, *(selections or ())], settings | recipes, origins)


@app.command()
def export_vectors(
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
    pin: Pin = None,
) -> None:
    from mentionvec.embedding.embedder import Embedder
    from mentionvec.embedding.recipe import Recipe
    from mentionvec.embedding.sources import Sources

    sources = Sources(
        corpus=dumps_by_folder(inputs["corpus"]),
        definitions=dumps_by_folder(inputs["dictionaries"]),
        generics=dumps_by_folder(inputs["generics"]),
        dictionary=False,
        **inputs["selection"],
    )
    encoders = _encoders(model, inputs["models"], settings, cache, device, batch_tokens, pin)
    vectors = Embedder(Recipe.of_metadata(recipe), sources, encoder=encoders, cache=cache).fit_transform(words)
    if vectors.missing:
        log.warning("no vector (%d): %s", len(vectors.missing), ", ".join(vectors.missing))
    vectors.save(output)


def _encoders(
    main: Path, models: list[str], settings: dict[str, Any], cache: Path, device: str, batch_tokens: int, pin: Pin
) -> "Encoders":
    from mentionvec.pipeline.encoding.checkpoint import Checkpoint
    from mentionvec.pipeline.encoding.encoders import Encoders
    from mentionvec.pipeline.encoding.precision_pin import placed

    placement = placed(settings["precision"], device, pin)
    arguments = settings | asdict(Checkpoint.read_pin(main)) | {"precision": placement.pop("precision")}
    others = [Checkpoint.read_pin(Path(model)) for model in models]
    options = placement | {"batch_tokens": batch_tokens or None, "cache": cache, "progress": True}
    return Encoders(arguments, options, {other.model: asdict(other) for other in others})


@app.command()
def peer_vectors(vocabulary: File, model: File, cache: File, output: File) -> None:
    from mentionvec.io.vectors.word_vectors import WordVectors
    from mentionvec.pipeline.baselines.peers import distilled
    from mentionvec.pipeline.encoding.checkpoint import Checkpoint
    from mentionvec.pipeline.selection.vocabulary import Vocabulary

    checkpoint = Checkpoint.read_pin(model)
    words = Vocabulary.load(vocabulary).words
    WordVectors.plain(words, distilled(checkpoint, words, cache)).save(output, [vocabulary], asdict(checkpoint))
