"""Fetching a Wikimedia dump: all the files of one monthly export, or a single file."""

import logging
import re
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io.downloads import download, has_hash, read_page
from mentionvec.io.files import sha256, write_text
from mentionvec.io.json_files import load_json, save_json
from mentionvec.io.locations import DUMP_LISTING

log = logging.getLogger(__name__)
_PIN = ".export.json"
_SHA256_DIGITS = 64
_LISTED_FILE = re.compile(r"([0-9a-f]{64}|[0-9a-f]{40}) [ *](?:\./)?(\w[\w.+-]*)")
_SINGLE_DUMP = re.compile(r"(?P<stem>.+/\w+-(?:latest|\d{8}))(?P<content>-[\w.-]+\.bz2)")
_MONTH_LINK = re.compile(r'href="(?:[^"]*/)?(\d{4}-\d\d-\d\d)/?"')


def download_dump(url: str, listing: Path) -> None:
    """Fetch a dump into the folder of `listing`, which appears once all its files are there.

    `url` is a folder with a SHA256SUMS file, a wiki's folder of monthly exports, or a single file in the older layout.
    """
    single = _SINGLE_DUMP.fullmatch(url)
    if single:
        # The list names files by their dates, even in the folder `latest`.
        sums = f"{single['stem']}-sha1sums.txt"
        files = [(url, name, digest) for digest, name in _read_listing(sums) if name.endswith(single["content"])][:1]
        if not files:
            raise InputError(f"{sums}: it doesn't list {url}; the dump may not be complete yet")
    else:
        export, listed = _find_export(url.rstrip("/"), listing.with_name(_PIN))
        files = [(f"{export}/{name}", name, digest) for digest, name in listed]
    names = {name for _, name, _ in files}
    others = sorted(path for path in listing.parent.glob("*.bz2") if path.name not in names)
    if others:
        raise InputError(f"{others[0]}: this is from another dump than {url} has now; move it away")
    for address, name, expected in files:
        if has_hash(listing.with_name(name), expected):
            log.info("%s is here already", name)
        else:
            download(address, listing.with_name(name), expected)
    sums256 = ((d if len(d) == _SHA256_DIGITS else sha256(listing.with_name(n)), n) for _, n, d in files)
    write_text(listing, "".join(f"{digest}  {name}\n" for digest, name in sums256))


def _find_export(url: str, pin: Path) -> tuple[str, list[tuple[str, str]]]:
    """An export's address and files. Of several months it is the newest complete one, and from then on the same."""
    if pin.exists():
        export = load_json(pin)["url"]
        listed = _read_listing(f"{export}/{DUMP_LISTING}")
        if not listed:
            raise InputError(f"{export}: this export is no longer there; delete {pin.parent} to take the newest")
        return export, listed
    listed = _read_listing(f"{url}/{DUMP_LISTING}")
    if listed:
        return url, listed
    for month in sorted(set(_MONTH_LINK.findall(read_page(f"{url}/"))), reverse=True):
        export = f"{url}/{month}/xml/bzip2"
        listed = _read_listing(f"{export}/{DUMP_LISTING}")
        if listed:
            save_json(pin, {"url": export})
            log.info("the newest complete export is %s", export)
            return export, listed
    raise InputError(f"{url}: no complete export is there. Wikimedia keeps only the last few months")


def _read_listing(url: str) -> list[tuple[str, str]]:
    """Each file's hash and name; none if there is no such list."""
    entries = [_LISTED_FILE.fullmatch(line.strip()) for line in read_page(url).split("\n") if line.strip()]
    if not all(entries):
        raise InputError(f"{url}: not a list of hashes and plain file names")
    return [(entry[1], entry[2]) for entry in entries if entry]
