"""The files that the workflow reads: where they are, and whether they changed."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.experiments.experiment import slug
from mentionvec.io.locating import DUMP_LISTING, Locator
from mentionvec.workflow.config_check import one_line_errors

_WHOLE_BYTES = 64_000_000
_END_BYTES = 4096


class WorkflowLocator(Locator):
    def locate(self, name: str) -> str:
        with one_line_errors():
            return super().locate(name)

    def stamp(self, *paths: str) -> str:
        """A hash of the files, since Snakemake overlooks one that was replaced by an older one. Downloads need none."""
        return _stamp(tuple(path for path in paths if not Path(path).is_relative_to(self.downloads)))


@cache
def _stamp(paths: tuple[str, ...]) -> str:
    """A hash of the files' content, in order; if there is much of it, of their sizes and both ends."""
    files = [Path(file) for path in paths for file in files_within(path) or [path] if Path(file).is_file()]
    sizes = [file.stat().st_size for file in files]
    digest = hashlib.sha256()
    part = _END_BYTES if sum(sizes) > _WHOLE_BYTES else _WHOLE_BYTES
    for file, size in zip(files, sizes, strict=True):
        with file.open("rb") as data:
            digest.update(b"%d %b" % (size, data.read(min(part, size))))
            data.seek(max(size - part, data.tell()))
            digest.update(data.read())
    return digest.hexdigest()[:12]


def shown_names(files: Iterable[str], locator: Locator) -> dict[str, str]:
    """The files by their names within the data folders; others, by their last two components."""
    roots = (locator.downloads, locator.data_dir, locator.resources)

    def shown(path: Path) -> str:
        inside = (path.relative_to(root) for root in roots if path.is_relative_to(root))
        return str(next(inside, Path(path.parent.name, path.name)))

    return {shown(Path(file)): file for file in files}


def source_inputs(key: str, source: Mapping[str, Any], locator: Locator) -> list[str]:
    """The files of the corpus or the definitions, or else the listing of the dump that will be downloaded."""
    if source["url"] and not (source["files"] and any(map(locator.find, source["files"]))):
        return [str(locator.downloads / "dumps" / slug(source["url"]) / DUMP_LISTING)]
    if not source["files"]:
        raise InputError(f"the config names no {key}: set {key}.files or {key}.url")
    return [locator.locate(name) for name in source["files"]]


def generics_inputs(generics: Mapping[str, Any], locator: Locator) -> list[str]:
    if not generics["files"]:
        raise InputError("the config names no generics: set generics.files, or leave out the strategy GENERIC")
    return [locator.locate(name) for name in generics["files"]]


def files_within(*paths: str) -> list[str]:
    """The files inside any folders among the paths. A folder's own date doesn't change when one of them does."""
    return sorted(str(file) for path in paths for file in Path(path).rglob("[!.]*") if file.is_file())
