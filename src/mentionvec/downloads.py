"""Fetching sources, checked against their hashes."""

import hashlib
import logging
import re
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry

from mentionvec import __version__
from mentionvec.errors import InputError
from mentionvec.files import replacing, sha256
from mentionvec.progress import progress_bar

log = logging.getLogger(__name__)
_USER_AGENT = f"mentionvec/{__version__} (word vector research; one connection at a time)"
_RETRY = Retry(total=8, connect=2, backoff_factor=2, status_forcelist=(429, 500, 502, 503, 504))
_TIMEOUT_SECONDS = 120
_LISTED_FILE = re.compile(r"([0-9a-f]{64}) [ *](?:\./)?(\w[\w.+-]*)")


def download(url: str, path: Path, expected_sha256: str | None) -> None:
    digest = hashlib.sha256()
    try:
        with requests.Session() as session, replacing(path) as temporary, temporary.open("wb") as file:
            session.mount(url, HTTPAdapter(max_retries=_RETRY))
            response = session.get(url, headers={"User-Agent": _USER_AGENT}, stream=True, timeout=_TIMEOUT_SECONDS)
            response.raise_for_status()
            with progress_bar(path.name, int(response.headers.get("Content-Length", 0)), "B") as bar:
                for block in response.iter_content(1 << 20):
                    file.write(block)
                    digest.update(block)
                    bar.update(len(block))
            if expected_sha256 not in (None, digest.hexdigest()):
                raise InputError(f"{url}: its SHA-256 is {digest.hexdigest()}, not the expected {expected_sha256}")
    except requests.RequestException as error:
        raise InputError(f"{url}: the download failed ({error}); you can put the file under data_dir") from error


def download_dump(url: str, listing: Path) -> None:
    """Fetch the files that `url`/SHA256SUMS lists into the folder of `listing`, which appears once all are there.

    Files that an earlier attempt completed are kept.
    """
    base = url.rstrip("/")
    with replacing(listing) as temporary:
        download(f"{base}/SHA256SUMS", temporary, None)
        lines = temporary.read_text(errors="replace").split("\n")
        entries = [_LISTED_FILE.fullmatch(line.strip()) for line in lines if line.strip()]
        if not entries or not all(entries):
            raise InputError(f"{base}/SHA256SUMS: not a list of hashes and plain file names")
        for expected, name in (entry.groups() for entry in entries if entry):
            path = listing.with_name(name)
            if path.exists() and sha256(path) == expected:
                log.info("%s is here already", name)
            else:
                download(f"{base}/{name}", path, expected)
