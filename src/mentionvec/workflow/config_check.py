"""Faults in the workflow's config, each as one line."""

import difflib
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from mentionvec.core.errors import InputError


def check_config(config: Mapping[str, Any], schema_file: Path, papers: Iterable[str]) -> None:
    """Raise `InputError` if the config breaks the schema. A paper that the schema lacks has the standard section."""
    schema = yaml.safe_load(schema_file.read_bytes())
    schema["properties"] = {paper: {"$ref": "#/$defs/paper"} for paper in papers} | schema["properties"]
    validator = jsonschema.Draft202012Validator(schema)
    error = jsonschema.exceptions.best_match(validator.iter_errors(dict(config)))
    if error is None:
        return
    path = ".".join(map(str, error.absolute_path))
    if (
        error.validator == "additionalProperties"
        and isinstance(error.schema, dict)
        and isinstance(error.instance, dict)
    ):
        known = list(error.schema["properties"])
        key = next(str(key) for key in error.instance if key not in known)
        close = difflib.get_close_matches(key, known, 1)
        advice = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
        raise InputError(f"the config's key {key!r} was unexpected{f' under {path}' if path else ''}: {advice}")
    raise InputError(f"the config's {path}: {error.message}")


@contextmanager
def one_line_errors() -> Iterator[None]:
    """End the process with one line on an `InputError`, to which Snakemake would add a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"mentionvec: {error}")
