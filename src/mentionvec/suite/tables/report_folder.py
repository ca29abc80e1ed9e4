"""A report's folder, from which every table and the page are made. Neither a config nor an intermediate is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from mentionvec.core.bundled import RESOURCES
from mentionvec.core.errors import InputError
from mentionvec.io.files import write_text
from mentionvec.suite.config.run import Config
from mentionvec.suite.report.document import Article, Block, Document, Link, load_document
from mentionvec.suite.report.latex import to_latex
from mentionvec.suite.report.markdown import to_markdown
from mentionvec.suite.report.page import write_page
from mentionvec.suite.tables import captions, findings, glossary, provenance
from mentionvec.suite.tables.levels import published_results
from mentionvec.suite.tables.paper import Exhibit, Paper, ScoreTable, function, targets_of
from mentionvec.suite.tables.results import Results, Run
from mentionvec.suite.tables.results_file import results_of, targets_of_rows
from mentionvec.suite.tables.results_format import COLUMNS, PUBLISHED_COLUMNS, RESULTS_FILE, read_table
from mentionvec.suite.tables.verdicts import chosen_settings, verdicts

_CHOSEN = (
    "All is chosen on validation data, as each table's caption says. A slash separates the choices of different seeds. "
    "Where each class has its own C and gamma, the most frequent are shown. For word similarity, k and the outlier "
    "share (keep) are fixed beforehand."
)
_UNKNOWN_RUN = {"name": "unrecorded", "corpus": {"description": "unrecorded"}}
_UNRECORDED = "No record was kept of the run that made these scores, so its corpus and settings are unknown."


class ReportFolder:
    def __init__(self, path: Path, papers: Sequence[Paper]) -> None:
        self._path = path
        self._papers = papers
        self._targets = targets_of(papers)
        self._configs = provenance.configs(path / provenance.FILE)
        self._links = provenance.links(path / provenance.FILE)
        self._ours = read_table(path / RESULTS_FILE, COLUMNS)
        self._owners = targets_of_rows(self._ours, papers)
        self._run = cache(self._run_of)
        self._document = cache(self._make_document)

    def write_table(self, target: str) -> None:
        declared = self._targets[target]
        document = self._document(target)
        if not document and isinstance(declared, ScoreTable) and declared.unscored:
            document = Document(declared.title, [declared.unscored])
        if not document:
            raise InputError(f"{self._path / RESULTS_FILE}: no rows for {target}; the config gives it no datasets")
        article = self._article(target, document)
        write_text(self._path / f"{declared.stem}.md", to_markdown(article))
        write_text(self._path / f"{declared.stem}.tex", to_latex(article))

    def write_plot(self, target: str) -> None:
        declared = self._targets[target]
        assert isinstance(declared, ScoreTable)
        assert declared.plot
        function(declared.plot)(declared, self._run(target), self._path / f"{declared.stem}.svg")

    def write_all(self) -> None:
        """All but the figures of exhibits, which need their run's intermediates."""
        for target, declared in self._targets.items():
            if self._document(target) and f"{declared.stem}.md" in declared.files:
                self.write_table(target)
            if self._document(target) and getattr(declared, "plot", None):
                self.write_plot(target)
        self.write_page()

    def write_page(self) -> None:
        """And its opening as Markdown."""
        articles = {target: self._article(target, made) for target in self._targets if (made := self._document(target))}
        opening = self._opening(articles)
        sections = {"Findings": opening}
        for declared in sorted(self._targets.values(), key=lambda declared: isinstance(declared, Exhibit)):
            if declared.target in articles:
                sections.setdefault(declared.section, {})[declared.target] = articles[declared.target]
        chosen = [block for paper in self._papers for block in self._appendix(paper)]
        if chosen:
            sections["Chosen hyper-parameters"] = {"chosen-settings": Article(Document("", [], chosen), _CHOSEN)}
        shown = [target for target, article in articles.items() if article.document.blocks]
        runs = provenance.documents(self._path / provenance.FILE, shown)
        sections["Provenance"] = {anchor: Article(document) for anchor, document in runs.items()}
        write_page(self._path / "index.html", self._path.name, sections)
        write_text(self._path / findings.FILE, "\n".join(map(to_markdown, opening.values())))

    def verdicts(self) -> dict[str, Article]:
        """For each paper that makes claims, by its anchor."""
        judged = {}
        for paper in self._papers:
            targets = self._alike_targets(paper)
            blocks = verdicts(paper, self._run(*targets)) if targets and not self._is_demo() else []
            if blocks:
                document = Document(f"The claims of {paper.authors or paper.name}", [], blocks)
                links = [Link("The paper", "", paper.url)] if paper.url else []
                article = Article(document, paper.introduction, links=links)
                judged[findings.verdicts_anchor(paper)] = self._with_terms(article, paper)
        return judged

    def _is_demo(self) -> bool:
        return any(config.is_demo for config in self._configs.values())

    def _opening(self, articles: Mapping[str, Article]) -> dict[str, Article]:
        corpora = list(dict.fromkeys(map(captions.corpus, self._configs.values())))
        if len(corpora) == 1:
            made = f"This run's corpus is {corpora[0]}."
        else:
            made = (
                "Each table names its own corpus. A verdict is about those that have the same as a paper's latest one."
            )
        if self._is_demo():
            about = f"{findings.ABOUT} {made} It is named demo, and so gives no verdicts."
            return {findings.ANCHOR: Article(Document(findings.TITLE, []), about)}
        judged = self.verdicts()
        overview = Document(findings.TITLE, [], findings.overview(self._papers, articles, judged))
        return {findings.ANCHOR: self._with_terms(Article(overview, f"{findings.ABOUT} {made}")), **judged}

    def _article(self, target: str, document: Document) -> Article:
        declared = self._targets[target]
        paper = self._paper_of(target)
        article = Article(document, links=[self._links[target]] if target in self._links else [])
        if isinstance(declared, ScoreTable):
            is_judged = self._run(target).ours.rows and not self._is_demo()
            finding = function(declared.finding)(declared, self._run(target)) if is_judged else ""
            article = replace(article, about=declared.about or paper.introduction, finding=finding)
        return self._with_terms(article, paper, quotes_corpus=isinstance(declared, Exhibit))

    def _with_terms(self, article: Article, *own: Paper, quotes_corpus: bool = False) -> Article:
        """Where two papers use one name, the article's own has the last word."""
        known = dict(glossary.TERMS)
        for paper in (*reversed(self._papers), *own):
            known |= paper.terms
        return replace(article, terms=glossary.terms_in(article, known, quotes_corpus=quotes_corpus))

    def _alike_targets(self, paper: Paper) -> list[str]:
        """Those of a paper's tables that verdicts may pool. The latest comes last.

        Each has the corpus of that one, and the model of the latest table with which it shares a claim.
        """
        own = {table.target: table for table in paper.tables}
        corpora = {t: (captions.corpus(config), config.corpus.files) for t, config in self._configs.items() if t in own}
        tables = [own[target] for target, corpus in corpora.items() if corpus == list(corpora.values())[-1]]
        latest_models = {claim.text: table.model for table in tables for claim in table.claims}
        return [table.target for table in tables if all(latest_models[c.text] == table.model for c in table.claims)]

    def _appendix(self, paper: Paper) -> list[Block]:
        targets = [table.target for table in paper.tables]
        return chosen_settings(paper, self._run(*targets)) if paper.lists_choices else []

    def _paper_of(self, target: str) -> Paper:
        return next(paper for paper in self._papers if target in targets_of([paper]))

    def _run_of(self, *targets: str) -> Run:
        """The rows of some of a paper's targets, with the recorded config of the last."""
        paper = self._paper_of(targets[-1])
        name = paper.tables[0].paper
        config = self._configs.get(targets[-1]) or Config.model_validate(_UNKNOWN_RUN)
        ours = results_of(self._ours[self._owners.isin(targets)], name)
        theirs = [row for table in paper.tables for row in published_results(table)]
        if paper.published_file:
            theirs += _published(paper.published_file, name).rows
        return Run(config, ours, Results(theirs))

    def _make_document(self, target: str) -> Document | None:
        """None if the target has not been run."""
        declared = self._targets[target]
        if isinstance(declared, Exhibit):
            path = self._path / declared.content_file
            return load_document(path) if path.exists() else None
        run = self._run(target)
        document: Document | None = function(declared.layout)(declared, run)
        if not (document and run.ours.rows):
            return document
        if target not in self._configs:
            return replace(document, setup=[_UNRECORDED])
        sampling = f"{captions.seeds(run.ours.rows, run.config)} {captions.splits(run.ours.rows)}"
        return replace(document, setup=[*document.setup, sampling])


@cache
def _published(file: str, paper: str) -> Results:
    return results_of(read_table(RESOURCES / file, PUBLISHED_COLUMNS), paper)
