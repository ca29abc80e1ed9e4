"""Mention vectors from a masked or decoder-only language model, and text vectors from a sentence encoder."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.blocks import blocks_of
from mentionvec.core.errors import InputError, require_choice
from mentionvec.core.memory import without_collection
from mentionvec.core.processor import find_device
from mentionvec.core.progress import progress_bar
from mentionvec.core.records import Mention
from mentionvec.io.paths import stored_path
from mentionvec.pipeline.encoding.alignment import Aligner, Passage
from mentionvec.pipeline.encoding.cache import Chunk, Search, VectorCache, by_sentence, missing_chunks
from mentionvec.pipeline.encoding.capabilities import require_readouts
from mentionvec.pipeline.encoding.checkpoint import Checkpoint
from mentionvec.pipeline.encoding.dense import dense_layers, load_projection
from mentionvec.pipeline.encoding.model_cache import ModelCache
from mentionvec.pipeline.encoding.networks import load_network
from mentionvec.pipeline.encoding.origins import Origin, origin_of
from mentionvec.pipeline.encoding.overlap import run_chunks
from mentionvec.pipeline.encoding.passes import ByReadout, Runner
from mentionvec.pipeline.encoding.pooling import Pooling, pooling_of
from mentionvec.pipeline.encoding.precision import PORTABLE_BITS, choose_precision, most_weight_bits
from mentionvec.pipeline.encoding.predictions import likeliest_pieces, log_probabilities_of, top_predictions
from mentionvec.pipeline.encoding.settings import (
    AUTO,
    PASS_OF,
    PASSES,
    POOLED,
    PRECISIONS,
    EncoderSettings,
    Readout,
    inner_layer,
)

log = logging.getLogger(__name__)
_BATCH_TOKENS = {"cpu": 2048, "mps": 8192, "cuda": 65_536}
# A chunk is sorted by length and cached as one: a minute or two of a CPU's work, or seconds of a GPU's.
_CHUNK_MENTIONS = {"cpu": 2048, "mps": 8192, "cuda": 32_768}
_RELATED_BYTES = 2e9
_BERT_BASE = 12 * 768**2  # layers times the squared dimension, with which the cost of a token grows


class Encoder:
    """Turns mentions into vectors.

    Args:
        model: the hub name or the folder of a masked language model, a decoder-only one or a sentence encoder.
        device: auto, cpu, mps, cuda or cuda:N.
        precision: fp32, bf16, fp16, or int8 (BERT, RoBERTa and MPNet on an x86 CPU); or auto, which is int8 where
            that works, 16 bits on a GPU, and else fp32.
        revision: the model's branch, tag or commit on the hub.
        max_length: the most pieces in an input; a longer sentence is cut to a window around the target.
        mask_repeats: whether MASK also hides the word's other occurrences in the sentence.
        prefix: what POOLED puts before each text. By default the sentence encoder's own, such as E5's "query: ".
        weight_bits: of int8's weights. By default 8 on a processor with VNNI, and else 7, which any can run.
        batch_tokens: pieces in a batch. The default suits the device, and halves when memory runs out.
        cache: a folder in which vectors and int8 weights are kept. With it, no mention is encoded twice, and the
            model is loaded only when a mention is new.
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
        prefix: str | None = None,
        weight_bits: int | None = None,
        batch_tokens: int | None = None,
        cache: str | Path | None = None,
        progress: bool = False,
    ) -> None:
        require_choice("precision", precision, (AUTO, *PRECISIONS))
        if weight_bits not in (None, PORTABLE_BITS, 8):
            raise InputError(f"weight_bits must be {PORTABLE_BITS} or 8, not {weight_bits!r}")
        self._chosen_bits = weight_bits
        self.device = find_device("cpu" if (device, precision) == (AUTO, "int8") else device)
        self._device_name = device
        self._progress = progress
        self._cache_root = None if cache is None else Path(cache).expanduser()
        self._checkpoint = Checkpoint.resolve(str(model), revision)
        self._model = ModelCache(self._checkpoint, self._cache_root)
        description = self._model.description
        if description.most_pieces and max_length > description.most_pieces:
            max_length = description.most_pieces
            log.warning("%s takes at most %d pieces, so that is its max_length", model, max_length)
        precision = choose_precision(precision, description, self.device)
        self._settings = EncoderSettings(precision, max_length, mask_repeats)
        self._weight_bits = weight_bits or most_weight_bits()
        self._aligner = Aligner(description, max_length, mask_repeats)
        own_pooling = pooling_of(self._checkpoint)
        self._pooling = own_pooling or Pooling()
        if prefix is not None:
            self._pooling = replace(self._pooling, prefix=prefix)
        self._dense_layers = dense_layers(self._checkpoint) if own_pooling else []
        device_kind = self.device.partition(":")[0]
        self._chunk_mentions = _CHUNK_MENTIONS[device_kind]
        self._batch_tokens = batch_tokens or _BATCH_TOKENS[device_kind]
        self._runner: Runner | None = None
        self.origins: list[Origin] = []  # of the cached vectors that it has given
        self.dimension = description.dimension
        self.layers = description.layers
        self.pooling = own_pooling and own_pooling.mode  # None unless it is a sentence encoder
        self.is_decoder = description.is_decoder
        self.can_predict = not own_pooling and (description.is_decoder or description.mask_id is not None)
        self.relative_cost = description.layers * self.dimension**2 / _BERT_BASE
        if not self._cache_root:
            self.load()

    @property
    def batch_tokens(self) -> int:
        return self._runner.batch_tokens if self._runner else self._batch_tokens

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments with which another `Encoder` gives the same vectors."""
        model = Path(self._checkpoint.model)
        located = {"model": str(model.resolve())} if model.is_dir() else {}
        return asdict(self._checkpoint) | located | asdict(self._settings) | {"prefix": self._pooling.prefix}

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that say where it runs and caches, which change a vector only by rounding."""
        placement = {"device": self._device_name, "weight_bits": self._chosen_bits}
        return placement | {"cache": self._cache_root, "progress": self._progress}

    def encode(
        self,
        mentions: Sequence[Mention],
        encoding: str = "MASK",
        *,
        layer: int | None = None,
        out: NDArray[np.float32] | None = None,
    ) -> NDArray[np.float32]:
        """The mentions' vectors.

        Args:
            mentions: the words in their sentences.
            encoding: MASK hides the word, and takes the state at the mask, or a decoder's state before the word.
                LAST and AVG show it, and take one layer or the mean of all layers. STATIC ignores the sentence.
                POOLED is a sentence encoder's vector of the whole sentence, before any scaling to unit length.
            layer: for MASK, LAST and POOLED, an index into transformers' `hidden_states`; by default the last. With
                a cache, the other layers are kept too, up to 2 GB of them, so that a sweep costs one pass.
            out: an array to fill, such as a memmap.

        Returns:
            A float32 row for each mention.

        Raises:
            InputError: if the model lacks the encoding or the layer, or the tokenizer makes nothing of a word.
        """
        self.require(Readout(encoding, layer))
        if encoding == "STATIC":
            return np.positive(self.static([mention.word for mention in mentions]), out=out)
        readout = Readout(encoding, inner_layer(layer, self.layers))
        vectors = np.empty((len(mentions), self.dimension_of(encoding)), np.float32) if out is None else out
        if self._cache_root:
            cache = self.cache_of(encoding).at_layer(readout.layer)
            search = Search(cache, encoding, cache.keys(mentions), vectors)
            missing = list(compress(mentions, search.missing()))
            if missing:
                self.fill(missing, self._with_related(readout, len(mentions)))
            self.origins += [origin for origin in search.complete() if origin not in self.origins]
            return vectors

        def place(chunk: Chunk, encoded: ByReadout) -> None:
            vectors[chunk.rows] = encoded[readout]

        parts = by_sentence(mentions, range(len(mentions)), self._chunk_mentions)
        chunks = (Chunk(rows, np.ones((1, len(rows)), np.bool_)) for rows in parts)
        self._encode_chunks(mentions, chunks, [readout], len(mentions), place)
        return vectors

    @cached_property
    def uncached(self) -> Self:
        """The same loaded model without the cache of vectors, for a few mentions that are not worth a file."""
        self.load()
        twin = object.__new__(type(self))  # `copy` would go through `__reduce__`, and load the model again
        vars(twin).update(vars(self))
        twin._cache_root = None
        return twin

    def dimension_of(self, encoding: str) -> int:
        """That of its vectors. A sentence encoder may project its pooled ones to another size."""
        return self._dense_layers[-1].dimension if encoding == POOLED and self._dense_layers else self.dimension

    def require(self, *readouts: Readout) -> None:
        """Refuse an encoding or a layer that the model lacks. This needs no weights."""
        require_readouts(self._checkpoint, self._model.description, readouts, mask_repeats=self._settings.mask_repeats)

    def predict(self, mentions: Sequence[Mention], count: int) -> list[list[str]]:
        """The `count` likeliest pieces in each mention's place, by a language model."""
        self.require(Readout("MASK"))
        if not self._model.description.packing:
            return top_predictions(self._checkpoint, mentions, count, self._settings.max_length)
        likeliest = likeliest_pieces(self._model, self.encode(mentions, "MASK"), count)
        return [list(map(self._aligner.text_of, pieces)) for pieces in likeliest]

    def log_probabilities(self, mentions: Sequence[Mention]) -> NDArray[np.float32]:
        """Of the first piece of each mention's word in its masked place, by BERT or a model like it."""
        if not self._model.description.packing:
            raise InputError(f"{self.arguments['model']} is not built like BERT, so its probabilities can't be read")
        first_pieces = [pieces[0] for pieces in self.pieces([mention.word for mention in mentions])]
        return log_probabilities_of(self._model, self.encode(mentions, "MASK"), first_pieces)

    def count_tokens(self, mentions: Sequence[Mention], encoding: str = "MASK") -> int:
        """The number of tokens that the model would read to encode the mentions."""
        pass_name = PASS_OF.get(encoding, "unmasked")
        blocks = blocks_of(len(mentions), _CHUNK_MENTIONS["cpu"])
        return sum(len(passage.ids) for block in blocks for passage in self._passages(mentions[block], pass_name))

    def static(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Word vectors that need no sentence: the mean of each word's pieces' input embeddings."""
        vectors = np.empty((len(words), self._input_embeddings.shape[1]), np.float32)
        for row, pieces in enumerate(self.pieces(words)):
            if not pieces:
                raise InputError(f"the tokenizer makes nothing of the word {words[row]!r}")
            vectors[row] = self._input_embeddings[pieces].mean(0)
        return vectors

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """The ids of each word's pieces."""
        if isinstance(words, str):
            raise InputError(f"words must be a list, but is the string {words!r}")
        return self._aligner.pieces(words)

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        """The words of which the tokenizer knows no piece, and which so all look alike to the model."""
        unknown = {self._model.description.unknown_id}
        return [word for word, pieces in zip(words, self.pieces(words), strict=True) if {*pieces} <= unknown]

    def __reduce__(self) -> tuple[Any, ...]:
        """Packed weights can't be pickled, so the copy loads the model again."""
        settings = self.arguments | self.options
        folders = {key: settings[key] for key in ("model", "cache") if Path(settings[key] or "").is_absolute()}
        settings |= {key: stored_path(folder, Path.cwd()) for key, folder in folders.items()}
        return partial(type(self), **settings, batch_tokens=self.batch_tokens), ()

    def cache_of(self, encoding: str) -> VectorCache:
        """That of an encoding's pass, at the last layer."""
        assert self._cache_root
        further: dict[str, Any] = {}
        if self._settings.precision == "int8":
            further["weight_bits"] = self._weight_bits
        if self._model.description.is_two_way_decoder:  # earlier releases read it one way
            further["attention"] = "both ways"
        if encoding == POOLED:
            further["pooling"] = asdict(self._pooling)
        return VectorCache.for_model(self._cache_root, self._checkpoint, self._settings, PASS_OF[encoding], **further)

    @without_collection()
    def fill(self, mentions: Sequence[Mention], readouts: Sequence[Readout]) -> int:
        """Encode the mentions that the cache lacks for any readout of one pass, and return how many those were."""
        self.require(*readouts)
        distinct = list(dict.fromkeys(Readout(name, inner_layer(layer, self.layers)) for name, layer in readouts))
        cache = self.cache_of(readouts[0].encoding)
        keys = cache.keys(mentions)
        searches = [Search(cache.at_layer(layer), encoding, keys) for encoding, layer in distinct]
        description = self._model.description
        origin = origin_of(self._checkpoint.model, description, self._settings, self.device, self._weight_bits)

        def write(chunk: Chunk, vectors: ByReadout) -> None:
            for search, readout, lacking in zip(searches, distinct, chunk.lacking, strict=True):
                if lacking.any():
                    rows = slice(None) if lacking.all() else lacking
                    search.add(keys[chunk.rows[rows]], vectors[readout][rows], origin)

        # On a GPU, a whole chunk at every layer would fill the memory.
        size = min(self._chunk_mentions, max(self._chunk_mentions // len(distinct), _CHUNK_MENTIONS["cpu"]))
        total, chunks = missing_chunks(searches, mentions, size)
        return self._encode_chunks(mentions, chunks, distinct, total, write)

    def _with_related(self, readout: Readout, mentions: int) -> list[Readout]:
        """Who asks for one of a pass's encodings, or for one earlier layer, is likely to ask for the others."""
        related = [Readout(name) for name in PASSES[PASS_OF[readout.encoding]]]
        if readout.layer is not None:
            related += [Readout(readout.encoding, layer) for layer in range(self.layers)]
        return related if 4 * mentions * self.dimension * (len(related) - 1) <= _RELATED_BYTES else [readout]

    def _passages(self, mentions: Sequence[Mention], pass_name: str) -> list[Passage]:
        if pass_name == PASS_OF[POOLED]:
            return self._aligner.whole_passages([mention.sentence for mention in mentions], self._pooling)
        return self._aligner.passages(mentions, masked=pass_name == "masked")

    @cached_property
    def _input_embeddings(self) -> NDArray[np.float32]:
        return np.array(self._checkpoint.load_model().get_input_embeddings().weight.numpy())

    @cached_property
    def _project(self) -> Callable[[NDArray[np.float32]], NDArray[np.float32]]:
        return load_projection(self._model, self._dense_layers)

    def load(self) -> Runner:
        """Load the model now. With a cache, that otherwise waits for the first new mention."""
        if not self._runner:
            network = load_network(self._model, self._settings, self.device, self._weight_bits)
            self._runner = Runner(network, self._batch_tokens)
        return self._runner

    def _encode_chunks(
        self,
        mentions: Sequence[Mention],
        chunks: Iterable[Chunk],
        readouts: Sequence[Readout],
        total: int,
        keep: Callable[[Chunk, ByReadout], None],
    ) -> int:
        """Hand each chunk's vectors to `keep`, and return their number."""
        if not total:
            return 0
        pass_name = PASS_OF[readouts[0].encoding]

        def passages_of(chunk: Chunk) -> list[Passage]:
            return self._passages([mentions[row] for row in chunk.rows.tolist()], pass_name)

        def finish(chunk: Chunk, vectors: ByReadout) -> None:
            keep(chunk, {readout: self._finished(readout, values) for readout, values in vectors.items()})

        def advance(done: float) -> None:
            bar.update(min(done, total - bar.n))

        runner = self.load()
        label = f"encoding, {pass_name}, on {self.device}"
        with progress_bar(label, total, " mentions", visible=self._progress) as bar:
            return run_chunks(
                runner,
                chunks,
                readouts,
                passages_of=passages_of,
                keep=finish,
                on_progress=advance,
                on_accelerator=self.device != "cpu",
            )

    def _finished(self, readout: Readout, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        if readout.encoding == POOLED and self._dense_layers:
            vectors = self._project(vectors)
        if not np.isfinite(vectors).all():
            raise InputError(f"{self._checkpoint.model} overflows in {self._settings.precision}; try fp32")
        return vectors
