"""From a transformers model to the flat weights of `PackedBert`, and of its prediction head."""

from typing import Any

import torch

from mentionvec.pipeline.encoding.description import first_position
from mentionvec.pipeline.encoding.kernels.operations import MOST_PIECES
from mentionvec.pipeline.encoding.packed import Weights


def packed_weights(model: Any) -> Weights:
    """Only the large matrices stay in the mapped checkpoint, so that it can go if they are repacked."""
    embeddings = model.embeddings
    weights = {"words": embeddings.word_embeddings.weight.clone()}
    positions = embeddings.position_embeddings.weight[first_position(model.config) :]
    if model.config.model_type == "mpnet":
        weights["positions"] = positions.clone()
        weights["distance_biases"] = _distance_biases(model, max(len(positions), MOST_PIECES))
    else:
        weights["positions"] = positions + embeddings.token_type_embeddings.weight[0]
    modules = {"embedding_norm": embeddings.LayerNorm}
    for number, layer in enumerate(model.encoder.layer):
        projections, merge_heads, attention_norm = _attention_modules(layer.attention)
        weights[f"{number}/project/weight"] = torch.cat([module.weight for module in projections])
        weights[f"{number}/project/bias"] = torch.cat([module.bias for module in projections])
        modules |= {
            f"{number}/merge_heads": merge_heads,
            f"{number}/attention_norm": attention_norm,
            f"{number}/expand": layer.intermediate.dense,
            f"{number}/contract": layer.output.dense,
            f"{number}/output_norm": layer.output.LayerNorm,
        }
    return weights | _parameters(modules)


def head_weights(model: Any) -> Weights:
    """Those of a masked language model's `dense` layer, `norm` and `decoder`."""
    if model.config.model_type == "bert":
        head = model.cls.predictions
        return _parameters({"dense": head.transform.dense, "norm": head.transform.LayerNorm, "decoder": head.decoder})
    head = model.lm_head
    return _parameters({"dense": head.dense, "norm": head.layer_norm, "decoder": head.decoder})


def _attention_modules(attention: Any) -> tuple[tuple[Any, ...], Any, Any]:
    if hasattr(attention, "attn"):  # MPNet's names
        heads = attention.attn
        return (heads.q, heads.k, heads.v), heads.o, attention.LayerNorm
    heads = attention.self
    return (heads.query, heads.key, heads.value), attention.output.dense, attention.output.LayerNorm


def _parameters(modules: dict[str, Any]) -> Weights:
    return {
        f"{name}/{kind}": values.data.clone() if values.ndim == 1 else values.data
        for name, module in modules.items()
        for kind, values in module.named_parameters()
    }


def _distance_biases(model: Any, length: int) -> torch.Tensor:
    """What MPNet adds to an attention score, by head and by the query's distance from the key, with 0 in the middle."""
    (by_pair,) = model.encoder.compute_position_bias(torch.empty(1, length, 1, device=model.device))
    before_key = by_pair[:, 0, 1:].flip(1)
    return torch.cat([before_key, by_pair[:, :, 0]], dim=1)
