"""Strategies, filters, aggregators and classifiers by name, whether they are built in or come from plug-ins."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from mentionvec.core.errors import InputError, require_choice

Entry = TypeVar("Entry")


@dataclass(frozen=True, eq=False)
class Plugin:
    """A user's function, and where it comes from."""

    kind: str
    name: str
    function: Callable[[Any], Any]
    file: Path | None  # None unless `plugin_files.load` ran it
    line: int  # of the file's top-level statement that registered it
    fingerprint: str  # changes with its code

    def __call__(self, argument: Any) -> Any:
        try:  # without `blamed`, which is slow for a function that sees every occurrence in a corpus
            return self.function(argument)
        except Exception as error:
            self._blame(error)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """For using what the function gave, such as an estimator."""
        try:
            yield
        except Exception as error:
            self._blame(error)

    def fault(self, cause: str, line: int | None = None) -> InputError:
        place = f"{self.file}, line {line or self.line}: " if self.file else ""
        return InputError(f"{place}the {self.kind} {self.name} {cause}")

    def _blame(self, error: Exception) -> NoReturn:
        if not self.file:  # a program's own function, whose author wants the traceback
            raise error
        cause = " ".join(str(error).split())
        raise self.fault(f"failed: {type(error).__name__}: {cause}", last_line(error, self.file)) from error


PLUGIN_ENTRIES: dict[Plugin, Any] = {}  # of all registries, so that a file's can be replaced together


class Registry(Mapping[str, Entry]):
    """The entries of one kind: first the built-in ones, and then those of the plug-ins that are loaded."""

    def __init__(self, kind: str, reserved: Iterable[str] = ()) -> None:
        """The `reserved` names mean something else in paths or in results."""
        self.kind = kind
        self._reserved = list(reserved)
        self._built_in: dict[str, Entry] = {}

    def add(self, name: str, entry: Entry, plugin: Plugin | None = None) -> None:
        if name.upper() in map(str.upper, [*self._built_in, *self._reserved]):
            raise InputError(f"the name {name} is that of a built-in {self.kind}; choose another")
        if not plugin:
            self._built_in[name] = entry
            return
        for earlier in self.plugins([name]):
            if earlier.file or plugin.file:  # a notebook may define its function again
                place = f", in {earlier.file}" if earlier.file else ""
                raise InputError(f"the {self.kind} {name} is defined already{place}")
            del PLUGIN_ENTRIES[earlier]
        PLUGIN_ENTRIES[plugin] = entry

    def __getitem__(self, name: str) -> Entry:
        return self._entries()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries())

    def __len__(self) -> int:
        return len(self._entries())

    @property
    def built_in(self) -> list[str]:
        return list(self._built_in)

    @property
    def plugin_names(self) -> list[str]:
        return [name for name in self if name not in self._built_in]

    def plugins(self, names: Iterable[str | None]) -> list[Plugin]:
        """The plug-ins behind those of the names that have one."""
        wanted = set(names)
        found = (plugin for plugin in PLUGIN_ENTRIES if plugin.kind == self.kind and plugin.name in wanted)
        return sorted(found, key=lambda plugin: plugin.name)

    def spelling(self, name: str) -> str:
        """The registered name, given in any letter case."""
        spelt = name.lower() if name.lower() in self else name.upper()
        self.require(spelt)
        return spelt

    def require(self, name: str, *, built_in: bool = True) -> None:
        """Refuse an unknown name. Without `built_in`, only a plug-in's will do."""
        choices = list(self) if built_in else self.plugin_names
        advice = f"Your own {self.kind} needs its file, as --plugin or under `plugins`"
        if not choices:
            raise InputError(f"unknown {self.kind} {name!r}. {advice}")
        try:
            require_choice(self.kind, name, choices)
        except InputError as error:
            if str(error).endswith("?"):
                raise
            raise InputError(f"{error}. {advice}") from None

    def _entries(self) -> dict[str, Entry]:
        added = {plugin.name: entry for plugin, entry in PLUGIN_ENTRIES.items() if plugin.kind == self.kind}
        return self._built_in | added


def last_line(error: Exception, file: Path) -> int | None:
    """The file's innermost line on the way to the error."""
    if isinstance(error, SyntaxError) and error.filename == str(file):
        return error.lineno
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == str(file)]
    return lines[-1] if lines else None
