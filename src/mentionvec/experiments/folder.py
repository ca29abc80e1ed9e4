"""A report's folder, from which every table and the page are made. No intermediate is needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from mentionvec.core.errors import InputError
from mentionvec.experiments import captions, claims, provenance
from mentionvec.experiments.results import Run, is_demo
from mentionvec.experiments.results_file import COLUMNS, PUBLISHED_COLUMNS, read_table, results_of
from mentionvec.experiments.study import Config
from mentionvec.experiments.tables import Exhibit, Paper, ScoreTable, targets_of
from mentionvec.io.files import write_text
from mentionvec.report.document import Block, Document, Table, load_document
from mentionvec.report.latex import to_latex
from mentionvec.report.markdown import to_markdown
from mentionvec.report.page import write_page

_CHOSEN = (
    "k and the outlier share (keep) are chosen once a dataset, on validation data. C and gamma are chosen for each "
    "class or scale, and the most frequent value is shown. For word similarity, k and keep are fixed beforehand."
)


class ReportFolder:
    def __init__(self, path: Path, published: Path, config: Config, papers: Sequence[Paper]) -> None:
        self._path = path
        self._config = config
        self._papers = papers
        self._targets = targets_of(papers)
        ours = read_table(path / "results.tsv", COLUMNS)
        theirs = read_table(published, PUBLISHED_COLUMNS)
        self._run = cache(lambda paper: Run(config, results_of(ours, paper), results_of(theirs, paper)))
        self._document = cache(self._make_document)

    def write_table(self, target: str) -> None:
        declared = self._targets[target]
        document = self._document(target) or getattr(declared, "unscored", None)
        if not document:
            raise InputError(f"{self._path / 'results.tsv'}: no rows for {target}; the config gives it no datasets")
        write_text(self._path / f"{declared.stem}.md", to_markdown(document))
        write_text(self._path / f"{declared.stem}.tex", to_latex(document))

    def write_plot(self, target: str) -> None:
        declared = self._targets[target]
        assert isinstance(declared, ScoreTable)
        assert declared.plot
        declared.plot(self._run(declared.study.paper), self._path / f"{declared.stem}.svg")

    def findings(self) -> list[Block]:
        if is_demo(self._config):
            return []
        found = [block for paper in self._papers for block in paper.findings(paper, self._run_of(paper))]
        tables = (declared for declared in self._targets.values() if isinstance(declared, ScoreTable))
        overview = [[table.title, self._finding(table)] for table in tables]
        return [*found, Table("Each table of scores", ["Table", "Finding"], overview, text_columns=2)]

    def _finding(self, table: ScoreTable) -> str:
        return table.finding(table, self._run(table.study.paper)) if self._document(table.target) else "Not run."

    def write_page(self) -> None:
        found = self.findings()
        findings = [*found, claims.METHOD] if found else []
        chosen = [block for paper in self._papers for block in paper.appendix(paper, self._run_of(paper))]
        sections: dict[str, dict[str, Document]] = {
            "Findings": {"findings": Document("", [], findings)} if found else {}
        }
        shown = []
        for declared in sorted(self._targets.values(), key=lambda declared: isinstance(declared, Exhibit)):
            document = self._document(declared.target)
            if document:
                blocks = [block for block in document.blocks if block not in findings]
                sections.setdefault(declared.section, {})[declared.target] = replace(document, blocks=blocks)
                if blocks:
                    shown.append(declared.target)
        sections["Chosen hyper-parameters"] = {"chosen": Document("", [], [_CHOSEN, *chosen])} if chosen else {}
        sections["Provenance"] = provenance.documents(self._path / provenance.FILE, shown)
        reach = (
            "It is a demo, and gives no verdicts." if is_demo(self._config) else "A verdict is about this run alone."
        )
        about = [(f"This run has {captions.corpus(self._config)}. {reach}", "")]
        about += [(p.introduction, p.url) for p in self._papers if targets_of([p]).keys() & shown]
        write_page(self._path / "index.html", self._config["name"], about, sections)

    def _run_of(self, paper: Paper) -> Run:
        return self._run(paper.tables[0].study.paper)

    def _make_document(self, target: str) -> Document | None:
        """None if the target has not been run."""
        declared = self._targets[target]
        if isinstance(declared, ScoreTable):
            return declared.document(declared, self._run(declared.study.paper))
        path = self._path / declared.content_file
        return load_document(path) if path.exists() else None
