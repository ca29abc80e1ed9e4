"""What decides how a corpus is read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CorpusSettings:
    accept_truncated: bool = False
    language: str | None = None  # by default a dump's own, or else English
    text_column: str | None = None  # of tables and records; by default `text`, or else those that hold prose


DEFAULT_SETTINGS = CorpusSettings()
