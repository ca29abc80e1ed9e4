"""Fetching the manifest's files. GitHub refuses a burst of requests, so many files of one repository come as one."""

import hashlib
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from mentionvec.core.errors import InputError
from mentionvec.io.downloads import download
from mentionvec.io.files import replacing
from mentionvec.io.locations import Download

_RAW_FILE = re.compile(
    r"(?P<prefix>https://raw\.githubusercontent\.com/(?P<repository>[^/]+/[^/]+)/(?P<commit>\w+)/).+"
)
_ARCHIVE_URL = "https://github.com/{repository}/archive/{commit}.zip"
_MOST_SINGLE_FILES = 10  # a repository may hold far more than is wanted of it


def fetch_listed(name: str, manifest: Mapping[str, Download], folder: Path) -> None:
    """Put the manifest's file of this name in the folder of downloads, which keeps any archive for the next."""
    url = manifest[name].url
    raw = _RAW_FILE.fullmatch(url)
    if not raw or sum(entry.url.startswith(raw["prefix"]) for entry in manifest.values()) <= _MOST_SINGLE_FILES:
        download(url, folder / name, manifest[name].sha256)
        return
    archive_url = _ARCHIVE_URL.format(**raw.groupdict())
    archive = folder / "repositories" / f"{raw['commit']}.zip"
    if not archive.exists():
        download(archive_url, archive, None)  # GitHub's archives have no lasting hash, but their files do
    try:
        content = _member(archive, unquote(url.removeprefix(raw["prefix"])), manifest[name].sha256)
    except (BadZipFile, KeyError, ValueError, zlib.error) as error:
        archive.unlink(missing_ok=True)
        raise InputError(f"{archive_url}: it doesn't hold {name} ({error}); run again to fetch it anew") from error
    with replacing(folder / name) as temporary:
        temporary.write_bytes(content)


def _member(archive: Path, path: str, expected: str) -> bytes:
    with ZipFile(archive) as zipped:
        root = zipped.namelist()[0].partition("/")[0]
        content = zipped.read(f"{root}/{path}")
    actual = hashlib.sha256(content).hexdigest()
    if actual != expected:
        raise ValueError(f"its hash is {actual}, not the expected {expected}")
    return content
