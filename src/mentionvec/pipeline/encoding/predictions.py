"""What a language model expects in a mention's place."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.core.records import Mention
from mentionvec.io.vectors.nearest import top_of_rows
from mentionvec.pipeline.encoding.alignment import Aligner
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.description import Description
from mentionvec.pipeline.encoding.model_cache import Arrays, ModelCache

_BLOCK = 256  # masks, each with a score for every piece of the vocabulary


def likeliest_pieces(model: ModelCache, at_masks: NDArray[np.float32], count: int) -> list[list[int]]:
    return [pieces for _, logits in _logits(model, at_masks) for pieces in top_of_rows(logits, count).tolist()]


def log_probabilities_of(
    model: ModelCache, at_masks: NDArray[np.float32], pieces: Sequence[int]
) -> NDArray[np.float32]:
    """Of one piece at each mask."""
    from scipy.special import logsumexp

    found = np.empty(len(pieces), np.float32)
    for block, logits in _logits(model, at_masks):
        found[block] = logits[np.arange(len(logits)), pieces[block]] - logsumexp(logits, axis=1)
    return found


def _logits(model: ModelCache, at_masks: NDArray[np.float32]) -> Iterator[tuple[slice, NDArray[np.float32]]]:
    """For a model that can be packed, from the last layer's states. The head is small enough to run in numpy."""
    assert model.description.packing
    head = model.part("head", partial(_read_head, model.checkpoint))
    for block in blocks_of(len(at_masks), _BLOCK):
        hidden = _gelu(at_masks[block] @ head["dense/weight"].T + head["dense/bias"])
        hidden -= hidden.mean(1, keepdims=True)
        hidden /= np.sqrt(hidden.var(1, keepdims=True) + model.description.packing.epsilon)
        hidden = hidden * head["norm/weight"] + head["norm/bias"]
        yield block, hidden @ head["decoder/weight"].T + head["decoder/bias"]


def top_predictions(
    checkpoint: Checkpoint, mentions: Sequence[Mention], count: int, max_length: int = 128
) -> list[list[str]]:
    """For any model, by transformers in float32. This is for a few sentences: it runs them one by one, on the CPU."""
    import torch

    description = Description.of(checkpoint)
    model = checkpoint.load_model("AutoModelForCausalLM" if description.is_decoder else "AutoModelForMaskedLM")
    aligner = Aligner(description, max_length, mask_repeats=False)
    predicted: list[list[str]] = [[] for _ in mentions]
    for passage in aligner.passages(mentions, masked=True):
        (logits,) = model(input_ids=torch.tensor([passage.ids])).logits
        for target in passage.targets:
            pieces = logits[target.start].topk(count).indices.tolist()
            predicted[target.row] = list(map(aligner.text_of, pieces))
    return predicted


def _read_head(checkpoint: Checkpoint) -> Arrays:
    from mentionvec.pipeline.encoding.weights import head_weights

    head = head_weights(checkpoint.load_model("AutoModelForMaskedLM"))
    return {name: values.numpy() for name, values in head.items()}


def _gelu(values: NDArray[np.float32]) -> NDArray[np.float32]:
    erf = np.vectorize(math.erf, otypes=[np.float32])
    return np.asarray(values * (1 + erf(values / math.sqrt(2))) / 2)
