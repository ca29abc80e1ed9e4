"""The commands of the rules that write the report."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from mentionvec.cli.stages import File, Number, OptionalFiles, Settings
from mentionvec.core.bundled import RESOURCES

if TYPE_CHECKING:
    from mentionvec.experiments.folder import ReportFolder

app = typer.Typer()


def _folder(path: Path, config: dict[str, Any]) -> "ReportFolder":
    from mentionvec.experiments.folder import ReportFolder
    from mentionvec.papers import PAPERS

    return ReportFolder(path, RESOURCES / "published.tsv", config, PAPERS)


@app.command()
def collect_results(*, scores: OptionalFiles = None, seed: Number, output: File) -> None:
    from mentionvec.experiments.results_file import update_results
    from mentionvec.papers import PAPERS

    update_results(output, scores or [], PAPERS, seed)


@app.command()
def make_exhibit(stem: str, files: Settings, config: Settings, folder: File) -> None:
    from mentionvec.papers import PAPERS
    from mentionvec.report.document import save_document

    (exhibit,) = (exhibit for paper in PAPERS for exhibit in paper.exhibits if exhibit.stem == stem)
    save_document(folder / exhibit.content_file, exhibit.make(exhibit.title, files, config, folder / f"{stem}.svg"))


@app.command()
def write_table(stem: str, folder: File, config: Settings) -> None:
    _folder(folder, config).write_table(stem.replace("-", "_"))


@app.command()
def write_plot(target: str, folder: File) -> None:
    _folder(folder, {}).write_plot(target)


@app.command()
def record_provenance(run: Settings, config: Settings, output: File) -> None:
    from mentionvec.experiments.provenance import record

    record(output, config, **run)


@app.command()
def write_page(folder: File, config: Settings) -> None:
    _folder(folder, config).write_page()
