"""Writes `docs/reference/` from the code. Config keys and stored formats are described by their `#:` comments."""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

import mentionvec
from mentionvec.cli import command
from mentionvec.embedding import explain, recipe
from mentionvec.io import stored_formats
from mentionvec.suite.config.fields import Changes
from mentionvec.suite.config.papers import RgcnChanges
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Levels, Rows
from mentionvec.suite.papers import read_papers
from mentionvec.suite.tables import results_format
from mentionvec.suite.tables.paper import targets_of

FOLDER = Path(__file__).with_name("reference")
_COMMENTED = re.compile(r"((?:^ *#: .*\n)+) *\"?([\w-]+)", re.MULTILINE)
_SHARED_FROM = 6  # an option that so many commands have is listed once
_LONGEST_DEFAULT = 70  # characters
_DESCRIBED_IN_WORDS = (Levels, Rows, RgcnChanges)


def pages() -> dict[str, str]:
    """By their files' names."""
    made = {"commands.md": _commands(), "python.md": _python(), "config.md": _config(), "formats.md": _formats()}
    note = "<!-- `make reference` writes this page from the code. -->"
    return {name: "\n\n".join([note, *parts]) + "\n" for name, parts in made.items()}


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(_cell(text) for text in line) + " |" for line in lines)


def _cell(text: str) -> str:
    """Outside code, an angle bracket would open a tag."""
    return re.sub(r"`[^`]*`|<", lambda found: "&lt;" if found[0] == "<" else found[0], text)


def _comments(source: Any) -> dict[str, str]:
    """Those of a class or a module, by the names below them."""
    found = _COMMENTED.findall(inspect.getsource(source))
    return {name: " ".join(lines.replace("#:", "").split()) for lines, name in found}


def _commands() -> Iterator[str]:
    commands = {name: given for name, given in command().commands.items() if not given.hidden}
    rows = {name: [_parameter(p) for p in given.params if not p.hidden] for name, given in commands.items()}
    counts = Counter(row for listed in rows.values() for row in listed)
    shared = [row for row, count in counts.items() if count >= _SHARED_FROM]
    header = ("Argument", "Default", "Meaning")
    yield "# Commands"
    yield (
        "On bad input, a command names the file and the cause in one line, exits with status 1 (2 for a wrong option), "
        "and leaves any `-o` file as it was."
    )
    for name, given in commands.items():
        yield f"## {name}"
        yield given.help
        yield _table(header, (row for row in rows[name] if row not in shared))
        also = [row[0] for row in rows[name] if row in shared]
        if also:
            yield f"It also takes these [shared options](#shared-options): {'; '.join(also)}."
    yield "## Shared options"
    yield _table(header, shared)


def _parameter(parameter: Any) -> tuple[str, str, str]:
    names = [*parameter.opts, *parameter.secondary_opts]
    if parameter.param_type_name == "argument":
        names = [parameter.name.upper() + ("..." if parameter.nargs == -1 else "")]
    default = parameter.default.value if isinstance(parameter.default, Enum) else parameter.default
    if isinstance(parameter.show_default, str):
        shown = parameter.show_default
    elif parameter.required:
        shown = "required"
    else:
        shown = "" if default is None or default is False else "on" if default is True else f"`{default}`"
    meaning = f"{parameter.rich_help_panel}. {parameter.help}" if parameter.rich_help_panel else parameter.help
    return ", ".join(f"`{name}`" for name in names), shown, meaning or ""


def _python() -> Iterator[str]:
    yield "# Python"
    yield "These names are imported from `mentionvec`. `help(name)` also lists a class's methods."
    for name in sorted(mentionvec.__all__, key=str.lower):
        summary, _, details = inspect.getdoc(getattr(mentionvec, name)).partition("\n\n")
        yield from (f"## {name}", summary, f"```text\n{details}\n```")


def _config() -> Iterator[str]:
    yield "# Targets and config keys"
    yield "[The workflow](../workflow.md#your-own-config) says how files of these keys are combined."
    yield "## Targets"
    targets = targets_of(read_papers(Config())).items()
    yield _table(("Target", "Content"), ((f"`{name}`", declared.title) for name, declared in targets))
    yield (
        "Each name under `tables` is a target too. `vectors` writes the lists of `best.words`, `fetch` only downloads, "
        "and `all`, the default, makes each table that the config gives a dataset."
    )
    by_section: dict[str, list[tuple[str, str, str]]] = {"General": []}
    for name in Config.model_fields:
        rows = list(_key(Config, name, name, ()))
        by_section.setdefault(name if len(rows) > 1 else "General", []).extend(rows)
    for section, rows in by_section.items():
        yield f"## {section}"
        yield _table(("Key", "Default", "Meaning"), rows)


def _key(section: type[BaseModel], name: str, path: str, above: tuple[type, ...]) -> Iterator[tuple[str, str, str]]:
    """A key's row, and the rows of the keys within it."""
    field = section.model_fields[name]
    owners = (owner for owner in section.__mro__ if name in vars(owner).get("__annotations__", ()))
    meaning = _comments(next(owners)).get(name)
    inner = next((kind for kind in _sections_in(field.annotation) if kind not in (*above, section)), None)
    is_section = field.annotation is inner
    if meaning:
        has_default = not (is_section or field.is_required() or issubclass(section, Changes))
        yield f"`{path}`", _default(field.get_default(call_default_factory=True)) if has_default else "", meaning
    elif not inner:
        raise ValueError(f"the key {path} has no #: comment")
    if inner and not issubclass(inner, _DESCRIBED_IN_WORDS):
        prefix = path if is_section else f"{path}[]" if "list" in str(field.annotation) else f"{path}.NAME"
        for key in inner.model_fields:
            yield from _key(inner, key, f"{prefix}.{key}", (*above, section))


def _sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections_in(argument)


def _default(value: Any) -> str:
    if value is None or value in ([], {}):
        return ""
    text = yaml.safe_dump([to_jsonable_python(value)], default_flow_style=True, width=1000).strip()[1:-1]
    return f"`{text}`" if len(text) <= _LONGEST_DEFAULT else "the demo's"


def _formats() -> Iterator[str]:
    yield "# Stored formats"
    yield stored_formats.__doc__.partition("\n\n")[2].strip()
    contents = _comments(stored_formats)
    versions = stored_formats.FORMAT_VERSIONS.items()
    yield _table(("Kind", "Version", "Content"), ((f"`{kind}`", str(last), contents[kind]) for kind, last in versions))
    yield "## Other files"
    yield (
        f"Recipes have a `format_version` of 1 to {recipe.FORMAT_VERSION}, the records that `explain` reads one of 1 "
        f"to {explain.FORMAT_VERSION}, and all other JSON files one of 1. A pickled `WordVectorizer`, `Encoder` or "
        "`Vectors` opens in later releases too."
    )
    yield "## results.tsv"
    yield results_format.__doc__.partition("\n\n")[2].strip()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, page in pages().items():
        (FOLDER / file).write_text(page, "utf-8")
