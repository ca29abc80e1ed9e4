"""The files of a corpus."""

import re
from collections.abc import Sequence
from pathlib import Path

from mentionvec.core.errors import InputError

# Hidden files, the lock files of an open Word document, and what lies beside the dump files in a download folder.
_NOT_CORPUS = re.compile(r"\..*|~\$.*|(?:SHA256|SHA1|MD5)SUMS|_SUCCESS|.*-index\d*\.txt.*")


def corpus_files(paths: Sequence[Path]) -> list[Path]:
    """The given files, and the files in the given folders in name order."""
    return list(named_files(paths))


def named_files(paths: Sequence[Path]) -> dict[Path, str]:
    """Each with its name, or its path within the folder that was given."""
    files = {}
    for path in paths:
        if not path.is_dir():
            files[path] = path.name
            continue
        inside = {file: file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file()}
        kept = {file: name for file, name in inside.items() if not any(map(_NOT_CORPUS.fullmatch, name.parts))}
        if not kept:
            raise InputError(f"{path}: the folder holds no corpus files")
        files |= {file: name.as_posix() for file, name in kept.items()}
    return files
