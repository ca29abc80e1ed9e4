"""The poster's claims, checked against the paired differences to RAND."""

from collections.abc import Sequence
from dataclasses import dataclass

from mentionvec.report import claims
from mentionvec.report.cells import interval
from mentionvec.report.columns import Column, Rows
from mentionvec.report.document import Block, Cell, Score, Table
from mentionvec.report.results import VERSUS_RAND, Row

_SMALL_N = 5


@dataclass(frozen=True)
class Claim:
    strategy: str
    leads: bool  # at small n; or else it trails, at any n
    masked: bool

    @property
    def text(self) -> str:
        relation = f"beats RAND at n ≤ {_SMALL_N}" if self.leads else "trails RAND"
        return f"{self.strategy} {relation}, {'masked' if self.masked else 'unmasked'}"

    def concerns(self, row: Row) -> bool:
        sized = not self.leads or int(row["n_sentences"]) <= _SMALL_N
        return row["strategy"] == self.strategy and (row["encoding"] == "MASK") == self.masked and sized


_CLAIMS = [
    *(Claim(s, leads=True, masked=m) for s in ("HOME", "PMI", "DEF+HOME", "DEF+RAND") for m in (True, False)),
    *(Claim(strategy, leads=False, masked=True) for strategy in ("POS", "GENERIC")),
]


def findings(rows: Rows, columns: Sequence[Column]) -> list[Block]:
    table = []
    for claim in _CLAIMS:
        if differences := [row for column in columns for row in rows.of(column, VERSUS_RAND) if claim.concerns(row)]:
            table.append(claims.finding(claim.text, differences, leads=claim.leads))
    if not table:
        return []
    return [
        Table("wang2022's claims", claims.HEADER, table, text_columns=2),
        "A comparison is the F1 of one dataset, encoding and n. The authors' code leaves a word visible when it fails "
        "to find it, which may be why POS and GENERIC trail on the poster. Here the word is always masked.",
    ]


def differences(rows: Rows, columns: Sequence[Column]) -> list[Block]:
    def cell(column: Column, key: Row, claim: Claim) -> Cell:
        row = rows.one(column, VERSUS_RAND, **key)
        filled = rows.filled(column, key)
        if not (row and filled):
            return "–"
        return Score(claims.marked(row, leads=claim.leads), (interval(row), filled))

    keys = rows.distinct(columns, "strategy", "encoding", "n_sentences", derived=VERSUS_RAND)
    table = [
        [*key.values(), *(cell(column, key, claim) for column in columns)]
        for claim in _CLAIMS
        for key in filter(claim.concerns, keys)
    ]
    header = ["Strategy", "Encoding", "n", *(column.title for column in columns)]
    caption = "F1 minus RAND's at the same n (✓ supports the claim, ✗ contradicts it)"
    return [Table(caption, header, table, text_columns=2, secondary=True)] if table else []
