"""The experiments whose intermediates li2021's examples, sizes and figures show."""

from dataclasses import replace

from mentionvec.suite.tables.experiment import Experiment
from mentionvec.suite.tables.paper import Exhibit
from mentionvec.suite.tables.study import Study

Inputs = dict[str, list[Experiment]]
_WHOLE_DATASETS = "li2021-full"  # the folder of the static rows


def of_example(exhibit: Exhibit, study: Study) -> Inputs:
    """Scores and vectors of all rows, and the other intermediates of the masked one."""
    if not exhibit.example or exhibit.example.dataset not in study.columns(study.table):
        return {}
    rows = _rows(study, exhibit.example.dataset)
    return {kind: rows if kind in ("scores", "vectors") else rows[-1:] for kind in exhibit.reads}


def of_datasets(exhibit: Exhibit, study: Study) -> Inputs:
    """Each dataset in full, and as this run has it."""
    listed = study.present(study.table.datasets)
    used = [_rows(study, dataset)[-1] for dataset in listed if study.source(dataset).kind in exhibit.kinds]
    whole = [replace(experiment, study=_WHOLE_DATASETS, encoding="STATIC") for experiment in used]
    return {"dataset": [*whole, *used], "selection": used} if used else {}


def _rows(study: Study, dataset: str) -> list[Experiment]:
    """The dataset's rows of Table 3. The last is the masked one."""
    return [experiment for experiment, _ in study.experiments(study.table, dataset)]
