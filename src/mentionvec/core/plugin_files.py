"""Running users' files of plug-ins. `mentionvec.plugins` has the decorators that they call."""

import hashlib
import sys
import traceback
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from mentionvec.core import registry
from mentionvec.core.errors import InputError
from mentionvec.core.plugin_hashes import statement_hash
from mentionvec.core.registry import Plugin

_FILE_MODULE = "mentionvec_plugin_"  # starts the module name of a file that `load` runs


def load(path: str | Path) -> None:
    """Run a file of plug-ins. Running it again replaces what it registered before."""
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise InputError(f"{path}: no such file of plug-ins")
    for plugin in _plugins_of(file):
        del registry.PLUGIN_ENTRIES[plugin]
    module = ModuleType(_FILE_MODULE + hashlib.sha256(bytes(file)).hexdigest()[:12])
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    if str(file.parent) not in sys.path:  # so that it can import the modules beside it
        sys.path.append(str(file.parent))
    try:
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except Exception as error:
        raise InputError(f"{file}, line {registry.last_line(error, file) or 1}: {_described(error)}") from error
    if not _plugins_of(file):
        raise InputError(f'{file}: adds nothing; mark a function with a decorator such as @plugins.strategy("NAME")')


def load_all(paths: Iterable[str | Path]) -> None:
    for path in paths:
        load(path)


def plugin_of(kind: str, name: str, function: Callable[[Any], Any]) -> Plugin:
    """A function that is being registered, with the place in its file."""
    file, line = _running_statement()
    # Without a file nothing shows whether the code has changed, so no other registration has the same.
    fingerprint = statement_hash(file, line) if file else uuid.uuid4().hex
    return Plugin(kind, name, function, file, line, fingerprint)


def _plugins_of(file: Path) -> list[Plugin]:
    return [plugin for plugin in registry.PLUGIN_ENTRIES if plugin.file == file]


def _running_statement() -> tuple[Path | None, int]:
    for frame, line in traceback.walk_stack(None):
        if frame.f_globals.get("__name__", "").startswith(_FILE_MODULE) and frame.f_code.co_name == "<module>":
            return Path(frame.f_code.co_filename), line
    return None, 0


def _described(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
