"""A report's folder, from which every table and the page are made. No intermediate is needed."""

from pathlib import Path

from mentionvec.errors import InputError
from mentionvec.files import write_text
from mentionvec.report import best, columns, li2021, li2021_claims, li2021_rows, ontology, wang2022, wang2022_claims
from mentionvec.report.document import Block, Document, load_document
from mentionvec.report.latex import to_latex
from mentionvec.report.markdown import to_markdown
from mentionvec.report.results import COLUMNS, PUBLISHED_COLUMNS, read_table, rows_of
from mentionvec.report.setup import Config
from mentionvec.targets import SCORE_TARGETS, example_file


class Folder:
    def __init__(self, path: Path, published: Path, config: Config) -> None:
        self.path, self.config = path, config
        results, known = read_table(path / "results.tsv", COLUMNS), read_table(published, PUBLISHED_COLUMNS)
        self._scored = set(zip(results["paper"], results["table"], strict=True))
        self._results = results
        self.li2021 = li2021_rows.Rows(results), li2021_rows.Rows(known)
        self._wang2022 = columns.Rows(results), columns.Rows(known)

    def document(self, target: str, *, with_claims: bool = True) -> Document | None:
        """None if the target has not been run."""
        if target not in SCORE_TARGETS:
            path = self.path / example_file(target)
            return load_document(path) if path.exists() else None
        paper, tables = "wang2022" if target.startswith("wang2022") else "li2021", SCORE_TARGETS[target]
        if target == "li2021_table5":
            return ontology.table5(*self.li2021, self.config)
        if target.startswith("li2021_table"):
            document = li2021.scores_table(tables[0], *self.li2021, self.config)
            return document if document.setup else None
        if not any((paper, table) in self._scored for table in tables):
            return None
        if target == "li2021_static":
            return li2021.static_tables(*self.li2021, self.config)
        if target == "best_models":
            return best.models(rows_of(self._results, paper), self.config)
        if target.startswith("best"):
            return (best.scores if target == "best" else best.ablation)(*self.li2021, self.config)
        if target == "wang2022_poster1":
            return wang2022.poster1(*self._wang2022, self.config, with_claims=with_claims)
        return wang2022.poster2(*self._wang2022, self.config)

    def findings(self) -> list[Block]:
        poster = self._wang2022[0]
        return [
            *li2021_claims.findings(*self.li2021),
            *li2021.static_check(*self.li2021),
            *wang2022_claims.findings(poster, poster.columns(list(columns.POSTER1))),
            *best.findings(*self.li2021),
        ]

    def write_table(self, target: str) -> None:
        document, stem = self.document(target), target.replace("_", "-")
        if document is None and target == "li2021_table5":
            document = ontology.UNSCORED
        if document is None:
            raise InputError(f"{self.path / 'results.tsv'}: no rows for {target}; the config gives it no datasets")
        write_text(self.path / f"{stem}.md", to_markdown(document))
        write_text(self.path / f"{stem}.tex", to_latex(document))
