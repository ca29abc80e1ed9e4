"""What the Snakefile needs to know to plan jobs. It imports this, so nothing heavy belongs here."""

import hashlib
import json
import re
import shlex
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mentionvec.errors import InputError
from mentionvec.sources import SUPPLIED, Locator

_PACKAGE = Path(__file__).parent
_GENERICS = (
    "Get GenericsKB from https://allenai.org/data/genericskb and put it there, or leave GENERIC out of "
    "wang2022.strategies"
)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Snakemake would add a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"mentionvec: {error}")


class WorkflowLocator(Locator):
    def locate(self, name: str) -> str:
        with one_line_errors():
            return super().locate(name)


def code_hash(*parts: str) -> str:
    """Of the package's named modules and folders. In a rule's params, it reruns the rule when they change."""
    paths = (_PACKAGE / part for part in parts)
    files = sorted(file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path]))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def settings(*slices: Mapping[str, Any], **values: Any) -> str:
    """A rule's slice of the config, as stable JSON."""
    text = json.dumps({key: value for part in (*slices, values) for key, value in part.items()}, sort_keys=True)
    # Snakemake would take braces in a user's text for a wildcard.
    return _JSON_STRING.sub(lambda string: string[0].replace("{", r"\u007b"), text)


def reported_config(config: Mapping[str, Any]) -> dict[str, Any]:
    """Without what changes no result, so that the report neither reruns for it nor shows the user's folders."""
    return {
        key: reported_config(value) if key in ("encoder", "filter") else value
        for key, value in config.items()
        if key not in ("data_dir", "results_dir", "device", "batch_tokens", "memory_mb")
    }


def shown_names(files: Iterable[str], locator: Locator) -> dict[str, str]:
    """The files by their names within the data folders; others, by their last two components."""
    roots = (locator.downloads, locator.data_dir, locator.resources)

    def shown(path: Path) -> str:
        inside = (path.relative_to(root) for root in roots if path.is_relative_to(root))
        return str(next(inside, Path(path.parent.name, path.name)))

    return {shown(Path(file)): file for file in files}


def slug(name: str) -> str:
    """A model's name or folder, or a URL, as one component of a path."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "--", name).strip("-.")[-120:] or "here"


def shell_prefix(*, conda: bool) -> str:
    """Makes `python -m mentionvec` in a rule mean this code, even if Snakemake's environment isn't activated."""
    prefix = f"set -euo pipefail; export PYTHONPATH={shlex.quote(str(_PACKAGE.parent))}; "
    if not conda:
        prefix += f'export PATH={shlex.quote(str(Path(sys.executable).parent))}:"$PATH"; '
    return prefix


def source_inputs(key: str, source: Mapping[str, Any], locator: Locator) -> list[str]:
    """The files of the corpus or the definitions, or else the listing of the dump that will be downloaded."""
    if source["url"] and not (source["files"] and any(map(locator.find, source["files"]))):
        return [str(locator.downloads / "dumps" / slug(source["url"]) / "SHA256SUMS")]
    if not source["files"]:
        raise InputError(f"the config names no {key}: set {key}.files or {key}.url")
    return [locator.locate(name) for name in source["files"]]


def generics_inputs(generics: Mapping[str, Any], locator: Locator) -> list[str]:
    """GenericsKB has no address to download from. A file that is not here yet is planned under `data_dir`."""
    if not generics["files"]:
        raise InputError("the config names no generics: set generics.files, or leave out the strategy GENERIC")
    return [str(locator.find(name) or locator.data_dir / name) for name in generics["files"]]


def absent_files(generics: Mapping[str, Any], names: Collection[str], locator: Locator) -> dict[str, str]:
    """Where the user has yet to put each input that can't be downloaded, and how to get it."""
    advice = {name: text for name, text in SUPPLIED.items() if name in names} | dict.fromkeys(
        generics["files"], _GENERICS
    )
    return {str(locator.data_dir / name): text for name, text in advice.items() if not locator.find(name)}


def files_within(*paths: str) -> list[str]:
    """A folder's own date doesn't change when a file in it does, so rules depend on its files too."""
    return sorted(str(file) for path in paths for file in Path(path).rglob("[!.]*") if file.is_file())
