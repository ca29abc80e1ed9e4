"""The classifiers' defaults. Light to import: the config and `--help` show them."""

from dataclasses import dataclass

from mentionvec.core.errors import InputError

DEFAULT_C = (0.01, 0.1, 1.0, 10.0, 100.0)
# For what an SVM's C and gamma are chosen: once for all of a dataset's classes or scales, or for each.
FOR_DATASET = "dataset"
FOR_CLASS = "class"
CHOICES = (FOR_DATASET, FOR_CLASS)
# Folds of a cross-validation. One tests, one validates and the rest train, so five give the papers' 60/20/20.
DEFAULT_RESPLITS = 5
RESPLITS = range(3, 21)


def require_resplits(folds: int) -> int:
    if folds != 0 and (not isinstance(folds, int) or folds not in RESPLITS):
        raise InputError(f"resplits must be 0, or from {RESPLITS[0]} to {RESPLITS[-1]}, not {folds!r}")
    return folds


@dataclass(frozen=True)
class LogisticSettings:
    seed: int = 0
    learning_rate: float = 0.001
    weight_decay: float = 0.02
    batch_size: int = 16
    max_epochs: int = 100
    patience: int = 40
