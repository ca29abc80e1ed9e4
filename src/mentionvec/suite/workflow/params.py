"""What a rule hands to its job: its settings, the hash of its code, and the start of its shell command."""

import hashlib
import json
import os
import re
import shlex
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mentionvec.core.bundled import PACKAGE
from mentionvec.core.code_hashes import defines
from mentionvec.core.registry import Plugin
from mentionvec.io.code_memo import remembered_code_hash
from mentionvec.suite.workflow import job_client

_STAGES = ("cli.stages", "cli.selection_stages", "cli.ontology_stages", "cli.recipe_stages", "cli.report_stages")
_MEMOS = Path(".snakemake/mentionvec-code")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def stage_hash(command: str, without: Collection[str] = ()) -> str:
    """The hash of the code behind `mentionvec stage COMMAND`. In a rule's params, it reruns the rule on a change."""
    function = command.replace("-", "_")
    (module,) = (name for name in _STAGES if defines(name, function))
    return remembered_code_hash(module, function, _MEMOS, tuple(without))


def settings(*slices: Mapping[str, Any], **values: Any) -> str:
    """A rule's slice of the config, as stable JSON."""
    text = json.dumps({key: value for part in (*slices, values) for key, value in part.items()}, sort_keys=True)
    # Snakemake would take braces in a user's text for a wildcard.
    return _JSON_STRING.sub(lambda string: string[0].replace("{", r"\u007b"), text)


def repeated_option(option: str, values: Iterable[object]) -> str:
    """For the shell: the option with each value, or nothing."""
    return shlex.join(f"{option}={value}" for value in values)


def plugin_options(plugins: Iterable[Plugin]) -> str:
    """For the shell. The paths are relative, so that moving a project reruns nothing."""
    return repeated_option("--plugin", sorted({os.path.relpath(plugin.file) for plugin in plugins if plugin.file}))


def with_plugins(code: str, plugins: Iterable[Plugin]) -> str:
    """A stage's hash, and those of the plug-ins that it calls."""
    return " ".join([code, *(plugin.fingerprint for plugin in plugins)])


def shell_prefix(*, conda: bool) -> str:
    """Makes `python -m mentionvec stage` in a rule mean this code, even if Snakemake's environment isn't activated.

    A function stands in for `python`. It gives the job to a server if there is one, and takes any number of arguments.
    """
    prefix = f"set -euo pipefail; export PYTHONPATH={shlex.quote(str(_alone() if conda else PACKAGE.parent))}; "
    if not conda:
        prefix += f'export PATH={shlex.quote(str(Path(sys.executable).parent))}:"$PATH"; '
    client = shlex.quote(job_client.__file__)
    prefix += f"""python() {{ printf '%s\\0' "${{@:3}}" | command python -I -S {client} "$4"; }}; """
    return prefix.replace("{", "{{").replace("}", "}}")


def _alone() -> Path:
    """A folder with only this package. Its neighbours in site-packages would hide a conda environment's own."""
    folder = Path(".snakemake", f"mentionvec-{hashlib.sha256(bytes(PACKAGE)).hexdigest()[:12]}").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (folder / PACKAGE.name).symlink_to(PACKAGE)
    return folder
