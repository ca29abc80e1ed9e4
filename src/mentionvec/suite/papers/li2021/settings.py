"""What li2021's tables take from the config's section `li2021`, where one key doesn't say it."""

from mentionvec.core.errors import InputError
from mentionvec.suite.config.run import Config
from mentionvec.suite.papers.li2021 import completion, depth
from mentionvec.suite.tables.experiment import SKIPGRAM


def shown(config: Config) -> dict[str, list[str]]:
    """What the examples show, by dataset."""
    items: dict[str, set[str]] = {}
    for example in filter(None, config.li2021.examples.values()):
        if example.dataset in config.li2021.datasets and _kind(config, example.dataset) == "classes":
            items.setdefault(example.dataset, set()).update(example.show)
    return {dataset: sorted(listed) for dataset, listed in items.items()}


def in_domain_folder(config: Config) -> str:
    """Tables in one folder share their words."""
    return "li2021-in-domain" if config.li2021.in_domain_subsamples else "li2021"


def check(config: Config) -> None:
    section = config.li2021
    files = [name for name, path in section.vectors.items() if path]
    if section.skipgram and SKIPGRAM in files:
        raise InputError(f"li2021.vectors: {SKIPGRAM} is the trained skip-gram's row; set li2021.skipgram to false")
    for name in files:
        if name.startswith(("BERT_static", "NM_", "AVG_")):
            raise InputError(f"li2021.vectors: {name} is too like the name of one of the paper's rows")
    for dataset, changes in section.overrides.items():
        if _kind(config, dataset) != "classes" and changes.classes:
            raise InputError(f"li2021.overrides: {dataset} has no classes to draw from")
    for dataset in section.in_domain_subsamples:
        if _kind(config, dataset) != "classes":
            raise InputError(f"li2021.in_domain_subsamples names the dataset {dataset}, which has no classes")
    for example in filter(None, section.examples.values()):
        config.dataset("li2021", example.dataset)  # refuses an unknown one
    for dataset in depth.datasets(config):
        if _kind(config, dataset) != "classes":
            raise InputError(f"li2021.depth names the dataset {dataset}, which has no classes")
    completion.check(config)


def _kind(config: Config, dataset: str) -> str:
    return config.dataset("li2021", dataset).kind
