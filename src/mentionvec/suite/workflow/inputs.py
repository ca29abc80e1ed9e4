"""The files that the workflow reads: where they are, and whether they changed."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.files import digest, replacing, sha256, stamps
from mentionvec.io.json_files import load_json, save_json
from mentionvec.io.locations import DUMP_LISTING, Locator
from mentionvec.suite.config.inputs import Definitions, Generics
from mentionvec.suite.tables.experiment import slug
from mentionvec.suite.workflow.checks import one_line_errors

_HASHES = Path(".snakemake/mentionvec-stamps")
_LINKS = Path(".snakemake/mentionvec-links")
_SPECIAL = re.compile(r"[{}$`\"\\]")
_MOST_SHOWN = 100  # files of a folder, in the record of a run
_QUICK_BYTES = 8_000_000


class WorkflowLocator(Locator):
    def find(self, name: str) -> Path | None:
        """A package's file is copied out, since its path changes with Python's version, which would rerun its jobs."""
        found = super().find(name)
        if not (found and name.startswith("package:") and found.is_file()):
            return found
        copy = self.downloads / "packages" / slug(name.partition(":")[2].rpartition("/")[0]) / found.name
        if not (copy.exists() and filecmp.cmp(found, copy, shallow=False)):
            with replacing(copy) as temporary:
                shutil.copyfile(found, temporary)
        return copy

    def locate(self, name: str) -> str:
        with one_line_errors():
            return plain_path(super().locate(name))

    def stamp(self, *paths: str) -> str:
        """A hash of the files, since Snakemake overlooks one that was replaced by an older one. Downloads need none."""
        return _stamp(tuple(path for path in paths if not Path(path).is_relative_to(self.downloads)))


def plain_path(path: str) -> str:
    """The path, or a link in its place where Snakemake would take its braces for a wildcard, or leave it to a shell."""
    parts = Path(path).parts
    count = max((number for number, part in enumerate(parts, 1) if _SPECIAL.search(part)), default=0)
    if not count:
        return path
    target = Path(*parts[:count])
    link = _LINKS / digest(str(target))[:12] / _SPECIAL.sub("_", target.name)
    if link.resolve() != target.resolve():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(target if target.is_absolute() else os.path.relpath(target, link.parent.resolve()))
    return str(link.joinpath(*parts[count:]))


@cache
def _stamp(paths: tuple[str, ...]) -> str:
    """Much data is read again only when a file's status time has moved, which no change of content can avoid."""
    files = existing_files(paths)
    if sum(file.stat().st_size for file in files) < _QUICK_BYTES:
        return digest(*map(sha256, files))[:12]
    note = _HASHES / f"{digest(stamps(files))}.json"
    if not note.exists():
        save_json(note, {"stamp": digest(*map(sha256, files))[:12]})
    return str(load_json(note)["stamp"])


def shown_names(paths: Iterable[str], locator: Locator) -> dict[str, str]:
    """The files by their names within the data folders; others, by their last two components.

    A folder of many files stands for them.
    """
    roots = (locator.downloads, locator.data_dir, locator.resources)

    def shown(path: Path) -> str:
        if path.is_relative_to(_LINKS):
            path = path.resolve()
        inside = (path.relative_to(form) for root in roots for form in (root, root.resolve()) if form in path.parents)
        return str(next(inside, Path(path.parent.name, path.name)))

    listed = (files if 0 < len(files) <= _MOST_SHOWN else [path] for path in paths for files in [files_within(path)])
    return {shown(Path(file)): plain_path(file) for files in listed for file in files}


def source_inputs(key: str, source: Definitions, locator: Locator) -> list[str]:
    """The files of the corpus or the definitions, or else the listing of the dump that will be downloaded."""
    if source.url and not any(map(locator.find, source.files)):
        return [str(locator.downloads / "dumps" / slug(source.url) / DUMP_LISTING)]
    if not source.files:
        raise InputError(f"the config names no {key}: set {key}.files or {key}.url")
    return [locator.locate(name) for name in source.files]


def generics_inputs(generics: Generics, locator: Locator) -> list[str]:
    if not generics.files:
        raise InputError("the config names no generics: set generics.files, or leave out the strategy GENERIC")
    return [locator.locate(name) for name in generics.files]


def existing_files(paths: Iterable[str]) -> list[Path]:
    """Those that are files, and the files inside those that are folders."""
    return [Path(file) for path in paths for file in files_within(path) or [path] if Path(file).is_file()]


def files_within(*paths: str) -> list[str]:
    """The files inside any folders among the paths."""
    return sorted(str(file) for path in paths for file in Path(path).rglob("[!.]*") if file.is_file())
