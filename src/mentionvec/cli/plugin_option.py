"""The option `--plugin`, which every command takes."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from mentionvec.core import plugin_files

PluginFiles = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE.py", help="A file that adds your own strategies, classifiers and so on. Can be repeated."
    ),
]


def add_to_commands(app: typer.Typer) -> None:
    for command in app.registered_commands:
        assert command.callback
        command.callback = _with_option(command.callback)


def _with_option(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def loading_first(*, plugin: list[Path] | None, **arguments: Any) -> None:
        plugin_files.load_all(plugin or ())
        command(**arguments)

    option = inspect.Parameter("plugin", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=PluginFiles)
    parameters = [*inspect.signature(command).parameters.values(), option]
    loading_first.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    loading_first.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return loading_first
