"""The poster's claims, checked against the paired differences to RAND."""

from dataclasses import dataclass

from mentionvec.experiments import captions, claims
from mentionvec.experiments.cells import interval
from mentionvec.experiments.claims import Claim
from mentionvec.experiments.results import VERSUS, Result, Run
from mentionvec.experiments.tables import ScoreTable
from mentionvec.papers.wang2022.columns import ByColumn, Column, shown
from mentionvec.report.document import Block, Cell, Score, Table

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
    text = f"{strategy} beats RAND at n ≤ {_SMALL_N}, {'masked' if masked else 'unmasked'}"
    return StrategyClaim(text, strategy, "RAND", masked=masked)


def trails_rand(strategy: str) -> Claim:
    return StrategyClaim(f"{strategy} trails RAND, masked", strategy, "RAND", leads=False)


def findings(declared: ScoreTable, run: Run) -> list[Block]:
    table = []
    for claim in declared.claims:
        found = [row for row in claim.differences(run.ours, declared.ids) if row["metric"] == "F1"]
        if found:
            table.append(claims.finding(claim.text, claim.by_dataset(found, run), leads=claim.leads))
    if not table or run.config.is_demo:
        return []
    return [
        Table("wang2022's claims", claims.HEADER, table, text_columns=2),
        f"Corpus: {captions.corpus(run.config)}. For, open and against count datasets, by F1, and MC and X-McRae are "
        "one. The authors' code leaves a word visible when it fails to find it, which may be why POS and GENERIC trail "
        "on the poster. Here the word is always masked.",
    ]


def differences(declared: ScoreTable, run: Run) -> list[Block]:
    rows = ByColumn(run.ours)
    columns = rows.columns(declared.ids)

    def cell(column: Column, key: Result, claim: Claim) -> Cell:
        row = rows.one(column, _VERSUS_RAND, **key)
        filled = rows.filled(column, key)
        if not (row and filled):
            return "–"
        return Score(claims.marked(row, claim, run), (interval(row), filled))

    keys = rows.distinct(columns, "strategy", "encoding", "n_sentences", derived=_VERSUS_RAND)
    table = [
        [*map(shown, key.values()), *(cell(column, key, claim) for column in columns)]
        for claim in declared.claims
        for key in filter(claim.concerns, keys)
    ]
    header = ["Strategy", "Encoding", "n", *(column.title for column in columns)]
    caption = f"F1 minus RAND's at the same n{claims.key_to_marks(run)}"
    return [Table(caption, header, table, text_columns=2, secondary=True)] if table else []
