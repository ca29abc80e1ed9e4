"""Paths as saved files hold them: relative to the file, so that a folder can be moved or sent."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any


def stored_path(path: str | Path, folder: Path) -> str:
    """From the folder, with `./` or `../` in front. From outside the home folder, `~/` hides that one's name."""
    start = folder.resolve()
    given = Path(os.path.abspath(Path(path).expanduser()))  # noqa: PTH100  # a link in the folder moves with it
    target = given if given.is_relative_to(start) else given.resolve()
    home = Path.home().resolve()
    if target.is_relative_to(home) and not start.is_relative_to(home):
        return f"~/{target.relative_to(home).as_posix()}"
    relative = Path(os.path.relpath(target, start)).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def is_stored_path(text: str) -> bool:
    return text.startswith(("./", "../", "~/"))


def found_path(stored: str, folder: Path) -> str:
    """The absolute path again. If the saved file has moved without its inputs, they may be in the working directory."""
    places = [os.path.normpath(start / Path(stored).expanduser()) for start in (folder.resolve(), Path.cwd())]
    return next(filter(os.path.exists, places), places[0])


def recorded_path(path: str | Path, folder: Path) -> str:
    """For a record that nothing follows. A far-off file has only its name, since the way there would spell its path."""
    stored = stored_path(path, folder)
    return Path(path).name if stored.startswith("../" * len(folder.resolve().parents)) else stored


def without_absolute_paths(content: Any, folder: Path) -> Any:
    """The JSON values of a record, with the `recorded_path` of each file that they name by an absolute one."""

    def recorded(text: str) -> str:
        return recorded_path(text, folder) if text.startswith(os.sep) and os.path.exists(text) else text  # noqa: PTH110

    return with_texts_replaced(content, recorded)


def with_texts_replaced(content: Any, replacement: Callable[[str], str]) -> Any:
    """Of JSON values, the keys too."""
    if isinstance(content, dict):
        return dict(with_texts_replaced(list(content.items()), replacement))
    if isinstance(content, list | tuple):
        return [with_texts_replaced(item, replacement) for item in content]
    return replacement(content) if isinstance(content, str) else content
