"""The classifiers' defaults. Light to import: the config and `--help` show them."""

from dataclasses import dataclass

DEFAULT_C = (0.01, 0.1, 1.0, 10.0, 100.0)
# For what an SVM's C and gamma are chosen: once for all of a dataset's classes or scales, or for each.
FOR_DATASET = "dataset"
FOR_CLASS = "class"
CHOICES = (FOR_DATASET, FOR_CLASS)


@dataclass(frozen=True)
class LogisticSettings:
    seed: int = 0
    learning_rate: float = 0.001
    weight_decay: float = 0.02
    batch_size: int = 16
    max_epochs: int = 100
    patience: int = 40
