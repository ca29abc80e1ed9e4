"""Where the workflow's inputs are."""

import csv
import os
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.archives import ARCHIVES
from mentionvec.io.files import find_variant, nearest_existing

_OWNER_ONLY = 0o700
_TEXT_PARTS = ("corpora", "selections", "dictionaries", "runs")
DUMP_LISTING = "SHA256SUMS"  # a dump has this file once it is complete, and so has its download


@dataclass(frozen=True)
class Download:
    url: str  # empty if the user must supply the file
    sha256: str


def default_cache() -> Path:
    """The folder in which the commands cache. The workflow has its own, under `results_dir`."""
    root = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("MENTIONVEC_CACHE") or Path(root, "mentionvec")).expanduser()


def writable_cache(given: str | Path | None) -> Path:
    """The given cache, or else the default one, made ready. Only its owner can read the parts with users' text."""
    cache = Path(given or default_cache()).expanduser().resolve()
    nearest = nearest_existing(cache)
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{cache}: the cache is not a folder that can be written to; name another with --cache")
    cache.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
    for part in _TEXT_PARTS:
        (cache / part).mkdir(_OWNER_ONLY, exist_ok=True)
        with suppress(OSError):  # the file system has no modes
            (cache / part).chmod(_OWNER_ONLY)
    return cache


def default_data_dir() -> Path:
    """The folder in which the commands look for dictionaries and datasets, before they download any."""
    return Path(os.environ.get("MENTIONVEC_DATA") or "data").expanduser()


def read_manifest(path: Path) -> dict[str, Download]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["path"]: Download(row["url"] or "", row["sha256"]) for row in csv.DictReader(file, delimiter="\t")}


@dataclass(frozen=True)
class Locator:
    data_dir: Path
    resources: Path
    downloads: Path
    manifest: dict[str, Download]

    def find(self, name: str) -> Path | None:
        """A file or folder that is already here.

        `package:NAME/PATH` is inside an installed package, and `resources:PATH` is one of the project's. Any other
        name is looked for under `data_dir`, and then in the working directory.
        """
        scheme, _, rest = name.partition(":")
        if scheme == "resources":
            return find_variant(self.resources / rest)
        if scheme == "package":
            package, _, inside = rest.partition("/")
            spec = find_spec(package)
            return find_variant(Path(spec.origin).parent / inside) if spec and spec.origin else None
        path = Path(name).expanduser()
        return find_variant(self.data_dir / path) or find_variant(path)

    def locate(self, name: str) -> str:
        """Where a source is, or where it will be once it is downloaded."""
        path = self.find(name)
        if path:
            return str(path)
        if name in ARCHIVES or (name in self.manifest and self.manifest[name].url):
            return str(self.downloads / name)
        raise InputError(
            f"{name}: not found under data_dir ({self.data_dir}) or the working directory, and there is no address to "
            "download it from. Pass --config data_dir=DIR, or see docs/data.md"
        )
