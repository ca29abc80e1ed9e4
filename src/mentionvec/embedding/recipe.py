"""What a recipe is, and its YAML file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from inspect import signature
from pathlib import Path
from typing import Any, Self

import yaml

from mentionvec.core import bundled
from mentionvec.core.errors import InputError, require_choice, require_count, require_flag
from mentionvec.core.registry import Plugin
from mentionvec.embedding.views import CorpusView, GlossView, View, view_of
from mentionvec.io.text import read_lines
from mentionvec.pipeline.encoding.settings import POOLED
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS
from mentionvec.pipeline.filtering.filters import FILTERS
from mentionvec.pipeline.selection.strategies import PROMPT, STRATEGIES, list_length
from mentionvec.pipeline.selection.templates import read_templates

FORMAT_VERSION = 4
NAMED = {path.stem: path for path in sorted(bundled.BEST_RECIPE.parent.glob("*.yaml"))} | {
    "default": bundled.BEST_RECIPE
}
MULTILINGUAL = "multilingual"
BEST = "BEST"  # the recipe's row in a table


@dataclass(frozen=True)
class Recipe:
    """How views are joined into word vectors.

    Args:
        views: one or more, with different names.
        centre: whether to subtract from each view its mean over the words.
        normalise: whether to scale each view, and then the whole, to unit length.
        dimension: a size to reduce the vectors to.
        remove_rarity: whether to subtract also what a word's rarity predicts of each view.
        loose_look_up: whether a word that the dictionaries lack is sought in the singular, and with other hyphens.
        reject_senses: whether a word goes without its general dictionaries' senses where none fits the list.

    Raises:
        InputError: if a value is of the wrong kind.

    Example:
        >>> [view.title for view in Recipe.read().views]
        ['glosses', 'term', 'kind', 'mentions']
    """

    views: tuple[View, ...]
    centre: bool = True
    normalise: bool = True
    dimension: int | None = None
    remove_rarity: bool = False
    loose_look_up: bool = False
    reject_senses: bool = False

    def __post_init__(self) -> None:
        if self.dimension is not None:
            require_count("dimension", self.dimension)
        for flag in ("centre", "normalise", "remove_rarity", "loose_look_up", "reject_senses"):
            require_flag(flag, getattr(self, flag))
        if self.remove_rarity and not self.centre:
            raise InputError("remove_rarity needs centre")
        if not self.views or len({view.title for view in self.views}) < len(self.views):
            raise InputError("a recipe needs one or more views, with different names")
        for view in self.views:
            if view.encoding == POOLED and view.prefix != self.prefixes.get(view.model):
                raise InputError(f"the POOLED views of one model need the same prefix, but {view.title} has another")
        for view in self.views:
            if isinstance(view, CorpusView) and view.selection in self.windowed and not view.windows:
                raise InputError(
                    f"the views of {view.selection} share its sentences, so {view.title} needs windows too"
                )
        by_title = {view.title: view for view in self.views}
        for view in (view for view in self.views if view.joins):
            joined = by_title.get(str(view.joins))
            if not joined or joined.joins or joined.model != view.model:
                raise InputError(f"the view {view.title} joins {view.joins}, which must be a view of the same model")

    @classmethod
    def plain(cls, view: View) -> Self:
        """The papers' kind of word vector: a view's bare mean, neither centred nor scaled."""
        return cls((view,), centre=False, normalise=False)

    @classmethod
    def read(cls, path: str | Path = bundled.BEST_RECIPE) -> Self:
        """A recipe from a YAML file, or a bundled one by a name such as "fast". By default, the recommended one."""
        if not Path(path).is_file():
            path = NAMED.get(str(path), path)
        path = Path(path).expanduser()
        if not path.exists():
            raise InputError(f"{path}: no such file, and none of the named recipes ({', '.join(NAMED)})")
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
        if str(settings.pop("format_version", FORMAT_VERSION)) not in map(str, range(1, FORMAT_VERSION + 1)):
            raise InputError(f"this release reads recipes up to format version {FORMAT_VERSION}; upgrade mentionvec")
        own_prompts = settings.pop("prompts", None)
        templates = read_templates(folder / str(own_prompts) if own_prompts else bundled.PROMPTS)
        entries = settings.pop("views", None)
        if not isinstance(entries, list):
            raise InputError("a recipe needs a list of `views`")
        return cls(tuple(_view(entry, templates) for entry in entries), **settings)

    @classmethod
    def of_metadata(cls, metadata: Mapping[str, Any]) -> Self:
        views = tuple(view_of(**settings) for settings in metadata["views"])
        return cls(**{**metadata, "views": views})

    def metadata(self) -> dict[str, Any]:
        """The recipe as JSON values, for storing."""
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "views": [view.metadata() for view in self.views]
        }

    def only(self, views: Collection[View]) -> Self:
        """The same recipe without its other views."""
        return self.with_views([view for view in self.views if view in views])

    def with_views(self, views: Sequence[View]) -> Self:
        """A view that joined one which is gone gets dimensions of its own."""
        titles = {view.title for view in views}
        return replace(self, views=tuple(view if view.joins in titles else replace(view, joins=None) for view in views))

    @property
    def senses(self) -> int:
        """The most senses of a word that any view reads."""
        return max(view.senses or 0 for view in self.views)

    @property
    def weighing_view(self) -> GlossView | None:
        """The view by whose vectors senses are weighed: the one that reads the most of them one by one."""
        one_by_one = (view for view in self.views if isinstance(view, GlossView) and view.size > 1)
        return max(one_by_one, key=lambda view: view.size, default=None)

    @property
    def models(self) -> list[str]:
        """The models that its views name, beside the main one."""
        return sorted({view.model for view in self.views if view.model})

    @property
    def sources(self) -> list[str]:
        """The sources of sentences that its views can draw on."""
        return sorted({source for view in self.views for source in view.sources})

    @property
    def plugins(self) -> list[Plugin]:
        filters = FILTERS.plugins(view.filter for view in self.views)
        aggregators = AGGREGATORS.plugins(view.aggregator for view in self.views)
        return [*STRATEGIES.plugins(self.sources), *filters, *aggregators]

    @property
    def prefixes(self) -> dict[str | None, str]:
        """Those that views ask for, by model. None is the main one."""
        return {view.model: view.prefix for view in self.views if view.prefix is not None}

    @property
    def windowed(self) -> set[str | None]:
        """The strategies that take sentences of any length."""
        return {view.selection for view in self.views if view.windows}

    @property
    def selections(self) -> dict[str, int]:
        """The most sentences a word that are needed from each strategy."""
        sizes = sorted((view.size, view.selection) for view in self.views if view.selection)
        return {strategy: list_length(strategy, size) for size, strategy in sizes}


def _view(entry: Any, templates: Mapping[str, str]) -> View:
    settings = _checked(entry, "a view", signature(view_of).parameters)
    settings |= {
        key: str(settings[key]).upper() for key in ("strategy", "encoding", "filter", "aggregator") if settings.get(key)
    }
    names = settings.get("prompts", list(templates) if settings.get("strategy") == PROMPT else [])
    names = list(map(str, names if isinstance(names, list) else [names]))
    for name in names:
        require_choice("prompt", name, templates)
    settings["prompts"] = tuple(templates[name] for name in names)
    return view_of(**settings)


def _checked(content: Any, what: str, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise InputError(f"{what} is a mapping with keys among {', '.join(keys)}")
    for key in content:
        require_choice(f"key of {what},", key, keys)
    return dict(content)
