"""The commands of the rules that write the report."""

import typer

from mentionvec.cli.stages import File, Number, OptionalFile, OptionalFiles, Settings

app = typer.Typer()


@app.command()
def collect_results(*, scores: OptionalFiles = None, seed: Number, output: File) -> None:
    from mentionvec.report.results import update_results

    update_results(output, scores or [], seed)


@app.command()
def show_example(name: str, figure: OptionalFile = None, *, files: Settings, config: Settings, output: File) -> None:
    from mentionvec.examples.run import DatasetRun
    from mentionvec.report.document import save_document

    example = config["li2021"]["examples"][name]
    run, shown = DatasetRun(example["dataset"], config, files), example.get("show", [])
    if figure:
        from mentionvec.examples import figures

        draw = {"figure1": figures.mentions, "figure2": figures.classes, "figure3": figures.cosines}[name]
        save_document(output, draw(run, shown, figure))
    else:
        from mentionvec.examples import tables

        tabulate = {"table1": tables.predictions, "table6": tables.neighbours, "table7": tables.dropped}[name]
        save_document(output, tabulate(run, shown))


@app.command()
def count_sizes(name: str, datasets: list[str], files: Settings, config: Settings, output: File) -> None:
    from mentionvec.examples.sizes import sizes
    from mentionvec.report.document import save_document

    save_document(output, sizes(name, datasets, files, config))


@app.command()
def write_table(name: str, results: File, published: File, config: Settings) -> None:
    from mentionvec.report.folder import Folder

    Folder(results.parent, published, config).write_table(name.replace("-", "_"))


@app.command()
def plot_strategies(results: File, output: File) -> None:
    from mentionvec.report.plots import plot_strategies
    from mentionvec.report.results import COLUMNS, read_table

    plot_strategies(read_table(results, COLUMNS), output)


@app.command()
def plot_costs(results: File, output: File) -> None:
    from mentionvec.report.plots import plot_costs
    from mentionvec.report.results import COLUMNS, read_table

    plot_costs(read_table(results, COLUMNS), output)


@app.command()
def record_provenance(run: Settings, config: Settings, output: File) -> None:
    from mentionvec.report.provenance import record

    record(output, config, **run)


@app.command()
def write_page(published: File, config: Settings, output: File) -> None:
    from mentionvec.report.folder import Folder
    from mentionvec.report.page import write_page

    write_page(Folder(output.parent, published, config), output)
