"""The tables that a config declares under `tables`, as one more paper."""

from collections.abc import Mapping
from functools import partial

from mentionvec.suite.config.tables import Table
from mentionvec.suite.papers.declared import documents, plot
from mentionvec.suite.papers.declared.results import declared_results
from mentionvec.suite.papers.declared.study import Declared
from mentionvec.suite.tables.tables import Grid, Paper, ScoreTable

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
