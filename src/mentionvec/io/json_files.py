"""The JSON files that mentionvec stores, each with its format's version."""

import json
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.io.files import write_text

FORMAT_VERSION = 1


def save_json(path: Path, content: dict[str, Any], indent: int | None = 1) -> None:
    write_text(
        path, json.dumps({"format_version": FORMAT_VERSION, **content}, indent=indent, ensure_ascii=False) + "\n"
    )


def load_json(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        version = content.pop("format_version")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: damaged, or not written by mentionvec ({error}); remove it and run again") from error
    if version != FORMAT_VERSION:
        raise InputError(f"{path}: has format version {version}, not {FORMAT_VERSION}; upgrade mentionvec")
    return content
