"""The default dictionaries, Wiktionary's and WordNet's nouns: where they are, or else their download."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.io import archives
from mentionvec.io.downloads import is_reachable
from mentionvec.io.files import find_variant

log = logging.getLogger(__name__)
DEFAULTS = (archives.WIKTIONARY, archives.WORDNET)
_NLTK_FOLDERS = ("~/nltk_data", "/usr/share/nltk_data", "/usr/local/share/nltk_data")
_COSTS = {
    1: "the vectors will be a little worse, and fewer words will have a definition",
    2: "without any dictionary the vectors score about 8 points less in MAP, and more for rare words",
}


def default_dictionaries(data_dir: Path, cache: Path) -> list[Path]:
    """Those that are here or can be downloaded. A warning names any other."""
    found = {name: _find(name, data_dir, cache / "downloads" / name) for name in DEFAULTS}
    lacking = [name for name, path in found.items() if not path]
    if lacking:
        log.warning(
            "%s could not be downloaded, so %s. Run again with a network, or put %s under --data-dir (%s). "
            "--no-dictionary skips this attempt",
            " and ".join(archives.ARCHIVES[name].title for name in lacking),
            _COSTS[len(lacking)],
            " and ".join(lacking),
            data_dir,
        )
    return [path for path in found.values() if path]


def _find(name: str, data_dir: Path, download: Path) -> Path | None:
    installed = list(_installed_wordnets()) if name == archives.WORDNET else []
    places = (data_dir / name, *(place / "data.noun" for place in installed), download)
    path = next(filter(None, map(find_variant, places)), None)
    if path:
        return path
    try:
        zipped = next(filter(Path.is_file, (place.with_suffix(".zip") for place in installed)), None)
        if zipped:
            archives.unpack(name, zipped, download)
        elif is_reachable(archives.ARCHIVES[name].url):
            archives.fetch(name, download)
    except InputError as error:
        log.warning("%s", error)
    return download if download.exists() else None


def _installed_wordnets() -> Iterator[Path]:
    """The folders in which Debian's package and NLTK keep it. NLTK may keep it zipped."""
    yield Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")
    for folder in filter(None, (*os.environ.get("NLTK_DATA", "").split(os.pathsep), *_NLTK_FOLDERS)):
        yield Path(folder, "corpora/wordnet").expanduser()
