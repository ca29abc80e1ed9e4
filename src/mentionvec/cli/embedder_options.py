"""The options of every command that makes vectors."""

import inspect
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

import typer

from mentionvec.cli import options
from mentionvec.core.errors import InputError
from mentionvec.core.parallel import available_cores
from mentionvec.io.locations import default_cache
from mentionvec.pipeline.encoding.settings import AUTO, PRECISIONS

if TYPE_CHECKING:
    from mentionvec.embedding.sources import Sources
    from mentionvec.embedding.views import View

_PRECISION_HELP = (
    f"{', '.join(PRECISIONS)}; or auto: a saved recipe's own, or else int8 on an x86 CPU, 16 bits on a GPU, or fp32."
)


@dataclass(frozen=True)
class EmbedderOptions:
    corpus: Annotated[list[Path] | None, typer.Option(help=f"{options.CORPUS_HELP} Can be repeated.")] = None
    language: options.Language = None
    definitions: options.Definitions = None
    dictionary: Annotated[bool, typer.Option(help="Use Wiktionary and WordNet, which are downloaded once.")] = True
    data_dir: options.DataDir = None
    model: options.Model = None
    prefix: Annotated[
        str | None, typer.Option(help="What stands before each text for a sentence encoder.", show_default="its own")
    ] = None
    layer: Annotated[
        int | None, typer.Option(help="The model's hidden state to read: 0 is its input.", show_default="the last")
    ] = None
    recipe: Annotated[
        Path | None,
        typer.Option(
            help="fast, multilingual, best-1 or best-2; a recipe in YAML; or a saved one.", show_default="the best"
        ),
    ] = None
    keep_case: Annotated[bool, typer.Option("--keep-case", help="Capitals mark names, even on most words.")] = False
    column: options.Column = None
    precision: Annotated[str, typer.Option(help=_PRECISION_HELP)] = AUTO
    device: options.Device = "auto"
    threads: options.Threads = None
    cache: options.Cache = None

    @property
    def inputs(self) -> list[Path]:
        recipes = [self.recipe] if self.recipe and self.recipe.exists() else []
        return [*(self.corpus or ()), *(self.definitions or ()), *recipes]

    @property
    def columns(self) -> dict[str, str]:
        """Those of the word list and the examples."""
        return {role: name for role, name in options.columns(self.column).items() if role != "text"}

    def with_corpus(self, paths: Iterable[Path] | None) -> Self:
        """With those that a command takes as its arguments."""
        return replace(self, corpus=[*(paths or ()), *(self.corpus or ())])

    def sources(self) -> "Sources":
        from mentionvec.embedding.sources import Sources

        if self.data_dir and not self.data_dir.expanduser().is_dir():
            raise InputError(f"{self.data_dir}: no such folder")
        return Sources(
            corpus=self.corpus or [],
            language=self.language,
            text_column=options.columns(self.column).get("text"),
            definitions=self.definitions or (),
            threads=self.threads or available_cores(),
            dictionary=self.dictionary,
            data_dir=self.data_dir,
        )

    def model_arguments(self) -> dict[str, Any]:
        """Those keywords of `embed` that say which model runs, and how."""
        from mentionvec.pipeline.encoding.encoders import Encoders

        cache = self.cache or default_cache()
        main = {"model": self.model} if self.model else {}
        if self.prefix is not None:
            if not self.model:
                raise InputError("--prefix is for the sentence encoder that --model names")
            main["prefix"] = self.prefix
        encoders = Encoders(main, {"device": self.device, "cache": cache, "progress": True})
        return {"encoder": encoders, "precision": self.precision.lower(), "cache": cache}

    def arguments(self, view: "View | None" = None, dimension: int | None = None) -> dict[str, Any]:
        """The keywords of `embed`, apart from the sources."""
        from mentionvec.embedding.space import Space, read_recipe

        given = view or self.recipe
        recipe = read_recipe(given) if given else None
        if dimension and not given:
            recipe = read_recipe(None, self.sources().with_language().language)
        if dimension and recipe:
            if isinstance(recipe, Space):
                raise InputError(f"{self.recipe}: a saved recipe keeps its dimension")
            recipe = replace(recipe, dimension=dimension)
        return self.model_arguments() | {"recipe": recipe, "layer": self.layer, "keep_case": self.keep_case}


def with_embedder_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the fields of `EmbedderOptions` as options, in the place of its parameter `embedder`."""
    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "embedder"]
    shared = {name: p.replace(kind=p.KEYWORD_ONLY) for name, p in inspect.signature(EmbedderOptions).parameters.items()}

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        chosen = EmbedderOptions(**{name: arguments.pop(name) for name in shared})
        if chosen.threads:
            os.environ["OMP_NUM_THREADS"] = str(chosen.threads)  # which torch and the kernels read as they load
        command(embedder=chosen, **arguments)

    with_options.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared.values())}
    return with_options
