"""The poster's claims, checked against the paired differences to RAND."""

from dataclasses import dataclass

from mentionvec.suite.papers.wang2022.columns import ByColumn, Column, shown
from mentionvec.suite.report.document import ABSENT, Block, Cell, Table
from mentionvec.suite.tables import captions, claims
from mentionvec.suite.tables.cells import difference
from mentionvec.suite.tables.claims import Claim
from mentionvec.suite.tables.results import VERSUS, Result, Run
from mentionvec.suite.tables.tables import ScoreTable

_SMALL_N = 5
_VERSUS_RAND = f"{VERSUS}RAND"


@dataclass(frozen=True)
class StrategyClaim(Claim):
    """That the strategy `method` leads RAND at small n, or trails it at any."""

    masked: bool = True

    def concerns(self, difference: Result) -> bool:
        sized = not self.leads or int(difference["n_sentences"]) <= _SMALL_N
        return difference["strategy"] == self.method and (difference["encoding"] == "MASK") == self.masked and sized

    def dataset_of(self, difference: Result, run: Run) -> str:
        """MC is X-McRae, with its undecided cells."""
        return "X-McRae" if difference["dataset"] == "MC" else difference["dataset"]


def beats_rand(strategy: str, masked: bool) -> Claim:
    condition = f"if the word is {'hidden' if masked else 'shown'}"
    text = f"{strategy} beats random sentences at up to {_SMALL_N} a word, {condition}"
    return StrategyClaim(text, strategy, "RAND", masked=masked)


def trails_rand(strategy: str) -> Claim:
    return StrategyClaim(f"{strategy} trails random sentences, if the word is hidden", strategy, "RAND", leads=False)


def findings(declared: ScoreTable, run: Run) -> list[Block]:
    table: list[list[Cell]] = []
    for claim in declared.claims:
        found = [row for row in claim.differences(run.ours, declared.ids) if row["metric"] == "F1"]
        if found:
            text, *judged = claims.finding(claim.text, claim.by_dataset(found, run), leads=claim.leads)
            table.append([declared.link(text), *judged])
    legend = (
        "For, open and against count datasets, by F1, and MC and X-McRae are one. The authors' code leaves a word "
        "visible when it fails to find it, which may be why POS and GENERIC trail in their results. Here it is always "
        f"hidden. Corpus: {captions.corpus(run.config)}."
    )
    return [Table("The verdict on each claim", claims.HEADER, table, text_columns=2), legend] if table else []


def differences(declared: ScoreTable, run: Run) -> list[Block]:
    rows = ByColumn(run.ours)
    columns = rows.columns(declared.ids)

    def cell(column: Column, key: Result, claim: Claim) -> Cell:
        row = rows.one(column, _VERSUS_RAND, **key)
        filled = rows.filled(column, key)
        return difference(row, claims.mark_of(row, claim, run), filled=filled) if row and filled else ABSENT

    keys = rows.distinct(columns, "strategy", "encoding", "n_sentences", derived=_VERSUS_RAND)
    table = [
        [*map(shown, key.values()), *(cell(column, key, claim) for column in columns)]
        for claim in declared.claims
        for key in filter(claim.concerns, keys)
    ]
    header = ["Strategy", "Encoding", "n", *(column.title for column in columns)]
    return (
        [Table("F1, less that of RAND at the same n", header, table, text_columns=3, secondary=True)] if table else []
    )
