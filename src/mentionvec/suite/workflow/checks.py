"""What is refused before any job starts, each as one line."""

import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mentionvec.core.errors import InputError
from mentionvec.core.processor import is_x86, may_have_gpu
from mentionvec.suite.config.run import Config

_ON_DEVICE = {"encode", "embed_words", "export_vectors", "score_ontology"}


def check_processor(config: Config) -> None:
    if config.int8_keys and not is_x86():
        key = config.int8_keys[0]
        raise InputError(f"{key} is int8, which needs an x86 CPU, but this one is {platform.machine()}. Set it to auto")


def check_device(config: Config, rules: set[str]) -> None:
    """For a run of these rules on this machine. A plan, a download or a cluster's run needs no GPU here."""
    is_absent = {"cuda": not has_cuda_driver(), "mps": sys.platform != "darwin"}
    if rules & _ON_DEVICE and is_absent.get(config.device.partition(":")[0]):
        raise InputError(f"device is {config.device}, but this machine has no driver for it. Set it to auto")


def check_targets(config: Config, taken: set[str]) -> None:
    for name in config.declared_tables.keys() & taken:
        raise InputError(f"tables: the name {name} is that of one of the workflow's rules; choose another")


def has_cuda_driver() -> bool:
    return sys.platform != "darwin" and may_have_gpu()


@contextmanager
def one_line_errors() -> Iterator[None]:
    """End the process with one line on an `InputError`, to which Snakemake would add a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"mentionvec: {error}")
