"""Mention vectors from any masked language model, and text vectors from a sentence encoder."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mentionvec.core.devices import (
    discard,
    is_out_of_memory,
    keep_freed_memory,
    resolve_device,
    suited_dtype,
    without_tf32,
)
from mentionvec.core.errors import InputError, require_choice
from mentionvec.core.parallel import map_ahead
from mentionvec.core.progress import progress_bar
from mentionvec.core.records import Mention
from mentionvec.encoding import int8
from mentionvec.encoding.alignment import Aligner, Passage
from mentionvec.encoding.batching import Batch, pack, split_batches
from mentionvec.encoding.cache import ByEncoding, VectorCache
from mentionvec.encoding.checkpoint import Checkpoint
from mentionvec.encoding.packed import PackedBert, can_pack, first_position
from mentionvec.encoding.padded import PaddedModel
from mentionvec.encoding.settings import ENCODINGS, HALF_PRECISIONS, PASS_OF, PASSES, POOLED, EncoderSettings

log = logging.getLogger(__name__)
_DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16, "int8": torch.float32}
_BATCH_TOKENS = {"cpu": 2048, "mps": 8192, "cuda": 65_536}
# A chunk is sorted by length and cached as one: a minute or two of a CPU's work, or seconds of a GPU's.
_CHUNK_MENTIONS = {"cpu": 2048, "mps": 8192, "cuda": 32_768}
# From the hidden states h1..hL of a target's pieces.
_LAYER_POOLING: dict[str, Callable[[list[Tensor]], Tensor]] = {
    "MASK": lambda states: states[-1].float(),
    POOLED: lambda states: states[-1].float(),
    "LAST": lambda states: states[-1].float(),
    "AVG": lambda states: torch.stack(states).mean(0, dtype=torch.float32),
    "LAYERS": lambda states: torch.cat(states, dim=1).float(),
}


class Encoder:
    """Turns mentions into vectors.

    Args:
        model: the name on the Hugging Face hub, or the folder, of a masked language model or a sentence encoder.
        device: auto, cpu, mps, cuda or cuda:N.
        precision: fp32, bf16, fp16, or int8 (BERT, RoBERTa and MPNet on an x86 CPU).
        revision: the model's branch, tag or commit on the hub.
        max_length: the most pieces in an input; a longer sentence is cut to a window around the target.
        mask_repeats: whether MASK also hides the word's other occurrences in the sentence.
        batch_tokens: pieces in a batch. The default suits the device, and halves when memory runs out.
        cache: a folder in which vectors are kept, so that no mention is encoded twice.
        progress: whether to show progress and the time left on standard error.

    Raises:
        InputError: if the model can't be loaded, or the device or precision doesn't suit it.

    Example:
        >>> encoder = Encoder("google/bert_uncased_L-2_H-128_A-2")
        >>> encoder.encode([Mention("plum", "Ripe plums are sweet.", 5, 10)]).shape
        (1, 128)
    """

    def __init__(
        self,
        model: str | Path,
        device: str = "auto",
        precision: str = "fp32",
        *,
        revision: str | None = None,
        max_length: int = 128,
        mask_repeats: bool = False,
        batch_tokens: int | None = None,
        cache: str | Path | None = None,
        progress: bool = False,
    ) -> None:
        self._settings = EncoderSettings(precision, max_length, mask_repeats)
        self._device_name, self.device = device, resolve_device(device)
        self.batch_tokens = batch_tokens or _BATCH_TOKENS[self.device.type]
        self._progress = progress
        self._cache_root = None if cache is None else Path(cache).expanduser()
        self._checkpoint = Checkpoint.resolve(str(model), revision)
        network, tokenizer = self._checkpoint.load()
        config = network.config
        limit = getattr(config, "max_position_embeddings", None)
        if limit and max_length > (limit := limit - first_position(config)):
            log.warning("%s takes at most %d pieces, so that is its max_length", model, limit)
            self._settings, max_length = replace(self._settings, max_length=limit), limit
        self.dimension: int = config.hidden_size
        self._layers: int = config.num_hidden_layers
        self.pooling = self._checkpoint.pooling  # None unless it is a sentence encoder
        self.relative_cost: float = self._layers * self.dimension**2 / (12 * 768**2)  # of a token, against BERT-base
        self._aligner = Aligner(tokenizer, max_length, mask_repeats)
        for name, weights in network.named_parameters():
            if weights.ndim == 1 or "embeddings" in name:  # the rest are repacked, so the mapped file can then go
                mapped, weights.data = weights.data, weights.data.clone()
                if precision == "int8":
                    discard(mapped)
        self._input_embeddings: NDArray[np.float32] = network.get_input_embeddings().weight.numpy()
        if (dtype := suited_dtype(self.device, _DTYPES[precision])) != _DTYPES[precision]:
            log.warning("this GPU has no bf16, so the model runs in fp16")
        if self.device.type == "cpu" and precision in HALF_PRECISIONS:
            log.warning("on most processors %s is several times slower than fp32 or int8", precision)
        self._network = self._build(network.to(self.device, dtype), tokenizer.pad_token_id or 0)
        if self.device.type == "cpu":
            keep_freed_memory()

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments with which another `Encoder` gives the same vectors."""
        model = Path(self._checkpoint.model)
        located = {"model": str(model.resolve())} if model.is_dir() else {}
        return asdict(self._checkpoint) | located | asdict(self._settings)

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that say where it runs and caches, which change no vector."""
        return {"device": self._device_name, "cache": self._cache_root, "progress": self._progress}

    def encode(
        self, mentions: Sequence[Mention], encoding: str = "MASK", *, out: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """The mentions' vectors.

        Args:
            mentions: the words in their sentences.
            encoding: MASK hides the word, and takes the last layer at the mask. LAST and AVG show it, and take the
                last layer or the mean of all layers. STATIC ignores the sentence. POOLED is a sentence
                encoder's vector of the whole sentence, before any scaling to unit length.
            out: an array to fill, such as a memmap.

        Returns:
            A float32 row for each mention.

        Raises:
            InputError: if the encoding is unknown, or the tokenizer makes nothing of a word.
        """
        require_choice("encoding", encoding, ENCODINGS)
        if encoding == "STATIC":
            return np.positive(self.static([mention.word for mention in mentions]), out=out)
        pass_name = PASS_OF[encoding]
        vectors = np.empty((len(mentions), self.dimension), np.float32) if out is None else out
        if self._cache_root:
            cache = VectorCache.for_model(self._cache_root, self._checkpoint, self._settings, pass_name)
            self.fill(cache, mentions)
            cache.copy(cache.keys(mentions), encoding, vectors)
            return vectors
        size = _CHUNK_MENTIONS[self.device.type]
        order = sorted(range(len(mentions)), key=lambda row: mentions[row].sentence)
        parts = [order[start : start + size] for start in range(0, len(order), size)]
        chunks = self._encode_chunks(([mentions[row] for row in rows] for rows in parts), pass_name, len(mentions))
        for (_, encoded), rows in zip(chunks, parts, strict=True):
            vectors[rows] = encoded[encoding]
        return vectors

    def encode_layers(self, mentions: Sequence[Mention], *, masked: bool = True) -> NDArray[np.float32]:
        """Every layer's hidden state for each mention. These are never cached.

        Args:
            mentions: the words in their sentences.
            masked: whether to hide the words.

        Returns:
            An array of the shape (mentions, layers, dimension).
        """
        sums = {"LAYERS": torch.zeros(len(mentions), self._layers * self.dimension, device=self.device)}
        deque(self._run_batches(self._aligner.passages(mentions, masked=masked), sums), maxlen=0)
        return sums["LAYERS"].cpu().numpy().reshape(len(mentions), self._layers, self.dimension)

    def count_tokens(self, mentions: Sequence[Mention], encoding: str = "MASK") -> int:
        """Measure the cost of encoding some mentions.

        Args:
            mentions: the words in their sentences.
            encoding: as for `encode`.

        Returns:
            The number of tokens that the model would read.
        """
        chunks = (
            mentions[start : start + _CHUNK_MENTIONS["cpu"]]
            for start in range(0, len(mentions), _CHUNK_MENTIONS["cpu"])
        )
        passages = (passage for chunk in chunks for passage in self._passages(chunk, PASS_OF.get(encoding, "unmasked")))
        return sum(len(passage.ids) for passage in passages)

    def static(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Word vectors that need no sentence.

        Args:
            words: words or terms.

        Returns:
            For each, the mean of its pieces' input embeddings.

        Raises:
            InputError: if the tokenizer makes nothing of a word.
        """
        vectors = np.empty((len(words), self._input_embeddings.shape[1]), np.float32)
        for row, pieces in enumerate(self.pieces(words)):
            if not pieces:
                raise InputError(f"the tokenizer makes nothing of the word {words[row]!r}")
            vectors[row] = self._input_embeddings[pieces].mean(0)
        return vectors

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Tokenise words.

        Args:
            words: words or terms.

        Returns:
            The ids of each word's pieces.

        Raises:
            InputError: if `words` is one string.
        """
        if isinstance(words, str):
            raise InputError(f"words must be a list, but is the string {words!r}")
        return self._aligner.pieces(words)

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        """Find the words that all look alike to the model.

        Args:
            words: words or terms.

        Returns:
            Those of which the tokenizer knows no piece.
        """
        unknown = {self._aligner.unknown_id}
        return [word for word, pieces in zip(words, self.pieces(words), strict=True) if {*pieces} <= unknown]

    def __reduce__(self) -> tuple[Any, ...]:
        """Packed weights can't be pickled, so the copy loads the model again."""
        return partial(type(self), **self.arguments, **self.options, batch_tokens=self.batch_tokens), ()

    def fill(self, cache: VectorCache, mentions: Sequence[Mention]) -> int:
        """Encode into a cache the mentions that it lacks.

        Args:
            cache: the folder of one pass, masked or unmasked.
            mentions: the words in their sentences.

        Returns:
            How many were encoded.
        """
        total, chunks = cache.missing_chunks(mentions, _CHUNK_MENTIONS[self.device.type])
        # Only an accelerator is fast enough to gain by starting a chunk before the last one is safe.
        ahead = 0 if self.device.type == "cpu" else 1
        with ThreadPoolExecutor(1) as writer:
            encoded = self._encode_chunks(chunks, cache.pass_name, total)
            return sum(map_ahead(writer, lambda chunk: cache.add(*chunk), encoded, ahead))

    def _passages(self, mentions: Sequence[Mention], pass_name: str) -> list[Passage]:
        if pass_name == PASS_OF[POOLED]:
            return self._aligner.whole_passages([mention.sentence for mention in mentions], self.pooling or "mean")
        return self._aligner.passages(mentions, masked=pass_name == "masked")

    def _build(self, model: Any, padding_id: int) -> Callable[[Batch], list[Tensor]]:
        if self._settings.precision != "int8":
            return PackedBert(model) if can_pack(model.config) else PaddedModel(model, padding_id)
        if not (can_pack(model.config) and int8.is_supported(self.device)):
            raise InputError("precision int8 needs a BERT, RoBERTa or MPNet model on an x86 CPU with oneDNN; try fp32")
        mentions = int8.calibration_mentions()
        passes = ("masked", "unmasked") if self._aligner.has_mask else ("pooled",)
        passages = [passage for name in passes for passage in self._passages(mentions, name)]
        return int8.quantise(model, pack(passages, self.device))

    def _encode_chunks(
        self, chunks: Iterable[list[Mention]], pass_name: str, total: int
    ) -> Iterator[tuple[list[Mention], ByEncoding]]:
        """Each chunk with its vectors. The next is tokenised while this one is computed."""

        def align(mentions: list[Mention]) -> tuple[list[Mention], list[Passage]]:
            return mentions, self._passages(mentions, pass_name)

        bar = progress_bar(
            f"encoding, {pass_name}, on {self.device}", total, " mentions", visible=self._progress and total > 0
        )
        with ThreadPoolExecutor(1) as tokeniser, bar:
            for mentions, passages in map_ahead(tokeniser, align, chunks, ahead=1):
                log.debug("starting a chunk of %d mentions", len(mentions))
                # Batches run from long to short, so counting tokens keeps the estimate steady.
                per_token = len(mentions) / sum(len(passage.ids) for passage in passages)
                sums = {e: torch.zeros(len(mentions), self.dimension, device=self.device) for e in PASSES[pass_name]}
                for tokens in self._run_batches(passages, sums):
                    bar.update(min(tokens * per_token, total - bar.n))
                vectors = {encoding: tensor.cpu().numpy() for encoding, tensor in sums.items()}
                if not all(np.isfinite(values).all() for values in vectors.values()):
                    raise InputError(f"{self._checkpoint.model} overflows in {self._settings.precision}; try fp32")
                yield mentions, vectors

    def _run_batches(self, passages: list[Passage], sums: dict[str, Tensor]) -> Iterator[int]:
        """Add each target's vector to its row of `sums`, yielding the size of each finished batch."""
        waiting = deque(split_batches(passages, self.batch_tokens))
        while waiting:
            try:
                tokens = self._run_batch(waiting[0], sums)
            except RuntimeError as error:
                if len(waiting[0]) == 1 or not is_out_of_memory(error):
                    raise
                self.batch_tokens = sum(len(passage.ids) for passage in waiting[0]) // 2
                log.warning("out of memory; going on with batches of %d tokens", self.batch_tokens)
                waiting = deque(split_batches([passage for batch in waiting for passage in batch], self.batch_tokens))
            else:
                waiting.popleft()
                yield tokens

    @without_tf32()
    def _run_batch(self, passages: list[Passage], sums: dict[str, Tensor]) -> int:
        with torch.no_grad(), torch.cuda.device(self.device) if self.device.type == "cuda" else nullcontext():
            batch = pack(passages, self.device)
            states = self._network(batch)
            # All that can run out of memory comes before the first sum changes, so a retry adds nothing twice.
            shares = {encoding: _LAYER_POOLING[encoding](states) * batch.piece_weights[:, None] for encoding in sums}
            for encoding, share in shares.items():
                sums[encoding].index_add_(0, batch.piece_rows, share)
        return len(batch.ids)
