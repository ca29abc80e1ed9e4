"""The kinds of HDF5 file, and their versions. `make reference` copies what follows to the docs.

The intermediates are HDF5 files. Each is written under a temporary name and renamed when complete, so a killed job
leaves at most a hidden `.part` file, which you can delete. No file is changed afterwards, and none is locked, since
HDF5's locks fail on NFS and Lustre. Later releases open every version, and a file from a newer release is refused.

HDF5 reads damaged data without an error, so each file ends with a checksum: `crc32`, a space, and the CRC-32 of all
before it in eight hexadecimal digits. A file that fails it is refused, and one without it is read unchecked. Other
programs ignore the checksum, and remove it if they edit the file.

| Attribute | Content |
| --- | --- |
| `kind`, `format_version` | the format, from the table below |
| `provenance` | JSON: the release, the time, the input files, the settings, and the `encoders` behind any vectors |
| `facts` | JSON: the metadata, which are small values that belong to the content |

Arrays are flat, never one for each word. A text column `x` is two arrays: `x/utf8` holds the texts back to back, and
`x/ends` the offset at which each ends.

```python
import h5py

with h5py.File("words.h5") as file:
    text, ends = file["words/utf8"][:].tobytes(), file["words/ends"][:].tolist()
    words = [text[start:end].decode() for start, end in zip([0, *ends], ends)]
    vectors = file["vectors/0"][:]  # the plain means, at the smallest n
```
"""

# Raising a version needs a reader or a migration for the older ones, and a file in `tests/formats`.
FORMAT_VERSIONS = {
    #: Text columns: `sentences`; for each page `titles`, `redirects`.
    #: Arrays: for each page `positions` (in the whole corpus), `sentence_counts`, `lead_counts`, `disambiguation`.
    #: Metadata: the whole corpus's `pages` and `sentences`, what was `dropped`, and since version 2 the `unreadable`
    #: files.
    "sentences": 2,
    #: Text columns: `words`, `classes`.
    #: Arrays: for each of `train`, `valid` and `test`: `words`, `labels`, and each class's `ends`.
    "dataset": 1,
    #: Text columns: `words`, `scales`.
    #: Arrays: `values` by word and scale; each word's `parts` (0 training, 1 validation, 2 test).
    "ratings": 1,
    #: Text columns: `words`.
    #: Arrays: `pairs` of places in `words`, `scores`.
    "pairs": 1,
    #: Text columns: `words`, `forms/texts`, `plurals/texts`.
    #: Arrays: the word of each: `forms/words`, `plurals/words`.
    #: Metadata: `language`; version 1 is English.
    "vocabulary": 2,
    #: Text columns: `tokens`.
    #: Arrays: `word_counts`, `token_counts`; a sparse matrix of words by tokens for each run: `runs/<i>/ends`,
    #: `tokens`, `counts`.
    #: Metadata: `sentences`, `runs`.
    "pair-counts": 1,
    #: Text columns: `tokens`.
    #: Arrays: each word's `ends`.
    "neighbours": 1,
    #: Text columns: `sentences`.
    #: Arrays: for each candidate `<source>/keys` (the word, or for PMI 20 * word + the neighbour's rank), `priorities`,
    #: and `rows` in `sentences`.
    #: Metadata: `sources`.
    "candidates": 1,
    #: Text columns: `words`, `left_out`, `sentences`.
    #: Arrays: each word's `counts`; each mention's `starts`, `ends`, `filled`, and its place in `sources`.
    #: Metadata: `sources`.
    "selection": 1,
    #: Metadata: `model`, `revision`.
    "model": 1,
    #: Arrays: what is derived from a model: its description as the bytes of `json`, its int8 weights, or its prediction
    #: head.
    "model-part": 1,
    #: Arrays: `keys`; the vectors of one encoding, under its name; and their `checksums`, so that a few can be read
    #: alone. bf16 is stored as its bits, in uint16. Version 1 has float32, no checksums, and `AVG` beside `LAST`.
    "cache-chunk": 2,
    #: Metadata: `folder`, `identity`, the model's `layers`, `mentions`, `encoded`.
    "cache-receipt": 1,
    #: Text columns: `words`.
    #: Arrays: `counts`, `filled`, `vectors`.
    "mention-vectors": 1,
    #: Arrays: `ranks/<n>`.
    #: Metadata: `searches`: for each n the `backend`, and for HNSW the `agreement` with exact search for k = 1, 2, ....
    "idiosyncrasy": 1,
    #: Text columns: `words`; any `columns/<i>` of the word list; if some of its rows share a vector, every row's word
    #: and cells as `listing/<i>`.
    #: Arrays: `vectors/<i>` for each variant; any `kept/<i>`, the mentions that its filter kept; any `listing/rows`,
    #: each row's vector; any `recipe/`, as in `space`.
    #: Metadata: `variants`: `method`, `setting`, `dropped`, `emptied`, `sentences`, `filled`, `tokens`; any `recipe`,
    #: with the `glosses` that were read, `columns` and `listed_columns`.
    "word-vectors": 2,
    #: Text columns: `<i>/classes` for each method and n.
    #: Arrays: for each class `<i>/AP`, `F1`, `threshold`, and `C` (with `gamma`, where 0 is `scale`) or `epoch`. Since
    #: release 0.5, `<i>/test/` has the test `words` class by class, with their `counts`, `gold` and `scores`. With
    #: correlations, `classes` holds test words or pairs, which have `gold`, `predicted` and any `C`. Since format
    #: version 3, any re-splits have `<i>/folds/classes`, and `<i>/folds/scores/<metric>` by fold and class, the share
    #: `dropped` among them.
    #: Metadata: `labels`; `methods`, with the validation score of every setting.
    "scores": 3,
    #: Text columns: `words`.
    #: Arrays: for each view of a recipe `<i>/vectors`, and each word's `<i>/counts` of mentions, and any features of
    #: its rarity. It is only read.
    #: Metadata: `tokens`.
    "views": 2,
    #: Arrays: `centres/<i>` for each view, and any `axes`, slopes of rarity and vectors of the context.
    #: Metadata: `recipe`, `encoder`, the models' revisions, precisions and prefixes, the dictionaries' hashes, and the
    #: `inputs`: paths relative to the file (absolute up to version 3), settings, any language, and the hashes of the
    #: corpus and plug-ins.
    "space": 5,
    #: Text columns: `cells`: names and templates.
    #: Arrays: for each fold `<i>/labels`, `triples`, `body_triples` and `test`, as rows of places in `cells`.
    #: Metadata: `folds`.
    "ontology": 1,
    #: Arrays: for each method `<i>/values` by seed, fold, protocol (restricted, open) and metric (P, R, F1, AP).
    #: Metadata: `labels`, `methods`.
    "ontology-scores": 1,
    #: Arrays: `vectors` and `contexts`, in `skipgram.progress/` until the training ends.
    #: Metadata: `epochs`.
    "skipgram-state": 1,
}
