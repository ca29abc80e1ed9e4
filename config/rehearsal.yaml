# yaml-language-server: $schema=../workflow/schemas/config.schema.yaml
# `paper`, with every table and the whole datasets, in about half an hour on two fast cores. Its scores mean nothing.
extends: paper
name: rehearsal
resplits: 0

corpus:
  description: 13,812 English Wikipedia articles of 2015, and Simple English Wikipedia of 2017
  files: [wikipedia/text]
  url: null
  shards: 4

definitions:
  description: first noun senses of 157,817 Wiktionary entries of 2023
  files: [definitions/wiktionary-2023-nouns-first-sense.tsv]
  url: null

generics:
  description: 60,000 rows of GenericsKB
  files: [generics/GenericsKB-50k.3col.tsv, generics/GenericsKB-additional.3col.tsv]

encoder:
  precision: auto

# Every C stays, since the largest is the slowest. The other grids are cut.
filter:
  k: [3, 10]
  outlier: {keep: [0.5]}
svm:
  rbf: {gamma: [scale]}
logistic: {max_epochs: 10}
skipgram: {dimension: 50, epochs: 1}

li2021:
  model: &tiny google/bert_uncased_L-2_H-128_A-2
  sentences: 20
  overrides:
    X-McRae: {sentences: 500}
  depth:
    sentences: {Morrow: [20, 100]}
  vectors: {GloVe: vectors/glove.6B.50d.slice.txt}

ontology:
  k: [5]
  seeds: 1
  folds: 1
  ranker: {seeds: 1}
  overrides:
    SUMO:
      rgcn: {max_epochs: 5, bases: 16}

best:
  recipe: best-1
  peers:
    rows:
      bert-base: {model: *tiny}
      roberta-large: null
      ModernBERT: null
      fast: null
      best-2: null
      MiniLM-glosses: null
      MiniLM-word: null
      mpnet-glosses: null
      mpnet-word: null
  ablation:
    sentences: [1, 5, 20]

wang2022:
  model: *tiny
  sentences: [1, 5]
  comparison:
    models: [google/bert_uncased_L-2_H-128_A-2]
