# yaml-language-server: $schema=../workflow/schemas/config.schema.yaml
# The papers' models, sizes and grids on full Wikipedia. `mentionvec plan` projects its time, memory and disk.
extends: all-tables
name: paper

corpus:
  description: a monthly export of English Wikipedia
  files: [wikipedia/enwiki]
  # Used if data_dir has no such folder. The newest complete export is taken.
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/
  download_gb: 46
  shards: 32

definitions:
  description: a monthly export of English Wiktionary
  files: [definitions/enwiktionary]
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiktionary/
  download_gb: 2

generics:
  description: GenericsKB
  files: [generics/GenericsKB.tsv]

selection:
  pmi_min_count: 10

encoder:
  precision: bf16

filter:
  memory_mb: 16000

li2021:
  model: google-bert/bert-large-uncased
  sentences: 500
  min_sentences: 10

ontology:
  ranker: {seeds: 3}
  # SUMO's last layer has 644 million weights. With less than 16 GB for it, take the overrides of sample.yaml.
  variants:
    tuned: {methods: [AVG_filter, BEST]}

best:
  peers:
    rows:
      bert-base: {model: google-bert/bert-base-uncased}
  ablation:
    datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
    sentences: [1, 5, 20, 100, 500]

wang2022:
  comparison:
    models: [google-bert/bert-large-uncased, FacebookAI/roberta-base, FacebookAI/roberta-large]
