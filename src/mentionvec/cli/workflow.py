"""The command `run`."""

import os
import sys
from pathlib import Path

import typer

from mentionvec.core import bundled

app = typer.Typer()
_SET_CORES = ("-c", "--cores", "-j", "--jobs", "--profile", "--workflow-profile", "--executor", "-e")
_BUNDLED = {
    "--configfile": "config/{}.yaml",
    "--configfiles": "config/{}.yaml",
    "--profile": "workflow/profiles/{}",
    "--workflow-profile": "workflow/profiles/{}",
}


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(context: typer.Context) -> None:
    """Run the workflow in this folder; without arguments, the demo.

    Arguments go to Snakemake, as in `mentionvec run li2021_table3 --cores 4 --configfile my.yaml`. The bundled
    configurations and profiles go by their names: `--configfile paper --profile gpu`.
    """
    arguments = []
    option = ""
    for argument in context.args:
        name, joined, value = argument.partition("=") if argument.startswith("-") else ("", "", argument)
        option = name or option
        if value and option in _BUNDLED and not Path(value).exists():
            path = bundled.ROOT / _BUNDLED[option].format(Path(value).stem)
            value = str(path) if path.exists() and Path(value).stem == value else value
        arguments.append(name + joined + value)
    cores = [] if any(argument.startswith(_SET_CORES) for argument in arguments) else ["--cores", "all"]
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(bundled.ROOT / "Snakefile"), *cores, *arguments]
    os.execv(sys.executable, command)
