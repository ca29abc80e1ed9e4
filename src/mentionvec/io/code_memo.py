"""Hashes of code, remembered in a cache. Working one out takes a tenth of a second, which a short run notices."""

from functools import cache
from pathlib import Path

from mentionvec.core.bundled import PACKAGE
from mentionvec.core.code_hashes import code_hash
from mentionvec.io.files import digest

_SUFFIXES = (".py", ".txt", ".yaml", ".html", ".c", ".h")


@cache
def remembered_code_hash(module: str, name: str, cache_root: Path, without: tuple[str, ...] = ()) -> str:
    """It is kept as the ending of an empty file's name, until any file of the package changes."""
    stem = cache_root / "hashes" / digest(module, name, without, _package_stamp())
    for memo in stem.parent.glob(f"{stem.name}.*"):
        return memo.suffix.removeprefix(".")
    code = code_hash(module, name, without)
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(f".{code}").touch()
    return code


@cache
def _package_stamp() -> str:
    files = sorted(path for path in PACKAGE.rglob("*") if path.suffix in _SUFFIXES)
    return digest([(str(file), file.stat().st_ctime_ns) for file in files])
