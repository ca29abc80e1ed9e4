"""What a masked language model expects in a mention's place."""

from collections.abc import Sequence

import torch

from mentionvec.core.records import Mention
from mentionvec.encoding.alignment import Aligner
from mentionvec.encoding.checkpoint import Checkpoint


def top_predictions(
    checkpoint: Checkpoint, mentions: Sequence[Mention], count: int, max_length: int = 128
) -> list[list[str]]:
    """The likeliest pieces for each mention. This is for a few sentences: it runs them one by one, on the CPU."""
    model, tokenizer = checkpoint.load(with_head=True)
    predicted: list[list[str]] = [[] for _ in mentions]
    for passage in Aligner(tokenizer, max_length, mask_repeats=False).passages(mentions, masked=True):
        (logits,) = model(input_ids=torch.tensor([passage.ids])).logits
        for target in passage.targets:
            pieces = logits[target.start].topk(count).indices.tolist()
            predicted[target.row] = [tokenizer.decode([piece]).strip() for piece in pieces]
    return predicted
