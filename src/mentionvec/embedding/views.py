"""The kinds of view, which say what texts are read about a word. The Snakefile imports this, so it is light."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from mentionvec.core.errors import InputError, require_count, require_flag
from mentionvec.core.records import PLACEHOLDER
from mentionvec.pipeline.encoding.settings import POOLED, Readout
from mentionvec.pipeline.filtering.aggregators import AGGREGATORS
from mentionvec.pipeline.filtering.filters import FILTERS
from mentionvec.pipeline.selection.strategies import PROMPT, STRATEGIES, list_length, sources_of
from mentionvec.pipeline.selection.templates import CONTEXT, fault_of
from mentionvec.pipeline.selection.windows import WORD_FIELD

DEFAULT_SENTENCES = 20


class _ChoosingKind(type):
    """Makes `View(...)` give the kind of view that its arguments describe."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        return view_of(*arguments, **keywords) if cls is View else super().__call__(*arguments, **keywords)


@dataclass(frozen=True, kw_only=True)
class View(metaclass=_ChoosingKind):
    """One way of looking at a word: the mean of some texts' vectors.

    Calling it gives a `GlossView`, `PromptView`, `CorpusView` or `StaticView`, whichever the arguments describe.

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
        layer: for MASK, LAST and POOLED, an index into transformers' `hidden_states`; by default the last.
        filter: the name of a plug-in filter.
        frame: what a sentence encoder reads in place of the bare word, such as "a kind of thing: {word}". In
            a corpus, what takes the word's place in its sentence, such as "{word} and other [MASK]".
        weight_without_sense: its factor for a word that has no definition; by default `weight`.
        half_weight_at: the number of mentions at which a word gets half the weight. Without it, one gives all.
        joins: the name of a view of the same model, to whose dimensions it is added.
        optional: whether a view of a corpus is left out in silence when there is none, and in the workflow's tables.
        aggregator: the name of a plug-in that takes the place of the mean.
        prefix: for POOLED, what stands before each text, in place of the sentence encoder's own.
        windows: whether a long sentence of a corpus gives the part around the word, instead of being left out.
        by_coverage: whether its weights are scaled by the share of the listed words that the corpus mentions.

    Raises:
        InputError: if a value is unknown, or doesn't go with the others.

    Example:
        >>> View("RAND", "MASK", n=500, filter_k=10).title
        'RAND MASK 500'
    """

    weight: float = 1.0
    name: str = ""
    model: str | None = None
    layer: int | None = None
    weight_without_sense: float | None = None
    half_weight_at: float | None = None
    joins: str | None = None
    prefix: str | None = None
    # Each kind turns those of these that it can vary into fields.
    strategy: ClassVar[str]
    encoding: ClassVar[str]
    filter_k: ClassVar[int | None] = None
    filter: ClassVar[str | None] = None
    aggregator: ClassVar[str | None] = None
    optional: ClassVar[bool] = False
    senses: ClassVar[int | None] = None
    windows: ClassVar[bool] = False
    by_coverage: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if not isinstance(self.model, str | None):
            raise InputError(f"model must be a name or a folder, not {self.model!r}")
        _require_positive("weight", self.weight)
        for setting in ("weight_without_sense", "half_weight_at"):
            if getattr(self, setting) is not None:
                _require_positive(setting, getattr(self, setting))

    @property
    def size(self) -> int:
        """The most forward passes that a word costs."""
        return 0

    @property
    def selection(self) -> str | None:
        """The strategy whose selected sentences it reads."""
        return None

    @property
    def sources(self) -> list[str]:
        """The sources of sentences that it can draw on."""
        return []

    @property
    def title(self) -> str:
        if self.name:
            return str(self.name)
        return f"{self.strategy} {self.readout} {self.size}" if self.size else self.encoding

    @property
    def readout(self) -> Readout:
        return Readout(self.encoding, self.layer)

    def metadata(self) -> dict[str, Any]:
        """The arguments with which `View` gives it again."""
        return {"strategy": self.strategy, "encoding": self.encoding} | asdict(self)


@dataclass(frozen=True, kw_only=True)
class GlossView(View):
    """The word with each of its glosses, as in "owl: A bird of prey.", through a sentence encoder."""

    strategy = "DEF"
    encoding = POOLED
    senses: int  # type: ignore[misc]  # 0 for the bare word
    joined: bool = False
    frame: str = WORD_FIELD

    @property
    def size(self) -> int:
        return 1 if self.joined else max(self.senses, 1)


@dataclass(frozen=True, kw_only=True)
class PromptView(View):
    """Sentences that show the word and mask one of its properties, perhaps after its definition."""

    strategy = PROMPT
    encoding = "MASK"
    prompts: tuple[str, ...]  # the templates themselves
    senses: int | None = None  # type: ignore[misc]  # without them, the definition is that of the strategy DEF
    fill: bool = True
    filter_k: int | None = None  # type: ignore[misc]
    filter: str | None = None  # type: ignore[misc]
    aggregator: str | None = None  # type: ignore[misc]

    @property
    def size(self) -> int:
        return len(self.prompts)

    @property
    def selection(self) -> str | None:
        if self.senses is not None:
            return "RAND" if self.senses and self.fill else None  # a random sentence stands in for absent senses
        return "DEF" if any(prompt.startswith(CONTEXT) for prompt in self.prompts) else None

    @property
    def sources(self) -> list[str]:
        return _sources(self.selection, fill=self.fill) if self.selection else []


