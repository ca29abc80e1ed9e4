"""A paper and its tables, from which the plan, the targets, `results.tsv` and the report all follow.

The files in `suite/papers` declare them, with the keys of a user's table and those that are added here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from mentionvec.pipeline.datasets.formats import DatasetSource
from mentionvec.suite.config.fields import Listed, Section
from mentionvec.suite.config.papers import Example, Subsample
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Claim, Table
from mentionvec.suite.report.document import Link
from mentionvec.suite.tables.results import stem_among

MAIN_MODEL = ""  # among a table's `models`
Function = str  # `module:name`, within `suite.papers`


def function(name: Function) -> Callable[..., Any]:
    """It is imported only now, since some need torch or matplotlib."""
    named: Callable[..., Any] = resolve_name(f"mentionvec.suite.papers.{name}")
    return named


class Overrides(Subsample):
    """What differs for one dataset."""

    sentences: Listed[int] | None = None
    min_sentences: int | None = None
    seeds: int | None = None


class Target(Section):
    """What `snakemake` can be asked for by name."""

    target: str

    @property
    def stem(self) -> str:
        return self.target.replace("_", "-")


class ScoreTable(Target, Table):
    title: str
    paper: str  # in `results.tsv`, and in front of a dataset's name where papers mean different ones by it
    id: str  # the `table` in `results.tsv`
    section: str = "Scores"  # of the page
    parts: "list[ScoreTable]" = []  # scored in its place. Each has its keys, with some changed

    # The columns.
    datasets: Listed[str] = []
    only: dict[str, Any] = {}  # keeps the datasets whose entries have these values, unless they are optional and absent
    without: dict[str, Any] = {}  # leaves out those that have these
    column_title: str = "{}"  # where parts stand side by side. `{}` is the dataset
    mentions_absent: bool = False  # whether it is made even if it can only say that an optional dataset is absent

    # The rows.
    models: Listed[str] = [MAIN_MODEL]
    strategies: Listed[str] = ["RAND"]
    encodings: Listed[str] = ["MASK"]  # or RECIPE
    filters: Listed[str] = ["none"]
    skipgram: bool = False
    names: dict[str, str] = {}  # by encoding. `{}` stands for the filter
    methods: Function | None = None  # (study, table), in place of the keys above

    # How the vectors are made. Tables with one folder share them, and the first one's keys count.
    folder: str
    model: str  # the main one. Its vocabulary also narrows the nouns that a dataset draws from outside
    revision: str | None = None
    min_sentences: int = 1
    overrides: dict[str, Overrides] = {}
    shown: dict[str, list[str]] = {}  # by dataset, the words and classes that stay in a subsample
    all_words: bool = False  # or else only the words that the corpus covers are scored
    sampled: list[str] | None = None  # what the pass over the corpus samples anyway; by default, all that is built in
    k: list[int] | None = None  # by default the config's grid, as for `keep`
    keep: list[float] | None = None
    folds: dict[str, int | None] = {}  # by ontology
    recipe: str | None = None
    optional_views: bool = False  # whether the recipe's are read
    word_lists: dict[str, str] = {}  # the user's, to be embedded with the recipe
    embedding: Function | None = None  # (study, encoding, the usual job), where a job has more than the recipe

    # How they are scored.
    in_domain: bool = False  # whether a class's negatives are all the dataset's other nouns
    deduplicate: bool = False
    scoring: Function | None = None  # (study, table, experiment) gives further settings
    results: Function  # (table, scored, paper, seed) gives its rows of `results.tsv`

    # How it is shown. Each function is given the table and its `Run`.
    layout: Function  # gives a document, or None without results
    finding: Function  # gives a sentence or two
    plot: Function | None = None  # is also given a path
    headline: bool = False  # whether its finding opens the report
    unscored: str | None = None  # what it says if `layout` gives nothing
    published_as: str | None = None  # the id under which its values were published, if that is another
    published_by: list[str] = []  # the columns that find a row's published value, if its name or all its levels don't
    same_datasets: dict[str, str] = {}  # those that count as one in a verdict

    @property
    def scored_parts(self) -> "list[ScoreTable]":
        return self.parts or [self]

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(part.id for part in self.scored_parts))

    @property
    def published_id(self) -> str:
        return self.published_as or self.id

    @property
    def files(self) -> list[str]:
        return [f"{self.stem}.md", f"{self.stem}.tex", *([f"{self.stem}.svg"] if self.plot else [])]

    def fits(self, source: DatasetSource) -> bool:
        """Whether a dataset is of the kind that `only` and `without` ask for."""

        def has(values: Mapping[str, Any]) -> bool:
            return all(getattr(source, key) == value for key, value in values.items())

        return has(self.only) and not (self.without and has(self.without))

    def svm_grid(self, kind: str) -> str | None:
        """The key under the config's `svm` that has the values to try on a kind of dataset."""
        if kind == "ratings":
            return "regression"
        if kind == "classes" and self.classifier in ("linear", "rbf"):
            return "in_domain" if self.in_domain else self.classifier
        return None

    def filter_grids(self, config: Config) -> tuple[list[int], list[float]]:
        """The values of k, and the shares that the outlier filter keeps."""
        return sorted(self.k or config.filter.k), sorted(self.keep or config.filter.outlier.keep)

    def link(self, text: str) -> Link:
        return Link(text, self.target, f"{self.stem}.md")


