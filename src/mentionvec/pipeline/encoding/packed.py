"""BERT, RoBERTa and MPNet without padding, and with the last layer finished only at the targets.

The same code runs on tensors and on numpy arrays, with whichever `Operations` it is given.
"""

from collections.abc import Callable
from typing import Protocol

from mentionvec.pipeline.encoding.batching import Array, Batch

# Flat, by paths such as "words", "3/expand/weight" and "3/output_norm/bias". See `weights.py`.
Weights = dict[str, Array]
Linear = Callable[[Array], Array]
Norm = Callable[[Array, Array], Array]  # of the sum of its arguments, of which it may overwrite the first
Attention = Callable[[Array, Batch], Array]  # from each token's queries, keys and values to its context


class Operations(Protocol):
    def linear(self, name: str, *, gelu: bool = False) -> Linear: ...

    def norm(self, name: str) -> Norm: ...

    def attention(self) -> Attention: ...


def take_group(weights: Weights, name: str) -> Weights:
    """Remove the arrays under a path, so that they can be freed once repacked, and return them by their own names."""
    paths = [path for path in weights if path.startswith(f"{name}/")]
    return {path.removeprefix(f"{name}/"): weights.pop(path) for path in paths}


class _Layer:
    def __init__(self, number: int, operations: Operations) -> None:
        self.project = operations.linear(f"{number}/project")  # to queries, keys and values at once
        self.merge_heads = operations.linear(f"{number}/merge_heads")
        self.attention_norm = operations.norm(f"{number}/attention_norm")
        self.expand = operations.linear(f"{number}/expand", gelu=True)
        self.contract = operations.linear(f"{number}/contract")
        self.output_norm = operations.norm(f"{number}/output_norm")


class PackedBert:
    def __init__(self, weights: Weights, layers: int, operations: Operations) -> None:
        self._words = weights["words"]
        self._positions = weights["positions"]
        self._embedding_norm = operations.norm("embedding_norm")
        self._attend = operations.attention()
        self._layers = [_Layer(number, operations) for number in range(layers)]

    def __call__(self, batch: Batch, *, all_layers: bool) -> list[Array]:
        """The hidden states at the targets' pieces: h0 to hL, or hL alone."""
        hidden = self._embedding_norm(self._words[batch.ids], self._positions[batch.positions])
        states = []
        for layer in self._layers:
            if all_layers:
                states.append(hidden[batch.pieces])
            context = self._attend(layer.project(hidden), batch)
            if layer is self._layers[-1]:
                context = context[batch.pieces]
                hidden = hidden[batch.pieces]
            hidden = layer.attention_norm(layer.merge_heads(context), hidden)
            hidden = layer.output_norm(layer.contract(layer.expand(hidden)), hidden)
        return [*states, hidden]
