"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import io
import logging
import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from mentionvec.cli import (
    caching,
    completion,
    embedding,
    evaluation,
    ontology_stages,
    plugin_option,
    recipe_stages,
    report_stages,
    selection_stages,
    sentences,
    stages,
    tools,
    workflow,
)
from mentionvec.core.errors import InputError
from mentionvec.core.memory import collect_seldom, keep_freed_memory
from mentionvec.core.version import __version__

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for commands in (embedding, tools, evaluation, completion, sentences, caching, stages, selection_stages, recipe_stages):
    plugin_option.add_to_commands(commands.app)
for commands in (embedding, tools, evaluation, completion, sentences, workflow, caching):
    app.add_typer(commands.app)
for commands in (selection_stages, ontology_stages, recipe_stages, report_stages):
    stages.app.add_typer(commands.app)
app.add_typer(stages.app, name="stage", hidden=True)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mentionvec {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Static word vectors that know what things are."""


@cache
def command() -> Any:
    return typer.main.get_command(app)


def main() -> None:
    keep_freed_memory()
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack some of a word's letters
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mentionvec").setLevel(logging.DEBUG if os.environ.get("MENTIONVEC_DEBUG") else logging.INFO)
    arguments = list(map(_with_home, sys.argv[1:]))
    try:
        sys.exit(command()(arguments or ["--help"], prog_name="mentionvec", standalone_mode=False))
    except InputError as error:
        _fail(str(error))
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except OSError as error:
        if error.errno is None:
            raise
        _fail(f"{error.filename or 'error'}: {os.strerror(error.errno)}")


def _with_home(argument: str) -> str:
    """Expand a ~ that the shell left as it is: within quotes, or after `--option=`."""
    return re.sub(r"^((?:--[\w-]+=)?)~(?=/)", lambda option: f"{option[1]}{Path.home()}", argument)


def _fail(message: str, status: int = 1) -> NoReturn:
    print("mentionvec:", *message.splitlines(), file=sys.stderr)
    sys.exit(status)
