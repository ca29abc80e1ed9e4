"""What a recipe is, and its YAML file."""

import math
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import yaml

from mentionvec.core import bundled
from mentionvec.core.errors import InputError, require_choice
from mentionvec.encoding.settings import ENCODINGS
from mentionvec.io.text import read_lines
from mentionvec.selection.strategies import PROMPT, STRATEGIES, list_length, sources_of
from mentionvec.selection.templates import CONTEXT, fault_of, read_templates

FORMAT_VERSION = 1
DEFAULT_SENTENCES = 20
BEST = "BEST"  # the recipe's row in a table


@dataclass(frozen=True)
class View:
    """One mean of mention vectors. docs/recipes.md explains the fields."""

    strategy: str = "RAND"
    encoding: str = "MASK"
    n: int | None = None
    filter_k: int | None = None
    fill: bool = True
    prompts: tuple[str, ...] = ()  # the templates themselves
    weight: float = 1.0
    name: str = ""

    def __post_init__(self) -> None:
        require_choice("strategy", self.strategy, STRATEGIES)
        require_choice("encoding", self.encoding, ENCODINGS)
        _require_counts(n=self.n, filter_k=self.filter_k)
        _require_flags(fill=self.fill)
        if type(self.weight) not in (int, float) or not 0 < self.weight < math.inf:
            raise InputError(f"weight must be a positive number, not {self.weight!r}")
        if self.strategy == PROMPT and self.encoding != "MASK":
            raise InputError(f"PROMPT has only the encoding MASK, not {self.encoding}")
        if bool(self.prompts) != (self.strategy == PROMPT):
            raise InputError("PROMPT needs prompts, and no other strategy takes them")
        if fault := next(filter(None, map(fault_of, self.prompts)), None):
            raise InputError(fault)
        if self.encoding == "STATIC" and self.filter_k:
            raise InputError("STATIC has no mentions to filter")

    @property
    def size(self) -> int:
        """The most forward passes that a word costs."""
        if self.encoding == "STATIC":
            return 0
        return len(self.prompts[: self.n]) or list_length(self.strategy, self.n or DEFAULT_SENTENCES)

    @property
    def title(self) -> str:
        return str(self.name) or (f"{self.strategy} {self.encoding} {self.size}" if self.size else self.encoding)

    @property
    def selection(self) -> str | None:
        """The strategy whose sentences it reads."""
        if self.strategy == PROMPT:
            return "DEF" if any(prompt.startswith(CONTEXT) for prompt in self.prompts[: self.n]) else None
        return self.strategy if self.size else None

    @property
    def sources(self) -> list[str]:
        """The sources of sentences that it can draw on."""
        if not self.selection:
            return []
        return sources_of(self.selection) if self.fill else self.selection.split("+")


@dataclass(frozen=True)
class Recipe:
    views: tuple[View, ...]
    centre: bool = True
    normalise: bool = True
    dimension: int | None = None

    def __post_init__(self) -> None:
        _require_counts(dimension=self.dimension)
        _require_flags(centre=self.centre, normalise=self.normalise)
        if not self.views or len({view.title for view in self.views}) < len(self.views):
            raise InputError("a recipe needs one or more views, with different names")

    @classmethod
    def plain(cls, view: View) -> Self:
        """The papers' word vector: a bare mean."""
        return cls((view,), centre=False, normalise=False)

    @classmethod
    def read(cls, path: str | Path = bundled.BEST_RECIPE) -> Self:
        """Without a path, the recommended recipe."""
        path = Path(path)
        try:
            content = yaml.safe_load("\n".join(line for _, line in read_lines(path)))
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"{path}: not valid YAML ({' '.join(str(error).split())})") from error
        try:
            return cls._of_file(content, path.parent)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    @classmethod
    def _of_file(cls, content: Any, folder: Path) -> Self:
        settings = _checked(content, "a recipe", [*(field.name for field in fields(cls)), "format_version", "prompts"])
        if str(settings.pop("format_version", FORMAT_VERSION)) != str(FORMAT_VERSION):
            raise InputError(f"this release reads recipes of format version {FORMAT_VERSION}; upgrade mentionvec")
        own = settings.pop("prompts", None)
        templates, entries = read_templates(folder / str(own) if own else bundled.PROMPTS), settings.pop("views", None)
        if not isinstance(entries, list):
            raise InputError("a recipe needs a list of `views`")
        return cls(tuple(_view(entry, templates) for entry in entries), **settings)

    @classmethod
    def of_facts(cls, facts: Mapping[str, Any]) -> Self:
        views = tuple(View(**view | {"prompts": tuple(view["prompts"])}) for view in facts["views"])
        return cls(**{**facts, "views": views})

    def facts(self) -> dict[str, Any]:
        return asdict(self)

    def only(self, views: Collection[View]) -> Self:
        return replace(self, views=tuple(view for view in self.views if view in views))

    @property
    def sources(self) -> list[str]:
        return sorted({source for view in self.views for source in view.sources})

    @property
    def selections(self) -> dict[str, int]:
        """The most sentences a word that are needed from each strategy."""
        sizes = sorted((view.size, view.selection) for view in self.views if view.selection)
        return {strategy: list_length(strategy, size) for size, strategy in sizes}


def _view(entry: Any, templates: Mapping[str, str]) -> View:
    settings = _checked(entry, "a view", [field.name for field in fields(View)])
    settings |= {key: str(settings[key]).upper() for key in ("strategy", "encoding") if key in settings}
    names = settings.get("prompts", list(templates) if settings.get("strategy") == PROMPT else [])
    names = list(map(str, names if isinstance(names, list) else [names]))
    for name in names:
        require_choice("prompt", name, templates)
    settings["prompts"] = tuple(templates[name] for name in names)
    return View(**settings)


def _checked(content: Any, what: str, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise InputError(f"{what} is a mapping with keys among {', '.join(keys)}")
    for key in content:
        require_choice(f"key of {what},", key, keys)
    return dict(content)


def _require_counts(**values: Any) -> None:
    for name, value in values.items():
        if value is not None and (type(value) is not int or value < 1):
            raise InputError(f"{name} must be a whole number above 0, not {value!r}")


def _require_flags(**values: Any) -> None:
    for name, value in values.items():
        if not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {value!r}")
