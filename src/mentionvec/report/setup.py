"""What a caption says of a run, from its config."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

Config = Mapping[str, Any]


def corpus(config: Config) -> str:
    avoiding = ", avoiding mentions inside names" if config["selection"]["avoid_names"] else ""
    return f"{config['corpus']['description']}{avoiding}"


def definitions(config: Config) -> str:
    leaks = any(re.search(r"wordnet|\.noun", name, re.IGNORECASE) for name in config["definitions"]["files"])
    caution = ". WordNet supplies glosses, and is also the source of SS's labels" if leaks else ""
    return f"{config['definitions']['description']}{caution}"


def li2021_run(config: Config, models: str, sentences: str, precision: str | None = None) -> list[str]:
    return [
        f"This run: {models} in {precision or config['encoder']['precision']}, {sentences}. Corpus: {corpus(config)}.",
        "The paper: bert-large-uncased, up to 500 sentences a word. Corpus: English Wikipedia of May 2016.",
    ]


def grid(values: Iterable[float | str]) -> str:
    return "{" + ", ".join(value if isinstance(value, str) else f"{value:g}" for value in values) + "}"
