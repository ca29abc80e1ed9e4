"""The files that the workflow reads: where they are, and whether they changed."""

import filecmp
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

_HASHES = Path(".snakemake/mentionvec-hashes")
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
            return super().locate(name)

    def stamp(self, *paths: str) -> str:
        """A hash of the files, since Snakemake overlooks one that was replaced by an older one. Downloads need none."""
        return _stamp(tuple(path for path in paths if not Path(path).is_relative_to(self.downloads)))


@cache
def _stamp(paths: tuple[str, ...]) -> str:
    return digest(*map(_content_hash, existing_files(paths)))[:12]


def _content_hash(file: Path) -> str:
    """A large file is read again only when its status time has moved, which no change of content can avoid."""
    if file.stat().st_size < _QUICK_BYTES:
        return sha256(file)
    note = _HASHES / f"{digest(stamps([file]))}.json"
    if not note.exists():
        save_json(note, {"sha256": sha256(file)})
    return str(load_json(note)["sha256"])


def shown_names(files: Iterable[str], locator: Locator) -> dict[str, str]:
    """The files by their names within the data folders; others, by their last two components."""
    roots = (locator.downloads, locator.data_dir, locator.resources)

    def shown(path: Path) -> str:
        inside = (path.relative_to(root) for root in roots if path.is_relative_to(root))
        return str(next(inside, Path(path.parent.name, path.name)))

    return {shown(Path(file)): file for file in files}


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
    """The files inside any folders among the paths. A folder's own date doesn't change when one of them does."""
    return sorted(str(file) for path in paths for file in Path(path).rglob("[!.]*") if file.is_file())
