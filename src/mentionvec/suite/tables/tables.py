"""The declarations from which the plan, the targets, `results.tsv` and the report all follow."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mentionvec.suite.config.run import Config, with_sections
from mentionvec.suite.report.document import Block, Document, Link
from mentionvec.suite.tables import layouts
from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.experiment import Experiment, Maker, Method
from mentionvec.suite.tables.results import Result, Run, stem_among
from mentionvec.suite.tables.study import Study
from mentionvec.suite.tables.summaries import Scored, paired_results

Files = Mapping[str, Sequence[str]]  # intermediates, by their kinds
Protocol = Callable[[Any, Experiment], dict[str, Any]]  # from a study and an experiment to the settings of scoring


def svm(grid: str) -> Protocol:
    """The protocol that tunes an SVM on this grid of the config's `svm`."""
    return lambda study, _: {**study.config.svm.grid(grid), "choose": study.config.svm.choose}


def cosines(*_: Any) -> dict[str, Any]:
    """The protocol of word similarity, which has no settings."""
    return {}


@dataclass(frozen=True)
class Grid:
    """Methods by datasets, under one protocol. Each function is given an instance of `study`."""

    id: str  # its `table` in `results.tsv`
    study: type[Study]
    rows: Callable[[Any], Iterable[Method]]
    columns: Callable[[Any], Iterable[str]]
    protocol: Protocol
    in_domain: bool = False  # whether a class's negatives are all the dataset's other nouns

    def experiments(self, study: Study) -> Iterator[tuple[Experiment, Method]]:
        for dataset in self.columns(study):
            for method in self.rows(study):
                model = method.name if method.maker is Maker.FILE else (method.model or study.model).folder
                yield Experiment(study.folder, self.id, dataset, method.strategy, model, method.encoding), method

    def variants(self, config: Config) -> Sequence["Grid"]:
        """The grid itself, and any more that the config derives from it."""
        return [self]


@dataclass(frozen=True)
class ScoreTable:
    """A table of scores, which is a target of the workflow."""

    target: str
    title: str
    grids: tuple[Grid, ...]
    claims: tuple[Claim, ...] = ()
    # From its score files, the paper's claims and a seed, to its rows of `results.tsv`.
    results: Callable[[Sequence[Scored], Sequence[Claim], int], Iterable[Result]] = paired_results
    document: Callable[["ScoreTable", Run], Document | None] = layouts.methods_by_datasets  # None without results
    plot: Callable[[Run, Path], None] | None = None
    finding: Callable[["ScoreTable", Run], str] = layouts.highest_row
    about: str = ""  # what it shows, in words that need no paper
    is_headline: bool = False  # whether its finding opens the report
    section: str = "Scores"  # of the page
    # Whether it is planned without any experiment, and what it then says if `document` gives nothing.
    planned_anyway: Callable[[Any], bool] = lambda study: False
    unscored: Document | None = None

    @property
    def study(self) -> type[Study]:
        return self.grids[0].study

    @property
    def ids(self) -> list[str]:
        return [grid.id for grid in self.grids]

    @property
    def stem(self) -> str:
        return self.target.replace("_", "-")

    @property
    def files(self) -> list[str]:
        return [f"{self.stem}.md", f"{self.stem}.tex", *([f"{self.stem}.svg"] if self.plot else [])]

    def link(self, text: str) -> Link:
        return Link(text, self.target, f"{self.stem}.md")


@dataclass(frozen=True)
class Exhibit:
    """A table or figure that shows intermediates instead of scores, which is a target of the workflow."""

    target: str
    title: str
    study: type[Study]
    # For each kind of intermediate that it reads, the experiments that have it. Without any, it is not planned.
    inputs: Callable[[Any], Mapping[str, Sequence[Experiment]]]
    # From its title, those files and the config, to its document. A figure is drawn to the path.
    make: Callable[[str, Files, Config, Path], Document]
    is_figure: bool = False

    @property
    def section(self) -> str:
        return "Figures" if self.is_figure else "Examples and sizes"

    @property
    def stem(self) -> str:
        return self.target.replace("_", "-")

    @property
    def content_file(self) -> str:
        return f"examples/{self.stem}.json"

    @property
    def files(self) -> list[str]:
        return [f"{self.stem}.svg"] if self.is_figure else [f"{self.stem}.md", f"{self.stem}.tex"]


@dataclass(frozen=True)
class Paper:
    name: str
    introduction: str  # for the page: what it is
    tables: tuple[ScoreTable, ...]
    exhibits: tuple[Exhibit, ...] = ()
    url: str = ""
    authors: str = ""  # as a sentence names them
    terms: Mapping[str, str] = field(default_factory=dict)  # what its rows' and datasets' names mean
    findings: Callable[["Paper", Run], list[Block]] = layouts.verdicts
    appendix: Callable[["Paper", Run], list[Block]] = layouts.chosen_settings

    @property
    def claims(self) -> list[Claim]:
        return list(dict.fromkeys(claim for table in self.tables for claim in table.claims))


def targets_of(papers: Iterable[Paper]) -> dict[str, ScoreTable | Exhibit]:
    return {part.target: part for paper in papers for parts in (paper.tables, paper.exhibits) for part in parts}


def owner_of(paper: str, table: str, papers: Iterable[Paper]) -> str:
    """The target that has a `table` of `results.tsv`: the one with the longest id from which that is derived."""
    declared = (own for other in papers for own in other.tables if own.study.paper == paper)
    owners = {id: own.target for own in declared for id in own.ids}
    stem = stem_among(table, owners)
    return owners[stem] if stem else ""


def config_model(papers: Iterable[Paper]) -> type[Config]:
    """The config, with a section for each of the papers."""
    return with_sections(table.study.paper for paper in papers for table in paper.tables)
