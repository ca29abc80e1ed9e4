"""What a caption says of a run, from its config."""

import re
from collections.abc import Iterable

from mentionvec.experiments.study import Config


def corpus(config: Config) -> str:
    avoiding = ", avoiding mentions inside names" if config["selection"]["avoid_names"] else ""
    return f"{config['corpus']['description']}{avoiding}"


def definitions(config: Config) -> str:
    leaks = any(re.search(r"wordnet|\.noun", name, re.IGNORECASE) for name in config["definitions"]["files"])
    caution = ". WordNet supplies glosses, and is also the source of SS's labels" if leaks else ""
    return f"{config['definitions']['description']}{caution}"


def grid(values: Iterable[float | str]) -> str:
    return "{" + ", ".join(value if isinstance(value, str) else f"{value:g}" for value in values) + "}"