class Exhibit(Target):
    """A table or figure that shows intermediates instead of scores."""

    title: str
    folder: str  # that of the table whose intermediates it shows
    example: Example | None = None
    kinds: list[str] = []  # of the datasets whose sizes it shows
    reads: list[str] = []  # the kinds of intermediate
    inputs: Function  # (exhibit, study) gives the experiments for each kind. Without any, it is not planned
    make: Function  # (its `Material`) gives a document
    is_figure: bool = False

    @property
    def section(self) -> str:
        return "Figures" if self.is_figure else "Examples and sizes"

    @property
    def content_file(self) -> str:
        return f"examples/{self.stem}.json"

    @property
    def files(self) -> list[str]:
        return [f"{self.stem}.svg"] if self.is_figure else [f"{self.stem}.md", f"{self.stem}.tex"]


@dataclass(frozen=True)
class Material:
    """What an exhibit is made from."""

    exhibit: Exhibit
    table: ScoreTable  # the first with the exhibit's folder
    config: Config
    files: Mapping[str, Sequence[str]]  # intermediates, by their kinds
    figure_path: Path


class Paper(Section):
    name: str
    introduction: str  # for the page
    authors: str = ""  # as a sentence names them
    url: str = ""
    terms: dict[str, str] = {}  # what its rows' and datasets' names mean
    published_file: str | None = None  # under `resources`. It has the values that its tables don't list themselves
    check: Function  # (config) raises `InputError` for a fault that lies between the config's keys
    verdict_note: str = ""
    lists_choices: bool = True  # whether the page's appendix has its chosen hyper-parameters
    tables: list[ScoreTable] = []
    exhibits: list[Exhibit] = []

    @property
    def claims(self) -> list[Claim]:
        claims = [claim for table in self.tables for claim in table.claims]
        return [claim for place, claim in enumerate(claims) if claim not in claims[:place]]


def targets_of(papers: Iterable[Paper]) -> dict[str, ScoreTable | Exhibit]:
    return {part.target: part for paper in papers for parts in (paper.tables, paper.exhibits) for part in parts}


def owner_of(paper: str, table: str, papers: Iterable[Paper]) -> str:
    """The target that has a `table` of `results.tsv`: the one with the longest id from which that is derived."""
    declared = (own for other in papers for own in other.tables if own.paper == paper)
    owners = {id: own.target for own in declared for id in own.ids}
    stem = stem_among(table, owners)
    return owners[stem] if stem else ""
