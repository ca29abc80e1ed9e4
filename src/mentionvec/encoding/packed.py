"""BERT, RoBERTa and MPNet without padding, and with the last layer finished only at the targets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import torch
from torch import Tensor

from mentionvec.core.linear import Linear, make_linear
from mentionvec.encoding.attention import attend_by_runs, choose_attention
from mentionvec.encoding.batching import Batch

_NUMBERED_PAST_PADDING = ("roberta", "xlm-roberta", "camembert", "mpnet")


class LinearFactory(Protocol):
    def __call__(self, weight: Tensor, bias: Tensor, *, gelu: bool = False) -> Linear: ...


def can_pack(config: Any) -> bool:
    return (
        config.model_type in ("bert", *_NUMBERED_PAST_PADDING)
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def first_position(config: Any) -> int:
    """The number of a model's first position. RoBERTa and MPNet count from just past the padding id."""
    return int(config.pad_token_id) + 1 if config.model_type in _NUMBERED_PAST_PADDING else 0


@dataclass(frozen=True)
class _Layer:
    project: Linear  # to queries, keys and values at once
    merge_heads: Linear
    attention_norm: Callable[[Tensor], Tensor]
    expand: Linear
    contract: Linear
    output_norm: Callable[[Tensor], Tensor]


class PackedBert:
    def __init__(self, model: Any, linear: LinearFactory = make_linear) -> None:
        config, embeddings = model.config, model.embeddings
        self._words: Tensor = embeddings.word_embeddings.weight
        positions = embeddings.position_embeddings.weight[first_position(config) :]
        is_mpnet = config.model_type == "mpnet"
        self._positions: Tensor = positions if is_mpnet else positions + embeddings.token_type_embeddings.weight[0]
        self._embedding_norm = embeddings.LayerNorm
        self._head_shape = (3, config.num_attention_heads, config.hidden_size // config.num_attention_heads)
        self._attend = choose_attention(model.device, model.dtype, self._head_shape[-1])
        if is_mpnet:  # its attention has a bias for each distance between two tokens
            places = torch.empty(1, len(positions), 1, device=model.device)
            self._attend = partial(attend_by_runs, bias=model.encoder.compute_position_bias(places))
        self._layers = [_convert(layer, linear) for layer in model.encoder.layer]

    def __call__(self, batch: Batch) -> list[Tensor]:
        """The hidden states h1..hL at the targets' pieces."""
        hidden = self._embedding_norm(self._words[batch.ids] + self._positions[batch.positions])
        states = []
        for layer in self._layers:
            last = layer is self._layers[-1]
            context = self._attend(layer.project(hidden).unflatten(1, self._head_shape), batch)
            if last:
                context, hidden = context[batch.pieces], hidden[batch.pieces]
            hidden = layer.attention_norm(layer.merge_heads(context).add_(hidden))
            hidden = layer.output_norm(layer.contract(layer.expand(hidden)).add_(hidden))
            states.append(hidden if last else hidden[batch.pieces])
        return states


def _convert(layer: Any, linear: LinearFactory) -> _Layer:
    if heads := getattr(layer.attention, "attn", None):  # MPNet's names
        projections, merge, norm = (heads.q, heads.k, heads.v), heads.o, layer.attention.LayerNorm
    else:
        heads, output = layer.attention.self, layer.attention.output
        projections, merge, norm = (heads.query, heads.key, heads.value), output.dense, output.LayerNorm
    return _Layer(
        project=linear(torch.cat([p.weight for p in projections]), torch.cat([p.bias for p in projections])),
        merge_heads=linear(merge.weight, merge.bias),
        attention_norm=norm,
        expand=linear(layer.intermediate.dense.weight, layer.intermediate.dense.bias, gelu=True),
        contract=linear(layer.output.dense.weight, layer.output.dense.bias),
        output_norm=layer.output.LayerNorm,
    )