@dataclass(frozen=True, kw_only=True)
class CorpusView(View):
    """The word's mentions in the sentences that a strategy selects, as in the papers."""

    strategy: str = "RAND"  # type: ignore[misc]
    encoding: str = "MASK"  # type: ignore[misc]
    n: int | None = None
    fill: bool = True
    optional: bool = False  # type: ignore[misc]
    filter_k: int | None = None  # type: ignore[misc]
    filter: str | None = None  # type: ignore[misc]
    aggregator: str | None = None  # type: ignore[misc]
    frame: str = WORD_FIELD
    windows: bool = False  # type: ignore[misc]
    by_coverage: bool = False  # type: ignore[misc]

    @property
    def size(self) -> int:
        return list_length(self.strategy, self.n or DEFAULT_SENTENCES)

    @property
    def selection(self) -> str:
        return self.strategy

    @property
    def sources(self) -> list[str]:
        return _sources(self.strategy, fill=self.fill)


@dataclass(frozen=True, kw_only=True)
class StaticView(View):
    """The mean of the word's input embeddings, which needs no sentence."""

    strategy = "RAND"
    encoding = "STATIC"


def view_of(
    strategy: str = "RAND",
    encoding: str = "MASK",
    n: int | None = None,
    filter_k: int | None = None,
    fill: bool = True,
    prompts: Sequence[str] = (),
    weight: float = 1.0,
    name: str = "",
    model: str | None = None,
    senses: int | None = None,
    joined: bool = False,
    layer: int | None = None,
    filter: str | None = None,
    frame: str = WORD_FIELD,
    weight_without_sense: float | None = None,
    half_weight_at: float | None = None,
    joins: str | None = None,
    optional: bool = False,
    aggregator: str | None = None,
    prefix: str | None = None,
    windows: bool = False,
    by_coverage: bool = False,
) -> View:
    """The view that some settings describe, as `View` and a recipe's file take them."""
    STRATEGIES.require(strategy)
    Readout(encoding, layer).check()
    if filter is not None:
        FILTERS.require(filter, built_in=False)
    if aggregator is not None:
        AGGREGATORS.require(aggregator, built_in=False)
    if aggregator and (senses is not None or encoding == "STATIC"):
        raise InputError("an aggregator needs mentions, which neither a view of senses nor STATIC has")
    if prefix is not None and not (isinstance(prefix, str) and encoding == POOLED):
        raise InputError("a prefix is a text, and is for the encoding POOLED")
    if filter and filter_k:
        raise InputError("a view takes one filter: filter_k for ours, or filter for a plug-in")
    for setting, count in {"n": n, "filter_k": filter_k, "senses": senses or None}.items():
        if count is not None:
            require_count(setting, count)
    of_corpus: dict[str, Any] = {"optional": optional, "windows": windows, "by_coverage": by_coverage}
    for setting, flag in {"fill": fill, "joined": joined, **of_corpus}.items():
        require_flag(setting, flag)
    reads_glosses = (strategy, encoding) == ("DEF", POOLED) and senses is not None
    if senses is not None and not (reads_glosses or strategy == PROMPT):
        raise InputError("senses are for PROMPT, and for DEF with the encoding POOLED")
    if senses is not None and (filter_k or filter):
        raise InputError("a view of senses takes no filter")
    if joined and not reads_glosses:
        raise InputError("joined is for DEF with the encoding POOLED and some senses")
    reads_corpus = not (strategy == PROMPT or reads_glosses or encoding == "STATIC")
    if frame != WORD_FIELD:
        _check_frame(frame, reads_glosses=reads_glosses, masks_corpus=reads_corpus and encoding == "MASK")
    for setting, flag in of_corpus.items():
        if flag and not reads_corpus:
            raise InputError(f"{setting} is only for a view of selected sentences")
    if strategy == PROMPT and encoding != "MASK":
        raise InputError(f"PROMPT has only the encoding MASK, not {encoding}")
    if bool(prompts) != (strategy == PROMPT):
        raise InputError("PROMPT needs prompts, and no other strategy takes them")
    for fault in map(fault_of, prompts):
        if fault:
            raise InputError(fault)
    if encoding == "STATIC" and (filter_k or filter):
        raise InputError("STATIC has no mentions to filter")

    layer = None if layer is None else int(layer)  # numpy's numbers can't be stored as JSON
    common: dict[str, Any] = {
        "weight": weight,
        "name": name,
        "model": model,
        "layer": layer,
        "prefix": prefix,
    }
    common |= {"weight_without_sense": weight_without_sense, "half_weight_at": half_weight_at, "joins": joins}
    filters: dict[str, Any] = {"filter_k": filter_k, "filter": filter, "aggregator": aggregator}
    if strategy == PROMPT:
        return PromptView(prompts=tuple(prompts[:n]), senses=senses, fill=fill, **filters, **common)
    if senses is not None:
        return GlossView(senses=senses, joined=joined, frame=frame, **common)
    if encoding == "STATIC":
        return StaticView(**common)
    return CorpusView(
        strategy=strategy, encoding=encoding, n=n, fill=fill, frame=frame, **of_corpus, **filters, **common
    )


def _check_frame(frame: str, *, reads_glosses: bool, masks_corpus: bool) -> None:
    if not isinstance(frame, str) or frame.count(WORD_FIELD) != 1:
        raise InputError(f"a frame has {WORD_FIELD} once")
    if not (reads_glosses or (masks_corpus and frame.count(PLACEHOLDER) == 1)):
        raise InputError(
            f"a frame is for DEF with the encoding POOLED and some senses; or, with {PLACEHOLDER} once, for MASK"
        )


def _require_positive(setting: str, value: Any) -> None:
    if type(value) not in (int, float) or not 0 < value < math.inf:
        raise InputError(f"{setting} must be a positive number, not {value!r}")


def _sources(strategy: str, *, fill: bool) -> list[str]:
    return sources_of(strategy) if fill else strategy.split("+")
