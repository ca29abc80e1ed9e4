"""The papers whose tables the workflow makes. docs/extending.md shows how to add one."""

from collections.abc import Mapping
from pkgutil import resolve_name

from mentionvec.core.errors import InputError
from mentionvec.suite.config.tables import Table
from mentionvec.suite.papers.declared import declared_paper
from mentionvec.suite.tables.tables import Paper, targets_of

_DECLARATIONS = (
    "mentionvec.suite.papers.li2021:PAPER",
    "mentionvec.suite.papers.wang2022:PAPER",
    "mentionvec.suite.papers.ours:PAPER",
)
PAPERS: list[Paper] = [resolve_name(name) for name in _DECLARATIONS]


def papers_with(tables: Mapping[str, Table]) -> list[Paper]:
    """The papers, and then the tables that a config declares."""
    taken = tables.keys() & {*targets_of(PAPERS), "index"}
    if taken:
        raise InputError(f"tables: the name {min(taken)} is that of a built-in target; choose another")
    return [*PAPERS, declared_paper(tables)] if tables else PAPERS
