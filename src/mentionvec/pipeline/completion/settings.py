"""The R-GCN's defaults. Light to import: the config shows them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RgcnSettings:
    hidden: int = 32
    learning_rate: float = 0.001
    smoothness: float = 0.1
    max_epochs: int = 200
    patience: int | None = 50
    bases: int | None = None
    prior: bool = False
    hide_rules: bool = False  # whether it is trained as it is tested
