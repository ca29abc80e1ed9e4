"""Models with random weights, and generated input, for machines with no network and no data."""

from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

from mentionvec import Mention

SIZES = {"tiny": (2, 64, 4), "base": (12, 768, 12), "large": (24, 1024, 16)}  # layers, width, heads
_SPECIAL = {
    "pad_token": "[PAD]",
    "unk_token": "[UNK]",
    "cls_token": "[CLS]",
    "sep_token": "[SEP]",
    "mask_token": "[MASK]",
}
_WORDS = [f"w{number}" for number in range(30_000)]


def save_random_bert(folder: Path, size: str, seed: int = 0, family: str = "bert") -> Path:
    """`family` is a model type of transformers, such as mpnet, modernbert or gpt2."""
    vocabulary = {token: index for index, token in enumerate([*_SPECIAL.values(), *_WORDS])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", vocabulary["[SEP]"]), ("[CLS]", vocabulary["[CLS]"]))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **_SPECIAL).save_pretrained(folder)
    layers, width, heads = SIZES[size]
    config = AutoConfig.for_model(
        family,
        vocab_size=len(vocabulary),
        num_hidden_layers=layers,
        hidden_size=width,
        num_attention_heads=heads,
        intermediate_size=4 * width,
        pad_token_id=vocabulary["[PAD]"],
        bos_token_id=vocabulary["[CLS]"],
        eos_token_id=vocabulary["[SEP]"],
        # Large enough for attention to matter, or every mask would get much the same vector.
        initializer_range=width**-0.5,
    )
    torch.manual_seed(seed)
    AutoModel.from_config(config).save_pretrained(folder)
    return folder


def random_mentions(count: int, seed: int = 0) -> list[Mention]:
    """As long as Wikipedia's sentences: 36 pieces on average."""
    random = np.random.default_rng(seed)
    mentions = []
    for length in np.clip(random.gamma(6, 5.75, count), 4, 120).astype(int):
        words = [_WORDS[index] for index in random.integers(len(_WORDS), size=length)]
        target = random.integers(length)
        start = sum(len(word) + 1 for word in words[:target])
        mentions.append(Mention(words[target], " ".join(words), start, start + len(words[target])))
    return mentions


def random_pool(words: int, mentions: int, dimension: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Overlapping clusters that, like real mention vectors, share a direction and vary mostly along a few others."""
    random = np.random.default_rng(seed)
    spread = (1 + np.arange(dimension, dtype=np.float32)) ** -0.75
    shared = 1.5 * random.standard_normal(dimension, np.float32) * spread
    vectors = np.empty((words * mentions, dimension), np.float32)
    for word in range(words):
        rows = random.standard_normal(dtype=np.float32, out=vectors[word * mentions : (word + 1) * mentions])
        rows += random.uniform(0.3, 1.2) * random.standard_normal(dimension, np.float32)
        rows *= spread
        rows += shared
    return vectors, np.repeat(np.arange(words), mentions)
