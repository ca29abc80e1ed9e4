"""What the Snakefile needs to know to plan jobs. It imports this, so nothing heavy belongs here."""

import hashlib
import json
import re
import shlex
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from mentionvec.errors import InputError
from mentionvec.sources import SUPPLIED, Locator

_PACKAGE = Path(__file__).parent
DUMP_LISTING = "SHA256SUMS"  # by which the workflow knows a downloaded dump
_WHOLE_BYTES = 64_000_000
_END_BYTES = 4096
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

    def stamp(self, *paths: str) -> str:
        """Snakemake overlooks a file that was replaced by an older one. Downloads are pinned by their hashes."""
        return _stamp(tuple(path for path in paths if not Path(path).is_relative_to(self.downloads)))


@cache
def _stamp(paths: tuple[str, ...]) -> str:
    """Of the files' content, in order; if there is much of it, of their sizes and both ends."""
    files = [Path(file) for path in paths for file in files_within(path) or [path] if Path(file).is_file()]
    sizes, digest = [file.stat().st_size for file in files], hashlib.sha256()
    part = _END_BYTES if sum(sizes) > _WHOLE_BYTES else _WHOLE_BYTES
    for file, size in zip(files, sizes, strict=True):
        with file.open("rb") as data:
            digest.update(b"%d %b" % (size, data.read(min(part, size))))
            data.seek(max(size - part, data.tell()))
            digest.update(data.read())
    return digest.hexdigest()[:12]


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
    prefix = f"set -euo pipefail; export PYTHONPATH={shlex.quote(str(_alone() if conda else _PACKAGE.parent))}; "
    if not conda:
        prefix += f'export PATH={shlex.quote(str(Path(sys.executable).parent))}:"$PATH"; '
    return prefix.replace("{", "{{").replace("}", "}}")


def _alone() -> Path:
    """A folder with only this package. Its neighbours in site-packages would hide a conda environment's own."""
    folder = Path(".snakemake", f"mentionvec-{hashlib.sha256(bytes(_PACKAGE)).hexdigest()[:12]}").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (folder / _PACKAGE.name).symlink_to(_PACKAGE)
    return folder


def source_inputs(key: str, source: Mapping[str, Any], locator: Locator) -> list[str]:
    """The files of the corpus or the definitions, or else the listing of the dump that will be downloaded."""
    if source["url"] and not (source["files"] and any(map(locator.find, source["files"]))):
        return [str(locator.downloads / "dumps" / slug(source["url"]) / DUMP_LISTING)]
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
