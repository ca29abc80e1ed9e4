"""The papers whose tables the workflow makes. docs/extending.md shows how to add one."""

from pkgutil import resolve_name

from mentionvec.experiments.tables import Paper

_DECLARATIONS = (
    "mentionvec.papers.li2021:PAPER",
    "mentionvec.papers.wang2022:PAPER",
    "mentionvec.papers.ours:PAPER",
)
PAPERS: list[Paper] = [resolve_name(name) for name in _DECLARATIONS]
