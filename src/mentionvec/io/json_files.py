"""The JSON files that mentionvec stores, each with its format's version."""

import json
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.io.files import write_text


def save_json(path: Path, content: dict[str, Any], indent: int | None = 1, *, version: int = 1) -> None:
    text = json.dumps({"format_version": version, **content}, indent=indent, ensure_ascii=False)
    write_text(path, text + "\n")


def load_json(path: Path, *, newest: int = 1) -> dict[str, Any]:
    """The content of a file in any version of its format up to the `newest`."""
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        version = content.pop("format_version")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: damaged, or not written by mentionvec ({error}); remove it and run again") from error
    if version not in range(1, newest + 1):
        raise InputError(f"{path}: has format version {version}, not {newest}; upgrade mentionvec")
    return content
