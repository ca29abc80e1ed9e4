"""From files and `--config` to a config, or to one line that names the file and the key at fault."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mentionvec.core import bundled, plugin_files
from mentionvec.core.errors import InputError, guess_or_list
from mentionvec.suite.config.fields import PATTERN_RULES, UNKNOWN_KEY
from mentionvec.suite.config.run import Config

EXTENDS = "extends"
PLUGINS = "plugins"
_NULLS = ("null", "Null", "NULL", "None", "~")
_SOURCES = ("corpus", "definitions", "generics")
_NO_SOURCE: dict[str, Any] = {"description": None, "files": [], "url": None, "download_gb": None}


class _Layer(NamedTuple):
    origin: str
    values: Mapping[str, Any]
    folder: Path  # in which `extends` and `plugins` are looked for


def read_config(files: Sequence[Path], overrides: Mapping[str, Any] = {}) -> Config:
    """Lay over the defaults, in turn: the bundled `config.yaml`, what the files extend, the files, and `overrides`."""
    given = [*map(_read_layer, files), _Layer("--config", _with_nulls(overrides), Path())]
    bases = [base for layer in given for base in _bases(layer)]
    layers = [*_with_bases(_read_layer(bundled.CONFIGS / "config.yaml")), *bases, *given]
    values = reduce(_overlaid, layers, Config().model_dump())
    values.pop(EXTENDS, None)
    values[PLUGINS] = list(dict.fromkeys(str(path) for layer in layers for path in _plugin_files(layer)))
    plugin_files.load_all(values[PLUGINS])  # before the names of their strategies and filters are checked
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        raise InputError(_described(error.errors()[0], layers)) from None


def _read_layer(path: Path) -> _Layer:
    try:
        values = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path}: not a readable config ({' '.join(str(error).split())})") from error
    if not isinstance(values, dict | None):
        raise InputError(f"{path}: a config has keys and their values, such as `name: mine`")
    return _Layer(str(path), values or {}, path.parent)


def _with_nulls(given: Any) -> Any:
    """Snakemake gives all that is nested in `--config` as text. The sections convert the rest."""
    if isinstance(given, Mapping):
        return {key: _with_nulls(value) for key, value in given.items()}
    if isinstance(given, list):
        return list(map(_with_nulls, given))
    return None if given in _NULLS else given


def _with_bases(layer: _Layer, seen: Sequence[str] = ()) -> list[_Layer]:
    return [*_bases(layer, seen), layer]


def _bases(layer: _Layer, seen: Sequence[str] = ()) -> Iterator[_Layer]:
    """All that a layer extends, the farthest first."""
    if layer.values.get(EXTENDS) is None:
        return
    base = _read_layer(_extended_file(layer).resolve())
    if base.origin in seen:
        raise InputError(f"{layer.origin}: extends {base.origin}, which leads back to it")
    yield from _with_bases(base, [*seen, base.origin])


def _extended_file(layer: _Layer) -> Path:
    name = layer.values[EXTENDS]
    if not isinstance(name, str):
        raise InputError(f"{layer.origin}: extends: should be one bundled configuration, or one file")
    by_name = {path.stem: path for path in sorted(bundled.CONFIGS.glob("*.yaml"))}
    if name in by_name:
        return by_name[name]
    path = _found(name, layer)
    if path:
        return path
    advice = guess_or_list(name, by_name, "the bundled ones are")
    raise InputError(f"{layer.origin}: extends: {name!r} is no file and no bundled configuration; {advice}")


def _plugin_files(layer: _Layer) -> Iterator[Path]:
    """Unlike other lists, those of all layers count: a table that is inherited needs its own."""
    given = layer.values.get(PLUGINS) or []
    for name in given if isinstance(given, list) else [given]:
        path = _found(str(name), layer)
        if not path:
            raise InputError(f"{layer.origin}: {PLUGINS}: {name!r} is no file beside it or in the working folder")
        yield path.resolve()


def _found(name: str, layer: _Layer) -> Path | None:
    return next(filter(Path.is_file, (folder / Path(name).expanduser() for folder in (layer.folder, Path()))), None)


def _overlaid(values: dict[str, Any], layer: _Layer) -> dict[str, Any]:
    """A layer that names other files or another address inherits nothing that was said of the old ones."""
    for key in _SOURCES:
        source = layer.values.get(key)
        if isinstance(source, Mapping) and isinstance(values[key], dict) and (source.get("files") or source.get("url")):
            values[key] = {name: _NO_SOURCE.get(name, value) for name, value in values[key].items()}
    return _merged(values, layer.values)


def _merged(below: Mapping[str, Any], above: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(below)
    for key, value in above.items():
        are_mappings = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _merged(merged[key], value) if are_mappings else value
    return merged


def _described(error: ErrorDetails, layers: Sequence[_Layer]) -> str:
    keys = [key for key in error["loc"] if isinstance(key, str) and key != "[key]"]
    cause = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    match error["type"]:
        case kind if kind == UNKNOWN_KEY:
            keys.append(str(error["ctx"]["key"]))
        case "missing":
            cause = "this key is needed"
        case "string_pattern_mismatch":
            cause = f"{error['input']!r} {PATTERN_RULES[error['ctx']['pattern']]}"
        case "too_short":
            cause = "should list at least one value"
        case "model_type" | "dict_type":
            cause = f"should have keys and their values, not {error['input']!r}"
        case kind if kind != "value_error":
            cause += f", not {error['input']!r}"
    origin = max(reversed(layers), key=lambda layer: _depth(layer.values, keys)).origin if keys else "the config"
    return ": ".join(filter(None, (origin, ".".join(keys), cause)))


def _depth(values: Any, keys: Sequence[str]) -> int:
    """How many of these nested keys there are."""
    if not (keys and isinstance(values, Mapping) and keys[0] in values):
        return 0
    return 1 + _depth(values[keys[0]], keys[1:])
