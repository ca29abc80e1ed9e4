"""A sentence encoder's own conventions, as the files of the library sentence-transformers state them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mentionvec.core.errors import InputError
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.settings import DEFAULT_MODEL

MODULES_FILE = "modules.json"
_MODES = ("mean", "cls", "lasttoken")
_MODULES = re.compile(r"Transformer Pooling( Dense)*( Normalize)?")
# Only its model card says that E5 needs this before a text whose vector serves as features.
_E5 = re.compile(r"(multilingual-)?e5-(small|base|large)(-v2|-unsupervised)?", re.IGNORECASE)
_E5_PREFIX = "query: "


@dataclass(frozen=True)
class Pooling:
    mode: str = "mean"
    prefix: str = ""  # of every text
    pools_prefix: bool = True
    lower_case: bool = False


def modules_of(checkpoint: Checkpoint) -> list[tuple[str, str]]:
    """The kind and the folder of each of a sentence encoder's modules, in order."""
    if checkpoint.model == DEFAULT_MODEL:  # known without a request to the hub
        return []
    return [(module["type"].rpartition(".")[2], module["path"]) for module in checkpoint.read_json(MODULES_FILE) or ()]


def pooling_of(checkpoint: Checkpoint) -> Pooling | None:
    """None unless the model is a sentence encoder."""
    listed = modules_of(checkpoint)
    modules = dict(listed)
    if "Pooling" not in modules:
        return None
    config = checkpoint.read_json(f"{modules['Pooling']}/config.json")
    if config is None:
        raise InputError(f"{checkpoint.model}: its file {modules['Pooling']}/config.json is missing")
    mode = _mode(config)
    if mode not in _MODES or not _MODULES.fullmatch(" ".join(kind for kind, _ in listed)):
        ending = "mean, CLS or last-token pooling, and then any Dense modules"
        raise InputError(f"{checkpoint.model}: a sentence encoder must end in {ending}")
    tokenising = checkpoint.read_json("sentence_bert_config.json") or {}
    return Pooling(
        mode=mode,
        prefix=_prefix(checkpoint),
        pools_prefix=config.get("include_prompt", True),
        lower_case=tokenising.get("do_lower_case", False),
    )


def _mode(config: dict[str, Any]) -> str:
    """Older files have a flag for each mode, such as `pooling_mode_mean_tokens`."""
    flagged = [key.split("_", 2)[2] for key, value in config.items() if key.startswith("pooling_mode_") and value]
    return str(config.get("pooling_mode") or "+".join(flagged).removesuffix("_tokens").removesuffix("_token"))


def _prefix(checkpoint: Checkpoint) -> str:
    config = checkpoint.read_json("config_sentence_transformers.json") or {}
    name = config.get("default_prompt_name")
    if name:
        return str(config.get("prompts", {}).get(name, ""))
    return _E5_PREFIX if _E5.fullmatch(Path(checkpoint.model).name) else ""
