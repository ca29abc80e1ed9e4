"""The commands of the rules that write the report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mentionvec.cli.stages import File, OptionalFiles, Settings

if TYPE_CHECKING:
    from mentionvec.suite.tables.report_folder import ReportFolder

app = typer.Typer()


def _folder(path: Path) -> "ReportFolder":
    """With the tables that its runs declared, each as the run that made it did."""
    from mentionvec.suite.papers import recorded_papers
    from mentionvec.suite.tables import provenance
    from mentionvec.suite.tables.report_folder import ReportFolder

    return ReportFolder(path, recorded_papers(provenance.configs(path / provenance.FILE)))


@app.command()
def collect_results(
    *,
    scores: OptionalFiles = None,
    receipt: Annotated[list[Path] | None, typer.Option()] = None,
    run: Settings,
    config: Settings,
    work: File,
    folder: File,
) -> None:
    """All that can fail in the record comes before the scores are written, so that neither changes alone."""
    from mentionvec.suite.config.run import Config
    from mentionvec.suite.papers import read_papers
    from mentionvec.suite.tables import provenance
    from mentionvec.suite.tables.results_file import update_results

    recorded = Config.of_record(config)
    earlier = provenance.read_runs(folder / provenance.FILE)
    record = provenance.describe_run(recorded, scores=scores or [], receipts=receipt or [], **run)
    update_results(folder, work, scores or [], read_papers(recorded), run["targets"], config["seed"])
    provenance.save_runs(folder / provenance.FILE, earlier, record)


@app.command()
def make_exhibit(stem: str, files: Settings, config: Settings, folder: File) -> None:
    from mentionvec.suite.config.run import Config
    from mentionvec.suite.papers import read_papers
    from mentionvec.suite.report.document import save_document
    from mentionvec.suite.tables.paper import Material, function

    recorded = Config.of_record(config)
    papers = read_papers(recorded)
    exhibit = next(exhibit for paper in papers for exhibit in paper.exhibits if exhibit.stem == stem)
    table = next(table for paper in papers for table in paper.tables if table.folder == exhibit.folder)
    document = function(exhibit.make)(Material(exhibit, table, recorded, files, folder / f"{stem}.svg"))
    save_document(folder / exhibit.content_file, document)


@app.command()
def write_table(stem: str, folder: File) -> None:
    _folder(folder).write_table(stem.replace("-", "_"))


@app.command()
def write_plot(stem: str, folder: File) -> None:
    _folder(folder).write_plot(stem.replace("-", "_"))


@app.command()
def write_page(folder: File) -> None:
    _folder(folder).write_page()


@app.command()
def render(folder: File) -> None:
    """Write a report's tables, plots and page anew from its scores. No rule runs this, and it needs no intermediate."""
    _folder(folder).write_all()
