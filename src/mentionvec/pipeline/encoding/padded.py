"""Architectures other than BERT's, run by transformers itself in padded batches."""

from typing import Any

import torch
from torch import Tensor

from mentionvec.pipeline.encoding.batching import Batch


class PaddedModel:
    def __init__(self, model: Any, padding_id: int) -> None:
        self._model = model
        model.config.get_text_config().use_cache = False  # a decoder would keep every layer's keys and values
        self._padding_id = padding_id

    def __call__(self, batch: Batch, *, all_layers: bool) -> list[Tensor]:
        """The hidden states at the targets' pieces: h0 to hL, or hL alone."""
        lengths = batch.boundaries.diff()
        real = torch.arange(batch.longest, device=lengths.device) < lengths[:, None]
        ids = torch.full_like(real, self._padding_id, dtype=torch.long).masked_scatter_(real, batch.ids)
        output = self._model(input_ids=ids, attention_mask=real.long(), output_hidden_states=all_layers)
        passages = torch.searchsorted(batch.boundaries.long(), batch.pieces, right=True) - 1
        positions = batch.positions[batch.pieces]
        earlier = output.hidden_states[:-1] if all_layers else ()
        # Models that end with a normalisation apply it to `last_hidden_state`.
        return [state[passages, positions] for state in (*earlier, output.last_hidden_state)]
