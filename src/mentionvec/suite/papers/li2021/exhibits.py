"""li2021's tables and figures that show data instead of scores. Their code is imported only to make them."""

from dataclasses import replace
from pathlib import Path

from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021.studies import Li2021, Li2021Datasets
from mentionvec.suite.report.document import Document
from mentionvec.suite.tables.experiment import Experiment
from mentionvec.suite.tables.tables import Exhibit, Files, Grid, cosines

Inputs = dict[str, list[Experiment]]


def _table3(study: Li2021, dataset: str) -> list[Experiment]:
    """The dataset's rows of Table 3. The last is the masked one."""
    return [
        experiment for experiment, _ in Grid("3", Li2021, Li2021.rows, lambda _: [dataset], cosines).experiments(study)
    ]


def _example(name: str, title: str, *kinds: str) -> Exhibit:
    """One that the config's `li2021.examples` sets up. It reads `kinds`, the sentences and the model."""

    def inputs(study: Li2021) -> Inputs:
        example = study.section.examples.get(name)
        if not example or example.dataset not in study.datasets("classes"):
            return {}
        rows = _table3(study, example.dataset)
        return {kind: rows if kind in ("scores", "vectors") else rows[-1:] for kind in ("selection", "model", *kinds)}

    def make(title: str, files: Files, config: Config, path: Path) -> Document:
        from mentionvec.suite.papers.li2021.intermediates import DatasetRun

        example = config.li2021.examples[name]
        assert example
        run = DatasetRun(example.dataset, config, files)
        shown = example.show
        if name.startswith("figure"):
            from mentionvec.suite.papers.li2021.figures import FIGURES

            return FIGURES[name](title, run, shown, path)
        from mentionvec.suite.papers.li2021.examples import TABLES

        return TABLES[name](title, run, shown)

    return Exhibit(f"li2021_{name}", f"li2021, {title}", Li2021, inputs, make, is_figure=name.startswith("figure"))


def _sizes(name: str, title: str, *kinds: str) -> Exhibit:
    def inputs(study: Li2021) -> Inputs:
        used = [_table3(study, dataset)[-1] for dataset in study.datasets(*kinds)]
        whole = [replace(e, study=Li2021Datasets.folder, encoding="STATIC") for e in used]
        return {"dataset": [*whole, *used], "selection": used} if used else {}

    def make(title: str, files: Files, config: Config, _: Path) -> Document:
        from mentionvec.suite.papers.li2021.sizes import sizes

        return sizes(title, files, config)

    return Exhibit(f"li2021_{name}", f"li2021, {title}", Li2021, inputs, make)


_SCORED = ("dataset", "scores", "vectors", "ranks")
EXHIBITS = (
    _example("table1", "Table 1: what fits the mask"),
    _sizes("table2", "Table 2: the classification datasets", "classes"),
    _example("table6", "Table 6: nearest neighbours", *_SCORED),
    _example("table7", "Table 7: sentences that the filter dropped", *_SCORED),
    _sizes("table11", "Table 11: the datasets of ratings and pairs", "ratings", "pairs"),
    _example("figure1", "Figure 1: one word's mentions", *_SCORED, "receipts"),
    _example("figure2", "Figure 2: classes among static and averaged vectors", *_SCORED),
    _example("figure3", "Figure 3: cosines", *_SCORED),
)
