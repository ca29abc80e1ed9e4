"""The paired differences to RAND, on which the poster's claims rest."""

from mentionvec.suite.config.tables import Claim
from mentionvec.suite.papers.wang2022.columns import ByColumn, Column, shown
from mentionvec.suite.report.document import ABSENT, Block, Cell, Table
from mentionvec.suite.tables import claims
from mentionvec.suite.tables.cells import difference
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import VERSUS, Result, Run

_VERSUS_RAND = f"{VERSUS}RAND"


def differences(table: ScoreTable, run: Run) -> list[Block]:
    results = ByColumn(run.ours)
    columns = results.columns(table.scored_parts)

    def cell(column: Column, key: Result, claim: Claim) -> Cell:
        row = results.one(column, _VERSUS_RAND, **key)
        filled = results.filled(column, key)
        return difference(row, claims.mark_of(row, claim, run), filled=filled) if row and filled else ABSENT

    keys = results.distinct(columns, "strategy", "encoding", "n_sentences", derived=_VERSUS_RAND)
    rows = [
        [*map(shown, key.values()), *(cell(column, key, claim) for column in columns)]
        for claim in table.claims
        for key in keys
        if any(claims.is_about(claim, row) for column in columns for row in results.of(column, _VERSUS_RAND, **key))
    ]
    header = ["Strategy", "Encoding", "n", *(column.title for column in columns)]
    return [Table("F1, less that of RAND at the same n", header, rows, text_columns=3, secondary=True)] if rows else []
