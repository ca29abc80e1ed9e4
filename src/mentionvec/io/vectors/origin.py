"""The fitted recipe that a file of vectors carries."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

from mentionvec.io.paths import found_path, is_stored_path, stored_path, with_texts_replaced

_RELATIVE_SINCE = 4  # the version of the format `space`
_WITH_PATHS = ("inputs", "encoder", "recipe", "revisions", "precisions", "prefixes")


class Origin(NamedTuple):
    """The fitted recipe that made some vectors, as JSON values and arrays. `Space` gives it its meaning.

    The paths of its corpus, glossaries and local models are absolute here, and relative in a file.
    """

    metadata: dict[str, Any]
    arrays: dict[str, NDArray[Any]]

    def with_glosses(self, glosses: Mapping[str, str]) -> "Origin":
        """With the weightiest sense behind each vector that has one, by the vector's name."""
        return self._replace(metadata=self.metadata | {"glosses": dict(glosses)})

    def stored_in(self, folder: Path) -> "Origin":
        version = max(self.metadata.get("format_version", 1), _RELATIVE_SINCE)
        return self._replace(metadata=with_stored_paths(self.metadata, folder) | {"format_version": version})

    def found_in(self, folder: Path) -> "Origin":
        is_relative = self.metadata.get("format_version", 1) >= _RELATIVE_SINCE
        return self._replace(metadata=with_found_paths(self.metadata, folder)) if is_relative else self


def with_stored_paths(metadata: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """A model's name is a path unless it is the hub's."""
    local = [
        name for name in _files_and_models(metadata) if Path(name).is_absolute() or Path(name).expanduser().is_dir()
    ]
    return _relocated(metadata, local, lambda path: stored_path(path, folder))


def with_found_paths(metadata: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    stored = list(filter(is_stored_path, _files_and_models(metadata)))
    return _relocated(metadata, stored, lambda path: found_path(path, folder))


def _files_and_models(metadata: Mapping[str, Any]) -> list[str]:
    files = (metadata.get("inputs") or {}).get("files", {})
    readers = [metadata.get("encoder") or {}, *metadata.get("recipe", {}).get("views", ())]
    models = [reader["model"] for reader in readers if reader.get("model")]
    return [*(path for paths in files.values() for path in paths), *models]


def _relocated(metadata: Mapping[str, Any], paths: list[str], relocate: Callable[[str], str]) -> dict[str, Any]:
    moved = {path: relocate(path) for path in paths}
    relocated = dict(metadata)
    for key in metadata.keys() & _WITH_PATHS:
        relocated[key] = with_texts_replaced(metadata[key], lambda text: moved.get(text, text))
    return relocated
