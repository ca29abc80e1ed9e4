"""li2021's Table 5, and what the vectors and the graph each add to it."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from mentionvec.pipeline.completion.methods import EVERYTHING, RANDOM, shuffled, without_graph
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021.completion import (
    BASELINES,
    OPEN,
    VERSUS_RANDOM,
    VERSUS_SHUFFLED,
    VERSUS_SIMILARITY,
    variants_in,
)
from mentionvec.suite.papers.li2021.words import setup_lines
from mentionvec.suite.report.document import Block, Cell, Document, Table
from mentionvec.suite.tables.captions import grid
from mentionvec.suite.tables.cells import best_marked, coverage, difference, scored
from mentionvec.suite.tables.paper import ScoreTable
from mentionvec.suite.tables.results import Result, Run, distinct, in_published_order
from mentionvec.suite.tables.verdict_rules import DIRECTIONS, evidence

_MAIN = {"method": "AVG_filter", "metric": "F1"}
_BACK_OFF = "a concept that the corpus lacks gets the mean vector of its name's words"


def layout(table: ScoreTable, run: Run) -> Document | None:
    variants = {id: variant for id, variant in variants_in(run.config).items() if run.ours.of(id)}
    if not variants:
        return None
    blocks: list[Block] = []
    for id, variant in variants.items():
        if id != table.id:
            changes = [_BACK_OFF] if variant.back_off else []
            if variant.rgcn.model_fields_set:
                changes.append(f"the R-GCN has {_listed(variant.rgcn.model_dump())}")
            blocks.append(f"Variant {id} is ours: {', and '.join(changes) or 'it has other rows'}.")
        blocks += _Tables(table, id, run).all()
    return Document(table.title, list(_setup(table, run.ours.of(next(iter(variants))), run.config)), blocks)


def finding(table: ScoreTable, run: Run) -> str:
    """The gap to the published F1, and the two baselines that put it in perspective."""
    known = run.with_published(run.ours.of(table.id, **_MAIN), table.id)
    if not known:
        return ""
    short = sum(float(row["ci_high"] or row["value"]) < float(published["value"]) for row, published in known)
    verdict = "could not be reproduced" if 2 * short >= len(known) else "are nearly reached"
    ours, theirs = (fmean(float(row["value"]) for row in rows) for rows in zip(*known, strict=True))
    gains = [float(row["value"]) for row in run.ours.of(table.id + VERSUS_RANDOM, **_MAIN)]
    trivial = [run.ours.one(table.id + BASELINES, EVERYTHING, row["dataset"], "F1") for row, _ in known]
    beaten = sum(float(t["value"]) > float(row["value"]) for t, (row, _) in zip(trivial, known, strict=True) if t)
    return (
        f"The published scores for finding an ontology's missing rules {verdict}: over {len(known)} ontologies, F1 "
        f"is {ours:.1f} against {theirs:.1f}. Beside random vectors that is {fmean(gains or [0]):+z.1f}, and simply "
        f"predicting every rule scores higher on {beaten} of them."
    )


class _Tables:
    """Those of Table 5 itself, or of the variant with another id."""

    def __init__(self, table: ScoreTable, id: str, run: Run) -> None:
        self._ours = run.ours
        self._theirs = run.theirs
        self._table = id
        self._is_variant = id != table.id
        self._datasets = in_published_order(run.ours.of(id), run.theirs.of(table.id), "dataset")
        self._methods = in_published_order(run.ours.of(id), run.theirs.of(table.id), "method")
        self._main = "AVG_filter" if "AVG_filter" in self._methods else self._methods[-1]

    def all(self) -> Iterator[Table]:
        yield self._scores("Restricted F1 of each method, by ontology", "", "F1", secondary=self._is_variant)
        yield self._sizes()
        yield from self._over_shuffled()
        yield self._gains()
        yield self._scores("Open F1 of each method, by ontology", OPEN, "F1", secondary=self._is_variant)
        yield self._scores("Open average precision, which needs no threshold", OPEN, "AP", secondary=True)
        if not self._is_variant:
            yield self._scores("Restricted precision", "", "P", secondary=True)
            yield self._scores("Restricted recall", "", "R", secondary=True)

    def _grid(self, caption: str, corner: str, rows: list[list[Cell]], *, secondary: bool = False) -> Table:
        if self._is_variant:
            caption += f", variant {self._table}"
        return Table(caption, [corner, *self._datasets], rows, secondary=secondary)

    def _scores(self, caption: str, protocol: str, metric: str, *, secondary: bool = False) -> Table:
        table = self._table + protocol
        controls = (row for row in map(shuffled, self._methods) if self._ours.of(table + BASELINES, method=row))
        baselines = [RANDOM, *controls, *map(without_graph, self._methods), EVERYTHING]
        tables = dict.fromkeys(self._methods, table) | dict.fromkeys(baselines, table + BASELINES)

        def cell(method: str, dataset: str) -> Cell:
            row = self._ours.one(tables[method], method, dataset, metric)
            return scored(row, self._theirs.one(table, method, dataset, metric))

        rows = [[method, *(cell(method, dataset) for dataset in self._datasets)] for method in tables]
        return self._grid(caption, "Method", best_marked(rows), secondary=secondary)

    def _over_shuffled(self) -> Iterator[Table]:
        """Earlier releases had no such control."""

        def cell(table: str, method: str, dataset: str) -> Cell:
            gap = self._ours.one(table, method, dataset, "F1")
            return difference(gap, DIRECTIONS[evidence([gap], leads=True)] if gap and gap["ci_low"] else "")

        for protocol, ending in (("Restricted", ""), ("Open", OPEN)):
            table = self._table + ending + VERSUS_SHUFFLED
            rows = [[method, *(cell(table, method, d) for d in self._datasets)] for method in self._methods]
            if self._ours.of(table):
                caption = f"{protocol} F1, less that with the same vectors shuffled"
                yield self._grid(caption, "Method", rows, secondary=bool(ending))

    def _gains(self) -> Table:
        method = self._main
        rows = [
            [f"{gain}, {name}", *(difference(self._ours.one(table, method, d, "F1")) for d in self._datasets)]
            for gain, versus in (
                (f"The vectors: less {RANDOM}", VERSUS_RANDOM),
                ("The graph: less similarity", VERSUS_SIMILARITY),
            )
            for name, table in (("restricted", self._table + versus), ("open", self._table + OPEN + versus))
        ]
        return self._grid(
            f"What each part adds to {method}'s F1, paired by fold and seed", "Part", rows, secondary=True
        )

    def _sizes(self) -> Table:
        last = {row["dataset"]: row for row in self._ours.of(self._table) if row["method"] == self._main}
        notes = [
            dict(note.replace("=", ": ").split(": ") for note in last[d]["note"].split("; ")) for d in self._datasets
        ]
        rows: list[list[Cell]] = [["Concepts with a vector", *(coverage(last[dataset]) for dataset in self._datasets)]]
        titles = {
            "gold rules": "Gold rules",
            "folds": "Folds that have any",
            "seeds": "Trainings of each fold",
            "k": f"k of {self._main}",
        }
        rows += [[title, *(note.get(key, "–") for note in notes)] for key, title in titles.items()]
        return self._grid("What was scored", "Count", rows, secondary=True)


def _setup(table: ScoreTable, rows: list[Result], config: Config) -> Iterator[str]:
    section = config.ontology
    encoded = [row for row in rows if row["encoding"] != "-"]
    yield from setup_lines(encoded, config, f"up to {table.sentences[0]} sentences a concept")
    yield (
        f"A concept with under {section.min_sentences} sentences is left out. All rows have the same concepts, with "
        f"at most {section.dimension} dimensions. k is chosen on validation data from "
        f"{grid(section.k or config.filter.k)}. The R-GCN has {_listed(section.rgcn.model_dump())}."
    )
    for dataset in distinct(rows, "dataset"):
        own = section.overrides.get(dataset)
        if own:
            flat = own.model_dump(exclude={"rgcn"}) | own.rgcn.model_dump()
            yield f"{dataset} has {_listed(flat)}."


def _listed(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{key} = {'none' if value is None else value}" for key, value in settings.items())
