"""The tables that a config declares under `tables`, as one more paper."""

from collections.abc import Mapping
from functools import partial

from mentionvec.config.tables import Table
from mentionvec.experiments.tables import Grid, Paper, ScoreTable
from mentionvec.papers.declared import documents, plot
from mentionvec.papers.declared.results import declared_results
from mentionvec.papers.declared.study import Declared

_INTRODUCTION = (
    "This table is declared in the run's config. It has a row for every combination of the models, strategies, "
    "encodings, layers, filters and numbers of sentences that are listed there."
)


def declared_paper(tables: Mapping[str, Table]) -> Paper:
    declared = tuple(_score_table(name, table) for name, table in tables.items())
    return Paper(Declared.paper, _INTRODUCTION, declared, terms=documents.TERMS, appendix=lambda *_: [])


def _score_table(name: str, table: Table) -> ScoreTable:
    return ScoreTable(
        name,
        table.title or name,
        (Grid(name, Declared.of(name), Declared.rows, Declared.columns, Declared.protocol),),
        results=partial(declared_results, table),
        document=partial(documents.scores, table),
        plot=partial(plot.plot_by_level, name, table) if plot.ordered_factor(table) else None,
        finding=partial(documents.finding, table),
        section="Declared tables",
    )
