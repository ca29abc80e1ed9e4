"""What a recipe is, and its YAML file."""

import math
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import yaml

from mentionvec.core import bundled
from mentionvec.core.errors import InputError, require_choice
from mentionvec.encoding.settings import ENCODINGS, POOLED
from mentionvec.io.text import read_lines
from mentionvec.selection.strategies import PROMPT, STRATEGIES, list_length, sources_of
from mentionvec.selection.templates import CONTEXT, fault_of, read_templates

FORMAT_VERSION = 2
DEFAULT_SENTENCES = 20
NAMED = {path.stem: path for path in sorted(bundled.BEST_RECIPE.parent.glob("*.yaml"))} | {
    "default": bundled.BEST_RECIPE
}
BEST = "BEST"  # the recipe's row in a table


@dataclass(frozen=True)
class View:
    """One way of looking at a word: the mean of some texts' vectors.

    Args:
        strategy: where the texts come from: a way of selecting sentences, PROMPT, or DEF for a dictionary.
        encoding: MASK, LAST, AVG or STATIC; or POOLED, for a sentence encoder's vector of the whole text.
        n: the most mentions for a word. By default 20, or all the prompts.
        filter_k: the k of the idiosyncrasy filter, if one is wanted.
        fill: whether random sentences of the corpus fill a short list, or stand in for a definition.
        prompts: PROMPT's templates, such as "{a word} {is|are} a kind of [MASK]."
        weight: its factor among a recipe's views.
        name: its title in explanations and ablations.
        model: a model of its own, in place of the main one.
        senses: the most dictionary senses that it reads: as a prompt's context, or with DEF and POOLED as its texts.
        joined: whether POOLED reads all the senses as one text, instead of one by one.

    Raises:
        InputError: if a value is unknown, or doesn't go with the others.

    Example:
        >>> View("RAND", "MASK", n=500, filter_k=10).title
        'RAND MASK 500'
    """

    strategy: str = "RAND"
    encoding: str = "MASK"
    n: int | None = None
    filter_k: int | None = None
    fill: bool = True
    prompts: tuple[str, ...] = ()  # the templates themselves
    weight: float = 1.0
    name: str = ""
    model: str | None = None
    senses: int | None = None
    joined: bool = False

    def __post_init__(self) -> None:
        require_choice("strategy", self.strategy, STRATEGIES)
        require_choice("encoding", self.encoding, ENCODINGS)
        _require_counts(n=self.n, filter_k=self.filter_k)
        _require_flags(fill=self.fill, joined=self.joined)
        if self.senses is not None:
            _require_counts(senses=self.senses or None)
            if not (self.strategy == PROMPT or (self.strategy, self.encoding) == ("DEF", POOLED)):
                raise InputError("senses are for PROMPT, and for DEF with the encoding POOLED")
            if self.filter_k:
                raise InputError("a view of senses takes no filter")
        if self.joined and not self.pools_senses:
            raise InputError("joined is for DEF with the encoding POOLED and some senses")
        if not isinstance(self.model, str | None):
            raise InputError(f"model must be a name or a folder, not {self.model!r}")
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
        if self.pools_senses:
            return 1 if self.joined else self.senses or 1
        return len(self.prompts[: self.n]) or list_length(self.strategy, self.n or DEFAULT_SENTENCES)

    @property
    def pools_senses(self) -> bool:
        """Whether a sentence encoder reads the word with its glosses."""
        return self.encoding == POOLED and self.senses is not None

    @property
    def title(self) -> str:
        return str(self.name) or (f"{self.strategy} {self.encoding} {self.size}" if self.size else self.encoding)

    @property
    def selection(self) -> str | None:
        """The strategy whose sentences it reads. With senses, a random sentence only stands in for them."""
        if self.senses is not None:
            return "RAND" if self.fill and self.strategy == PROMPT and self.senses else None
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
    """How views are joined into word vectors.

    Args:
        views: one or more, with different names.
        centre: whether to subtract from each view its mean over the words.
        normalise: whether to scale each view, and then the whole, to unit length.
        dimension: a size to reduce the vectors to.
        remove_rarity: whether to subtract also what a word's rarity predicts of each view.

    Raises:
        InputError: if a value is of the wrong kind.

    Example:
        >>> [view.title for view in Recipe.read().views]
        ['glosses', 'kind']
    """

    views: tuple[View, ...]
    centre: bool = True
    normalise: bool = True
    dimension: int | None = None
    remove_rarity: bool = False

    def __post_init__(self) -> None:
        _require_counts(dimension=self.dimension)
        _require_flags(centre=self.centre, normalise=self.normalise, remove_rarity=self.remove_rarity)
        if self.remove_rarity and not self.centre:
            raise InputError("remove_rarity needs centre")
        if not self.views or len({view.title for view in self.views}) < len(self.views):
            raise InputError("a recipe needs one or more views, with different names")

    @classmethod
    def plain(cls, view: View) -> Self:
        """The papers' kind of word vector: a bare mean.

        Args:
            view: the mentions to average.

        Returns:
            A recipe that neither centres nor scales it.
        """
        return cls((view,), centre=False, normalise=False)

    @classmethod
    def read(cls, path: str | Path = bundled.BEST_RECIPE) -> Self:
        """Read a recipe.

        Args:
            path: a YAML file, or the name of a bundled recipe such as "fast". By default, the recommended one.

        Returns:
            The recipe.

        Raises:
            InputError: if the file is absent or malformed.
        """
        path = Path(NAMED.get(str(path), path) if not Path(path).is_file() else path).expanduser()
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
        own = settings.pop("prompts", None)
        templates, entries = read_templates(folder / str(own) if own else bundled.PROMPTS), settings.pop("views", None)
        if not isinstance(entries, list):
            raise InputError("a recipe needs a list of `views`")
        return cls(tuple(_view(entry, templates) for entry in entries), **settings)

    @classmethod
    def of_facts(cls, facts: Mapping[str, Any]) -> Self:
        """Restore a recipe.

        Args:
            facts: what `facts` gave.

        Returns:
            The recipe.
        """
        views = tuple(View(**view | {"prompts": tuple(view["prompts"])}) for view in facts["views"])
        return cls(**{**facts, "views": views})

    def facts(self) -> dict[str, Any]:
        """The recipe as JSON values, for storing."""
        return asdict(self)

    def only(self, views: Collection[View]) -> Self:
        """Narrow the recipe.

        Args:
            views: those to keep.

        Returns:
            The same recipe without the others.
        """
        return replace(self, views=tuple(view for view in self.views if view in views))

    @property
    def senses(self) -> int:
        """The most senses of a word that any view reads."""
        return max(view.senses or 0 for view in self.views)

    @property
    def models(self) -> list[str]:
        """The models that its views name, beside the main one."""
        return sorted({view.model for view in self.views if view.model})

    @property
    def sources(self) -> list[str]:
        """The sources of sentences that its views can draw on."""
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
