"""The commands `run` and `plan`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from mentionvec.cli.plugin_option import PluginFiles
from mentionvec.core import bundled
from mentionvec.suite.workflow import views

app = typer.Typer()
_SET_CORES = ("-c", "--cores", "-j", "--jobs", "--profile", "--workflow-profile", "--executor", "-e")
_BUNDLED = {
    "--configfile": "config/{}.yaml",
    "--configfiles": "config/{}.yaml",
    "--profile": "workflow/profiles/{}",
    "--workflow-profile": "workflow/profiles/{}",
}
_PASSING_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
_ASK_FOR_THE_LOG = ("-n", "--dry", "-p", "--printshellcmds", "--verbose", "-q", "--quiet", "--debug", "--logger")


@app.command(context_settings=_PASSING_ON)
def run(context: typer.Context, plugin: PluginFiles = None) -> None:
    """Run the workflow in this folder; without arguments, the demo.

    Arguments go to Snakemake, as in `mentionvec run li2021_table3 --cores 4 --configfile my.yaml`. The bundled
    configurations and profiles go by their names: `--configfile paper --profile gpu`.
    """
    if not any(argument.startswith(_ASK_FOR_THE_LOG) for argument in context.args):
        os.environ[views.VIEW] = views.PROGRESS
    _become_snakemake(context.args, plugin)


@app.command(context_settings=_PASSING_ON)
def plan(
    context: typer.Context,
    configfile: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A config, or a bundled one's name, such as paper.")
    ] = None,
    plugin: PluginFiles = None,
) -> None:
    """Show what `run` would do, and the time, memory and disk that it would take.

    Other arguments go to Snakemake, as in `mentionvec plan --configfile paper li2021_table3 --cores 32`.
    """
    os.environ[views.VIEW] = views.PLAN
    configs = ["--configfile", *configfile] if configfile else []
    _become_snakemake([*context.args, *configs, "--dry-run", "--quiet", "rules", "progress"], plugin)


def _become_snakemake(given: list[str], plugins: list[Path] | None) -> None:
    arguments = []
    option = ""
    for argument in given:
        name, joined, value = argument.partition("=") if argument.startswith("-") else ("", "", argument)
        option = name or option
        if value and option in _BUNDLED and not Path(value).exists():
            path = bundled.ROOT / _BUNDLED[option].format(Path(value).stem)
            value = str(path) if path.exists() and Path(value).stem == value else value
        arguments.append(name + joined + value)
    if plugins:
        arguments = _with_setting(arguments, f"plugins={json.dumps([str(path.resolve()) for path in plugins])}")
    cores = [] if any(argument.startswith(_SET_CORES) for argument in arguments) else ["--cores", "all"]
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(bundled.ROOT / "Snakefile"), *cores, *arguments]
    os.execv(sys.executable, command)


def _with_setting(arguments: list[str], setting: str) -> list[str]:
    """Snakemake reads only the last `--config`, so the setting joins the user's own."""
    for place, argument in reversed(list(enumerate(arguments))):
        option, _, value = argument.partition("=")
        if option in ("--config", "-C") and value:
            return [*arguments[:place], *arguments[place + 1 :], option, setting, value]
        if option in ("--config", "-C"):
            return [*arguments[: place + 1], setting, *arguments[place + 1 :]]
    return [f"--config={setting}", *arguments]  # joined, so that it takes no target for a further setting
