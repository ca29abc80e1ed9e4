"""What a user's table needs of the config's datasets."""

from mentionvec.core.errors import InputError, guess_or_list
from mentionvec.suite.config.run import Config


def check(config: Config) -> None:
    for name, table in config.declared_tables.items():
        key = f"tables.{name}"
        for dataset in table.datasets:
            if dataset not in config.datasets:
                advice = guess_or_list(dataset, config.datasets, "it has only")
                raise InputError(f"{key} names the dataset {dataset}, which is not under `datasets`; {advice}")
            if config.datasets[dataset].source.kind == "ontology":
                raise InputError(f"{key}: {dataset} is an ontology; a column needs classes, ratings or pairs")
        for dataset, sizes in table.subsamples.items():
            if dataset not in table.datasets:
                raise InputError(f"{key}.subsamples: {dataset} is none of the table's datasets")
            if sizes.classes and config.datasets[dataset].source.kind != "classes":
                raise InputError(f"{key}.subsamples: {dataset} has no classes to draw from")
