"""A selection's way through the cache: shards fill it, and their vectors are then gathered in order."""

import logging
import zlib
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from mentionvec.core.errors import InputError
from mentionvec.core.records import Mention
from mentionvec.io import store
from mentionvec.pipeline.encoding.cache import VectorCache, VectorsGone
from mentionvec.pipeline.encoding.settings import Readout, inner_layer
from mentionvec.pipeline.selection.selections import read_filled, read_mentions, read_words

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoder import Encoder

log = logging.getLogger(__name__)


def shard_of(selections: Sequence[Path], shard: int, shards: int) -> list[Mention]:
    """The mentions that one job encodes. They are dealt out by sentence, so one pass serves all of its targets."""
    mentions = chain.from_iterable(map(read_mentions, selections))
    return list(dict.fromkeys(m for m in mentions if zlib.crc32(m.sentence.encode()) % shards == shard))


def encode_shard(mentions: Sequence[Mention], encoder: "Encoder", readouts: Sequence[Readout], receipt: Path) -> None:
    """Fill the caches of one pass and leave a receipt. The model is loaded only if there is something to encode."""
    encoded = encoder.fill(mentions, readouts)
    log.info("encoded %d of %d mentions; the cache held the rest", encoded, len(mentions))
    cache = encoder.cache_of(readouts[0].encoding)
    with store.write(receipt, "cache-receipt", settings=cache.identity) as writer:
        writer.set_metadata(folder=cache.folder.name, identity=cache.identity, layers=encoder.layers)
        writer.set_metadata(mentions=len(mentions), encoded=encoded)


def cache_of(cache_root: Path, receipt: Path, layer: int | None = None) -> VectorCache:
    with store.read(receipt, "cache-receipt") as reader:
        cache = VectorCache(cache_root / reader.metadata["folder"], reader.metadata["identity"])
        return cache if layer is None else cache.at_layer(inner_layer(layer, reader.metadata["layers"]))


def gather_vectors(
    selection: Path, cache_root: Path, receipt: Path, readout: str, output: Path, other_receipts: Sequence[Path] = ()
) -> None:
    """Copy a selection's vectors from the cache. If any is gone, delete the receipts, so that a new run encodes it."""
    encoding, layer = Readout.parse(readout)
    cache = cache_of(cache_root, receipt, layer)
    try:
        _gather(selection, cache, encoding, output)
    except VectorsGone as error:
        for path in (receipt, *other_receipts):
            path.unlink(missing_ok=True)
        raise InputError(f"{cache.folder}: vectors are gone or damaged; start the run again to encode them") from error


def _gather(selection: Path, cache: VectorCache, encoding: str, output: Path) -> None:
    words, counts = read_words(selection)
    keys = cache.keys(read_mentions(selection))
    settings = cache.identity | {"encoding": encoding}
    with store.write(output, "mention-vectors", inputs=[selection], settings=settings) as writer:
        writer.append_texts("words", words)
        writer.put("counts", counts)
        writer.put("filled", read_filled(selection))
        vectors = writer.allocate("vectors", (len(keys), cache.dimension(encoding)))
        writer.add_encoders(cache.copy(keys, encoding, vectors))
