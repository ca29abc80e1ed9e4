"""Public data that comes inside a ZIP archive, which is downloaded once and unpacked."""

import hashlib
import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from mentionvec.core.errors import InputError
from mentionvec.io.files import replacing, write_text

WIKTIONARY, WORDNET = "definitions/wiktionary-2023-nouns-all-senses.tsv", "wordnet/data.noun"
_WIKTIONARY_SHA256 = "d97c5df421aaa7617c7ef266368598849cb1d057468b9d14d27ca79e2e5c6aa7"


@dataclass(frozen=True)
class Archive:
    title: str
    url: str
    sha256: str | None  # None if `unpack` checks the content instead
    unpack: Callable[[ZipFile, Path], None]


def _unpack_wiktionary(archive: ZipFile, path: Path) -> None:
    """GitHub may compress a commit's archive differently over time, so the senses are checked, and not the archive."""
    text = "".join(
        f"{entry['word']}\t{' '.join(sense['sense'].split())}\n"
        for name in sorted(filter(re.compile(r"[^/]+/api/\w/\w+\.json").fullmatch, archive.namelist()))
        for entry in json.loads(archive.read(name)).values()
        for etymology in entry["etymologies"]
        for part in etymology["partsOfSpeech"]
        if part["partOfSpeech"] == "Noun"
        for sense in part["senses"]
    )
    if (actual := hashlib.sha256(text.encode()).hexdigest()) != _WIKTIONARY_SHA256:
        raise ValueError(f"the hash of its senses is {actual}, not the expected {_WIKTIONARY_SHA256}")
    write_text(path, text)


def _unpack_wordnet(archive: ZipFile, path: Path) -> None:
    for target in (path.with_name("index.noun"), path):  # the file that shows completion comes last
        with archive.open(f"wordnet/{target.name}") as member, replacing(target) as part, part.open("wb") as file:
            shutil.copyfileobj(member, file)


ARCHIVES = {
    WIKTIONARY: Archive(
        "Wiktionary",
        "https://github.com/mhollingshead/open-dictionary/archive/8c59b17fd91d744aeecc8c3b59b57a3d5353dbe6.zip",
        None,
        _unpack_wiktionary,
    ),
    WORDNET: Archive(
        "WordNet",
        "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip",
        "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
        _unpack_wordnet,
    ),
}


def unpack(name: str, archive: Path, path: Path) -> None:
    """Make the file of this name at `path`, from a copy of its archive."""
    try:
        with ZipFile(archive) as opened:
            ARCHIVES[name].unpack(opened, path)
    except (BadZipFile, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{archive}: not the archive of {ARCHIVES[name].title} ({error})") from error


def fetch(name: str, path: Path) -> None:
    """Download the archive that holds the file of this name, and leave only that file, at `path`."""
    from mentionvec.io.downloads import download

    download(ARCHIVES[name].url, archive := path.with_name(f"{ARCHIVES[name].title}.zip"), ARCHIVES[name].sha256)
    try:
        unpack(name, archive, path)
    finally:
        archive.unlink(missing_ok=True)
