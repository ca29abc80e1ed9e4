"""What a cache holds, and what can go. This serves the commands' cache and the workflow's alike."""

import re
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from mentionvec.core.errors import InputError

_MODEL_FOLDER = re.compile(r".+-(model|masked|unmasked|pooled)-[0-9a-f]{16}(-layer\d+)?")
_DAY = 86_400


@dataclass(frozen=True)
class Part:
    name: str
    size: int  # in bytes
    days: float  # since something was last added


def parts_of(cache: Path) -> list[Part]:
    """The parts that mentionvec put in a cache. Nothing else is listed, so pruning the wrong folder costs nothing."""
    if not cache.is_dir():
        raise InputError(f"{cache}: no such folder")
    own = [path for path in cache.iterdir() if _MODEL_FOLDER.fullmatch(path.name)]
    for kind in ("corpora", "selections", "dictionaries", "distilled"):
        own += [path for path in (cache / kind).glob("*") if re.fullmatch(r"[0-9a-f]{32}(\.h5|\.sqlite)?", path.name)]
    parts = []
    for path in sorted(own):
        files = [file.stat() for file in (path, *path.rglob("*"))]
        days = (time.time() - max(file.st_mtime for file in files)) / _DAY
        parts.append(Part(path.relative_to(cache).as_posix(), sum(file.st_size for file in files), days))
    return parts


def remove(cache: Path, part: Part) -> None:
    """Delete a part, and first any receipts that tell the workflow that its vectors are there."""
    from mentionvec.io import store

    for receipt in (cache / "receipts").rglob("*.h5"):
        with store.read(receipt, "cache-receipt") as reader:
            is_its = part.name.startswith(reader.metadata["folder"])
        if is_its:
            receipt.unlink()
    path = cache / part.name
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()
