"""Fetching sources over one connection. A download resumes where it broke off, and is checked against its hash."""

import hashlib
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry

from mentionvec.core.errors import InputError
from mentionvec.core.progress import progress_bar
from mentionvec.core.version import __version__
from mentionvec.io.files import sha256, write_text

log = logging.getLogger(__name__)
_HEADERS = {
    "User-Agent": f"mentionvec/{__version__} (word vector research; one connection at a time)",
    "Accept-Encoding": "identity",  # or else a range would count compressed bytes
}
_RETRY = Retry(total=8, connect=2, backoff_factor=2, status_forcelist=(429, 500, 502, 503, 504))
_TIMEOUT_SECONDS, _PROBE_SECONDS = 120, 3
_BLOCK_BYTES = 1 << 16
_FRUITLESS_TRIES = 3
_ALGORITHMS = {64: "sha256", 40: "sha1"}  # by the length of a hash
_LISTED_FILE = re.compile(r"([0-9a-f]{64}|[0-9a-f]{40}) [ *](?:\./)?(\w[\w.+-]*)")
_SINGLE_DUMP = re.compile(r"(?P<stem>.+/\w+-(?:latest|\d{8}))(?P<content>-[\w.-]+\.bz2)")


def download(url: str, path: Path, expected: str | None) -> None:
    """Fetch a file whose SHA-256 or SHA-1 is any `expected`. Two runs may share the partial file: they write alike."""
    partial = path.with_name(f".{path.name}.{(expected or 'unchecked')[:12]}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    for _ in range(2):  # what an earlier run left, or the first transfer, may be damaged
        with _session(url) as session, os.fdopen(os.open(partial, os.O_RDWR | os.O_CREAT, 0o666), "r+b") as file:
            try:
                _fetch_rest(session, url, file, path.name)
            except requests.RequestException:
                if not file.seek(0, os.SEEK_END):
                    partial.unlink(missing_ok=True)
                raise
            actual = expected and _digest(file, expected)
            os.fsync(file.fileno())
        if actual == expected:
            with suppress(FileNotFoundError):  # another run was quicker
                partial.replace(path)
            if path.exists():
                return
        partial.unlink(missing_ok=True)
    raise InputError(f"{url}: its hash is {actual}, not the expected {expected}")


def is_reachable(url: str) -> bool:
    """Whether the server answers within seconds. A download would try for minutes."""
    try:
        requests.head(url, headers=_HEADERS, timeout=_PROBE_SECONDS)
    except requests.RequestException:
        return False
    return True


def download_dump(url: str, listing: Path) -> None:
    """Fetch a dump into the folder of `listing`, which appears once all its files are there.

    `url` is a folder with a SHA256SUMS file, or else a single file in Wikimedia's older layout.
    """
    if single := _SINGLE_DUMP.fullmatch(url):
        # The list names files by their dates, even in the folder `latest`.
        sums = f"{single['stem']}-sha1sums.txt"
        files = [(url, name, digest) for digest, name in _read_listing(sums) if name.endswith(single["content"])][:1]
        if not files:
            raise InputError(f"{sums}: it doesn't list {url}; the dump may not be complete yet")
    else:
        base = url.rstrip("/")
        files = [(f"{base}/{name}", name, digest) for digest, name in _read_listing(f"{base}/SHA256SUMS")]
    names = {name for _, name, _ in files}
    if others := sorted(path for path in listing.parent.glob("*.bz2") if path.name not in names):
        raise InputError(f"{others[0]}: this is from another dump than {url} has now; move it away")
    for address, name, expected in files:
        if _has_hash(listing.with_name(name), expected):
            log.info("%s is here already", name)
        else:
            download(address, listing.with_name(name), expected)
    sums256 = ((d if _ALGORITHMS[len(d)] == "sha256" else sha256(listing.with_name(n)), n) for _, n, d in files)
    write_text(listing, "".join(f"{digest}  {name}\n" for digest, name in sums256))


@contextmanager
def _session(url: str) -> Iterator[requests.Session]:
    try:
        with requests.Session() as session:
            session.headers.update(_HEADERS)
            for scheme in ("http://", "https://"):  # a redirect's target is retried too
                session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
            yield session
    except requests.RequestException as error:
        raise InputError(f"{url}: the download failed ({error}); you can put the file under data_dir") from error


def _fetch_rest(session: requests.Session, url: str, file: BufferedIOBase, label: str) -> None:
    fruitless = 0
    while True:
        start = file.seek(0, os.SEEK_END)
        headers = {"Range": f"bytes={start}-"} if start else {}
        with session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            if start and response.status_code == requests.codes.range_not_satisfiable:
                return
            response.raise_for_status()
            if response.status_code != requests.codes.partial_content:
                file.seek(0)
            try:
                with progress_bar(label, int(response.headers.get("Content-Length", 0)), "B") as bar:
                    for block in response.iter_content(_BLOCK_BYTES):
                        bar.update(file.write(block))
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                fruitless = 0 if file.tell() > start else fruitless + 1
                if fruitless == _FRUITLESS_TRIES:
                    raise
                log.warning("%s broke off after %d bytes; going on from there", url, file.tell())
            else:
                file.truncate()
                return


def _read_listing(url: str) -> list[tuple[str, str]]:
    with _session(url) as session:
        response = session.get(url, timeout=_TIMEOUT_SECONDS)
        response.raise_for_status()
    lines = response.content.decode(errors="replace").split("\n")
    entries = [_LISTED_FILE.fullmatch(line.strip()) for line in lines if line.strip()]
    if not entries or not all(entries):
        raise InputError(f"{url}: not a list of hashes and plain file names")
    return [(entry[1], entry[2]) for entry in entries if entry]


def _digest(file: BufferedIOBase, like: str) -> str:
    file.seek(0)
    return hashlib.file_digest(file, _ALGORITHMS[len(like)]).hexdigest()


def _has_hash(path: Path, expected: str) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return _digest(file, expected) == expected
