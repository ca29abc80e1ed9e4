# yaml-language-server: $schema=../workflow/schemas/config.schema.yaml
# Every table from public downloads, on a laptop, at the sizes of the sample.
extends: sample
name: simple

corpus:
  description: a monthly export of Simple English Wikipedia
  files: [wikipedia/simplewiki]
  # Used if data_dir has no such folder. The newest complete export is taken.
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/simplewiki/
  download_gb: 0.4

definitions:
  description: the noun senses of Wiktionary of 2023
  files: [definitions/wiktionary-2023-nouns-all-senses.tsv]

generics:
  description: GenericsKB
  files: [generics/GenericsKB.tsv]

li2021:
  vectors: {GloVe: vectors/glove.6B.300d.txt}

# These would take another night.
tables: {newer_models: null, newer_masking: null, newer_strategies: null, layers: null}
