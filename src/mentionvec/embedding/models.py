"""Which models run, and in what precision: as the user says, or else as a saved recipe did, or else by default."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from mentionvec.core.errors import InputError, require_choice
from mentionvec.embedding.options import GivenEncoder
from mentionvec.pipeline.encoding.encoder import Encoder
from mentionvec.pipeline.encoding.encoders import Encoders
from mentionvec.pipeline.encoding.precision import has_int8
from mentionvec.pipeline.encoding.settings import AUTO, DEFAULT_MODEL, PRECISIONS

log = logging.getLogger(__name__)


class SavedModels(Protocol):
    """What a space, or the record of a run, keeps of its models."""

    @property
    def encoder(self) -> Mapping[str, Any] | None: ...

    @property
    def revisions(self) -> Mapping[str, str]: ...

    @property
    def precisions(self) -> Mapping[str, str] | None: ...

    @property
    def prefixes(self) -> Mapping[str, str] | None: ...


def choose_encoders(given: GivenEncoder, precision: str, cache: Path, saved: SavedModels | None = None) -> Encoders:
    require_choice("precision", precision, (AUTO, *PRECISIONS))
    made = given if isinstance(given, Encoder) else None
    if isinstance(given, Encoder):
        if precision not in (AUTO, given.arguments["precision"]):
            raise InputError(f"the Encoder runs in {given.arguments['precision']}, so precision can't be {precision}")
        given = Encoders(given.arguments, given.options)
    elif not isinstance(given, Encoders):
        given = Encoders({"model": str(given)} if given else {}, {"cache": cache})

    main = dict(given.main)
    if precision != AUTO:
        main["precision"] = precision
    others = {model: dict(arguments) for model, arguments in given.others.items()}
    if saved:
        device = given.options.get("device", AUTO)
        main = _saved_main(saved, main, device) | main
        for model, revision in saved.revisions.items():
            others[model] = {"revision": revision, "prefix": (saved.prefixes or {}).get(model, "")}
            if saved.precisions and precision == AUTO:
                others[model]["precision"] = _runnable(saved.precisions[model], device)
    return Encoders({"model": DEFAULT_MODEL, "precision": AUTO} | main, given.options, others, made)


def _saved_main(saved: SavedModels, chosen: Mapping[str, Any], device: str) -> dict[str, Any]:
    arguments = {"prefix": "", **saved.encoder} if saved.encoder else {}
    if "model" in chosen and chosen["model"] != arguments.get("model"):
        arguments.pop("revision", None)
    if "precision" not in chosen:
        arguments["precision"] = _runnable(arguments.get("precision", "fp32"), device)
    return arguments


def _runnable(precision: str, device: str) -> str:
    if precision == "int8" and not has_int8("cpu" if device == AUTO else device):
        log.info("the recipe was saved in int8, which needs an x86 CPU, so it runs in fp32")
        return "fp32"
    return precision
