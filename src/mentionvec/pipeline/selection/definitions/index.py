"""A dictionary as an SQLite file in the cache, in which looking up a word takes microseconds."""

import json
import logging
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.core.parallel import available_cores
from mentionvec.core.records import spelling
from mentionvec.io.checksums import add_checksum, has_checksum
from mentionvec.io.code_memo import remembered_code_hash
from mentionvec.io.files import digest, replacing, stamps
from mentionvec.pipeline.corpus.files import corpus_files
from mentionvec.pipeline.selection.definitions.readers import read_senses
from mentionvec.pipeline.selection.tokens import fold

log = logging.getLogger(__name__)
FORMAT_VERSION = 3
_LOOK_UP = "SELECT key, headword, gloss FROM senses WHERE key IN (SELECT value FROM json_each(?)) ORDER BY rowid"


def key_of(word: str) -> str:
    return fold(spelling(word))


def look_up(dictionary: Path, keys: Collection[str], cache: Path) -> dict[str, list[tuple[str, str]]]:
    """For each key that the dictionary has, its (headword, gloss) pairs in order. The first call indexes it."""
    found: dict[str, list[tuple[str, str]]] = {}
    for key, headword, gloss in _ask(dictionary, cache, _LOOK_UP, json.dumps(list(keys))):
        found.setdefault(key, []).append((headword, gloss))
    return found


def count_senses(dictionary: Path, cache: Path) -> int:
    ((count,),) = _ask(dictionary, cache, "SELECT max(rowid) FROM senses")
    return int(count or 0)


def index_beside(work: Callable[[], object], dictionaries: Sequence[Path], cache: Path) -> None:
    """If any has no index yet, another process makes it while this one does the work. A look-up reports any fault."""
    new = [dictionary for dictionary in dictionaries if not _index_of(dictionary, cache).exists()]
    if not new or available_cores() == 1:
        return
    log.info("indexing %s, once", " and ".join(map(str, new)))
    command = [sys.executable, "-m", __name__, *map(str, (cache, *new))]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL):
        work()


def _index_of(dictionary: Path, cache: Path) -> Path:
    code = remembered_code_hash("pipeline.selection.definitions.index", "_build", cache)
    return cache / "dictionaries" / f"{digest(stamps(corpus_files([dictionary])), code)}.sqlite"


def _ask(dictionary: Path, cache: Path, query: str, *values: str) -> list[Any]:
    index = _index_of(dictionary, cache)
    if not (index.exists() and has_checksum(index)):
        log.info("indexing %s, once", dictionary)
        try:
            with replacing(index) as part:
                _build(dictionary, part)
                add_checksum(part)
        except sqlite3.OperationalError as error:
            raise InputError(f"{index.parent}: the index of {dictionary} can't be written ({error})") from error
    return _rows(index, query, values)


def _rows(index: Path, query: str, values: Sequence[str]) -> list[Any]:
    # An immutable file needs no locks, which fail on NFS.
    with closing(sqlite3.connect(f"{index.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as database:
        return database.execute(query, values).fetchall()


def _build(dictionary: Path, index: Path) -> None:
    rows = ((key_of(headword), headword, gloss) for headword, gloss in read_senses(dictionary, bool))
    with closing(sqlite3.connect(f"{index.resolve().as_uri()}?nolock=1", uri=True)) as database:
        database.executescript(
            f"PRAGMA user_version = {FORMAT_VERSION}; PRAGMA journal_mode = OFF;"
            "CREATE TABLE senses (key TEXT, headword TEXT, gloss TEXT)"
        )
        database.executemany("INSERT INTO senses VALUES (?, ?, ?)", rows)
        database.execute("CREATE INDEX by_key ON senses (key)")
        database.commit()


if __name__ == "__main__":
    for argument in sys.argv[2:]:
        count_senses(Path(argument), Path(sys.argv[1]))
