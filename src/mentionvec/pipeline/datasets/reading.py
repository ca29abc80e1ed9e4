"""What the user may say about a table that is ambiguous."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Reading:
    columns: Mapping[str, str] = field(default_factory=dict)  # the header of each role's column
    decimal: str | None = None  # the decimal mark


AS_IS = Reading()
