"""What decides which sentences are selected."""

from collections.abc import Sized
from dataclasses import dataclass


@dataclass(frozen=True)
class SelectionSettings:
    sentences: int = 20
    seed: int = 0
    min_tokens: int = 6
    max_tokens: int = 64
    avoid_names: bool = False

    def admits(self, tokens: Sized) -> bool:
        return self.min_tokens <= len(tokens) <= self.max_tokens

    def refusal_of(self, tokens: Sized) -> str:
        """Why a sentence is not admitted, for the corpus's summary."""
        limit = f"under {self.min_tokens}" if len(tokens) < self.min_tokens else f"over {self.max_tokens}"
        return f"sentences of {limit} tokens"
