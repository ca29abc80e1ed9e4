"""Faults in the workflow's config, each as one line. The Snakefile imports this, so it stays light."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from mentionvec.errors import InputError


def check_config(config: Mapping[str, Any], schema: Path) -> None:
    validator = jsonschema.Draft202012Validator(yaml.safe_load(schema.read_bytes()))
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
