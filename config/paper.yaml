# The paper's model, sizes and grids on full Wikipedia. docs/performance.md projects its time, memory and disk.
name: paper

corpus:
  description: English Wikipedia of December 2026
  files: [wikipedia/enwiki]
  # Used if data_dir has no such folder. Wikimedia keeps only recent exports, so you may need a later month.
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/2026-12-01/xml/bzip2/
  shards: 128

encoder:
  precision: bf16
  shards: 8

filter:
  backend: auto
  memory_mb: 16000

li2021:
  model: google-bert/bert-large-uncased
  sentences: 500
  min_sentences: 10
  datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
