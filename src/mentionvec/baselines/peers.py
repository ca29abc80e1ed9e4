"""What a user might pick instead of a recipe. Both kinds see only the bare word."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import spelling
from mentionvec.encoding.checkpoint import Checkpoint
from mentionvec.vectors.variants import unit_length

_BATCH_WORDS = 256


def sentence_embeddings(checkpoint: Checkpoint, words: Sequence[str]) -> NDArray[np.float32]:
    """The mean of the last layer over all tokens, at unit length: as in sentence-transformers' all-* models."""
    model, tokenizer = checkpoint.load()
    sums = []
    for start in range(0, len(words), _BATCH_WORDS):
        texts = list(map(spelling, words[start : start + _BATCH_WORDS]))
        batch = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        sums.append((model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1))
    return unit_length(torch.cat(sums).numpy())


def distilled(checkpoint: Checkpoint, words: Sequence[str]) -> NDArray[np.float32]:
    """The words' vectors from model2vec's default distillation of the model."""
    try:
        from model2vec.distill import distill_from_model
    except ImportError as error:
        raise InputError(f"this row needs `pip install model2vec skeletoken` ({error})") from error
    static = distill_from_model(*checkpoint.load(), device="cpu")
    return np.asarray(static.encode(list(map(spelling, words))), np.float32)


PEERS = {"SENTENCE": sentence_embeddings, "DISTILLED": distilled}
