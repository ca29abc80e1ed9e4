"""The options of every command that makes vectors."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mentionvec.cli import options
from mentionvec.core.errors import InputError
from mentionvec.core.parallel import available_cores
from mentionvec.encoding.settings import DEFAULT_MODEL, PRECISIONS
from mentionvec.io.locating import default_cache

if TYPE_CHECKING:
    from mentionvec.embedding.sources import Sources
    from mentionvec.recipes.recipe import View


@dataclass(frozen=True)
class Embedder:
    definitions: options.Definitions = None
    dictionary: Annotated[bool, typer.Option(help="Use Wiktionary and WordNet, which are downloaded once.")] = True
    data_dir: options.DataDir = None
    model: options.Model = None
    recipe: Annotated[
        Path | None,
        typer.Option(help="fast, multilingual or best-1; a recipe in YAML; or a saved one.", show_default="the best"),
    ] = None
    keep_case: Annotated[bool, typer.Option("--keep-case", help="Capitals mark names, even on every word.")] = False
    column: options.Column = None
    precision: Annotated[str | None, typer.Option(help=f"{', '.join(PRECISIONS)}.", show_default="fp32")] = None
    device: options.Device = "auto"
    threads: options.Threads = None
    cache: options.Cache = None

    @property
    def inputs(self) -> list[Path]:
        return [*(self.definitions or ()), *([self.recipe] if self.recipe and self.recipe.exists() else [])]

    @property
    def columns(self) -> dict[str, str]:
        return options.columns(self.column)

    @property
    def only_reads(self) -> bool:
        """Whether no option says how to embed."""
        return self == Embedder(column=self.column, threads=self.threads)

    def sources(self, corpus: Iterable[Path] | None = None) -> "Sources":
        from mentionvec.embedding.sources import Sources

        if self.data_dir and not self.data_dir.expanduser().is_dir():
            raise InputError(f"{self.data_dir}: no such folder")
        files, threads = (list(corpus or ()), self.definitions or ()), self.threads or available_cores()
        return Sources(*files, threads=threads, dictionary=self.dictionary, data_dir=self.data_dir)

    def arguments(self, view: "View | None" = None, dimension: int | None = None) -> dict[str, Any]:
        """The keywords of `embed`."""
        import torch

        from mentionvec.embedding.setup import read_method
        from mentionvec.encoding.encoders import Encoders
        from mentionvec.recipes.space import Space

        method, cache = read_method(view or self.recipe), self.cache or default_cache()
        if dimension and isinstance(method, Space):
            raise InputError(f"{self.recipe}: a saved recipe keeps its dimension")
        method = method if isinstance(method, Space) else replace(method, dimension=dimension or method.dimension)
        main = dict(method.encoder or {}) if isinstance(method, Space) else {}
        main |= {"model": self.model or DEFAULT_MODEL, "revision": None} if self.model or not main else {}
        main |= {"precision": self.precision.lower()} if self.precision else {}
        torch.set_num_threads(self.threads or available_cores())
        encoders = Encoders(main, {"device": self.device, "cache": cache, "progress": True})
        return {"recipe": method, "encoder": encoders, "cache": cache, "keep_case": self.keep_case}


def with_embedder(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command all the fields of `Embedder` as options, in the place of its parameter `embedder`."""
    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "embedder"]
    shared = {name: p.replace(kind=p.KEYWORD_ONLY) for name, p in inspect.signature(Embedder).parameters.items()}

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        command(embedder=Embedder(**{name: arguments.pop(name) for name in shared}), **arguments)

    with_options.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared.values())}
    return with_options
