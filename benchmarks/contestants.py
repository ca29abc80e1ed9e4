"""The encoders that the CPU and GPU benchmarks share."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from mentionvec import Encoder, Mention

Work = Callable[[], np.ndarray]
_WARM_UP = 32
logging.set_verbosity_error()
logging.disable_progress_bar()


def masked_texts(tokenizer: Any, mentions: list[Mention]) -> list[str]:
    return [m.sentence[: m.start] + tokenizer.mask_token + m.sentence[m.end :] for m in mentions]


def in_sorted_batches(model: str, mentions: list[Mention], forward: Callable[[Any], torch.Tensor], size: int) -> Work:
    tokenizer = AutoTokenizer.from_pretrained(model)

    @torch.inference_mode()
    def encode(mentions: list[Mention]) -> np.ndarray:
        ids = tokenizer(masked_texts(tokenizer, mentions)).input_ids
        order = np.argsort([len(row) for row in ids], kind="stable")
        vectors = []
        for start in range(0, len(order), size):
            batch = tokenizer.pad({"input_ids": [ids[row] for row in order[start : start + size]]}, return_tensors="pt")
            masks = (batch.input_ids == tokenizer.mask_token_id).int().argmax(1)
            vectors.append(forward(batch)[torch.arange(len(masks)), masks])
        return torch.cat(vectors).float().cpu().numpy()[np.argsort(order)]

    encode(mentions[:_WARM_UP])
    return lambda: encode(mentions)


def sorted_transformers(
    model: str, mentions: list[Mention], device: str = "cpu", dtype: torch.dtype = torch.float32, size: int = 32
) -> Work:
    network = AutoModel.from_pretrained(model, dtype=dtype).to(device).eval()
    return in_sorted_batches(model, mentions, lambda batch: network(**batch.to(device)).last_hidden_state, size)


def ours(model: str, mentions: list[Mention], **options: Any) -> Work:
    encoder = Encoder(model, **options)
    encoder.encode([Mention(m.word, m.sentence + " .", m.start, m.end) for m in mentions[:_WARM_UP]])
    return lambda: encoder.encode(mentions, "MASK")


def cosine_summary(vectors: np.ndarray, reference: np.ndarray) -> str:
    cosines = torch.cosine_similarity(torch.from_numpy(vectors).double(), torch.from_numpy(reference).double())
    return f"{cosines.mean():.5f} ({cosines.min():.5f})"
