"""Reading word vectors from any file: word2vec, GloVe, npz, HDF5, or a table."""

import json
import unicodedata
from dataclasses import replace
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.files import READ_ERRORS, read_head
from mentionvec.io.vectors import tabular, word2vec
from mentionvec.io.vectors.listing import Listing
from mentionvec.io.vectors.origin import Origin
from mentionvec.io.vectors.word_vectors import WordVectors, require_finite

# Formats that are recognised only to say how to export them.
_FOREIGN = {
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): (
        "a Python pickle, such as gensim's .kv or .model. Opening one can run any code, so export it yourself: "
        "KeyedVectors.load(FILE).save_word2vec_format('vectors.bin', binary=True), or a model's .wv"
    ),
    ((793712314).to_bytes(4, "little"),): (
        "a fastText model. Use the .vec file that comes with it, or export it with gensim: "
        "load_facebook_vectors(FILE).save_word2vec_format('vectors.bin', binary=True)"
    ),
    (b"\x93NUMPY",): "a NumPy array without words. Save both: numpy.savez('vectors.npz', words=..., vectors=...)",
}


def read_vectors(path: Path) -> WordVectors:
    head = read_head(path)
    if store.is_hdf5(path):
        return WordVectors.load(path)
    advice = next((advice for starts, advice in _FOREIGN.items() if head.startswith(starts)), None)
    if advice:
        raise InputError(f"{path}: this is {advice}")
    if head.startswith(b"PK") and b".npy" in head:
        stored = _read_npz(path)
    elif word2vec.is_binary(path):
        stored = word2vec.read_binary(path)
    else:
        table = tabular.read_table(path)
        stored = tabular.with_distinct_words(table) if table else word2vec.read_text(path)
    if not stored.words:
        raise InputError(f"{path}: the file holds no vectors")
    require_finite(path, stored.words, stored.variants[0].vectors)
    return replace(stored, words=[w if w.isascii() else unicodedata.normalize("NFC", w) for w in stored.words])


def _read_npz(path: Path) -> WordVectors:
    try:
        with np.load(path) as file:
            words = file["words"].astype(np.str_)
            vectors = np.asarray(file["vectors"], np.float32)
            arrays = {name.removeprefix("recipe/"): file[name] for name in file if name.startswith("recipe/")}
            origin = Origin(json.loads(file["recipe.json"].tobytes()), arrays) if arrays else None
            columns = json.loads(file["columns.json"].tobytes()) if "columns.json" in file else {}
            listing = Listing(*json.loads(file["listing.json"].tobytes())) if "listing.json" in file else None
        if vectors.ndim != 2 or words.shape != vectors.shape[:1]:
            raise ValueError(f"their shapes are {words.shape} and {vectors.shape}")
    except (KeyError, ValueError, BadZipFile, *READ_ERRORS) as error:
        raise InputError(f"{path}: expected the arrays `words` and `vectors`, with a row a word ({error})") from error
    origin = origin.found_in(path.resolve().parent) if origin else None
    return replace(WordVectors.plain(words.tolist(), vectors), origin=origin, columns=columns, listing=listing)
