"""The command `cache`."""

from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated

import typer

from mentionvec.core.errors import InputError
from mentionvec.io import caches
from mentionvec.io.locations import default_cache

app = typer.Typer()


@app.command()
def cache(
    folder: Annotated[
        Path | None, typer.Argument(help="For the workflow's, results/cache.", show_default="that of `embed`")
    ] = None,
    match: Annotated[str, typer.Option(help="Only the parts whose names fit this pattern, such as 'roberta*'.")] = "*",
    older_than: Annotated[float, typer.Option(min=0, help="Only those with nothing added for this many days.")] = 0,
    prune: Annotated[bool, typer.Option("--prune", help="Delete them. They are made again when needed.")] = False,
) -> None:
    """Show what a cache holds, or prune it."""
    folder = folder or default_cache()
    parts = [part for part in caches.parts_of(folder) if fnmatch(part.name, match) and part.days >= older_than]
    if not parts:
        raise InputError(f"{folder}: nothing cached{' fits' if match != '*' or older_than else ''}")
    for part in parts:
        if prune:
            caches.remove(folder, part)
        print(f"{part.size / 1e6:10,.1f} MB {part.days:5.0f} days  {part.name}")
    print(f"{sum(part.size for part in parts) / 1e6:10,.1f} MB {'deleted from' if prune else 'in'} {folder}")
